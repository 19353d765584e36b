//! GPU architectures.

use crate::axes::serde_as_text;
use std::{fmt, str::FromStr};

serde_as_text!(Sm, SmSet, SmChoice);

/// The GPUs of Jetson and Drive boards. They share machine code with no other architecture.
const TEGRA: [u32; 7] = [32, 53, 62, 72, 87, 101, 110];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sm {
    pub number: u32,
    /// `a` for one architecture's own features, `f` for its family's.
    pub suffix: Option<char>,
    /// Written `90-virtual`: on a GPU that the machine code does not fit, the driver may compile the PTX.
    pub is_virtual: bool,
}

impl Sm {
    pub const fn new(number: u32) -> Sm {
        Sm { number, suffix: None, is_virtual: false }
    }

    /// What follows `sm_` or `compute_` in a compiler's flag.
    pub fn name(&self) -> String {
        let mut name = self.number.to_string();
        name.extend(self.suffix);
        name
    }

    pub fn runs_on(&self, gpu_sm: u32) -> bool {
        let ptx_fits = self.is_virtual && self.suffix.is_none() && gpu_sm >= self.number;
        ptx_fits || self.machine_code_runs_on(gpu_sm)
    }

    pub fn machine_code_runs_on(&self, gpu_sm: u32) -> bool {
        let needs_its_own = self.suffix == Some('a') || TEGRA.contains(&self.number) || TEGRA.contains(&gpu_sm);
        gpu_sm == self.number || !needs_its_own && gpu_sm > self.number && gpu_sm / 10 == self.number / 10
    }
}

impl FromStr for Sm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let virtual_name = text.strip_suffix("-virtual").or(text.strip_prefix("compute_"));
        let name = virtual_name.or(text.strip_suffix("-real")).unwrap_or(text);
        let name = name.strip_prefix("sm_").unwrap_or(name);
        let digits = name.strip_suffix(['a', 'f']).unwrap_or(name);
        let suffix = name[digits.len()..].chars().next();
        let oldest = match suffix {
            None => 30,
            Some('a') => 90,
            Some(_) => 100,
        };
        match digits.parse() {
            Ok(number) if (oldest..1000).contains(&number) => {
                Ok(Sm { number, suffix, is_virtual: virtual_name.is_some() })
            }
            _ => Err(format!("`{text}` is not a GPU architecture; write it like 90, 90a, sm_90 or 90-virtual")),
        }
    }
}

impl fmt::Display for Sm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_virtual { "-virtual" } else { "" };
        f.pad(&format!("{}{kind}", self.name()))
    }
}

/// The architectures of one binary, oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SmSet(pub Vec<Sm>);

impl SmSet {
    pub fn runs_on(&self, gpu_sm: u32) -> bool {
        self.0.iter().any(|sm| sm.runs_on(gpu_sm))
    }
}

impl From<u32> for SmSet {
    fn from(number: u32) -> SmSet {
        SmSet(vec![Sm::new(number)])
    }
}

impl FromStr for SmSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sms = text.split(';').map(|sm| sm.trim().parse());
        let mut sms = sms.collect::<Result<Vec<Sm>, _>>()?;
        sms.sort();
        sms.dedup();
        Ok(SmSet(sms))
    }
}

impl fmt::Display for SmSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<String> = self.0.iter().map(Sm::to_string).collect();
        f.pad(&names.join(";"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SmChoice {
    Native,
    Set(SmSet),
}

impl FromStr for SmChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "native" => Ok(SmChoice::Native),
            _ => text.parse().map(SmChoice::Set),
        }
    }
}

impl fmt::Display for SmChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SmChoice::Native => f.pad("native"),
            SmChoice::Set(set) => set.fmt(f),
        }
    }
}
