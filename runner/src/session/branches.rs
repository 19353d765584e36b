//! Finds out which of a test's `#if` branches with marks are compiled.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use cudatest_toolchain::Compiler;

use super::prepare::Preparer;
use crate::compile::request::{Built, Ending, Product, Request};
use crate::evidence::{BuildEvidence, remove_colours};
use crate::plan::Order;
use crate::suite::marks::Severity;
use crate::suite::regions;

impl Preparer<'_> {
    /// Returns the marked regions that no pass compiles.
    ///
    /// A compiler stops at its first pass that fails. If a later pass would read more marks, that pass is run alone and
    /// its output is added to `built`.
    pub(super) fn compile_branches(&self, order: &Order, built: &mut Built) -> io::Result<BTreeSet<usize>> {
        let skipped = self.skipped_regions(order, &order.request, order.marks.regions())?;
        let was_cut_short = !skipped.is_empty() && matches!(built.ending, Ending::Failed { .. });
        let Some(later_pass) = later_pass(&order.request).filter(|_| was_cut_short) else { return Ok(skipped) };
        let still_skipped = self.skipped_regions(order, &later_pass, skipped.clone())?;
        if still_skipped != skipped {
            built.output += &self.compile(&later_pass).output;
        }
        Ok(still_skipped)
    }

    /// Those of `marked` that `request` leaves out. It takes a compile of a copy that announces the others.
    fn skipped_regions(
        &self,
        order: &Order,
        request: &Request,
        marked: BTreeSet<usize>,
    ) -> io::Result<BTreeSet<usize>> {
        if marked.is_empty() {
            return Ok(marked);
        }
        // The same copy gets the same name in every run, so that the cache serves it too.
        let Request { config, root, source, product, options } = request;
        let identity = crate::cache::key(&(&self.target.suite.manifest.name, &config.id, &self.test.name));
        let copy = self.scratch.path().join(format!("regions-{:.16}.cpp", identity.to_hex()));
        // Each compile gets the same text, since the cache reads a file once in a run.
        if !copy.exists() {
            std::fs::write(&copy, regions::with_announcements(&order.text, &order.marks.regions()))?;
        }
        let mut options = options.clone();
        options.includes.insert(0, Path::new(".").join(source.parent().unwrap_or(root)));
        // An announcement made an error would keep the later passes from running.
        options.host_flags.extend(config.host.is_some().then(|| "-Wno-error=cpp".into()));
        let built = self.compile(&Request { config, root, source: copy, product: *product, options });
        let diagnostics = BuildEvidence::read(&built).diagnostics;
        let warnings = diagnostics.iter().filter(|found| found.severity == Severity::Warning);
        Ok(regions::unannounced(&marked, warnings.map(|found| found.message)))
    }

    fn compile(&self, request: &Request) -> Built {
        let mut built = self.builder.build(request, None).built;
        remove_colours(&mut built.output);
        built
    }
}

/// nvcc reads the host's code first, and clang the device's. This asks for the other side alone.
fn later_pass<'a>(request: &Request<'a>) -> Option<Request<'a>> {
    let mut later = Request { source: request.source.clone(), options: request.options.clone(), ..*request };
    match request.config.compiler {
        Compiler::Nvcc => later.product = Product::Ptx,
        Compiler::ClangCuda => later.options.flags.push("--cuda-host-only".into()),
        Compiler::Nvrtc => return None,
    }
    Some(later)
}
