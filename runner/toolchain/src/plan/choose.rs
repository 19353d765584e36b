//! Gives names their meaning, and picks the toolkit and the host that were not named.

use crate::library::Source;
use crate::machine::Machine;
use crate::names::{canonical_host, is_path, refuse_unsupported, versioned_host, versioned_toolkit};
use crate::releases::Range;
use crate::rules::{HostFacts, ToolkitFacts, Tools};
use crate::{Catalog, Compiler, Error, Family, Library, unknown_name};

pub(super) struct LibraryFacts {
    pub spec: String,
    /// Unknown for a folder, when planning for other machines.
    pub major: Option<u32>,
}

pub(super) struct Chooser<'a> {
    pub catalog: &'a Catalog,
    pub machine: Option<&'a Machine<'a>>,
}

type Names<'a> = Box<dyn Iterator<Item = String> + 'a>;

impl Chooser<'_> {
    /// The first pair that `fits`, preferring one that needs no install. If none fits, the pair
    /// that would be the default, so that the caller can say what is wrong with it.
    pub fn tools(
        &self,
        compiler: Compiler,
        ctk: Option<&str>,
        host: Option<&str>,
        fits: impl Fn(&Tools) -> bool,
    ) -> Result<Tools, Error> {
        let mut rejected: Option<Tools> = None;
        for may_install in [false, true] {
            for ctk in self.toolkit_names(compiler, ctk, may_install) {
                let toolkit = self.toolkit(compiler, &ctk)?;
                let hosts: Box<dyn Iterator<Item = _>> = match compiler {
                    Compiler::Nvrtc => Box::new([None].into_iter()),
                    _ => Box::new(self.host_names(compiler, host, may_install).map(Some)),
                };
                for host in hosts {
                    let host = host.map(|name| self.host(&name)).transpose()?;
                    let tools = Tools { compiler, toolkit: toolkit.clone(), host };
                    if fits(&tools) {
                        return Ok(tools);
                    }
                    let is_pair = |tools: &Tools| tools.check_pair().is_ok();
                    if rejected.as_ref().is_none_or(|first| !is_pair(first) && is_pair(&tools)) {
                        rejected = Some(tools);
                    }
                }
            }
        }
        Ok(rejected.expect("the built-in catalog names a default pair"))
    }

    fn toolkit_names(&self, compiler: Compiler, named: Option<&str>, may_install: bool) -> Names<'_> {
        if let Some(name) = named {
            return Box::new([name.to_owned()].into_iter());
        }
        let present = self.machine.into_iter().flat_map(move |machine| machine.toolkit_names(compiler));
        let mut others = Vec::new();
        if may_install {
            others.extend(self.catalog.default_pair(compiler).ctk.clone());
            let releases =
                self.catalog.toolkit_releases().into_iter().filter(|(.., entry)| entry.only_by_name != Some(true));
            others.extend(releases.filter(|(.., entry)| entry.install == Some(true)).map(|(_, name, _)| name.clone()));
            // A toolkit that is newer than the driver lacks some calls even where it runs, so it comes last.
            let driver = self.machine.and_then(|machine| machine.options.gpu?.driver);
            others.sort_by_key(|name| versioned_toolkit(name).zip(driver).is_some_and(|(own, driver)| own > driver));
        }
        Box::new(present.chain(others))
    }

    fn host_names(&self, compiler: Compiler, named: Option<&str>, may_install: bool) -> Names<'_> {
        if let Some(name) = named {
            return Box::new([name.to_owned()].into_iter());
        }
        let family = if compiler == Compiler::ClangCuda { Family::Clang } else { Family::Gcc };
        let families = Family::ALL.into_iter().filter(move |other| *other >= family);
        let present = self
            .machine
            .into_iter()
            .flat_map(move |machine| families.clone().flat_map(move |family| machine.host_names(family)));
        let mut others = Vec::new();
        if may_install {
            others.extend(self.catalog.default_pair(compiler).host.clone());
            let releases = self.catalog.host_releases(family).into_iter();
            others.extend(releases.filter(|(.., entry)| entry.install == Some(true)).map(|(_, name, _)| name.clone()));
        }
        Box::new(present.chain(others))
    }

    fn toolkit(&self, compiler: Compiler, spec: &str) -> Result<ToolkitFacts, Error> {
        let entry = self.catalog.toolkit_entry(spec);
        let stated = entry.as_ref().and_then(|entry| entry.version.or(versioned_toolkit(spec)));
        let (spec, version) = match (stated, self.machine) {
            (Some(version), _) => (spec.to_owned(), version),
            (None, Some(machine)) => {
                let toolkit = machine.toolkit(compiler, spec)?;
                (toolkit.spec.clone(), toolkit.version)
            }
            (None, None) if entry.is_some() || is_path(spec) => return Err(unstated("ctk", spec, "`version`")),
            (None, None) => return Err(Error::Usage(unknown_name("toolkit", spec, self.catalog.ctk.keys()))),
        };
        let limits = self.catalog.toolkit_limits(&spec, version);
        Ok(ToolkitFacts { spec, version, limits })
    }

    fn host(&self, spec: &str) -> Result<HostFacts, Error> {
        let spec = canonical_host(spec);
        let entry = self.catalog.host_entry(&spec);
        if entry.is_none() && !is_path(&spec) {
            refuse_unsupported(&spec)?;
        }
        let stated = entry
            .as_ref()
            .and_then(|entry| entry.family.zip(entry.version.map(|version| version.major)).or(versioned_host(&spec)));
        let (spec, (family, major)) = match (stated, self.machine) {
            (Some(stated), _) => (spec, stated),
            (None, Some(machine)) => {
                let host = machine.host(&spec)?;
                (host.spec.clone(), (host.family, host.version.major))
            }
            (None, None) if entry.is_some() || is_path(&spec) => {
                return Err(unstated("host", &spec, "`family` and `version`"));
            }
            (None, None) => return Err(Error::Usage(unknown_name("host compiler", &spec, self.catalog.host.keys()))),
        };
        let limits = self.catalog.host_limits(&spec, family, major);
        Ok(HostFacts { spec, family, major, limits })
    }

    pub fn library(&self, spec: &str) -> Result<LibraryFacts, Error> {
        if Range::parse(spec).is_some() {
            let advice = "name each release, since a plan must not change when one is published";
            return Err(Error::Usage(format!("a matrix cannot take the range `{spec}`; {advice}")));
        }
        let major = match Source::of(self.catalog, spec)? {
            Source::Release(version) => Some(version.major),
            Source::Folder(folder) if self.machine.is_some() => Some(Library::at(&folder, None)?.version.major),
            Source::Folder(_) => None,
        };
        Ok(LibraryFacts { spec: spec.to_owned(), major })
    }
}

fn unstated(table: &str, spec: &str, keys: &str) -> Error {
    Error::Usage(format!(
        "`{spec}` cannot be planned without the machine that has it; give it a [{table}.NAME] entry \
         with `path`, {keys} in toolchains.toml, and use that name"
    ))
}
