//! Turns names into programs: the machine's own where it has them, else installed ones.

use crate::library::Source;
use crate::names::{canonical_host, host_name, is_path, versioned_host, versioned_toolkit};
use crate::probe::find_program;
use crate::store::{self, Recipe};
use crate::{Catalog, Compiler, Error, Family, Host, Library, Options, Toolkit, unknown_name};
use std::cell::RefCell;
use std::collections::HashMap;
use std::env::{self, consts::ARCH};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) struct Machine<'a> {
    pub catalog: &'a Catalog,
    pub options: &'a Options,
    toolkits: Memo<(Compiler, String), Toolkit>,
    hosts: Memo<String, Host>,
}

/// The key of `[install.packages]` that adds the sanitizers to clang.
pub(crate) const SANITIZERS: &str = "clang-sanitizers";

type Memo<K, V> = RefCell<HashMap<K, Arc<V>>>;

fn memoized<K: Eq + Hash, V>(
    memo: &Memo<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V, Error>,
) -> Result<Arc<V>, Error> {
    if let Some(known) = memo.borrow().get(&key) {
        return Ok(known.clone());
    }
    let value = Arc::new(make()?);
    memo.borrow_mut().insert(key, value.clone());
    Ok(value)
}

/// Where the machine may have a toolkit, in order of preference.
pub(crate) fn toolkit_places() -> impl Iterator<Item = PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let chosen = [variable("CUDA_HOME"), variable("CUDA_PATH"), find_program("nvcc"), variable("CONDA_PREFIX")];
    let entries = Path::new("/usr/local").read_dir().into_iter().flatten().flatten();
    let mut versioned: Vec<(crate::Version, PathBuf)> = entries
        .filter_map(|entry| Some((entry.file_name().to_str()?.strip_prefix("cuda-")?.parse().ok()?, entry.path())))
        .collect();
    versioned.sort();
    let standard = ["/usr/local/cuda", "/opt/cuda"].map(PathBuf::from).into_iter().filter(|path| path.is_dir());
    chosen.into_iter().flatten().chain(standard).chain(versioned.into_iter().rev().map(|(_, path)| path))
}

/// The names that a family's driver has in a conda prefix, or on `PATH` without a version.
fn driver_names(family: Family) -> [String; 2] {
    [family.driver().to_owned(), format!("{ARCH}-conda-linux-gnu-{}", family.driver())]
}

fn not_installable(what: &str, option: &str) -> Error {
    Error::Unavailable(format!(
        "{what} is not on this machine, and cudatest cannot install it; install it yourself and put it on PATH, \
         or give its path to {option}"
    ))
}

/// An install is never left half done, so one that fails its probe was damaged later. This adds the cure to the error.
fn damaged(prefix: &Path) -> impl FnOnce(Error) -> Error {
    move |error| Error::Unavailable(format!("{error}\nremove {} to have it installed again", prefix.display()))
}

impl<'a> Machine<'a> {
    pub fn new(catalog: &'a Catalog, options: &'a Options) -> Self {
        Machine { catalog, options, toolkits: Memo::default(), hosts: Memo::default() }
    }

    pub fn cache(&self) -> Option<&Path> {
        self.options.probe_cache.as_deref()
    }

    fn own_toolkits(&self, compiler: Compiler) -> impl Iterator<Item = Toolkit> {
        toolkit_places().filter_map(move |place| Toolkit::at(&place, compiler, self.cache()).ok())
    }

    /// The toolkits to choose a default from. What an earlier run installed counts only offline, so
    /// that the default does not depend on history.
    pub fn toolkit_names(&self, compiler: Compiler) -> impl Iterator<Item = String> {
        let own = self.own_toolkits(compiler).map(|toolkit| toolkit.version.major_minor());
        let default = self.catalog.default_pair(compiler).ctk.iter();
        let known = default.chain(self.catalog.ctk.keys().rev()).filter(move |name| {
            self.options.offline
                && self.toolkit_recipe(compiler, name).is_some_and(|recipe| recipe.installed().is_some())
        });
        own.chain(known.cloned())
    }

