//! What goes with what. Each rule answers with the reason why a combination cannot exist.

use crate::catalog::{HostEntry, ToolkitEntry};
use crate::names::host_name;
use crate::{Compiler, Family, Sm, SmSet, Std, Version};

/// What planning knows of a toolkit, installed or not.
#[derive(Clone)]
pub(crate) struct ToolkitFacts {
    pub spec: String,
    pub version: Version,
    pub limits: ToolkitEntry,
}

#[derive(Clone)]
pub(crate) struct HostFacts {
    pub spec: String,
    pub family: Family,
    pub major: u32,
    pub limits: HostEntry,
}

impl HostFacts {
    pub fn name(&self) -> String {
        host_name(self.family, self.major)
    }
}

/// A compiler with its toolkit and, except under NVRTC, its host.
#[derive(Clone)]
pub(crate) struct Tools {
    pub compiler: Compiler,
    pub toolkit: ToolkitFacts,
    pub host: Option<HostFacts>,
}

/// The dialects that a libcu++ accepts, and its name for messages.
pub(crate) type LibraryDialects = (String, Option<(Std, Std)>);

impl Tools {
    fn toolkit_name(&self) -> String {
        format!("toolkit {}", self.toolkit.version.major_minor())
    }

    pub fn check_pair(&self) -> Result<(), String> {
        let Some(host) = &self.host else {
            return Ok(());
        };
        let (toolkit, name) = (self.toolkit_name(), host.name());
        if self.compiler == Compiler::Nvcc {
            let accepted = match host.family {
                Family::Gcc => self.toolkit.limits.gcc,
                Family::Clang => self.toolkit.limits.clang,
            };
            return match accepted {
                Some((oldest, newest)) if !(oldest..=newest).contains(&host.major) => {
                    Err(format!("nvcc of {toolkit} accepts {} {oldest} to {newest}, not {name}", host.family))
                }
                _ => Ok(()),
            };
        }
        match host.limits.cuda {
            _ if host.family == Family::Gcc => {
                Err(format!("under clang-cuda the host is the compiler, so it must be a clang, not {name}"))
            }
            None => Err(format!("{name} is too old to be the CUDA compiler")),
            Some((oldest, newest)) if !(oldest..=newest).contains(&self.toolkit.version.without_patch()) => {
                Err(format!(
                    "{name} compiles CUDA with toolkits {} to {}, not {toolkit}",
                    oldest.major_minor(),
                    newest.major_minor()
                ))
            }
            Some(_) => Ok(()),
        }
    }

    pub fn check_std(&self, std: Std, library: &LibraryDialects) -> Result<(), String> {
        // clang reads the source itself, so the toolkit's front end sets no limit.
        let toolkit = (self.compiler != Compiler::ClangCuda).then(|| (self.toolkit_name(), self.toolkit.limits.std));
        let host = self.host.as_ref().map(|host| (host.name(), host.limits.std));
        for (name, range) in toolkit.iter().chain(&host).chain([library]) {
            if let Some((oldest, newest)) = *range
                && !(oldest..=newest).contains(&std)
            {
                return Err(format!("{name} accepts C++{oldest} to C++{newest}, not C++{std}"));
            }
        }
        Ok(())
    }

    pub fn check_sms(&self, sms: &SmSet) -> Result<(), String> {
        sms.0.iter().try_for_each(|sm| self.check_sm(sm))
    }

    fn check_sm(&self, sm: &Sm) -> Result<(), String> {
        let (toolkit, name) = (self.toolkit_name(), sm.name());
        if let Some(known) = self.toolkit.limits.sm.as_ref().filter(|known| !known.contains(&sm.number)) {
            let known: Vec<String> = known.iter().map(u32::to_string).collect();
            return Err(format!("{toolkit} has no sm_{name}, only {}", known.join(", ")));
        }
        let introduced = match sm.suffix {
            None => Version::new(0, 0, 0),
            Some('a') => Version::new(12, 0, 0),
            Some(_) => Version::new(12, 9, 0),
        };
        if self.toolkit.version < introduced {
            return Err(format!("sm_{name} needs toolkit {} or later", introduced.major_minor()));
        }
        if self.compiler == Compiler::ClangCuda
            && let Some(host) = &self.host
            && let Some(newest) = host.limits.max_sm
        {
            if sm.suffix == Some('f') && newest.suffix != Some('f') {
                return Err(format!("{} has no family targets such as sm_{name}", host.name()));
            }
            if (sm.number, sm.suffix) > (newest.number, newest.suffix) {
                return Err(format!("{} targets up to sm_{}, not sm_{name}", host.name(), newest.name()));
            }
        }
        Ok(())
    }
}
