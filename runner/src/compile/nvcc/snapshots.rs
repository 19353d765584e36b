//! The run's snapshots of nvcc's steps, each named by the hash of the command and of all that it has read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use cudatest_snapshot::{Continuation, FOLDER, SERVE_VARIABLE};

use super::command::module_name;
use crate::cache::files::Moment;
use crate::cache::reads::Reads;
use crate::cache::{self, Key};
use crate::compile::attempt::{LIMITS, Run};
use crate::compile::context::Task;
use crate::compile::request::Product;
use crate::compile::shortcut::{Declined, require};
use crate::compile::text;
use crate::process::snapshot::{First, Snapshot};
use crate::process::{Invocation, budget};
use crate::scratch::Folder;

/// About what a snapshot holds that it does not share with the one that it came from.
const BYTES_PER_SNAPSHOT: u64 = 64 << 20;
const SNAPSHOTS_PER_JOB: usize = 8;
/// Two preprocessors and two front ends.
const TOOLS_PER_JOB: usize = 4;

/// In both lists the most recently used is last.
#[derive(Default)]
pub struct Snapshots {
    tools: Mutex<Vec<Arc<Tool>>>,
    kept: Mutex<Vec<PathBuf>>,
    room: OnceLock<usize>,
}

/// A program with one set of arguments. Its snapshots end with it.
pub struct Tool {
    pub key: Key,
    start: Moment,
    pub has_accepted: AtomicBool,
    _first: First,
    sockets: Folder,
}

/// A place in one input where a snapshot may be.
#[derive(Clone, Copy)]
pub struct Place {
    pub at: usize,
    /// The hash of the tool's key and all before this place.
    pub start: Key,
}

/// How the process that is to be forked gets started.
pub enum Launch {
    Directly,
    /// gcc's driver starts it, and is not forked itself.
    BehindGcc,
}

pub struct Resumed {
    /// Its output is the standard error alone.
    pub run: Run,
    pub standard_output: Vec<u8>,
}

fn socket(sockets: &Folder, key: &Key) -> PathBuf {
    sockets.join(&key.to_hex()[..32])
}

impl Tool {
    fn start(task: Task, key: Key, mut command: Invocation, launch: Launch) -> Result<Self, Declined> {
        let tracing = task.context.preload()?.tracing_into(Path::new(FOLDER));
        let variables = tracing.into_iter().chain([(SERVE_VARIABLE.into(), "1".into())]);
        match launch {
            Launch::Directly => command.env.extend(variables),
            Launch::BehindGcc => {
                let settings: String =
                    variables.map(|(name, value)| format!(",{}={}", text(name), text(value))).collect();
                command = command.args(["-wrapper", &format!("env{settings}")]);
            }
        }
        let (start, sockets) = (Moment::now(), task.context.scratch.folder("snapshots")?);
        let first = First::start(&command, &socket(&sockets, &key))?;
        Ok(Self { key, start, has_accepted: false.into(), _first: first, sockets })
    }
}

impl Snapshots {
    /// The tool for `command`, which works in `folder`. Starts it if need be.
    pub fn tool(
        &self,
        task: Task,
        mut command: Invocation,
        folder: &Path,
        launch: Launch,
    ) -> Result<Arc<Tool>, Declined> {
        let Task { context, request, .. } = task;
        task.may_share_headers()?;
        require(request.product != Product::Object, "a shared source needs a module name of its own")?;
        require(module_name(request).is_some(), "before 12.0, nvcc cannot give all tests one module name")?;
        let words = command.args.iter_mut().chain(command.env.iter_mut().map(|(_, value)| value));
        words.for_each(|word| *word = OsString::from(text(&word).replace(&text(folder), FOLDER)));
        let key = cache::key(&(&request.config.id, text(request.root), text(&command.program), &command.args));
        let mut tools = self.tools.lock().unwrap();
        let tool = match tools.iter().position(|tool| tool.key == key) {
            Some(index) => tools.remove(index),
            None => Arc::new(Tool::start(task, key, command, launch)?),
        };
        tools.push(tool.clone());
        let excess = tools.len().saturating_sub(TOOLS_PER_JOB * (context.load.jobs.min(32) + 2));
        tools.drain(..excess);
        Ok(tool)
    }

    /// Finishes `input` from the last of `places` that has a snapshot. `stops` says where to leave more after it.
    pub fn resume(
        &self,
        Task { context, request, .. }: Task,
        tool: &Tool,
        folder: &Path,
        input: &[u8],
        places: &[Place],
        stops: impl FnOnce(Option<usize>) -> Vec<Place>,
    ) -> Result<Resumed, Declined> {
        let files = context.scratch.folder("resumed")?;
        fs::write(files.join("input"), input)?;
        let socket = |key: &Key| socket(&tool.sockets, key);
        let mut keys = places.iter().rev().map(|place| (Some(place.at), &place.start)).chain([(None, &tool.key)]);
        let latest = keys.find_map(|(at, key)| Some((at, Snapshot::connect(&socket(key)).ok()?)));
        let (from, snapshot) = latest.ok_or("the tool does not run with the library that takes snapshots")?;
        let continuation = Continuation {
            folder: folder.into(),
            input: files.join("input"),
            outputs: [files.join("output"), files.join("errors")],
            seconds: LIMITS.time.as_secs() as u32,
            stops: stops(from).iter().map(|stop| (stop.at as u64, socket(&stop.start))).collect(),
        };
        let finished = snapshot.finish(&continuation, LIMITS.output_bytes);
        let used = places.iter().rev().map(|place| socket(&place.start)).filter(|socket| socket.exists());
        self.keep(used, context.load.jobs);
        let finished = finished.map_err(|error| format!("the snapshot gave no answer ({error})"))?;
        tool.has_accepted.fetch_or(finished.succeeded(), Relaxed);

        let mut reads = Reads { start: tool.start, ..Reads::starting_now() };
        // That the snapshot answered shows that the library is in place.
        context.preload()?.collect(folder, request.root, None, &mut reads);
        Ok(Resumed { run: Run { finished, reads }, standard_output: fs::read(&continuation.outputs[0])? })
    }

    /// Marks snapshots as used, and ends those that there is no room for.
    fn keep(&self, used: impl Iterator<Item = PathBuf>, jobs: usize) {
        let mut kept = self.kept.lock().unwrap();
        for socket in used {
            kept.retain(|known| *known != socket);
            kept.push(socket);
        }
        let room = || (SNAPSHOTS_PER_JOB * (jobs + 2)).min((budget::spare_memory(jobs) / BYTES_PER_SNAPSHOT) as usize);
        let excess = kept.len().saturating_sub(*self.room.get_or_init(room));
        kept.drain(..excess).for_each(|socket| Snapshot::end(&socket));
    }
}
