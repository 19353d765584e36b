//! What a test's file name demands of it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Pass,
    CompilePass,
    Fail,
    Verify,
    RunFail,
    Ptx,
    Shell,
}

impl Kind {
    /// A longer suffix stands before one that it ends with.
    pub const SUFFIXES: [(&str, Kind); 7] = [
        (".compile.pass.cpp", Kind::CompilePass),
        (".pass.cpp", Kind::Pass),
        (".fail.cpp", Kind::Fail),
        (".verify.cpp", Kind::Verify),
        (".runfail.cpp", Kind::RunFail),
        (".ptx.cpp", Kind::Ptx),
        (".sh.cpp", Kind::Shell),
    ];

    pub fn of(file_name: &str) -> Option<Kind> {
        Self::SUFFIXES.iter().find(|(suffix, _)| file_name.ends_with(suffix)).map(|(_, kind)| *kind)
    }

    /// For an ordinary program, which must pass unless a word stands before its extension, as in `x.runfail.cu`.
    pub fn of_program(path: &std::path::Path) -> Kind {
        Self::of(&path.with_extension("cpp").to_string_lossy()).unwrap_or(Kind::Pass)
    }

    /// Whether the verdict rests on the compiler's diagnostics.
    pub fn checks_diagnostics(self) -> bool {
        matches!(self, Kind::Fail | Kind::Verify)
    }
}
