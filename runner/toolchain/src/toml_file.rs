//! Reads configuration files as people save them.

use serde::de::DeserializeOwned;
use std::{fs::File, io::Read, path::Path};

const SIZE_LIMIT: u64 = 4 << 20;

/// The text of a configuration file, without its byte order mark. Errors name the file.
pub fn read_text(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{}: {error}", path.display()))?;
    if bytes.len() as u64 > SIZE_LIMIT {
        return Err(format!(
            "{}: larger than {} MiB, the limit for a configuration file",
            path.display(),
            SIZE_LIMIT >> 20
        ));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Parses a TOML file. Errors start with `file:line:`.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = read_text(path)?;
    toml::from_str(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.bytes().take(offset).filter(|&b| b == b'\n').count() + 1;
        format!("{}:{line}: {}", path.display(), error.message())
    })
}
