//! Which CUDA toolkit built the program. Toolkit 13 gave some of the runtime's functions new parameters.

use crate::error::{Code, unimplemented};
use crate::process::SETTINGS;
use std::sync::Mutex;

const DEFAULT: i32 = 13000;

/// The versions of the runtimes that the loaded objects were linked with, as in 12090.
static FOUND: Mutex<Vec<i32>> = Mutex::new(Vec::new());

#[cfg(not(test))]
pub fn found(version: i32) {
    FOUND.lock().unwrap().push(version);
}

fn major(version: i32) -> i32 {
    version / 1000
}

/// As `cudaRuntimeGetVersion` gives it.
pub fn version() -> i32 {
    let found = FOUND.lock().unwrap().first().copied();
    // The name of a shared runtime tells only the major version.
    let given = SETTINGS.runtime_version.filter(|&given| found.is_none_or(|found| major(found) == major(given)));
    given.or(found).unwrap_or(DEFAULT)
}

/// Whether a call whose parameters depend on the toolkit has those of toolkit 12.
pub fn is_12() -> Result<bool, Code> {
    let own = major(version());
    if FOUND.lock().unwrap().iter().any(|&other| major(other) != own) {
        return Err(unimplemented("a call that differs between toolkits 12 and 13, in a program built with both"));
    }
    Ok(own == 12)
}
