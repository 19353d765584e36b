//! Turns a request into a build, through the cache and one of three compilers.

mod attempt;
mod backend;
mod cached;
mod clang;
mod context;
pub mod diagnostics;
mod flags;
mod foreign;
mod header_sizes;
mod host;
mod nvcc;
pub mod nvrtc;
mod pragmas;
pub mod prefix;
mod preload;
mod preprocessed;
pub mod request;
mod shortcut;
mod tripwire;
mod tsan_fences;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context as _, Result};
use attempt::Outcome;
use backend::Backend;
pub use backend::CommandParts;
use cached::{BuildCache, Entry};
use context::{Context, Task};
use cudatest_report::event::CacheUse;
use cudatest_toolchain::{Compiler, Config};
pub use host::environment;
use prefix::{Candidate, Group};
use request::{Artifact, Built, Ending, Request};

use crate::cache::{self, Store};
use crate::process::quote;
use crate::scratch::{Folder, Scratch};

const CANARY: &str = include_str!("../../harness/canary.cpp");
/// A rough guide for a test that has never been built: long tests tend to be the slow ones. Short ones all count as 0,
/// and so keep the order of their names.
const CODE_BYTES_PER_SECOND: usize = 2000;

pub struct Builder<'a> {
    context: Context<'a>,
    backends: Backends,
    cache: BuildCache,
    libraries: foreign::Libraries,
    header_sizes: header_sizes::SearchPaths,
    /// A trivial test, which every working configuration can build.
    pub canary: PathBuf,
}

#[derive(Default)]
struct Backends {
    nvcc: nvcc::Nvcc,
    clang: clang::Clang,
    nvrtc: nvrtc::Nvrtc,
}

pub struct Build {
    pub built: Built,
    /// Why the cache could not serve it; `None` when it did.
    pub rebuilt: Option<String>,
    /// A line for each shortcut that was tried: that it was used, or why it was declined.
    pub shortcuts: Vec<String>,
    /// Where its files and commands were kept, if the user asked for that.
    pub kept: String,
}

impl<'a> Builder<'a> {
    pub fn new(scratch: &'a Scratch, store: Option<&'a Store>, shortcuts: bool, jobs: usize) -> Result<Self> {
        let canary = scratch.path().join("canary.cpp");
        let context = std::fs::write(&canary, CANARY)
            .and_then(|()| Context::new(scratch, store, shortcuts, jobs))
            .with_context(|| format!("cannot write to {}", scratch.path().display()))?;
        let (backends, cache, libraries, header_sizes) = Default::default();
        Ok(Self { context, backends, cache, libraries, header_sizes, canary })
    }

    fn backend(&self, request: &Request) -> &dyn Backend {
        match request.config.compiler {
            Compiler::Nvcc => &self.backends.nvcc,
            Compiler::ClangCuda => &self.backends.clang,
            Compiler::Nvrtc => &self.backends.nvrtc,
        }
    }

