//! What a compile left behind.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::compile::diagnostics::{self, Diagnostic};
use crate::compile::request::{Artifact, Built, Ending, Step};
use crate::suite::marks::Severity;

pub struct BuildEvidence<'a> {
    pub outcome: BuildOutcome,
    pub diagnostics: Vec<Diagnostic<'a>>,
    pub artifacts: &'a [Artifact],
    /// A libcu++ header that was read from outside the library under test.
    pub foreign_header: Option<&'a str>,
    /// The conditional regions that the preprocessor left out, each by the line of its `#if`, `#elif` or `#else`.
    pub skipped_regions: BTreeSet<usize>,
    output: &'a str,
}

#[derive(Debug, PartialEq)]
pub enum BuildOutcome {
    Accepted,
    /// A tool named an error in the code.
    Rejected(Step),
    /// The build failed for this reason, and so said nothing about the code.
    Broken(String),
    Cancelled,
}

impl<'a> BuildEvidence<'a> {
    pub fn read(built: &'a Built) -> Self {
        let outcome = match &built.ending {
            Ending::Accepted => BuildOutcome::Accepted,
            Ending::Failed { tool, step, end } => diagnostics::toolchain_fault(tool, *end, &built.output)
                .map_or(BuildOutcome::Rejected(*step), BuildOutcome::Broken),
            Ending::Broken(cause) => BuildOutcome::Broken(cause.clone()),
            Ending::Cancelled => BuildOutcome::Cancelled,
        };
        Self {
            outcome,
            diagnostics: diagnostics::parse(&built.output),
            artifacts: &built.artifacts,
            foreign_header: built.foreign_header.as_deref(),
            skipped_regions: BTreeSet::new(),
            output: &built.output,
        }
    }

    /// Does what `-Werror` would, for a compiler that lacks it.
    pub fn count_warnings_as_errors(&mut self) {
        if self.outcome == BuildOutcome::Accepted && self.first(Severity::Warning).is_some() {
            self.outcome = BuildOutcome::Rejected(Step::Compile);
        }
        self.diagnostics.iter_mut().for_each(|found| found.severity = Severity::Error);
    }

    pub fn first(&self, severity: Severity) -> Option<&Diagnostic<'a>> {
        self.diagnostics.iter().find(|found| found.severity == severity)
    }

    /// The diagnostic with the source that it quotes.
    pub fn excerpt(&self, diagnostic: Option<&Diagnostic>) -> String {
        let whole = diagnostic.map_or("", |diagnostic| diagnostic.with_quote(self.output));
        without_harness(whole).lines().map(|line| format!("{line:.400}")).collect::<Vec<_>>().join("\n")
    }
}

/// A flag can ask for coloured diagnostics, which no pattern would match.
pub fn remove_colours(output: &mut String) {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*[mK]").unwrap());
    if output.contains('\x1b') {
        *output = COLOUR.replace_all(output, "").into_owned();
    }
}

/// nvcc quotes source after preprocessing, where `main` has become the harness's kernel. This puts `main` back.
pub fn without_harness(output: &str) -> Cow<'_, str> {
    static EXPANSION: LazyLock<Regex> = LazyLock::new(|| {
        let attributes = r"(?:__attribute__\(\(\w+\)\) *)*";
        let expansion = format!(r"{attributes}cudatest_return_type_taker.*int cudatest_main");
        Regex::new(&format!(r"(?m)^(.*?)({expansion})(.*)(?:\n( *)\^$)?")).unwrap()
    });
    // Most outputs have none, and the pattern is slow to compile.
    if !output.contains("cudatest_return_type_taker") {
        return output.into();
    }
    EXPANSION.replace_all(output, |found: &Captures| {
        let (before, removed) = (found[1].len(), found[2].len() - "main".len());
        let caret = found.get(4).map(|indent| {
            let column = indent.len().saturating_sub(removed).max(indent.len().min(before));
            format!("\n{}^", " ".repeat(column))
        });
        format!("{}main{}{}", &found[1], &found[3], caret.unwrap_or_default())
    })
}
