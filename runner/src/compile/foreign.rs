//! Tells the libcu++ under test from other copies, such as the toolkit's, which a missing header would fall back to.

use std::path::{Path, PathBuf};

use super::request::Request;
use crate::memo::Memo;

#[derive(Default)]
pub struct Libraries {
    real_paths: Memo<PathBuf, PathBuf>,
}

impl Libraries {
    pub fn is_foreign(&self, request: &Request, header: &Path) -> bool {
        let (library, toolkit) = (&request.config.library, &request.config.toolkit);
        if !header.iter().any(|part| part == "cuda" || part == "nv")
            || library.includes.iter().any(|own| header.starts_with(own))
        {
            return false;
        }
        let real = |path: &Path| self.real_paths.get(path, || path.canonicalize().unwrap_or_else(|_| path.into()));
        let header = real(&request.root.join(header));
        let in_toolkit = ["cuda", "nv", "cccl/cuda", "cccl/nv"]
            .iter()
            .any(|part| header.starts_with(real(&toolkit.include.join(part))));
        let elsewhere = header.to_string_lossy().contains("/include/cuda/std/") && !header.starts_with(request.root);
        // Toolkit 13 keeps part of its own library outside that library's folder.
        let toolkit_is_tested = library.includes.iter().any(|own| real(own).starts_with(real(&toolkit.include)));
        (if in_toolkit { !toolkit_is_tested } else { elsewhere })
            && !library.includes.iter().any(|own| header.starts_with(real(own)))
    }
}
