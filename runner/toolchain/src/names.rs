//! The spellings that `--ctk`, `--host` and `--library` take.

use crate::{Error, Family, Version};

/// `12.6`
pub(crate) fn versioned_toolkit(name: &str) -> Option<Version> {
    let version: Version = name.parse().ok()?;
    (version.major_minor() == name).then_some(version)
}

/// `gcc-12` or `clang-19`
pub(crate) fn versioned_host(name: &str) -> Option<(Family, u32)> {
    let (family, major) = name.split_once('-')?;
    let family = Family::ALL.into_iter().find(|known| known.name() == family)?;
    Some((family, major.parse().ok()?))
}

pub(crate) fn host_name(family: Family, major: u32) -> String {
    format!("{family}-{major}")
}

/// `gcc-12` for its other spellings, `g++-12` and `gcc12`; any other name stays as it is.
pub fn canonical_host(name: &str) -> String {
    let respell = |family: Family| {
        let rest = name.strip_prefix(family.driver()).or(name.strip_prefix(family.name()))?;
        let major = rest.strip_prefix('-').unwrap_or(rest).parse().ok()?;
        Some(host_name(family, major))
    };
    Family::ALL.into_iter().find_map(respell).unwrap_or_else(|| name.to_owned())
}

/// Names become parts of ids, and those of file names and shell words.
pub(crate) fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._+-".contains(c)
}

pub(crate) fn is_path(spec: &str) -> bool {
    spec.contains('/') || spec == "." || spec == ".."
}

/// Refuses, by name, the compilers and systems that other CUDA matrices list and cudatest lacks.
pub fn refuse_unsupported(name: &str) -> Result<(), Error> {
    let lower = name.to_lowercase();
    let what = match lower.split(|c: char| !c.is_ascii_alphabetic()).next() {
        Some("msvc" | "cl") => "MSVC",
        Some("intel" | "icc" | "icpc" | "icx" | "icpx" | "oneapi") => "Intel's compiler",
        Some("nvhpc" | "nvc") => "NVHPC",
        Some("windows" | "win") => "Windows",
        _ => return Ok(()),
    };
    Err(Error::Usage(format!(
        "`{name}`: {what} is not supported; cudatest runs on Linux, with gcc or clang as the host compiler"
    )))
}
