//! The runner's side of the worker processes that load NVRTC.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::worker::{BROKEN_CLOCK_ERROR, Compilation, Reply};
use crate::cache::reads::Reads;
use crate::compile::attempt::{LIMITS, Outcome, Run, ending};
use crate::compile::context::Task;
use crate::compile::host;
use crate::compile::request::{Ending, Request};
use crate::process::worker::Worker;
use crate::process::{self, End, Finished, Invocation};
use crate::scratch::Folder;

/// NVRTC does not give back all of its memory, so a worker retires.
const COMPILES_PER_WORKER: usize = 200;

/// The idle workers, each with what it keeps from one compile to the next.
#[derive(Default)]
pub struct Pool<Kept>(Mutex<Vec<(Compiler, Kept)>>);

pub struct Compiler {
    library: PathBuf,
    process: Worker,
    /// Where the process lists the paths that it looks at.
    folder: Folder,
    compiles: usize,
}

/// The compile for one architecture.
#[derive(Clone)]
pub struct Work<'a> {
    pub task: Task<'a>,
    /// The source's name in diagnostics and `__FILE__`.
    pub name: String,
    pub options: Vec<String>,
    /// The path of its files, without their extensions.
    pub stem: PathBuf,
}

pub fn library(request: &Request) -> Outcome<PathBuf> {
    request.config.toolkit.nvrtc.clone().ok_or_else(|| Ending::Broken("the toolkit has no NVRTC".into()))
}

impl<Kept: Default> Pool<Kept> {
    /// An idle worker for the task's toolkit, if possible one that `is_preferred`, or else a new one.
    pub fn take(&self, task: Task, is_preferred: impl Fn(&Kept) -> bool) -> Outcome<(Compiler, Kept)> {
        let library = library(task.request)?;
        let mut idle = self.0.lock().unwrap();
        let fitting = idle.iter().enumerate().filter(|(_, (worker, _))| worker.library == library);
        if let Some((index, _)) = fitting.max_by_key(|(_, (_, kept))| is_preferred(kept)) {
            return Ok(idle.swap_remove(index));
        }
        // One for another toolkit makes way, so that there are never more workers than jobs.
        idle.pop();
        drop(idle);
        Ok((Compiler::start(task, library)?, Kept::default()))
    }

    pub fn give_back(&self, (worker, kept): (Compiler, Kept)) {
        if worker.is_alive() && worker.compiles < COMPILES_PER_WORKER {
            self.0.lock().unwrap().push((worker, kept));
        }
    }
}

impl Compiler {
    fn start(Task { context, request, .. }: Task, library: PathBuf) -> Outcome<Self> {
        let (here, folder) = (context.scratch.path(), context.scratch.folder("worker")?);
        let mut env = host::environment(request.config, here);
        // NVRTC finds its built-ins through the loader, and would otherwise start a GPU to reach the driver's cache.
        env.push(("LD_LIBRARY_PATH".into(), library.parent().unwrap_or(here).into()));
        env.extend([("CUDA_CACHE_DISABLE".into(), "1".into()), ("CUDA_VISIBLE_DEVICES".into(), "".into())]);
        env.extend(context.tracer().iter().flat_map(|tracer| tracer.tracing_into(&folder.path)));
        let command = Invocation::new(process::own_program(), here, env).args(["internal", "nvrtc"]).arg(&library);
        Ok(Self { library, process: Worker::start(&command)?, folder, compiles: 0 })
    }

    pub fn is_alive(&self) -> bool {
        self.process.is_alive()
    }

    pub fn compile(&mut self, work: &Work, source: &[u8]) -> Outcome<Run> {
        Ok(self.ask(work, source, false)?.0)
    }

    /// The same with the macros that give the time made errors. `None` if the code may use one of them.
    pub fn compile_without_clock(&mut self, work: &Work, source: &[u8]) -> Outcome<Option<Run>> {
        let (mut run, has_broken_clock) = self.ask(work, source, true)?;
        if !has_broken_clock {
            run.reads.note_gap("this NVRTC cannot be watched for a use of the clock");
        }
        // Under `#` the broken time is no error, so a file that spells out such a macro counts too.
        let view = work.task.context.view(work.task.request);
        let names_the_clock = |file: &String| view.content(file).is_some_and(|file| file.scan.names_the_clock);
        let is_named = run.reads.headers.iter().chain([&work.name]).any(names_the_clock);
        Ok((!is_named && !run.finished.output.contains(BROKEN_CLOCK_ERROR)).then_some(run))
    }

    /// Also says whether NVRTC was given the broken time.
    fn ask(&mut self, work: &Work, source: &[u8], without_clock: bool) -> Outcome<(Run, bool)> {
        let Work { task: Task { context, request, .. }, name, options, stem } = work.clone();
        let (job, mut reads) =
            (Compilation { folder: request.root.into(), name, options, without_clock, stem }, Reads::starting_now());
        fs::write(job.file("cu"), source)?;
        self.compiles += 1;
        let finished = self.process.ask(&job, &LIMITS)?;
        ending(Path::new("NVRTC"), &finished).map_err(|failure| match failure {
            Ending::Cancelled => failure,
            _ => Ending::Broken(format!("NVRTC {}: {:.300}", finished.end, finished.output.trim())),
        })?;
        let reply: Reply = serde_json::from_slice(&fs::read(job.file("json"))?).map_err(std::io::Error::from)?;
        reads.headers = reply.read;
        let is_source = |path: &str| job.file("cu") == Path::new(path);
        match context.tracer() {
            Ok(tracer) => tracer.collect(&self.folder.path, request.root, Some(&is_source), &mut reads),
            Err(reason) => reads.note_gap(reason),
        }
        let finished = Finished { end: End::Exited(reply.status), output: reply.log };
        Ok((Run { finished, reads }, reply.has_broken_clock))
    }
}
