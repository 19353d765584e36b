//! The compiles that come before a configuration's tests: a trivial test, and the suite's probes for features.

use std::path::Path;

use cudatest_report::event::ConfigError;
use cudatest_toolchain::Compiler;
use rayon::prelude::*;

use crate::compile::Builder;
use crate::compile::request::{Built, Product};
use crate::evidence::BuildEvidence;
use crate::execute::OUTPUT_BYTES;
use crate::plan::Target;
use crate::process::capture::shorten;
use crate::verdict::{Finding, judge_probe};

/// Adds the features whose probes compile, and checks that a trivial test does under each set of rules.
///
/// The error is a fault of the toolchain that keeps every test from a verdict.
pub fn probe(target: &mut Target, builder: &Builder) -> Result<(), ConfigError> {
    add_features(target, builder, Product::Program)?;
    let check = |folder| check_trivial_test(target, builder, folder, Product::Program);
    target.folders_with_own_rules().into_par_iter().try_for_each(check)
}

/// A probe's rejection counts only if a trivial test gives `trivial_product`. A command that links no test asks for
/// diagnostics alone, which spares the cache from reading the linker's inputs.
pub fn add_features(target: &mut Target, builder: &Builder, trivial_product: Product) -> Result<(), ConfigError> {
    let (suite, root) = (target.suite, Path::new(""));
    let ask = |(feature, file): (_, &std::path::PathBuf)| {
        let built = build(target, builder, file, root, Product::Diagnostics);
        match judge_probe(&BuildEvidence::read(&built)) {
            Finding::Met { .. } => Ok(Some(feature)),
            Finding::NoVerdict { message, .. } => {
                Err(problem(target, format!("the probe for `{feature}` has no answer: {message}"), &built))
            }
            _ => Ok(None),
        }
    };
    let (checked, answers) = rayon::join(
        || check_trivial_test(target, builder, root, trivial_product),
        || suite.manifest.probes.par_iter().map(ask).collect::<Result<Vec<Option<&String>>, _>>(),
    );
    checked?;
    target.add_probed(answers?.into_iter().flatten().collect());
    Ok(())
}

fn check_trivial_test(target: &Target, builder: &Builder, folder: &Path, product: Product) -> Result<(), ConfigError> {
    let built = build(target, builder, &builder.canary, folder, product);
    let cause = match judge_probe(&BuildEvidence::read(&built)) {
        Finding::NoVerdict { message, .. } | Finding::Failed { message, .. } => message,
        Finding::Met { .. } if product == Product::Program && built.artifacts.is_empty() => "its main is lost".into(),
        _ => return Ok(()),
    };
    let place = if folder.as_os_str().is_empty() { String::new() } else { format!(" in {}", folder.display()) };
    Err(problem(target, format!("the toolchain cannot build a trivial test{place}: {cause}"), &built))
}

fn build(target: &Target, builder: &Builder, source: &Path, folder: &Path, product: Product) -> Built {
    let mut request = target.request(source, folder, product);
    request.options.harnessed |= target.config.compiler == Compiler::Nvrtc;
    builder.build(&request, None).built
}

pub(super) fn problem(target: &Target, message: String, built: &Built) -> ConfigError {
    ConfigError { config: target.config.id.clone(), message, output: shorten(&built.output, OUTPUT_BYTES) }
}
