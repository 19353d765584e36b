//! What all the compiles of a run share, whichever compiler they use.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use cudatest_report::event::CacheUse;
use cudatest_toolchain::{Compiler, Config};

use super::attempt::Attempt;
use super::host::Hosts;
use super::prefix::Group;
use super::preload::Preload;
use super::request::Request;
use super::shortcut::{Declined, OWN_MARK, require};
use super::{flags, tripwire};
use crate::cache::files::Files;
use crate::cache::inputs::View;
use crate::cache::roots::Roots;
use crate::cache::{self, Key, Store};
use crate::memo::Memo;
use crate::process;
use crate::scratch::Scratch;

const HARNESS_HEADER: &str = include_str!("../../harness/harness.h");

pub struct Context<'a> {
    pub scratch: &'a Scratch,
    pub store: Option<&'a Store>,
    /// False under `--no-shortcuts`.
    pub shortcuts: bool,
    pub load: Load,
    pub hosts: Hosts<'a>,
    pub harness_header: PathBuf,
    /// A header that makes each use of the clock an error.
    pub clock_tripwire: PathBuf,
    pub cache_use: Mutex<CacheUse>,
    preload: OnceLock<Result<Preload, String>>,
    files: Arc<Files>,
    /// By configuration and suite.
    views: Memo<(String, PathBuf), Arc<View>>,
    /// By configuration.
    identities: Memo<String, Key>,
}

/// How much there is to compile, which decides whether a shortcut will pay.
pub struct Load {
    pub jobs: usize,
    /// The compiles that are under way or still to come.
    unfinished: AtomicUsize,
    is_batch: AtomicBool,
}

/// One request on its way through a compiler.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub context: &'a Context<'a>,
    pub request: &'a Request<'a>,
    /// The tests that start with the same includes.
    pub group: Option<&'a Group>,
}

impl<'a> Context<'a> {
    pub fn new(scratch: &'a Scratch, store: Option<&'a Store>, shortcuts: bool, jobs: usize) -> io::Result<Self> {
        let harness_header = scratch.path().join("harness.h");
        std::fs::write(&harness_header, HARNESS_HEADER)?;
        let clock_tripwire = scratch.path().join(format!("{OWN_MARK}_clock.h"));
        std::fs::write(&clock_tripwire, tripwire::header(&tripwire::CLOCK))?;
        let load = Load { jobs, unfinished: 0.into(), is_batch: true.into() };
        let hosts = Hosts::new(scratch, store);
        let (cache_use, preload, files, views, identities) = Default::default();
        Ok(Self {
            scratch,
            store,
            shortcuts,
            load,
            hosts,
            harness_header,
            clock_tripwire,
            cache_use,
            preload,
            files,
            views,
            identities,
        })
    }

    /// The library that traces tools and takes snapshots, or the reason that it cannot be loaded.
    pub fn preload(&self) -> Result<&Preload, String> {
        self.preload.get_or_init(|| Preload::install(self.scratch)).as_ref().map_err(String::clone)
    }

    /// The same where the cache needs to know what tools read.
    pub fn tracer(&self) -> Result<&Preload, String> {
        self.store.ok_or("the cache is off")?;
        self.preload()
    }

    /// Starts a compile in a new folder whose name recalls `purpose`.
    pub fn attempt(&self, purpose: &str) -> io::Result<Attempt> {
        Ok(Attempt::new(self.scratch.folder(purpose)?, self.tracer().cloned()))
    }

    /// The harness, if the test has one, then the suite's own.
    pub fn force_includes<'r>(&'r self, request: &'r Request) -> impl Iterator<Item = &'r PathBuf> {
        request.options.harnessed.then_some(&self.harness_header).into_iter().chain(&request.options.force_includes)
    }

    /// Stands for the toolchain in keys that machines share.
    pub fn portable_identity(&self, config: &Config) -> Key {
        self.identities.get(&config.id, || {
            let libraries = std::env::var("LD_LIBRARY_PATH").unwrap_or_default();
            cache::key(&(config.portable_identity(), libraries))
        })
    }

    /// Adds a step from the cache to the figures in the summary.
    pub fn count_step_hit(&self, saved_seconds: f64) {
        let mut cache_use = self.cache_use.lock().unwrap();
        cache_use.step_hits += 1;
        cache_use.saved_seconds += saved_seconds;
    }

    pub fn view(&self, request: &Request) -> Arc<View> {
        let (config, toolkit) = (request.config, &request.config.toolkit);
        self.views.get(&(config.id.clone(), request.root.into()), || {
            let host_prefix = config.host.as_ref().and_then(|host| host.path.ancestors().nth(2));
            let movable = [self.scratch.path(), request.root, &toolkit.root, host_prefix.unwrap_or(Path::new("/"))];
            let framework = config.framework.iter().flat_map(|framework| &framework.prefix);
            let optional =
                toolkit.clang_path.iter().chain(&config.library.includes).chain(framework).map(PathBuf::as_path);
            let roots = Roots::new(movable.into_iter().chain(optional));
            // NVRTC runs in this program.
            let in_key = config.program_files().cloned().chain([process::own_program()]).collect();
            Arc::new(View::new(self.files.clone(), request.root, self.scratch.path(), in_key, roots))
        })
    }
}

impl Load {
    pub fn expect(&self, compiles: usize) {
        self.unfinished.store(compiles, Relaxed);
        self.is_batch.store(compiles > 2, Relaxed);
    }

    pub fn finish_one(&self) {
        self.unfinished.update(Relaxed, Relaxed, |count| count.saturating_sub(1));
    }

    /// Whether the run has, or may yet have, enough compiles for them to share work.
    pub fn is_batch(&self) -> bool {
        self.is_batch.load(Relaxed)
    }

    /// Whether slots are idle, so that a compile gains from running its passes side by side.
    pub fn has_spare_slots(&self) -> bool {
        self.jobs > 1 && self.unfinished.load(Relaxed) <= (self.jobs / 2).max(2)
    }
}

impl<'a> Task<'a> {
    /// Succeeds if no flag lets the test's name, lines or comments reach the code.
    pub fn has_known_flags(&self) -> Result<(), Declined> {
        match flags::first_unknown(self.request) {
            Some(flag) => Err(format!("{flag} may let names, lines or comments reach the code").into()),
            None => Ok(()),
        }
    }

    /// Succeeds if the test may go on from headers that were parsed for others.
    pub fn may_share_headers(&self) -> Result<(), Declined> {
        self.has_known_flags()?;
        let config = self.request.config;
        let is_one_pass = config.sms.0.len() == 1 || config.compiler == Compiler::Nvcc;
        require(is_one_pass, "each architecture would need headers of its own")?;
        require(self.context.load.is_batch(), "the run has too few compiles for it to pay")
    }

    pub fn shared_group(&self) -> Result<&'a Group, Declined> {
        self.may_share_headers()?;
        Ok(self.group.ok_or("too few other tests start with the same includes")?)
    }
}
