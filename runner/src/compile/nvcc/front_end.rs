//! Runs cudafe++ and cicc from snapshots, so that headers which many tests start with are parsed once.
//!
//! A snapshot is found by the hash of the arguments and of all that it has read, so it is always the test's own start.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use cudatest_snapshot::{FOLDER, Job, LIBRARY};

use super::command::module_name;
use super::plan::Step;
use super::preamble::{self, Cut, LEAST_BYTES};
use crate::cache::{self, Key};
use crate::compile::attempt::{LIMITS, ending};
use crate::compile::request::{Ending, Product, Request};
use crate::compile::{Builder, text};
use crate::memo::Memo;
use crate::process::snapshot::{First, Snapshot};
use crate::process::{End, Finished, Invocation};

/// Each holds up to 200 MB, much of it shared with the one that it came from.
const KEPT_FOR_EACH_JOB: usize = 6;
const REMEMBERED_STARTS: usize = 200_000;

#[derive(Default)]
pub struct Snapshots {
    /// Holds the preloaded library and the sockets.
    folder: OnceLock<Option<PathBuf>>,
    tools: Memo<Key, Option<Arc<Tool>>>,
    seen: Mutex<HashSet<Key>>,
    /// The most recently used is last.
    kept: Mutex<Vec<PathBuf>>,
}

/// A front end with one set of arguments.
struct Tool {
    _first: First,
    has_accepted: AtomicBool,
}

impl Snapshots {
    /// `None` when the plain step must decide. `folder` holds the step's files.
    pub fn run(&self, builder: &Builder, request: &Request, step: &Step, folder: &Path) -> Option<Finished> {
        module_name(request).filter(|_| builder.is_batch.load(Relaxed))?;
        let home = self.folder.get_or_init(|| install(builder)).as_ref()?;
        let socket = |key: &Key| home.join(&key.to_hex()[..32]);
        let invocation = in_any_folder(step, folder);
        let command = cache::key(&(&request.config.id, text(request.root), &invocation.program, &invocation.args));
        let start = || First::start(invocation, &home.join("preload.so"), &socket(&command)).ok();
        let tool =
            self.tools.get(&command, || Some(Arc::new(Tool { _first: start()?, has_accepted: false.into() })))?;

        let present =
            step.invocation.args.iter().map(Path::new).filter(|file| file.starts_with(folder) && file.exists());
        let (sources, others): (Vec<_>, Vec<_>) = present.partition(|file| file.extension() == Some("ii".as_ref()));
        let [source] = sources[..] else { return None };
        let others: Vec<_> = others.iter().map(fs::read).collect::<Result<_, _>>().ok()?;
        let (input, cuts) = preamble::anonymous(&fs::read(source).ok()?, &cache::key(&(command, others)))?;
        let files = builder.scratch.folder("input").ok()?;
        fs::write(files.join("input"), input).ok()?;

        let places = cuts.iter().rev().map(|cut| (cut.at, &cut.start)).chain([(0, &command)]);
        let (from, snapshot) = { places }.find_map(|(at, key)| Some((at, Snapshot::connect(&socket(key)).ok()?)))?;
        let job = Job {
            folder: folder.into(),
            input: files.join("input"),
            output: files.join("output"),
            seconds: LIMITS.time.as_secs() as u32,
            stops: self.stops(&cuts, from).map(|cut| (cut.at as u64, socket(&cut.start))).collect(),
        };
        let finished = snapshot.finish(&job, LIMITS.output_bytes);
        self.keep(cuts.iter().rev().map(|cut| socket(&cut.start)).filter(|socket| socket.exists()), builder.jobs);

        let finished = finished.ok()?;
        let has_accepted = tool.has_accepted.fetch_or(finished.succeeded(), Relaxed);
        // A tool that rejects all that it gets this way must not pass a test that expects a rejection.
        let is_expected_rejection = has_accepted
            && request.product == Product::Diagnostics
            && ending(&step.invocation.program, &finished) == Err(Ending::Rejected);
        let is_final = matches!(finished.end, End::Exited(0) | End::TimedOut | End::Cancelled);
        (is_final || is_expected_rejection).then_some(finished)
    }

    /// Where to leave snapshots: after each of the test's includes, and where it parts from earlier tests.
    fn stops<'a>(&self, cuts: &'a [Cut], mut last: usize) -> impl Iterator<Item = &'a Cut> {
        let mut seen = self.seen.lock().unwrap();
        if seen.len() > REMEMBERED_STARTS {
            seen.clear();
        }
        let parting = cuts.iter().rev().find(|cut| seen.contains(&cut.start)).map(|cut| cut.at);
        seen.extend(cuts.iter().map(|cut| cut.start));
        cuts.iter().filter(move |cut| {
            let is_wanted = (cut.is_top_level || Some(cut.at) == parting) && cut.at >= last + LEAST_BYTES;
            last = if is_wanted { cut.at } else { last };
            is_wanted
        })
    }

    /// Marks snapshots as used, and ends those that there is no room for.
    fn keep(&self, used: impl Iterator<Item = PathBuf>, jobs: usize) {
        let mut kept = self.kept.lock().unwrap();
        for socket in used {
            kept.retain(|known| *known != socket);
            kept.push(socket);
        }
        let excess = kept.len().saturating_sub(KEPT_FOR_EACH_JOB * (jobs + 1));
        kept.drain(..excess).for_each(|socket| Snapshot::end(&socket));
    }
}

fn install(builder: &Builder) -> Option<PathBuf> {
    let folder = builder.scratch.lasting_folder("snapshots").ok()?;
    fs::write(folder.join("preload.so"), LIBRARY).ok().map(|()| folder)
}

/// The step's command with nothing of one test in it.
fn in_any_folder(step: &Step, folder: &Path) -> Invocation {
    let general = |word: &std::ffi::OsString| text(word).replace(&text(folder), FOLDER).into();
    let mut invocation = step.invocation.clone();
    invocation.args = invocation.args.iter().map(general).collect();
    invocation.env.iter_mut().for_each(|(_, value)| *value = general(value));
    invocation
}
