//! NVRTC, driven through long-lived workers that keep their precompiled headers.

pub mod worker;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cudatest_toolchain::{Sm, Version};
use worker::{Job, Reply};

use super::attempt::{Attempt, LIMITS, Outcome, ending};
use super::prefix::{self, Group};
use super::request::{Ending, Product, Request};
use super::{Backend, Builder, CommandParts, host, text};
use crate::cache::inputs::Moment;
use crate::process::worker::Worker;
use crate::process::{self, Finished, Invocation, quote};
use crate::scratch::Folder;
use crate::suite::source;

pub struct Nvrtc;

const FIRST_WITH_PCH: Version = Version { major: 12, minor: 8, patch: 0 };
/// NVRTC does not give back all of its memory, so a worker retires.
const COMPILES_PER_WORKER: usize = 200;
const HEADERS_PER_WORKER: usize = 4;

#[derive(Default)]
pub struct Workers(Mutex<Vec<Compiler>>);

struct Compiler {
    library: PathBuf,
    process: Worker,
    compiles: usize,
    /// By group. A header is tied to the addresses of the process that made it.
    headers: HashMap<usize, Header>,
}

struct Header {
    /// `None` for one that could not be made.
    folder: Option<Folder>,
    inputs: Vec<String>,
    start: Moment,
    last_use: usize,
}

fn library(request: &Request) -> Outcome<PathBuf> {
    request.config.toolkit.nvrtc.clone().ok_or_else(|| Ending::Broken("the toolkit has no NVRTC".into()))
}

fn architecture(sm: &Sm) -> String {
    format!("--gpu-architecture={}_{}", if sm.virtual_only { "compute" } else { "sm" }, sm.name())
}

impl Workers {
    fn take(&self, builder: &Builder, request: &Request, group: Option<&Group>) -> Outcome<Compiler> {
        let library = library(request)?;
        let mut idle = self.0.lock().unwrap();
        let has_header = |worker: &Compiler| group.is_some_and(|group| worker.headers.contains_key(&group.id));
        let fitting = idle.iter().enumerate().filter(|(_, worker)| worker.library == library);
        if let Some((index, _)) = fitting.max_by_key(|(_, worker)| has_header(worker)) {
            return Ok(idle.swap_remove(index));
        }
        // One for another toolkit makes way, so that there are never more workers than jobs.
        idle.pop();
        drop(idle);
        let here = builder.scratch.path();
        let mut env = host::environment(request.config, here);
        // NVRTC finds its built-ins through the loader, and would otherwise start a GPU to reach the driver's cache.
        env.push(("LD_LIBRARY_PATH".into(), library.parent().unwrap_or(here).into()));
        env.extend([("CUDA_CACHE_DISABLE".into(), "1".into()), ("CUDA_VISIBLE_DEVICES".into(), "".into())]);
        let process = Worker::start(
            &Invocation::new(process::own_program(), here, env).args(["internal", "nvrtc"]).arg(&library),
        )?;
        Ok(Compiler { library, process, compiles: 0, headers: HashMap::new() })
    }

    fn give_back(&self, worker: Compiler) {
        if worker.process.is_alive() && worker.compiles < COMPILES_PER_WORKER {
            self.0.lock().unwrap().push(worker);
        }
    }
}

impl Compiler {
    fn ask(
        &mut self,
        request: &Request,
        source: &[u8],
        options: Vec<String>,
        stem: &Path,
    ) -> Outcome<(Finished, Reply)> {
        let job =
            Job { folder: request.root.into(), name: text(request.source_argument()), options, stem: stem.into() };
        fs::write(job.file("cu"), source)?;
        self.compiles += 1;
        let finished = self.process.ask(&job, &LIMITS)?;
        ending(Path::new("NVRTC"), &finished).map_err(|failure| match failure {
            Ending::Cancelled => failure,
            _ => Ending::Broken(format!("NVRTC {}: {:.300}", finished.end, finished.output.trim())),
        })?;
        let mut reply: Reply = serde_json::from_slice(&fs::read(job.file("json"))?).map_err(std::io::Error::from)?;
        Ok((Finished { end: process::End::Exited(reply.status), output: std::mem::take(&mut reply.log) }, reply))
    }

    /// Compiles with the group's header, making it first if need be. `None` when a plain compile must decide.
    fn try_with_header(
        &mut self,
        builder: &Builder,
        work: &Work,
        group: &Group,
        attempt: &mut Attempt,
    ) -> Option<Finished> {
        let (dropped, rest) = prefix::split(work.request, &group.headers)?;
        // NVRTC refuses `#line` here, so the stop mark needs one of the dropped lines for itself.
        let blank_lines = dropped.checked_sub(group.headers.len() + 1)?;
        let prefix = group.include_lines().collect::<String>() + "#pragma nv_hdrstop\n" + &"\n".repeat(blank_lines);
        let with_header = |worker: &mut Self, verb: &str, header: &Folder, source: &[u8]| {
            let own = [format!("--{verb}-pch={}", text(header.join("prefix.pch"))), "--pch-messages=false".into()];
            worker.ask(work.request, source, [&work.options[..], &own].concat(), &work.stem).ok()
        };
        let mut header = match self.headers.remove(&group.id) {
            Some(header) => header,
            None if group.waiting() < 2 => return None,
            None => {
                let (folder, start) = (builder.scratch.folder("header").ok()?, Moment::now());
                let (finished, reply) = with_header(self, "create", &folder, prefix.as_bytes())?;
                // A warning from the header's own code would be missing from each test's output.
                let is_usable =
                    finished.succeeded() && finished.output.is_empty() && folder.join("prefix.pch").exists();
                Header { folder: is_usable.then_some(folder), inputs: reply.read, start, last_use: 0 }
            }
        };
        let source = [prefix.as_bytes(), &rest].concat();
        let answer = header.folder.as_ref().and_then(|folder| with_header(self, "use", folder, &source));
        let answer =
            answer.filter(|(finished, _)| !["precompiled", "PCH"].iter().any(|word| finished.output.contains(word)));
        if let Some((_, reply)) = &answer {
            attempt.inputs.extend(header.inputs.iter().chain(&reply.read).cloned());
            attempt.start = attempt.start.min(header.start);
        }
        header.last_use = self.compiles;
        self.headers.insert(group.id, header);
        if self.headers.len() > HEADERS_PER_WORKER {
            let oldest = self.headers.values().map(|header| header.last_use).min();
            self.headers.retain(|_, header| Some(header.last_use) != oldest);
        }
        Some(answer?.0).filter(|finished| finished.succeeded() || work.request.product == Product::Diagnostics)
    }
}

