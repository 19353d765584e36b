//! Turns a request into a build, through the cache and one of three compilers.

mod attempt;
mod cached;
mod clang;
pub mod diagnostics;
mod host;
mod nvcc;
pub mod nvrtc;
pub mod prefix;
pub mod request;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result};
use attempt::{Attempt, Outcome};
use cudatest_report::event::CacheUse;
use cudatest_toolchain::{Compiler, Config};
pub use host::environment;
use prefix::{Candidate, Group};
use request::{Built, Ending, Request};

use crate::cache::{self, Store};
use crate::memo::Memo;
use crate::process::quote;
use crate::scratch::{Folder, Scratch};

const HARNESS_HEADER: &str = include_str!("../../harness/harness.h");
const HARNESS_HOST: &str = include_str!("../../harness/host.cpp");
const CANARY: &str = include_str!("../../harness/canary.cpp");

trait Backend {
    /// The plain command's arguments, without the source and the outputs.
    fn arguments(&self, builder: &Builder, request: &Request) -> Vec<String>;

    fn compile(&self, builder: &Builder, request: &Request, group: Option<&Group>, attempt: &mut Attempt) -> Outcome;

    /// The parts of the plain command, for a `.sh.cpp` test or another tool to put together.
    fn command_parts(&self, builder: &Builder, request: &Request, folder: &Folder) -> Outcome<CommandParts>;
}

fn backend(config: &Config) -> &'static dyn Backend {
    match config.compiler {
        Compiler::Nvcc => &nvcc::Nvcc,
        Compiler::ClangCuda => &clang::Clang,
        Compiler::Nvrtc => &nvrtc::Nvrtc,
    }
}

#[derive(serde::Serialize)]
pub struct CommandParts {
    /// For NVRTC, its library.
    pub compiler: PathBuf,
    pub source: PathBuf,
    /// For both compiling and linking.
    pub flags: Vec<String>,
    pub compile_flags: Vec<String>,
    pub link_flags: Vec<String>,
}

pub struct Builder<'a> {
    scratch: &'a Scratch,
    store: Option<&'a Store>,
    /// Whether to take the shortcuts that leave the code unchanged: replayed steps and precompiled headers.
    shortcuts: bool,
    jobs: usize,
    /// The compiles that are under way or still to come.
    unfinished: AtomicUsize,
    /// Whether the run has, or may yet have, enough compiles for them to share work.
    is_batch: AtomicBool,
    harness_header: PathBuf,
    pub canary: PathBuf,
    host: host::Answers,
    searches: cached::Searches,
    nvcc: nvcc::Shared,
    nvrtc: nvrtc::Workers,
    real_paths: Memo<PathBuf, PathBuf>,
    cache_use: Mutex<CacheUse>,
}

pub struct Build {
    pub built: Built,
    /// Why the cache could not serve it; `None` when it did.
    pub rebuilt: Option<String>,
    /// Where its files and commands were kept, if the user asked for that.
    pub kept: String,
}

impl<'a> Builder<'a> {
    pub fn new(scratch: &'a Scratch, store: Option<&'a Store>, shortcuts: bool, jobs: usize) -> Result<Self> {
        let (harness_header, canary) = (scratch.path().join("harness.h"), scratch.path().join("canary.cpp"));
        std::fs::write(&harness_header, HARNESS_HEADER)
            .and_then(|()| std::fs::write(&canary, CANARY))
            .with_context(|| format!("cannot write to {}", scratch.path().display()))?;
        let (host, searches, nvcc, nvrtc, real_paths, cache_use) = Default::default();
        Ok(Self {
            scratch,
            store,
            shortcuts,
            jobs,
            unfinished: 0.into(),
            is_batch: true.into(),
            harness_header,
            canary,
            host,
            searches,
            nvcc,
            nvrtc,
            real_paths,
            cache_use,
        })
    }

    /// Whether the request has to be compiled. Fetches a remote build on the way.
    pub fn must_compile(&self, request: &Request) -> bool {
        !self.entry(request).is_ok_and(|entry| entry.is_some_and(|entry| entry.exists()))
    }

    /// What the request could share with others.
    pub fn prefix_candidate(&self, request: &Request) -> Option<Candidate> {
        let config = request.config;
        let is_one_pass = config.sms.0.len() == 1 || config.compiler == Compiler::Nvcc;
        (self.shortcuts && is_one_pass && !request.depends_on_layout()).then_some(())?;
        Some(Candidate {
            compiler: config.compiler,
            flags: cache::key(&(&config.id, request.root.to_string_lossy(), backend(config).arguments(self, request))),
            search: self.search_path(request).ok()?,
            headers: prefix::leading_headers(request).into_iter().map(|(header, _)| header).collect(),
        })
    }

    /// Says how many compiles will come, which decides whether a shortcut will pay.
    pub fn expect(&self, compiles: usize) {
        self.unfinished.store(compiles, Relaxed);
        self.is_batch.store(compiles > 2, Relaxed);
    }

    pub fn is_batch(&self) -> bool {
        self.is_batch.load(Relaxed)
    }