    pub fn toolkit_recipe(&self, compiler: Compiler, name: &str) -> Option<Recipe> {
        let installable = self.catalog.toolkit_entry(name)?.install == Some(true);
        installable.then(|| Recipe::new(self.catalog, compiler.name(), name, None))
    }

    /// The toolkit of that name, unless it would have to be installed.
    pub fn own_toolkit(&self, compiler: Compiler, spec: &str) -> Result<Option<Toolkit>, Error> {
        let entry = self.catalog.ctk.get(spec);
        if let Some(path) = entry.and_then(|entry| entry.path.as_ref()) {
            let toolkit = Toolkit::at(path, compiler, self.cache())?;
            let stated = entry.and_then(|entry| entry.version).or(versioned_toolkit(spec));
            let stated = stated.map(|version| version.major_minor());
            return expect_version(path, stated, toolkit.version.major_minor()).map(|()| Some(toolkit));
        }
        let is_named = |toolkit: &Toolkit| toolkit.version.major_minor() == spec;
        Ok(self.own_toolkits(compiler).find(is_named))
    }

    pub fn toolkit(&self, compiler: Compiler, spec: &str) -> Result<Arc<Toolkit>, Error> {
        memoized(&self.toolkits, (compiler, spec.to_owned()), || {
            let known = self.catalog.ctk.contains_key(spec);
            let named = |toolkit| Toolkit { spec: spec.to_owned(), ..toolkit };
            let mut toolkit = if !known && (is_path(spec) || Path::new(spec).is_dir()) {
                Toolkit::at(Path::new(spec), compiler, self.cache())?
            } else if let Some(own) = self.own_toolkit(compiler, spec)? {
                named(own)
            } else if let Some(recipe) = self.toolkit_recipe(compiler, spec) {
                let prefix = recipe.provide(self.options)?;
                named(Toolkit::at(&prefix, compiler, self.cache()).map_err(damaged(&prefix))?)
            } else if known {
                return Err(not_installable(&format!("toolkit {spec}"), "--ctk"));
            } else {
                return Err(Error::Usage(unknown_name("toolkit", spec, self.catalog.ctk.keys())));
            };
            if compiler == Compiler::ClangCuda {
                toolkit.clang_path = Some(store::clang_path(&toolkit)?);
            }
            Ok(toolkit)
        })
    }

    /// The working compilers of a family on `PATH`: the unversioned ones, then those of `majors`.
    fn own_hosts(&self, family: Family, majors: Vec<u32>) -> impl Iterator<Item = Host> {
        let versioned = majors.into_iter().map(move |major| format!("{}-{major}", family.driver()));
        let programs = driver_names(family).into_iter().chain(versioned).filter_map(find_program);
        let hosts = programs.filter_map(|path| Host::at(&path, &[], self.cache()).ok());
        hosts.filter(move |host| host.family == family)
    }

    /// The host compilers to choose a default from, by the same rule as toolkits.
    pub fn host_names(&self, family: Family) -> impl Iterator<Item = String> {
        let majors: Vec<u32> = self.catalog.host_releases(family).iter().map(|(major, ..)| *major).collect();
        let own = self.own_hosts(family, majors.clone()).map(move |host| host_name(family, host.version.major));
        let known = majors.into_iter().map(move |major| host_name(family, major));
        own.chain(known.filter(|name| {
            self.options.offline && self.host_recipe(name).is_some_and(|recipe| recipe.installed().is_some())
        }))
    }

    pub fn host_recipe(&self, name: &str) -> Option<Recipe> {
        let entry = self.catalog.host_entry(name).filter(|entry| entry.install == Some(true))?;
        let (family, major) = versioned_host(name)?;
        Some(Recipe::new(self.catalog, family.name(), &major.to_string(), entry.libstdcxx))
    }

    fn host_flags(&self, name: &str) -> Vec<String> {
        self.catalog.host_entry(name).and_then(|entry| entry.flags).unwrap_or_default()
    }

