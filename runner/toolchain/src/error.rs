//! What can go wrong, split by exit code.

use std::path::Path;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The command line or a configuration file is wrong.
    #[error("{0}")]
    Usage(String),
    /// A toolchain is missing or broken.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    pub fn exit_code(&self) -> u8 {
        match self {
            Error::Usage(_) => 2,
            Error::Unavailable(_) => 3,
        }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        move |error| Error::Unavailable(format!("{}: {error}", path.display()))
    }
}

/// The message for a name that is not among `known`, with the likely spelling.
pub fn unknown_name<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a String>) -> String {
    let known: Vec<&str> = known.into_iter().map(String::as_str).collect();
    let hint = known
        .iter()
        .map(|candidate| (strsim::jaro_winkler(name, candidate), candidate))
        .filter(|(similarity, _)| *similarity > 0.85)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, nearest)| format!(" (did you mean `{nearest}`?)"))
        .unwrap_or_default();
    format!("unknown {kind} `{name}`{hint}; known: {}", known.join(", "))
}
