//! The suites that are built into the program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

static SUITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites");

pub fn names() -> Vec<String> {
    SUITES.dirs().map(|suite| suite.path().to_string_lossy().into()).collect()
}

/// Whether `path` is a built-in suite, or a folder or file in one.
pub fn holds(path: &Path) -> bool {
    SUITES.get_entry(path).is_some()
}

/// Writes the suites under `parent` and returns the folder that holds them.
pub fn unpack(parent: &Path) -> Result<PathBuf> {
    let folder = parent.join("suites");
    std::fs::create_dir_all(&folder)
        .and_then(|()| SUITES.extract(&folder))
        .with_context(|| format!("cannot unpack the built-in suites into {}", folder.display()))?;
    Ok(folder)
}
