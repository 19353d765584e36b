//! The libcu++ under test.

use crate::names::is_path;
use crate::probe::{defined_number, read_lossy};
use crate::{Catalog, Error, Version};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Library {
    /// What `--library` takes to name it again; `None` for the toolkit's own.
    pub spec: Option<String>,
    pub version: Version,
    /// The first holds `cuda/std`.
    pub includes: Vec<PathBuf>,
}

/// What a value of `--library` stands for.
pub(crate) enum Source {
    Release(Version),
    Folder(PathBuf),
}

impl Source {
    pub fn of(catalog: &Catalog, spec: &str) -> Result<Source, Error> {
        if let Some(path) = catalog.library.get(spec).and_then(|entry| entry.path.clone()) {
            Ok(Source::Folder(path))
        } else if let Ok(version) = spec.parse() {
            Ok(Source::Release(version))
        } else if is_path(spec) || Path::new(spec).is_dir() {
            Ok(Source::Folder(spec.into()))
        } else {
            Err(Error::Usage(format!(
                "unknown library `{spec}`; give a CCCL checkout, an include folder, a release such as 2.8.2, \
                 or the name of a [library.NAME] in toolchains.toml"
            )))
        }
    }
}

/// Where each kind of folder keeps the one that holds `cuda/std`.
const LAYOUTS: [&str; 5] = ["libcudacxx/include", "cccl", "", "include/cccl", "include"];

const VERSION_MACROS: [(&str, &str); 3] = [
    ("cuda/std/__cccl/version.h", "CCCL_VERSION"),
    ("cuda/std/detail/libcxx/include/__cccl/version.h", "CCCL_VERSION"),
    ("cuda/std/detail/__config", "_LIBCUDACXX_CUDA_API_VERSION"),
];

impl Library {
    pub(crate) fn at(folder: &Path, spec: Option<String>) -> Result<Library, Error> {
        let found = LAYOUTS.into_iter().find_map(|layout| {
            let include = folder.join(layout);
            Some((version_in(&include)?, include.canonicalize().ok()?, include))
        });
        let Some((version, include, spelled)) = found else {
            let problem = if folder.is_dir() { "holds no libcu++ that states its version" } else { "is not a folder" };
            return Err(Error::Usage(format!(
                "{} {problem}; --library takes a CCCL checkout, a folder that holds cuda/std, or a release such as 2.8.2",
                folder.display()
            )));
        };
        let in_a_checkout = [&spelled, &include].into_iter().find(|path| path.ends_with(LAYOUTS[0]));
        let checkout = in_a_checkout.and_then(|path| path.ancestors().nth(2));
        // Parts of libcu++ include these, and must get them from the same checkout.
        let companions = ["cub", "thrust"].iter().filter_map(|part| checkout?.join(part).canonicalize().ok());
        let includes = [include.clone()].into_iter().chain(companions).collect();
        Ok(Library { spec, version, includes })
    }
}

fn version_in(include: &Path) -> Option<Version> {
    let number = VERSION_MACROS
        .into_iter()
        .find_map(|(header, name)| defined_number(&read_lossy(&include.join(header))?, name))?;
    Some(Version::new(number / 1_000_000, number / 1000 % 1000, number % 1000))
}
