//! The `run.sh` that `--keep` leaves beside a test's program.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::{fs, io};

use super::Code;
use crate::process::{Invocation, quote};
use crate::scratch::Folder;

/// A program tells the runner of its faults through a file of notes, and may exit with 0 all the same.
const SHOW_NOTES: &str = r#"status=$?
cat cudatest-notes >&2
if grep -qE '^(fault|trap|race|deadlock|undefined|internal|sanitizer|threads-failed|[a-z]+-error)' cudatest-notes; then
  [ "$status" -ne 0 ] || status=1
fi
exit "$status"
"#;

/// When files are kept, writes the script and returns it for the test's output. `input` is a line for the program to read.
pub fn record(folder: &Folder, invocation: &Invocation, code: Code, input: Option<String>) -> io::Result<String> {
    if !folder.kept {
        return Ok(String::new());
    }
    let setting = |(name, value): &(OsString, OsString)| format!("{}={}", name.display(), quote(value));
    // A program that others built gets all of the user's variables. They may hold secrets, so only changes are written.
    let inherits = matches!(code, Code::Foreign(_));
    let is_inherited =
        |(name, value): &&(OsString, OsString)| inherits && std::env::var_os(name).as_ref() == Some(value);
    let settings: Vec<_> = invocation.env.iter().filter(|setting| !is_inherited(setting)).map(setting).collect();
    let env = if inherits { "env" } else { "env -i" };
    let mut command = format!("{env} {} {}", settings.join(" "), invocation.command_line());
    if invocation.folder != folder.path {
        command = format!("(cd {} && {command})", quote(std::path::absolute(&invocation.folder)?));
    }
    if let Some(line) = input {
        command = format!("printf '%s\\n' {} | {command}", quote(line));
    }
    let (file, command) =
        (folder.join("run.sh"), format!("cd {} || exit\n: >cudatest-notes\n{command}\n", quote(&folder.path)));
    fs::write(&file, format!("#!/bin/sh\n{command}{SHOW_NOTES}"))?;
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755))?;
    Ok(format!("# {}\n{command}", file.display()))
}
