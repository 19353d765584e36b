//! Expands axes into the combinations that can exist. Nothing is installed here.

mod choose;

use crate::machine::Machine;
use crate::names::is_plain;
use crate::rules::{LibraryDialects, Tools};
use crate::{Axes, Catalog, Compiler, Error, Sanitizer, SmChoice, SmSet, Std, StdChoice, unknown_name};
use choose::{Chooser, LibraryFacts};
use serde::{Deserialize, Serialize};
use std::fmt;

pub(crate) const DEFAULT_PROFILE: &str = "release";

/// One value for each axis. The names are those that the command line takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Combination {
    pub compiler: Compiler,
    pub ctk: String,
    pub host: Option<String>,
    pub std: Std,
    #[serde(rename = "sm")]
    pub sms: SmSet,
    pub library: Option<String>,
    pub profile: String,
}

impl Combination {
    /// The axes that select this combination and no other.
    pub fn axes(&self) -> Axes {
        Axes {
            compilers: vec![self.compiler],
            ctks: vec![self.ctk.clone()],
            hosts: self.host.iter().cloned().collect(),
            stds: vec![StdChoice::One(self.std)],
            sms: vec![SmChoice::Set(self.sms.clone())],
            libraries: self.library.iter().cloned().collect(),
            profiles: vec![self.profile.clone()],
        }
    }

    /// `nvcc-13.0_gcc-12_c++17_sm90`, then the library and the profile unless they are the default.
    pub fn id(&self) -> String {
        let mut parts = vec![format!("{}-{}", self.compiler, self.ctk)];
        parts.extend(self.host.clone());
        parts.push(format!("c++{}", self.std));
        parts.push(format!("sm{}", self.sms).replace("-virtual", "v").replace(';', "-"));
        parts.extend(self.library.iter().map(|library| format!("libcudacxx-{library}")));
        if self.profile != DEFAULT_PROFILE {
            parts.push(self.profile.clone());
        }
        parts.join("_").replace(|c| !is_plain(c), "-")
    }
}

/// A combination that was asked for and cannot exist.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dropped {
    pub combination: String,
    pub reason: String,
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.combination, self.reason)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub combinations: Vec<Combination>,
    pub dropped: Vec<Dropped>,
}

impl Plan {
    fn drop_with(&mut self, tools: &Tools, detail: &str, reason: String) {
        let host = tools.host.as_ref().map(|host| format!(" + {}", host.spec));
        let combination = format!("{} {}{}{detail}", tools.compiler, tools.toolkit.spec, host.unwrap_or_default());
        push_new(&mut self.dropped, Dropped { combination, reason });
    }

    /// An error when every combination was dropped.
    pub fn require_some(self) -> Result<Plan, Error> {
        if !self.combinations.is_empty() {
            return Ok(self);
        }
        let reasons: Vec<String> = self.dropped.iter().map(|dropped| format!("\n  {dropped}")).collect();
        Err(Error::Usage(format!(
            "no such configuration can exist:{}\nchange an axis, or the limit in a toolchains.toml of your own; \
             `cudatest toolchain list` shows what goes with what",
            reasons.concat()
        )))
    }
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// Plans from the catalog alone, so the answer is the same on every machine.
pub fn plan(catalog: &Catalog, axes: &Axes) -> Result<Plan, Error> {
    plan_for(catalog, axes, None)
}

pub(crate) fn plan_for(catalog: &Catalog, axes: &Axes, machine: Option<&Machine>) -> Result<Plan, Error> {
    let chooser = Chooser { catalog, machine };
    let variants = Variants::new(&chooser, axes)?;
    let mut plan = Plan::default();
    for compiler in or_default(&axes.compilers, Compiler::Nvcc) {
        let hosts = if compiler == Compiler::Nvrtc { &[][..] } else { &axes.hosts };
        for ctk in each_or_none(&axes.ctks) {
            for host in each_or_none(hosts) {
                let tools = chooser.tools(compiler, ctk, host, |tools| {
                    let mut trial = Plan::default();
                    variants.expand(tools, &mut trial);
                    // A toolkit that was named stays, and the run then says why the driver cannot run it.
                    let gpu = machine.and_then(|machine| machine.options.gpu).filter(|_| ctk.is_none());
                    let runs = |sms| gpu.is_none_or(|gpu| gpu.check_toolkit(tools.toolkit.version, sms).is_ok());
                    trial.combinations.iter().any(|combination| runs(&combination.sms))
                })?;
                variants.expand(&tools, &mut plan);
            }
        }
    }
    Ok(plan)
}

pub(crate) fn or_default<T: Clone>(values: &[T], default: T) -> Vec<T> {
    if values.is_empty() { vec![default] } else { values.to_vec() }
}

fn each_or_none(values: &[String]) -> Vec<Option<&str>> {
    let values: Vec<_> = values.iter().map(|value| Some(value.as_str())).collect();
    or_default(&values, None)
}

/// The axes that vary under one compiler, toolkit and host.
struct Variants<'a> {
    catalog: &'a Catalog,
    stds: Vec<StdChoice>,
    sms: Vec<SmSet>,
    libraries: Vec<Option<LibraryFacts>>,
    profiles: Vec<String>,
}

