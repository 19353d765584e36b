//! What a test is allowed that would otherwise fail it or the run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Allowance {
    /// A gap in the emulator does not fail the run
    Partial,
    /// A data race does not fail the test
    Race,
}

/// The directive, the suite, its rules and the command line each add to it.
pub type Allowed = BTreeSet<Allowance>;

impl Allowance {
    pub fn name(self) -> &'static str {
        match self {
            Allowance::Partial => "partial",
            Allowance::Race => "race",
        }
    }

    /// The value of an `ALLOW:` line.
    pub fn parse_list(value: &str) -> Result<Vec<Self>, String> {
        let parse = |word: &str| {
            let known = [Allowance::Partial, Allowance::Race].into_iter().find(|known| known.name() == word);
            known.ok_or_else(|| format!("expected `partial` or `race`, not `{word:.30}`"))
        };
        value.split(',').map(str::trim).map(parse).collect()
    }
}
