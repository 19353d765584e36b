//! One compile in progress: the tools run so far, what they printed, and what they read.

use std::io;
use std::path::Path;
use std::time::Duration;

use object::{Object, ObjectSymbol};

use super::preload::Preload;
use super::request::{Artifact, Ending, Request, Step};
use crate::cache::Packed;
use crate::cache::reads::{Access, Reads};
use crate::process::{End, Finished, Invocation, Limits};
use crate::scratch::Folder;
use crate::suite::source;

/// A verdict can rest on any one diagnostic, so a tool's output is kept whole, and a build that passes the limit is broken.
pub const LIMITS: Limits = Limits { time: Duration::from_secs(3600), output_bytes: 256 << 20, started: None };

pub struct Attempt {
    pub folder: Folder,
    pub output: String,
    pub reads: Reads,
    pub artifacts: Vec<Artifact>,
    /// The plain commands that make the same build.
    pub commands: Vec<String>,
    /// What each shortcut answered.
    pub shortcuts: Vec<String>,
    /// Lists what each tool reads. Where nothing does, the reason.
    tracer: Result<Preload, String>,
}

/// One tool's work, which is not yet part of an attempt.
pub struct Run {
    pub finished: Finished,
    pub reads: Reads,
}

/// Why an attempt stopped short.
pub type Outcome<T = ()> = Result<T, Ending>;

impl From<io::Error> for Ending {
    fn from(error: io::Error) -> Self {
        Ending::Broken(error.to_string())
    }
}

impl Attempt {
    pub fn new(folder: Folder, tracer: Result<Preload, String>) -> Self {
        let (output, artifacts, commands, shortcuts) = Default::default();
        Self { folder, output, reads: Reads::starting_now(), artifacts, commands, shortcuts, tracer }
    }

    /// Runs a tool and lists what it reads, without adding its work to the attempt.
    pub fn try_out(&self, invocation: &Invocation) -> Outcome<Run> {
        let is_argument =
            |path: &str| invocation.args.iter().any(|arg| arg.as_encoded_bytes().ends_with(path.as_bytes()));
        self.try_out_reading(invocation, is_argument)
    }

    /// The same for a tool that is sure to read a file for which `is_input` holds.
    pub fn try_out_reading(&self, invocation: &Invocation, is_input: impl Fn(&str) -> bool) -> Outcome<Run> {
        let (mut traced, mut reads) = (invocation.clone(), Reads::starting_now());
        traced.env.extend(self.tracer.iter().flat_map(|tracer| tracer.tracing_into(&self.folder.path)));
        let finished = traced.run(&LIMITS)?;
        match &self.tracer {
            Ok(tracer) => tracer.collect(&self.folder.path, &invocation.folder, Some(&is_input), &mut reads),
            Err(reason) => reads.note_gap(reason),
        }
        note_inputs_that_no_trace_shows(invocation, &mut reads);
        Ok(Run { finished, reads })
    }

    pub fn absorb(&mut self, tool: &Path, run: Run) -> Outcome {
        self.output += &run.finished.output;
        self.reads.merge(run.reads);
        ending(tool, &run.finished)
    }

    pub fn run(&mut self, invocation: &Invocation) -> Outcome {
        self.absorb(&invocation.program, self.try_out(invocation)?)
    }

    pub fn link(&mut self, invocation: &Invocation) -> Outcome {
        self.run(invocation).map_err(Ending::in_link)
    }

    /// A shortcut that gives the same answer for several steps is listed once.
    pub fn note_shortcut(&mut self, line: String) {
        if !self.shortcuts.contains(&line) {
            self.shortcuts.push(line);
        }
    }

    pub fn keep(&mut self, name: impl Into<String>, file: &Path) -> Outcome {
        self.artifacts.push(Artifact { name: name.into(), content: Packed::of_file(file)? });
        Ok(())
    }
}

fn note_inputs_that_no_trace_shows(invocation: &Invocation, reads: &mut Reads) {
    for argument in invocation.args.iter().map(|argument| argument.to_string_lossy()) {
        if argument.starts_with('-') && !argument.starts_with("-D") && argument.ends_with("=native") {
            reads.note_gap(format!("{argument} depends on this machine's hardware"));
        }
        // The loader opens a plug-in by itself.
        let is_plug_in = |part: &&str| part.ends_with(".so") && invocation.folder.join(part).is_file();
        reads.paths.extend(argument.split([',', '=']).filter(is_plug_in).map(|part| (part.into(), Access::Read)));
    }
}

pub fn ending(tool: &Path, finished: &Finished) -> Outcome {
    let tool = tool.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match finished.end {
        End::Cancelled => Err(Ending::Cancelled),
        _ if finished.output.len() > LIMITS.output_bytes => {
            Err(Ending::Broken(format!("{tool} printed more than {} MiB", LIMITS.output_bytes >> 20)))
        }
        End::Exited(0) => Ok(()),
        end => Err(Ending::Failed { tool, step: Step::Compile, end }),
    }
}

/// Whether a program made from the object file has something to start with.
pub fn defines_main(object: &Path, request: &Request) -> Outcome<bool> {
    let bytes = std::fs::read(object)?;
    let file =
        object::File::parse(&bytes[..]).map_err(|error| Ending::Broken(format!("unreadable object file: {error}")))?;
    if file.symbols().any(|symbol| symbol.name() == Ok("__gnu_lto_slim")) {
        return Err(Ending::Broken("-flto hides whether the test has a main; add -ffat-lto-objects".into()));
    }
    let defines = |name| file.symbols().any(|symbol| !symbol.is_undefined() && symbol.name() == Ok(name));
    if !request.options.harnessed {
        return Ok(defines("main") || request.options.links_a_main);
    }
    if defines("main") {
        return Err(Ending::Broken(source::UNUSUAL_MAIN.into()));
    }
    let has_host_half = defines("cudatest_host_half");
    if !has_host_half && memchr::memmem::find(&bytes, b".entry cudatest_kernel(").is_some() {
        return Err(Ending::Broken("its main exists only in device code; define it for the host too".into()));
    }
    Ok(has_host_half)
}