/// The compile for one architecture.
struct Work<'a> {
    request: &'a Request<'a>,
    options: Vec<String>,
    stem: PathBuf,
}

fn compile_for(
    sm: &Sm,
    worker: &mut Compiler,
    builder: &Builder,
    request: &Request,
    group: Option<&Group>,
    attempt: &mut Attempt,
) -> Outcome {
    let mut options = Nvrtc.arguments(builder, request);
    options.push(architecture(sm));
    let shown: Vec<_> = options.iter().map(quote).collect();
    attempt.commands.push(format!("# nvrtcCompileProgram on {} with: {}", quote(&request.source), shown.join(" ")));
    let work = Work { request, options, stem: attempt.folder.join(sm.name()) };
    let group = group.filter(|_| request.config.toolkit.version >= FIRST_WITH_PCH);
    let finished = match group.and_then(|group| worker.try_with_header(builder, &work, group, attempt)) {
        Some(finished) => finished,
        None => {
            if !worker.process.is_alive() {
                *worker = builder.nvrtc.take(builder, request, None)?;
            }
            let bytes = source::read_bytes(&request.root.join(&request.source)).map_err(Ending::Broken)?;
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            let (finished, reply) = worker.ask(request, bytes, work.options, &work.stem)?;
            attempt.inputs.extend(reply.read);
            finished
        }
    };
    // An NVRTC that opened its files some other way would leave the list empty.
    attempt.inputs_known &= !attempt.inputs.is_empty();
    attempt.absorb(Path::new("NVRTC"), finished)?;
    let ptx = work.stem.with_extension("ptx");
    let has_main = || Ok::<_, Ending>(memchr::memmem::find(&fs::read(&ptx)?, b".entry cudatest_kernel(").is_some());
    let is_program = request.product == Product::Program && has_main()?;
    if is_program {
        refuse_launch_set_in_a_header(builder, request, &attempt.inputs)?;
    }
    if is_program || request.product == Product::Ptx {
        attempt.keep(format!("{}.ptx", sm.name()), &ptx)?;
    }
    if is_program && !sm.virtual_only {
        attempt.keep(format!("{}.cubin", sm.name()), &work.stem.with_extension("cubin"))?;
    }
    Ok(())
}

/// Only the test's own text is read for its launch, so a header that sets it would be ignored.
fn refuse_launch_set_in_a_header(builder: &Builder, request: &Request, headers: &[String]) -> Outcome {
    let config = request.config;
    let foreign = || config.library.includes.iter().chain([&config.toolkit.include, &builder.harness_header]);
    for header in headers.iter().filter(|header| !foreign().any(|folder| Path::new(header).starts_with(folder))) {
        let text = source::read(&request.root.join(header)).unwrap_or_default();
        let is_set = |name: &&str| {
            text.contains(name) && source::assigned_literal(&source::without_comments(&text), name) != Ok(None)
        };
        if let Some(name) = source::LAUNCH_VARIABLES.into_iter().find(is_set) {
            return Err(Ending::Broken(format!("{header} sets `{name}`; under NVRTC only the test itself can")));
        }
    }
    Ok(())
}

impl Backend for Nvrtc {
    fn arguments(&self, builder: &Builder, request: &Request) -> Vec<String> {
        let (config, options) = (request.config, &request.options);
        let mut args = vec![format!("--std=c++{}", config.std), "--device-int128".into()];
        args.extend(config.profile.flags.iter().chain(&options.flags).cloned());
        args.extend(
            request.include_folders().chain([&config.toolkit.include]).map(|folder| format!("-I{}", text(folder))),
        );
        args.extend(options.defines.iter().map(|definition| format!("-D{definition}")));
        // NVRTC looks beside the source first, where the other compilers look in the working folder.
        let located =
            |header: &PathBuf| Some(request.root.join(header)).filter(|path| path.is_file()).unwrap_or(header.clone());
        args.extend(builder.force_includes(request).map(|header| format!("--pre-include={}", text(located(header)))));
        args
    }

    fn compile(&self, builder: &Builder, request: &Request, group: Option<&Group>, attempt: &mut Attempt) -> Outcome {
        let mut worker = builder.nvrtc.take(builder, request, group)?;
        let outcome = request
            .config
            .sms
            .0
            .iter()
            .try_for_each(|sm| compile_for(sm, &mut worker, builder, request, group, attempt));
        if !matches!(outcome, Err(Ending::Broken(_))) {
            builder.nvrtc.give_back(worker);
        }
        outcome
    }

    fn command_parts(&self, builder: &Builder, request: &Request, _: &Folder) -> Outcome<CommandParts> {
        Ok(CommandParts {
            compiler: library(request)?,
            source: request.root.join(&request.source),
            flags: request.config.sms.0.iter().map(architecture).collect(),
            compile_flags: self.arguments(builder, request),
            link_flags: Vec::new(),
        })
    }
}