impl<'a> Variants<'a> {
    fn new(chooser: &Chooser<'a>, axes: &Axes) -> Result<Self, Error> {
        let catalog = chooser.catalog;
        let gpu = chooser.machine.and_then(|machine| machine.options.gpu).map(|gpu| SmSet::from(gpu.sm));
        let default_sms = gpu.clone().or(catalog.default.sm.clone()).expect("built in");
        let sms = or_default(&axes.sms, SmChoice::Set(default_sms)).into_iter().map(|choice| match choice {
            SmChoice::Set(set) => Ok(set),
            SmChoice::Native => gpu.clone().ok_or_else(|| {
                Error::Unavailable(
                    "--sm native needs a GPU, and none is in use; name an architecture, such as --sm 90".into(),
                )
            }),
        });
        let libraries = each_or_none(&axes.libraries).into_iter();
        let libraries = libraries.map(|spec| spec.map(|spec| chooser.library(spec)).transpose());
        let profiles = or_default(&axes.profiles, DEFAULT_PROFILE.to_owned());
        if let Some(name) = profiles.iter().find(|name| !catalog.profile.contains_key(*name)) {
            return Err(Error::Usage(unknown_name("profile", name, catalog.profile.keys())));
        }
        Ok(Variants {
            catalog,
            stds: or_default(&axes.stds, StdChoice::One(catalog.default.std.expect("built in"))),
            sms: sms.collect::<Result<_, _>>()?,
            libraries: libraries.collect::<Result<_, _>>()?,
            profiles,
        })
    }

    fn expand(&self, tools: &Tools, plan: &mut Plan) {
        if let Err(reason) = tools.check_pair() {
            return plan.drop_with(tools, "", reason);
        }
        let mut sm_sets = self.sms.clone();
        sm_sets.retain(|sms| {
            let check = tools.check_sms(sms);
            check.map_err(|reason| plan.drop_with(tools, &format!(", sm {sms}"), reason)).is_ok()
        });
        let mut profiles = self.profiles.clone();
        profiles.retain(|name| {
            let flags = &self.catalog.profile[name];
            let applies = flags.is_empty() || flags.contains_key(&tools.compiler);
            if !applies {
                let is_sanitized = !Sanitizer::named_in(flags.values().flatten().flatten()).is_empty();
                let reason = match tools.compiler {
                    Compiler::Nvrtc if is_sanitized => "a sanitizer checks the host half, and NVRTC builds none".into(),
                    compiler => format!("the profile has no flags for {compiler}"),
                };
                plan.drop_with(tools, &format!(", profile {name}"), reason);
            }
            applies
        });
        for library in &self.libraries {
            for std in self.dialects(tools, library.as_ref(), plan) {
                for (sms, profile) in sm_sets.iter().flat_map(|sms| profiles.iter().map(move |p| (sms, p))) {
                    let combination = Combination {
                        compiler: tools.compiler,
                        ctk: tools.toolkit.spec.clone(),
                        host: tools.host.as_ref().map(|host| host.spec.clone()),
                        std,
                        sms: sms.clone(),
                        library: library.as_ref().map(|library| library.spec.clone()),
                        profile: profile.clone(),
                    };
                    push_new(&mut plan.combinations, combination);
                }
            }
        }
    }

    fn dialects(&self, tools: &Tools, library: Option<&LibraryFacts>, plan: &mut Plan) -> Vec<Std> {
        let limit = self.library_dialects(tools, library);
        let mut possible = Std::ALL.to_vec();
        possible.retain(|&std| tools.check_std(std, &limit).is_ok());
        let mut chosen = Vec::new();
        for choice in &self.stds {
            let mut drop_with = |reason| plan.drop_with(tools, &format!(", std {choice}"), reason);
            match *choice {
                StdChoice::One(std) => match tools.check_std(std, &limit) {
                    Ok(()) => chosen.push(std),
                    Err(reason) => drop_with(reason),
                },
                _ if possible.is_empty() => drop_with(format!("they have no dialect in common with {}", limit.0)),
                StdChoice::Min => chosen.extend(possible.first()),
                StdChoice::Max => chosen.extend(possible.last()),
                StdChoice::All => chosen.extend(&possible),
            }
        }
        chosen
    }

    fn library_dialects(&self, tools: &Tools, library: Option<&LibraryFacts>) -> LibraryDialects {
        let (name, major) = match library {
            Some(library) => (format!("libcu++ {}", library.spec), library.major),
            None => (
                format!("the libcu++ of toolkit {}", tools.toolkit.version.major_minor()),
                tools.toolkit.limits.libcudacxx,
            ),
        };
        let limits = major.and_then(|major| self.catalog.libcudacxx.get(&major.to_string()));
        (name, limits.and_then(|limits| limits.std))
    }
}
