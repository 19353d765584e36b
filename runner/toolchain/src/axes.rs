//! The values that the axes of a run take.

use crate::SmChoice;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// What was asked for. Lists multiply, and an empty one means the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Axes {
    pub compilers: Vec<Compiler>,
    pub ctks: Vec<String>,
    pub hosts: Vec<String>,
    pub stds: Vec<StdChoice>,
    pub sms: Vec<SmChoice>,
    pub libraries: Vec<String>,
    pub profiles: Vec<String>,
}

/// Stores a type as the text that the command line takes for it.
macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
pub(crate) use serde_as_text;
serde_as_text!(Compiler, StdChoice, Version);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Compiler {
    Nvcc,
    ClangCuda,
    Nvrtc,
}

impl Compiler {
    pub const ALL: [Compiler; 3] = [Compiler::Nvcc, Compiler::ClangCuda, Compiler::Nvrtc];

    pub fn name(self) -> &'static str {
        match self {
            Compiler::Nvcc => "nvcc",
            Compiler::ClangCuda => "clang-cuda",
            Compiler::Nvrtc => "nvrtc",
        }
    }
}

impl FromStr for Compiler {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Compiler::ALL
            .into_iter()
            .find(|compiler| compiler.name() == text)
            .ok_or_else(|| format!("unknown compiler `{text}`; use nvcc, clang-cuda or nvrtc"))
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Gcc,
    Clang,
}

impl Family {
    pub(crate) const ALL: [Family; 2] = [Family::Gcc, Family::Clang];

    pub fn name(self) -> &'static str {
        match self {
            Family::Gcc => "gcc",
            Family::Clang => "clang",
        }
    }

    /// The name of the family's C++ driver.
    pub(crate) fn driver(self) -> &'static str {
        match self {
            Family::Gcc => "g++",
            Family::Clang => "clang++",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A C++ dialect, by the last two digits of its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Std(pub u8);

impl Std {
    pub const ALL: [Std; 5] = [Std(11), Std(14), Std(17), Std(20), Std(23)];
}

impl TryFrom<u8> for Std {
    type Error = String;

    fn try_from(year: u8) -> Result<Self, String> {
        year.to_string().parse()
    }
}

impl FromStr for Std {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let year = text.strip_prefix("c++").unwrap_or(text).parse().map(Std);
        year.ok()
            .filter(|std| Std::ALL.contains(std))
            .ok_or_else(|| format!("unknown C++ dialect `{text}`; use 11, 14, 17, 20 or 23"))
    }
}

impl fmt::Display for Std {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StdChoice {
    One(Std),
    Min,
    Max,
    All,
}

impl FromStr for StdChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "min" => Ok(StdChoice::Min),
            "max" => Ok(StdChoice::Max),
            "all" => Ok(StdChoice::All),
            _ => text.parse().map(StdChoice::One).map_err(|error| format!("{error}, or min, max or all")),
        }
    }
}

impl fmt::Display for StdChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StdChoice::One(std) => std.fmt(f),
            StdChoice::Min => f.pad("min"),
            StdChoice::Max => f.pad("max"),
            StdChoice::All => f.pad("all"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl Version {
    pub const fn new(major: u32, minor: u32, patch: u32) -> Version {
        Version { major, minor, patch }
    }

    /// `12.6` for 12.6.85.
    pub fn major_minor(self) -> String {
        format!("{}.{}", self.major, self.minor)
    }

    pub(crate) fn without_patch(self) -> Version {
        Version { patch: 0, ..self }
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Result<Vec<u32>, _> = text.split('.').map(str::parse).collect();
        match parts.as_deref() {
            Ok(&[major]) => Ok(Version::new(major, 0, 0)),
            Ok(&[major, minor]) => Ok(Version::new(major, minor, 0)),
            Ok(&[major, minor, patch]) => Ok(Version::new(major, minor, patch)),
            _ => Err(format!("`{text}` is not a version such as 12.6 or 2.8.2")),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}.{}.{}", self.major, self.minor, self.patch))
    }
}
