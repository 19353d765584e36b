//! How one test is to be compiled, and what it asks of the compiler.

use cudatest_toolchain::Compiler;

use super::Target;
use crate::compile::request::{Product, Request};
use crate::suite::directives::{Harness, Launch};
use crate::suite::marks::Marks;
use crate::suite::{Directives, Kind, Test, ignored, name, source};

pub struct Order<'a> {
    pub kind: Kind,
    pub directives: &'a Directives,
    pub text: String,
    /// Empty for a kind that does not check diagnostics.
    pub marks: Marks,
    /// clang's `-verify` checks the marks.
    pub clang_verifies: bool,
    pub request: Request<'a>,
    /// Those of the request's host flags that are left out where the host compiler lacks them.
    pub optional_host_flags: Vec<&'a str>,
}

impl<'a> Target<'a> {
    /// The error says why the test cannot be compiled as it is written.
    pub fn order(&self, test: &'a Test) -> Result<Order<'a>, String> {
        let directives = test.directives.as_ref().map_err(String::clone)?;
        let text = source::read(&self.suite.root.join(&test.path))?;
        if let Some(found) = ignored::find(&text, test.kind).iter().find(|found| found.changes_the_test) {
            return Err(format!("{}:{}: {}", name::of(&test.path), found.line, found.complaint));
        }
        let marks = if test.kind.checks_diagnostics() { Marks::parse(&text) } else { Marks::default() };
        let clang_verifies =
            self.suite.manifest.exact_verify && self.config.compiler == Compiler::ClangCuda && !marks.is_empty();
        let product = match test.kind {
            Kind::Fail | Kind::Verify => Product::Diagnostics,
            Kind::Ptx => Product::Ptx,
            _ => Product::Program,
        };
        let options = self.suite_options(&test.path, &test.variant.labels);
        let mut order = Order {
            kind: test.kind,
            directives,
            text,
            marks,
            clang_verifies,
            request: Request {
                config: self.config,
                root: &self.suite.root,
                source: test.path.clone(),
                product,
                options,
            },
            optional_host_flags: Vec::new(),
        };
        let (options, manifest) = (&mut order.request.options, &self.suite.manifest);
        options.harnessed = self.harness(test) == Harness::Default && test.kind != Kind::Ptx;
        options.objects.clone_from(&self.objects);
        let is_supplied = manifest.framework.is_some() || !manifest.sources.is_empty();
        options.links_a_main =
            is_supplied && !options.harnessed && matches!(test.kind, Kind::Pass | Kind::RunFail | Kind::Shell);
        self.add_test_options(&mut order, test);
        Ok(order)
    }
}

impl Order<'_> {
    /// The shape of the harness's kernel. The error says what the harness could not honour.
    pub fn launch(&self) -> Result<Launch, String> {
        let (declared, request) = (self.directives.launch, &self.request);
        if request.options.harnessed && source::has_unusual_main(&self.text) {
            return Err(source::UNUSUAL_MAIN.into());
        }
        if !request.options.harnessed && declared != Launch::default() {
            return Err("LAUNCH: shapes the harness's kernel, and this test has no harness".into());
        }
        if request.config.compiler != Compiler::Nvrtc || request.product != Product::Program {
            return Ok(declared);
        }
        // Under NVRTC no host half runs to set the variables.
        let code = source::without_comments(&self.text);
        let [threads, cluster, shared_bytes] =
            source::LAUNCH_VARIABLES.map(|name| source::assigned_literal(&code, name));
        let threads = declared.threads.map_or(threads, |threads| Ok(Some(threads)))?;
        Ok(Launch { blocks: declared.blocks, threads, cluster: cluster?, shared_bytes: shared_bytes? })
    }

    /// Whether a flag or a pragma could keep the compiler from warning of a missing return.
    pub fn may_hide_warnings(&self) -> bool {
        let silences = |text: &str| {
            ["disable-warnings", "suppress", "return-type", "-Wno-everything"].iter().any(|word| text.contains(word))
        };
        let mut flags = self.request.free_flags();
        flags.any(|flag| silences(flag) || flag.split(['=', ',']).any(|part| part == "-w")) || silences(&self.text)
    }
}
