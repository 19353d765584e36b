//! The run's snapshots of nvcc's steps, each named by the hash of the command and of all that it has read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use cudatest_snapshot::{FOLDER, Job, LIBRARY};

use super::command::module_name;
use super::replay::Replay;
use crate::cache::inputs::Moment;
use crate::cache::{self, Key};
use crate::compile::attempt::LIMITS;
use crate::compile::{Builder, text};
use crate::process::snapshot::{First, Snapshot};
use crate::process::{Finished, Invocation, budget};
use crate::scratch::Folder;

/// About what a snapshot holds that it does not share with the one that it came from.
const BYTES_PER_SNAPSHOT: u64 = 64 << 20;
const SNAPSHOTS_PER_JOB: usize = 8;
/// Two preprocessors and two front ends.
const TOOLS_PER_JOB: usize = 4;

/// In both lists the most recently used is last.
#[derive(Default)]
pub struct Snapshots {
    library: OnceLock<Option<PathBuf>>,
    tools: Mutex<Vec<Arc<Tool>>>,
    kept: Mutex<Vec<PathBuf>>,
    room: OnceLock<usize>,
}

/// A program with one set of arguments. Its snapshots end with it.
pub struct Tool {
    pub key: Key,
    pub start: Moment,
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

pub struct Resumed {
    pub finished: Finished,
    pub standard_output: Vec<u8>,
}

fn socket(sockets: &Folder, key: &Key) -> PathBuf {
    sockets.join(&key.to_hex()[..32])
}

impl Snapshots {
    /// `command` works in `folder`. `preload` makes it load the library that it is given.
    pub fn tool(
        &self,
        Replay { builder, request, .. }: Replay,
        mut command: Invocation,
        folder: &Path,
        preload: impl FnOnce(Invocation, &Path) -> Invocation,
    ) -> Option<Arc<Tool>> {
        module_name(request).filter(|_| builder.is_batch())?;
        let install = || {
            let library = builder.scratch.lasting_folder("preload").ok()?.join("preload.so");
            fs::write(&library, LIBRARY).ok().map(|()| library)
        };
        let library = self.library.get_or_init(install).as_ref()?;
        let words = command.args.iter_mut().chain(command.env.iter_mut().map(|(_, value)| value));
        words.for_each(|word| *word = OsString::from(text(&word).replace(&text(folder), FOLDER)));
        let key = cache::key(&(&request.config.id, text(request.root), text(&command.program), &command.args));
        let mut tools = self.tools.lock().unwrap();
        let tool = match tools.iter().position(|tool| tool.key == key) {
            Some(index) => tools.remove(index),
            None => {
                let (start, sockets) = (Moment::now(), builder.scratch.folder("snapshots").ok()?);
                let first = First::start(&preload(command, library), &socket(&sockets, &key)).ok()?;
                Arc::new(Tool { key, start, has_accepted: false.into(), _first: first, sockets })
            }
        };
        tools.push(tool.clone());
        let excess = tools.len().saturating_sub(TOOLS_PER_JOB * (builder.jobs.min(32) + 2));
        tools.drain(..excess);
        Some(tool)
    }

    /// Finishes `input` from the last of `places` that has a snapshot. `stops` says where to leave more after it.
    pub fn resume(
        &self,
        builder: &Builder,
        tool: &Tool,
        (folder, input): (&Path, &[u8]),
        places: &[Place],
        stops: impl FnOnce(Option<usize>) -> Vec<Place>,
    ) -> Option<Resumed> {
        let files = builder.scratch.folder("resumed").ok()?;
        fs::write(files.join("input"), input).ok()?;
        let socket = |key: &Key| socket(&tool.sockets, key);
        let mut keys = places.iter().rev().map(|place| (Some(place.at), &place.start)).chain([(None, &tool.key)]);
        let (from, snapshot) = keys.find_map(|(at, key)| Some((at, Snapshot::connect(&socket(key)).ok()?)))?;
        let job = Job {
            folder: folder.into(),
            input: files.join("input"),
            outputs: [files.join("output"), files.join("errors")],
            seconds: LIMITS.time.as_secs() as u32,
            stops: stops(from).iter().map(|stop| (stop.at as u64, socket(&stop.start))).collect(),
        };
        let finished = snapshot.finish(&job, LIMITS.output_bytes);
        self.keep(places.iter().rev().map(|place| socket(&place.start)).filter(|socket| socket.exists()), builder.jobs);
        let finished = finished.ok()?;
        tool.has_accepted.fetch_or(finished.succeeded(), Relaxed);
        Some(Resumed { finished, standard_output: fs::read(&job.outputs[0]).ok()? })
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
