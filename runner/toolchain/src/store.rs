//! The per-user folder of installed toolchains. A prefix appears there whole or not at all.

use crate::{Catalog, Error, Options, Toolkit, Version, install};
use rattler_conda_types::Subdir;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{env, os::unix::fs::symlink};

/// Part of each prefix's name; raise it when the same packages must be laid out anew.
const FORMAT: u32 = 1;

pub(crate) fn home() -> Result<PathBuf, Error> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let data = || {
        set("XDG_DATA_HOME").filter(|path| path.is_absolute()).or(env::home_dir().map(|home| home.join(".local/share")))
    };
    let home = set("CUDATEST_HOME")
        .or_else(|| Some(data()?.join("cudatest")))
        .ok_or_else(|| Error::Usage("there is no home folder to keep toolchains in; set CUDATEST_HOME".into()))?;
    std::path::absolute(&home).map_err(Error::io(&home))
}

pub(crate) fn downloads() -> Result<PathBuf, Error> {
    Ok(home()?.join("downloads"))
}

/// The versions in the names of the prefixes of one kind, such as `libcudacxx-2.8.2-96010d5c`.
pub(crate) fn installed_versions(kind: &str) -> Result<Vec<Version>, Error> {
    let version = |name: &str| name.strip_prefix(kind)?.split('-').nth(1)?.parse().ok();
    let prefixes = fs::read_dir(home()?.join("toolchains")).into_iter().flatten().flatten();
    Ok(prefixes.filter_map(|prefix| version(prefix.file_name().to_str()?)).collect())
}

/// The packages of one installable thing.
pub(crate) struct Recipe {
    /// `nvcc-13.0`, `gcc-13`, `libcudacxx-2.8.2`
    pub name: String,
    pub channel: String,
    pub platform: Subdir,
    pub packages: Vec<String>,
    pub skip: Vec<String>,
}

impl Recipe {
    /// `kind` is a key of `[install.packages]`.
    pub fn new(catalog: &Catalog, kind: &str, version: &str, libstdcxx: Option<u32>) -> Recipe {
        let platform = Subdir::current().expect("conda has packages for this platform");
        let fill = |templates: &Option<Vec<String>>| {
            let fill_one = |template: &String| {
                template
                    .replace("{platform}", platform.as_str())
                    .replace("{version}", version)
                    .replace("{libstdcxx}.*", &libstdcxx.map_or("*".into(), |major| format!("{major}.*")))
            };
            templates.iter().flatten().map(fill_one).collect()
        };
        Recipe {
            name: format!("{kind}-{version}"),
            channel: catalog.install.channel.clone().expect("built in"),
            platform,
            packages: fill(&catalog.install.packages[kind]),
            skip: fill(&catalog.install.skip),
        }
    }

    /// This recipe with the packages of `more`, under that one's name. Those are installed even if `skip` lists them.
    pub fn extended_by(mut self, more: Recipe) -> Recipe {
        let is_asked_for = |name: &String| more.packages.iter().any(|spec| spec.split(' ').next() == Some(name));
        self.skip.retain(|name| !is_asked_for(name));
        self.packages.extend(more.packages);
        Recipe { name: more.name, ..self }
    }

    /// The folder to install into. Its name holds a hash of the packages, so projects with different catalogs do not clash.
    fn prefix(&self) -> Result<PathBuf, Error> {
        let hash = short_hash((FORMAT, &self.channel, self.platform.as_str(), &self.packages, &self.skip));
        Ok(home()?.join("toolchains").join(format!("{}-{hash}", self.name)))
    }

    pub fn installed(&self) -> Option<PathBuf> {
        self.prefix().ok().filter(|prefix| prefix.is_dir())
    }

    /// The prefix, which is installed first if need be.
    pub fn provide(&self, options: &Options) -> Result<PathBuf, Error> {
        let (home, prefix) = (home()?, self.prefix()?);
        if prefix.is_dir() {
            return Ok(prefix);
        }
        if options.offline {
            return Err(Error::Unavailable(format!(
                "{0} is not installed, and --offline forbids fetching it; run `cudatest toolchain install {0}` with a network",
                self.name
            )));
        }
        let unwritable = |error| {
            Error::Unavailable(format!(
                "cannot install {} in {}: {error}; set CUDATEST_HOME to a folder that you can write",
                self.name,
                home.display()
            ))
        };
        let _lock = lock(&home, options).map_err(unwritable)?;
        if !prefix.is_dir() {
            // Under the lock, whatever is here was left by an install that was cut off.
            let draft = home.join("unfinished");
            if draft.exists() {
                fs::remove_dir_all(&draft).map_err(unwritable)?;
            }
            install::install(self, &draft, &prefix, &downloads()?, options.quiet)?;
            fs::rename(&draft, &prefix).map_err(unwritable)?;
        }
        Ok(prefix)
    }
}

fn lock(home: &Path, options: &Options) -> std::io::Result<File> {
    fs::create_dir_all(home.join("toolchains"))?;
    let file = File::create(home.join("install.lock"))?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && !options.quiet {
        eprintln!("Waiting for another cudatest to finish installing in {}", home.display());
    }
    file.lock()?;
    Ok(file)
}

fn short_hash(value: impl std::fmt::Debug) -> String {
    blake3::hash(format!("{value:?}").as_bytes()).to_hex()[..8].to_owned()
}

/// A folder that clang takes as `--cuda-path`: the toolkit's own, or else one of links into it.
pub(crate) fn clang_path(toolkit: &Toolkit) -> Result<PathBuf, Error> {
    let layout = toolkit.clang_layout();
    if layout.iter().all(|(name, real)| toolkit.root.join(name).canonicalize().ok() == real.canonicalize().ok()) {
        return Ok(toolkit.root.clone());
    }
    let links = home()?.join("links");
    let folder = links.join(format!("cuda-{}-{}", toolkit.version.major_minor(), short_hash(&layout)));
    let create = || {
        fs::create_dir_all(&links)?;
        let draft = tempfile::tempdir_in(&links)?;
        for (name, real) in &layout {
            symlink(real, draft.path().join(name))?;
        }
        fs::rename(draft.path(), &folder)
    };
    if !folder.is_dir()
        && let Err(error) = create()
        // Another process may have made the same folder meanwhile.
        && !folder.is_dir()
    {
        return Err(Error::io(&folder)(error));
    }
    Ok(folder)
}
