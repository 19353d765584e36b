//! Compiles a suite's `sources` into the objects that each of its tests links.

use std::path::{Path, PathBuf};

use cudatest_report::event::ConfigError;
use cudatest_toolchain::Compiler;
use rayon::prelude::*;

use super::probe::problem;
use crate::compile::Builder;
use crate::compile::request::Product;
use crate::evidence::BuildEvidence;
use crate::plan::Target;
use crate::verdict::{Finding, judge_probe};

/// `more_flags` are for the CUDA compiler. The error keeps every test from a verdict.
pub fn compile(target: &Target, builder: &Builder, more_flags: &[&str]) -> Result<Vec<PathBuf>, ConfigError> {
    // NVRTC links nothing, so there the tests that would need them are unsupported.
    let sources = if target.config.compiler == Compiler::Nvrtc { &[][..] } else { &target.suite.manifest.sources };
    sources.par_iter().map(|source| compile_one(target, builder, source, more_flags)).collect()
}

fn compile_one(target: &Target, builder: &Builder, source: &Path, more_flags: &[&str]) -> Result<PathBuf, ConfigError> {
    let mut request = target.request(source, source, Product::Object);
    request.options.harnessed = false;
    request.options.flags.extend(more_flags.iter().map(ToString::to_string));
    let built = builder.build(&request, None).built;
    let cause = match (judge_probe(&BuildEvidence::read(&built)), &built.artifacts[..]) {
        (Finding::Met { .. }, [object]) => match builder.lay_out(object) {
            Ok(file) => return Ok(file),
            Err(error) => error.to_string(),
        },
        (Finding::NoVerdict { message, .. } | Finding::Failed { message, .. }, _) => message,
        _ => "its build was cut off".into(),
    };
    Err(problem(target, format!("the shared source {}: {cause}", source.display()), &built))
}
