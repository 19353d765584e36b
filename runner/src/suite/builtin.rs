//! The suites that are built into the program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

static SUITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites");

/// Writes the suites under `parent` and returns the folder that holds them.
pub fn unpack(parent: &Path) -> Result<PathBuf> {
    let folder = parent.join("suites");
    std::fs::create_dir_all(&folder)
        .and_then(|()| SUITES.extract(&folder))
        .with_context(|| format!("cannot unpack the built-in suites into {}", folder.display()))?;
    Ok(folder)
}