    /// `None` when the cache is off.
    fn entry(&self, request: &Request) -> Option<Entry<'_>> {
        self.cache.entry(&self.context, request, || self.backend(request).arguments(&self.context, request))
    }

    /// About how long the request will take to compile; `None` if the cache serves it. Fetches a remote build on the way.
    pub fn seconds_to_compile(&self, request: &Request) -> Option<f64> {
        let known = match self.entry(request) {
            Some(entry) => entry.look_up().err()?.seconds,
            None => None,
        };
        let code_bytes = || header_sizes::own_code_bytes(&request.root.join(&request.source));
        Some(known.unwrap_or_else(|| (code_bytes() / CODE_BYTES_PER_SECOND) as f64))
    }

    /// What the request could share with others.
    pub fn prefix_candidate(&self, request: &Request) -> Option<Candidate> {
        let (config, context) = (request.config, &self.context);
        Task { context, request, group: None }.may_share_headers().ok().filter(|()| context.shortcuts)?;
        let arguments = self.backend(request).arguments(context, request);
        Some(Candidate {
            compiler: config.compiler,
            flags: cache::key(&(&config.id, request.root.to_string_lossy(), arguments)),
            search: self.header_sizes.search_path(&context.hosts, request).ok()?,
            headers: prefix::leading_headers(request).into_iter().map(|(header, _)| header).collect(),
        })
    }

    /// Says how many compiles will come, which decides whether a shortcut will pay.
    pub fn expect(&self, compiles: usize) {
        self.context.load.expect(compiles);
    }

    pub fn is_batch(&self) -> bool {
        self.context.load.is_batch()
    }

    pub fn build(&self, request: &Request, group: Option<&Group>) -> Build {
        let build = self.find_or_compile(Task { context: &self.context, request, group }).unwrap_or_else(|ending| {
            let built =
                Built { ending, output: String::new(), artifacts: Vec::new(), foreign_header: None, seconds: 0.0 };
            Build { built, rebuilt: Some(String::new()), shortcuts: Vec::new(), kept: String::new() }
        });
        for finished in group.map(Group::leave).unwrap_or_default() {
            self.backend(request).forget(finished);
        }
        build
    }

    /// Adds a test's build to the figures in the summary.
    pub fn count(&self, build: &Build) {
        let mut cache_use = self.context.cache_use.lock().unwrap();
        if build.rebuilt.is_none() {
            cache_use.hits += 1;
            cache_use.saved_seconds += build.built.seconds;
        } else if self.context.store.is_some() {
            cache_use.misses += 1;
        }
    }

    pub fn cache_use(&self) -> CacheUse {
        *self.context.cache_use.lock().unwrap()
    }

    pub fn command_parts(&self, request: &Request, folder: &Folder) -> Result<CommandParts, Ending> {
        self.backend(request).command_parts(&self.context, request, folder)
    }

    /// Writes an object for tests to link, under a name that changes with its content.
    pub fn lay_out(&self, object: &Artifact) -> std::io::Result<PathBuf> {
        let file =
            self.context.scratch.path().join(format!("{:.32}.o", blake3::hash(&object.content.0).to_hex().as_str()));
        // Another configuration may be linking the same one.
        cudatest_toolchain::sealed::write_whole(&file, &object.content.unpack()?).map(|()| file)
    }

    /// False only if the host compiler says that it does not know `flag`. The compile reports any other trouble.
    pub fn host_supports(&self, config: &Config, flag: &str) -> bool {
        self.context.hosts.supports(config, flag)
    }

    /// Where the compiler looks for headers by itself.
    pub fn system_folders(&self, config: &Config) -> Result<Vec<PathBuf>, Ending> {
        header_sizes::system_folders(&self.context.hosts, config)
    }

    /// Whether `header` is part of a libcu++ other than the one under test.
    pub fn is_foreign(&self, request: &Request, header: &Path) -> bool {
        self.libraries.is_foreign(request, header)
    }

    fn find_or_compile(&self, task: Task) -> Outcome<Build> {
        let request = task.request;
        let entry = self.entry(request);
        let mut reason = match entry.as_ref().map(Entry::find) {
            Some(Ok(built)) => return Ok(Build { built, rebuilt: None, shortcuts: Vec::new(), kept: String::new() }),
            Some(Err(reason)) => reason,
            None => "the cache is off for it".into(),
        };
        let clock = Instant::now();
        let mut attempt = self.context.attempt(&request.source.to_string_lossy())?;
        let ending = self.backend(request).compile(task, &mut attempt).err().unwrap_or(Ending::Accepted);
        self.context.load.finish_one();
        attempt.reads.headers.insert(0, text(&request.source));
        let foreign_header = attempt.reads.headers.iter().find(|header| self.is_foreign(request, Path::new(header)));
        let mut built = Built {
            foreign_header: foreign_header.cloned(),
            output: attempt.output,
            artifacts: attempt.artifacts,
            seconds: clock.elapsed().as_secs_f64(),
            ending,
        };
        if let Some(Err(why_not)) = entry.map(|entry| entry.add(request, attempt.reads, &mut built)) {
            reason = format!("{reason}; it is not stored, because {why_not}");
        }
        let mut kept = String::new();
        if attempt.folder.kept {
            let file = attempt.folder.join("compile.sh");
            let script = format!("cd {}\n{}\n", quote(request.root), attempt.commands.join("\n"));
            std::fs::write(&file, &script)?;
            kept = format!("# {}\n{script}", file.display());
        }
        Ok(Build { built, rebuilt: Some(reason), shortcuts: attempt.shortcuts, kept })
    }
}

fn text(path: impl AsRef<std::ffi::OsStr>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}
