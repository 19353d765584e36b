//! `toolchains.toml`: the built-in file, and a project's own laid over it.

use crate::names::{is_plain, versioned_host, versioned_toolkit};
use crate::{Compiler, Error, Family, Sm, SmSet, Std, Version, read_toml, unknown_name};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const BUILT_IN: &str = include_str!("../toolchains.toml");
const FORMAT: u32 = 1;

/// Takes each key that `other` sets.
trait Overlay {
    fn overlay(&mut self, other: Self);
}

impl<T> Overlay for Option<T> {
    fn overlay(&mut self, other: Self) {
        *self = other.or(self.take());
    }
}

impl<K: Ord, T: Overlay + Default> Overlay for BTreeMap<K, T> {
    fn overlay(&mut self, other: Self) {
        for (key, value) in other {
            self.entry(key).or_default().overlay(value);
        }
    }
}

/// Declares tables whose keys are all optional, so that a project's file can set any one alone.
macro_rules! tables {
    ($($(#[$doc:meta])* $vis:vis $name:ident { $($(#[$meta:meta])* $key:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $vis struct $name { $($(#[$meta])* pub(crate) $key: $kind,)* }

        impl Overlay for $name {
            fn overlay(&mut self, other: Self) {
                $(self.$key.overlay(other.$key);)*
            }
        }
    )*};
}

tables! {
    /// The toolchains that cudatest knows, and what goes with what.
    pub Catalog {
        format: Option<u32>,
        default: Defaults,
        install: InstallTable,
        ctk: BTreeMap<String, ToolkitEntry>,
        host: BTreeMap<String, HostEntry>,
        library: BTreeMap<String, LibraryEntry>,
        libcudacxx: BTreeMap<String, LibraryLimits>,
        gpu: BTreeMap<String, Option<u32>>,
        profile: BTreeMap<String, BTreeMap<Compiler, Option<Vec<String>>>>,
    }
    pub(crate) Defaults {
        std: Option<Std>,
        sm: Option<SmSet>,
        nvcc: Pair,
        #[serde(rename = "clang-cuda")]
        clang_cuda: Pair,
        nvrtc: Pair,
    }
    pub(crate) Pair {
        ctk: Option<String>,
        host: Option<String>,
    }
    pub(crate) InstallTable {
        channel: Option<String>,
        skip: Option<Vec<String>>,
        clang_flags: Option<Vec<String>>,
        packages: BTreeMap<String, Option<Vec<String>>>,
    }
    pub(crate) ToolkitEntry {
        path: Option<PathBuf>,
        version: Option<Version>,
        install: Option<bool>,
        only_by_name: Option<bool>,
        gcc: Option<(u32, u32)>,
        clang: Option<(u32, u32)>,
        std: Option<(Std, Std)>,
        sm: Option<Vec<u32>>,
        libcudacxx: Option<u32>,
    }
    pub(crate) HostEntry {
        path: Option<PathBuf>,
        family: Option<Family>,
        version: Option<Version>,
        flags: Option<Vec<String>>,
        install: Option<bool>,
        libstdcxx: Option<u32>,
        std: Option<(Std, Std)>,
        cuda: Option<(Version, Version)>,
        max_sm: Option<Sm>,
    }
    pub(crate) LibraryEntry {
        path: Option<PathBuf>,
    }
    pub(crate) LibraryLimits {
        std: Option<(Std, Std)>,
    }
}

impl Catalog {
    pub fn built_in() -> Catalog {
        toml::from_str(BUILT_IN).expect("the built-in toolchains.toml is valid")
    }

    /// The built-in catalog, overridden by the nearest `toolchains.toml` at or above `start`.
    pub fn load(start: &Path) -> Result<Catalog, Error> {
        let mut catalog = Catalog::built_in();
        let start = std::path::absolute(start).map_err(Error::io(start))?;
        for folder in start.ancestors() {
            let file = folder.join("toolchains.toml");
            if file.is_file() {
                let mut own: Catalog = read_toml(&file).map_err(Error::Usage)?;
                own.anchor_paths(folder);
                catalog.overlay(own);
                catalog.validate().map_err(|problem| Error::Usage(format!("{}: {problem}", file.display())))?;
                break;
            }
        }
        Ok(catalog)
    }

    fn anchor_paths(&mut self, folder: &Path) {
        let toolkits = self.ctk.values_mut().map(|entry| &mut entry.path);
        let hosts = self.host.values_mut().map(|entry| &mut entry.path);
        let libraries = self.library.values_mut().map(|entry| &mut entry.path);
        for path in toolkits.chain(hosts).chain(libraries).flatten() {
            *path = folder.join(&path);
        }
    }

    fn validate(&self) -> Result<(), String> {
        if self.format != Some(FORMAT) {
            return Err(format!("this cudatest reads `format = {FORMAT}` only; upgrade it, or change the file"));
        }
        let toolkits = self
            .ctk
            .iter()
            .map(|(name, entry)| ("ctk", name, entry.path.is_some() || versioned_toolkit(name).is_some()));
        let hosts = self
            .host
            .iter()
            .map(|(name, entry)| ("host", name, entry.path.is_some() || versioned_host(name).is_some()));
        let libraries = self.library.iter().map(|(name, entry)| ("library", name, entry.path.is_some()));
        let profiles = self.profile.keys().map(|name| ("profile", name, true));
        let gpus = self.gpu.keys().map(|name| ("gpu", name, true));
        for (table, name, located) in toolkits.chain(hosts).chain(libraries).chain(profiles).chain(gpus) {
            if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) || !name.chars().all(is_plain) {
                return Err(format!(
                    "[{table}.{name:?}]: a name starts with a letter or digit, and has only those and . _ + -"
                ));
            }
            if !located {
                return Err(format!("[{table}.{name}] needs a `path`"));
            }
        }
        let built_in: Vec<_> = Catalog::built_in().install.packages.into_keys().collect();
        match self.install.packages.keys().find(|key| !built_in.contains(key)) {
            Some(key) => Err(unknown_name("key of [install.packages]", key, &built_in)),
            None => Ok(()),
        }
    }

    /// The architecture of a GPU model.
    pub fn gpu_sm(&self, model: &str) -> Result<u32, Error> {
        let sm = self.gpu.get(model).copied().flatten();
        sm.ok_or_else(|| Error::Usage(unknown_name("GPU model", model, self.gpu.keys())))
    }

    pub(crate) fn default_pair(&self, compiler: Compiler) -> &Pair {
        match compiler {
            Compiler::Nvcc => &self.default.nvcc,
            Compiler::ClangCuda => &self.default.clang_cuda,
            Compiler::Nvrtc => &self.default.nvrtc,
        }
    }

    /// The entries that are named by a version, newest first.
    pub(crate) fn toolkit_releases(&self) -> Vec<(Version, &String, &ToolkitEntry)> {
        let named = self.ctk.iter();
        let mut releases: Vec<_> =
            named.filter_map(|(name, entry)| Some((versioned_toolkit(name)?, name, entry))).collect();
        releases.sort_by_key(|(version, ..)| std::cmp::Reverse(*version));
        releases
    }

    /// The entries of one family that are named by a version, newest first.
    pub(crate) fn host_releases(&self, family: Family) -> Vec<(u32, &String, &HostEntry)> {
        let named = self.host.iter();
        let mut releases: Vec<_> = named
            .filter_map(|(name, entry)| Some((versioned_host(name)?, name, entry)))
            .filter(|((own, _), ..)| *own == family)
            .map(|((_, major), name, entry)| (major, name, entry))
            .collect();
        releases.sort_by_key(|(major, ..)| std::cmp::Reverse(*major));
        releases
    }

    /// The entry of that name. A release newer than all that are listed is taken to be installable too.
    pub(crate) fn toolkit_entry(&self, name: &str) -> Option<ToolkitEntry> {
        self.ctk.get(name).cloned().or_else(|| {
            let (newest, _, entry) = *self.toolkit_releases().first()?;
            let version = versioned_toolkit(name).filter(|version| *version > newest)?;
            Some(ToolkitEntry { install: entry.install, version: Some(version), ..ToolkitEntry::default() })
        })
    }

    /// The same for a host compiler, which takes its flags and its C++ library from the newest one listed.
    pub(crate) fn host_entry(&self, name: &str) -> Option<HostEntry> {
        self.host.get(name).cloned().or_else(|| {
            let (family, major) = versioned_host(name)?;
            let (newest, _, entry) = *self.host_releases(family).first()?;
            (major > newest).then(|| HostEntry { path: None, family: None, version: None, ..entry.clone() })
        })
    }

    /// The limits of a toolkit: its own entry's, then those of the nearest release not newer.
    pub(crate) fn toolkit_limits(&self, spec: &str, version: Version) -> ToolkitEntry {
        let releases = self.toolkit_releases();
        let nearest = releases.iter().find(|(known, ..)| *known <= version);
        let mut limits = nearest.map(|(.., entry)| (*entry).clone()).unwrap_or_default();
        if !self.ctk.contains_key(&version.major_minor()) {
            // Each release moves these, and nvcc checks them itself.
            (limits.gcc, limits.clang, limits.sm) = (None, None, None);
        }
        limits.overlay(self.ctk.get(spec).cloned().unwrap_or_default());
        limits
    }

    /// The limits of a host compiler, found in the same way.
    pub(crate) fn host_limits(&self, spec: &str, family: Family, major: u32) -> HostEntry {
        let releases = self.host_releases(family);
        let nearest = releases.iter().find(|(known, ..)| *known <= major);
        let mut limits = nearest.map(|(.., entry)| (*entry).clone()).unwrap_or_default();
        limits.overlay(self.host.get(spec).cloned().unwrap_or_default());
        limits
    }
}
