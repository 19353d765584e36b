//! The list of headers that gcc, clang or nvcc writes for `make`.

use std::fs;
use std::path::Path;

use crate::process::Invocation;

/// Makes a preprocessing command write the list.
pub fn listing(command: Invocation, list: &Path) -> Invocation {
    command.args(["-MD", "-MT", "x", "-MF"]).arg(list)
}

/// The files in the list. A command that fails may write none.
pub fn read(list: &Path) -> Vec<String> {
    let rule = String::from_utf8_lossy(&fs::read(list).unwrap_or_default())
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    let files = rule.split_once(':').map_or("", |(_, files)| files);
    files.split([' ', '\n']).filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")).collect()
}