    /// The host compiler of that name, unless it would have to be installed.
    pub fn own_host(&self, name: &str) -> Result<Option<Host>, Error> {
        let flags = &self.host_flags(name);
        if let Some(entry) = self.catalog.host.get(name)
            && let Some(path) = &entry.path
        {
            let host = Host::at(path, flags, self.cache())?;
            let stated = entry.family.zip(entry.version.map(|version| version.major)).or(versioned_host(name));
            let stated = stated.map(|(family, major)| host_name(family, major));
            return expect_version(path, stated, host_name(host.family, host.version.major)).map(|()| Some(host));
        }
        let found = match versioned_host(name) {
            Some((family, major)) => self.own_hosts(family, vec![major]).find(|host| host.version.major == major),
            None => {
                let family = Family::ALL.into_iter().find(|family| [family.name(), family.driver()].contains(&name));
                family.and_then(|family| self.own_hosts(family, Vec::new()).next())
            }
        };
        match found {
            Some(host) if !flags.is_empty() => Host::at(&host.path, flags, self.cache()).map(Some),
            found => Ok(found),
        }
    }

    fn installed_host(&self, name: &str, family: Family, prefix: &Path) -> Result<Host, Error> {
        let [plain, prefixed] = driver_names(family).map(|driver| prefix.join("bin").join(driver));
        let (driver, templates) = match family {
            Family::Gcc => (prefixed, &None),
            Family::Clang => (plain, &self.catalog.install.clang_flags),
        };
        let fill = |flag: &String| flag.replace("{arch}", ARCH).replace("{prefix}", &prefix.to_string_lossy());
        let flags: Vec<String> = templates.iter().flatten().map(fill).chain(self.host_flags(name)).collect();
        Host::at(&driver, &flags, self.cache()).map_err(damaged(prefix))
    }

    pub fn host(&self, spec: &str) -> Result<Arc<Host>, Error> {
        let name = canonical_host(spec);
        memoized(&self.hosts, name.clone(), || {
            if is_path(&name) {
                return Host::at(Path::new(&name), &[], self.cache());
            }
            let host = if let Some(own) = self.own_host(&name)? {
                own
            } else if let Some((recipe, (family, _))) = self.host_recipe(&name).zip(versioned_host(&name)) {
                self.installed_host(&name, family, &recipe.provide(self.options)?)?
            } else if self.catalog.host.contains_key(&name) {
                return Err(not_installable(&name, "--host"));
            } else {
                return Err(Error::Usage(unknown_name("host compiler", &name, self.catalog.host.keys())));
            };
            Ok(Host { spec: name.clone(), ..host })
        })
    }

    /// The host compiler of that name with the runtimes of its sanitizers, which an installed clang otherwise lacks.
    pub fn host_with_sanitizers(&self, spec: &str) -> Result<Arc<Host>, Error> {
        let name = canonical_host(spec);
        match self.host_recipe(&name).zip(versioned_host(&name)) {
            Some((recipe, (Family::Clang, major))) if self.own_host(&name)?.is_none() => {
                let runtimes = Recipe::new(self.catalog, SANITIZERS, &major.to_string(), None);
                let prefix = recipe.extended_by(runtimes).provide(self.options)?;
                Ok(Arc::new(Host { spec: name.clone(), ..self.installed_host(&name, Family::Clang, &prefix)? }))
            }
            _ => self.host(spec),
        }
    }

    pub fn library(&self, spec: &str) -> Result<Library, Error> {
        match Source::of(self.catalog, spec)? {
            Source::Release(_) => {
                let prefix = Recipe::new(self.catalog, "libcudacxx", spec, None).provide(self.options)?;
                Library::at(&prefix, Some(spec.to_owned())).map_err(damaged(&prefix))
            }
            Source::Folder(folder) if self.catalog.library.contains_key(spec) => {
                Library::at(&folder, Some(spec.to_owned()))
            }
            Source::Folder(folder) => {
                let real = folder.canonicalize().map_err(Error::io(&folder))?;
                Library::at(&real, Some(real.to_string_lossy().into_owned()))
            }
        }
    }
}

/// Refuses an entry that states the wrong version, since results would be labelled with it.
fn expect_version(path: &Path, stated: Option<String>, found: String) -> Result<(), Error> {
    match stated {
        Some(stated) if stated != found => Err(Error::Usage(format!(
            "toolchains.toml says that {} is {stated}, but it is {found}; correct the entry",
            path.display()
        ))),
        _ => Ok(()),
    }
}