    /// Whether slots are idle, so that a compile gains from running its passes side by side.
    fn has_spare_slots(&self) -> bool {
        self.jobs > 1 && self.unfinished.load(Relaxed) <= (self.jobs / 2).max(2)
    }

    pub fn build(&self, request: &Request, group: Option<&Group>) -> Build {
        let build = self.find_or_compile(request, group).unwrap_or_else(|ending| {
            let built =
                Built { ending, output: String::new(), artifacts: Vec::new(), foreign_header: None, seconds: 0.0 };
            Build { built, rebuilt: Some(String::new()), kept: String::new() }
        });
        group.inspect(|group| group.leave());
        build
    }

    /// Adds a test's build to the figures in the summary.
    pub fn count(&self, build: &Build) {
        let mut cache_use = self.cache_use.lock().unwrap();
        match build.rebuilt {
            None => {
                (cache_use.hits, cache_use.saved_seconds) =
                    (cache_use.hits + 1, cache_use.saved_seconds + build.built.seconds)
            }
            Some(_) => cache_use.misses += u64::from(self.store.is_some()),
        }
    }

    pub fn cache_use(&self) -> CacheUse {
        *self.cache_use.lock().unwrap()
    }

    pub fn command_parts(&self, request: &Request, folder: &Folder) -> Result<CommandParts, Ending> {
        backend(request.config).command_parts(self, request, folder)
    }

    fn find_or_compile(&self, request: &Request, group: Option<&Group>) -> Outcome<Build> {
        let entry = self.entry(request)?;
        let reason = match entry.as_ref().map(cached::Entry::find) {
            Some(Ok(built)) => return Ok(Build { built, rebuilt: None, kept: String::new() }),
            Some(Err(reason)) => reason,
            None => "the cache is off for it".into(),
        };
        let clock = Instant::now();
        let mut attempt = Attempt::new(self.scratch.folder(&request.source.to_string_lossy())?);
        let ending =
            backend(request.config).compile(self, request, group, &mut attempt).err().unwrap_or(Ending::Accepted);
        self.unfinished.update(Relaxed, Relaxed, |count| count.saturating_sub(1));
        attempt.inputs.insert(0, request.source.to_string_lossy().into());
        let mut seen = HashSet::new();
        attempt.inputs.retain(|input| seen.insert(input.clone()));
        let mut built = Built {
            foreign_header: attempt.inputs.iter().find(|input| self.is_foreign(request, Path::new(input))).cloned(),
            output: std::mem::take(&mut attempt.output),
            artifacts: std::mem::take(&mut attempt.artifacts),
            seconds: clock.elapsed().as_secs_f64(),
            ending,
        };
        let is_repeatable = built.foreign_header.is_none()
            && match built.ending {
                Ending::Accepted => true,
                Ending::Failed { .. } => attempt.lacks_header || built.ending.is_rejection(&built.output),
                Ending::Broken(_) | Ending::Cancelled => false,
            };
        if let Some(entry) = entry.filter(|_| is_repeatable && attempt.inputs_known) {
            entry.add(request, &attempt, &mut built);
        }
        let mut kept = String::new();
        if attempt.folder.kept {
            kept = format!("cd {}\n{}\n", quote(request.root), attempt.commands.join("\n"));
            std::fs::write(attempt.folder.join("compile.sh"), &kept)?;
            kept = format!("# {}\n{kept}", attempt.folder.join("compile.sh").display());
        }
        Ok(Build { built, rebuilt: Some(reason), kept })
    }

    /// Whether `header` is part of a libcu++ other than the one under test.
    pub fn is_foreign(&self, request: &Request, header: &Path) -> bool {
        let (library, toolkit) = (&request.config.library, &request.config.toolkit);
        if !header.iter().any(|part| part == "cuda" || part == "nv")
            || library.includes.iter().any(|own| header.starts_with(own))
        {
            return false;
        }
        let real = |path: &Path| self.real_paths.get(path, || path.canonicalize().unwrap_or_else(|_| path.into()));
        let header = real(&request.root.join(header));
        let in_toolkit = ["cuda", "nv", "cccl/cuda", "cccl/nv"]
            .iter()
            .any(|part| header.starts_with(real(&toolkit.include.join(part))));
        let elsewhere = header.to_string_lossy().contains("/include/cuda/std/") && !header.starts_with(request.root);
        // Toolkit 13 keeps part of its own library outside that library's folder.
        let toolkit_is_tested = library.includes.iter().any(|own| real(own).starts_with(real(&toolkit.include)));
        (if in_toolkit { !toolkit_is_tested } else { elsewhere })
            && !library.includes.iter().any(|own| header.starts_with(real(own)))
    }

    /// The harness, if the test has one, then the suite's own.
    fn force_includes<'r>(&'r self, request: &'r Request) -> impl Iterator<Item = &'r PathBuf> {
        request.options.harnessed.then_some(&self.harness_header).into_iter().chain(&request.options.force_includes)
    }
}

fn text(path: impl AsRef<std::ffi::OsStr>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}
