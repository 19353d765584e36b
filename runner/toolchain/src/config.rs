//! A configuration: one combination of the axes, with the programs that build it.

use crate::features::{HostTraits, Traits};
use crate::machine::Machine;
use crate::names::{host_name, is_path, is_plain};
use crate::plan::plan_for;
use crate::programs::Programs;
use crate::releases;
use crate::{
    Axes, Catalog, Combination, Compiler, Dropped, Error, Family, GpuFacts, Host, Library, Sanitizer, SmSet, Std,
    Toolkit,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Refuse to install anything.
    pub offline: bool,
    pub quiet: bool,
    /// The machine's GPU, from which the default SM and toolkit follow.
    pub gpu: Option<GpuFacts>,
    /// A folder in which to remember what probes found. Each build of the program must have its own.
    pub probe_cache: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Resolved {
    pub configs: Vec<Config>,
    pub dropped: Vec<Dropped>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    /// For the configuration's compiler.
    pub flags: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Config {
    /// Unique in a run.
    pub id: String,
    pub compiler: Compiler,
    pub toolkit: Arc<Toolkit>,
    /// `None` under NVRTC.
    pub host: Option<Arc<Host>>,
    pub std: Std,
    pub sms: SmSet,
    pub library: Arc<Library>,
    pub profile: Profile,
    /// The shared libraries that the profile's sanitizers need at run time.
    pub sanitizer_libraries: Vec<PathBuf>,
    /// The test framework of the suite that is built in it.
    pub framework: Option<crate::FrameworkFiles>,
}

/// Finds or installs, and probes, every configuration that `axes` asks for and that can exist.
pub fn resolve(catalog: &Catalog, axes: &Axes, options: &Options) -> Result<Resolved, Error> {
    let machine = Machine::new(catalog, options);
    let (libraries, mut dropped) = releases::expand(catalog, &axes.libraries, options)?;
    let plan = plan_for(catalog, &Axes { libraries, ..axes.clone() }, Some(&machine))?.require_some()?;
    dropped.extend(plan.dropped);
    let mut configs: Vec<Config> = Vec::new();
    for combination in plan.combinations {
        let config = Config::new(&machine, combination)?;
        if !configs.iter().any(|other| other.same_as(&config)) {
            configs.push(config);
        }
    }
    let ids: Vec<_> = (0..configs.len()).map(|index| unique_id(&configs, index)).collect();
    let configs = configs.into_iter().zip(ids).map(|(config, id)| Config { id, ..config }).collect();
    Ok(Resolved { configs, dropped })
}

/// Two copies of one release would share an id, so each gets the name of a folder in which their paths differ.
fn unique_id(configs: &[Config], index: usize) -> String {
    let own = &configs[index];
    let twins: Vec<_> = configs.iter().filter(|other| other.id == own.id).collect();
    let label = |config: &Config| {
        let mut names = Vec::new();
        for (axis, parts) in config.spec_parts().iter().enumerate() {
            let is_shared = |part: &&String| twins.iter().all(|twin| twin.spec_parts()[axis].contains(part));
            names.extend(parts.iter().rfind(|part| !is_shared(part)).cloned());
        }
        names.iter().map(|name| format!("_{}", name.replace(|c| !is_plain(c), "-"))).collect::<String>()
    };
    let same_before = configs[..index].iter().filter(|other| other.id == own.id && label(other) == label(own)).count();
    let number = if same_before > 0 { format!("_{}", same_before + 1) } else { String::new() };
    format!("{}{}{number}", own.id, label(own))
}

impl Config {
    fn new(machine: &Machine, combination: Combination) -> Result<Config, Error> {
        let catalog = machine.catalog;
        let compiler = combination.compiler;
        let toolkit = machine.toolkit(compiler, &combination.ctk)?;
        let mut flags = catalog.profile[&combination.profile].get(&compiler).cloned().flatten().unwrap_or_default();
        let sanitizers = Sanitizer::named_in(&flags);
        let find_host = if sanitizers.is_empty() { Machine::host } else { Machine::host_with_sanitizers };
        let host = combination.host.as_ref().map(|spec| find_host(machine, spec)).transpose()?;
        let mut sanitizer_libraries = Vec::new();
        if let Some(host) = &host {
            for sanitizer in &sanitizers {
                sanitizer_libraries.extend(sanitizer.runtime(host, machine.cache())?);
            }
            // gcc warns that its runtime ignores fences, which the harness makes up for.
            if sanitizers.contains(&Sanitizer::Thread) && host.family == Family::Gcc && host.version.major >= 11 {
                flags.push("-Xcompiler=-Wno-tsan".into());
            }
        }
        let library = match &combination.library {
            Some(spec) => machine.library(spec)?,
            None => Library::at(&toolkit.include, None).map_err(|error| Error::Unavailable(error.to_string()))?,
        };
        // An id keeps the catalog's names, and gives versions for paths.
        let mut named = combination.clone();
        if catalog.toolkit_entry(&named.ctk).is_none() {
            named.ctk = toolkit.version.major_minor();
        }
        if let Some(host) = host.as_ref().filter(|host| !catalog.host.contains_key(&host.spec)) {
            named.host = Some(host_name(host.family, host.version.major));
        }
        if named.library.as_ref().is_some_and(|spec| !catalog.library.contains_key(spec)) {
            named.library = Some(library.version.to_string());
        }
        Ok(Config {
            id: named.id(),
            compiler,
            toolkit,
            host,
            std: combination.std,
            sms: combination.sms,
            library: Arc::new(library),
            profile: Profile { name: combination.profile, flags },
            sanitizer_libraries,
            framework: None,
        })
    }

    /// The folder names in the paths by which its toolkit, its host and its library were given.
    fn spec_parts(&self) -> [Vec<String>; 3] {
        let specs = [Some(&self.toolkit.spec), self.host.as_ref().map(|host| &host.spec), self.library.spec.as_ref()];
        let parts = |path: &String| path.split('/').filter(|part| !part.is_empty()).map(String::from).collect();
        specs.map(|spec| spec.filter(|spec| is_path(spec)).map(parts).unwrap_or_default())
    }

    /// Whether both are one configuration that was named in two ways, such as by a version and by a path.
    fn same_as(&self, other: &Config) -> bool {
        (self.std, &self.sms, &self.profile, &self.library.includes)
            == (other.std, &other.sms, &other.profile, &other.library.includes)
            && self.identity() == other.identity()
    }

    /// The features that libcu++'s lit defines for this configuration, and cudatest's own.
    pub fn features(&self) -> BTreeSet<String> {
        let host = self.host.as_ref().map(|host| HostTraits {
            family: host.family,
            version: host.version,
            glibc: host.glibc,
            flag_features: &host.flag_features,
        });
        let (toolkit, library, profile) = (self.toolkit.version, self.library.version, &self.profile.name);
        Traits { compiler: self.compiler, toolkit, host, std: self.std, sms: &self.sms.0, library, profile }.features()
    }

    /// Changes whenever a program or library that compiles does. Headers are not covered.
    pub fn identity(&self) -> String {
        self.identity_by(|programs| programs.fingerprint.clone())
    }

    /// The same by content, without paths or times, for a cache that machines share.
    pub fn portable_identity(&self) -> String {
        self.identity_by(Programs::content_fingerprint)
    }

    /// The same for the toolkit's programs alone.
    pub fn portable_toolkit_identity(&self) -> String {
        self.toolkit.programs.content_fingerprint()
    }

    /// The real paths of the files that both identities cover.
    pub fn program_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.toolkit.programs.files.iter().chain(self.host.iter().flat_map(|host| &host.programs.files))
    }

    fn identity_by(&self, fingerprint: impl Fn(&Programs) -> String) -> String {
        let toolkit = (self.toolkit.version, fingerprint(&self.toolkit.programs));
        let host = self.host.as_ref().map(|host| (host.version, host.glibc, &host.flags, fingerprint(&host.programs)));
        blake3::hash(format!("{:?}", (self.compiler, toolkit, host)).as_bytes()).to_string()
    }

    /// The `PATH` that the compilers were probed under, and need.
    pub fn path(&self) -> OsString {
        crate::probe::search_path()
    }
}
