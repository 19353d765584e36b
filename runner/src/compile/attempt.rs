//! One compile in progress: the tools run so far, what they printed, and what they read.

use std::io;
use std::path::Path;
use std::time::Duration;

use object::{Object, ObjectSymbol};

use super::request::{Artifact, Ending, Request, Step};
use crate::cache::Packed;
use crate::cache::inputs::Moment;
use crate::process::{End, Finished, Invocation, Limits};
use crate::scratch::Folder;
use crate::suite::source;

/// A verdict can rest on any one diagnostic, so a tool's output is kept whole, and a build that passes the limit is broken.
pub const LIMITS: Limits = Limits { time: Duration::from_secs(3600), output_bytes: 256 << 20, started: None };

pub struct Attempt {
    pub folder: Folder,
    /// When the oldest of its work began. An input that changed since then may not be the one that was read.
    pub start: Moment,
    pub output: String,
    /// The files read, as the compiler spelled them.
    pub inputs: Vec<String>,
    /// Whether `inputs` is sure to be the whole list.
    pub inputs_known: bool,
    /// It broke on a header that one of `inputs` names, and would again.
    pub lacks_header: bool,
    pub artifacts: Vec<Artifact>,
    /// The plain commands that make the same build.
    pub commands: Vec<String>,
}

/// Why an attempt stopped short.
pub type Outcome<T = ()> = Result<T, Ending>;

impl From<io::Error> for Ending {
    fn from(error: io::Error) -> Self {
        Ending::Broken(error.to_string())
    }
}

impl Attempt {
    pub fn new(folder: Folder) -> Self {
        let (output, inputs, lacks_header, artifacts, commands) = Default::default();
        Self { folder, start: Moment::now(), output, inputs, inputs_known: true, lacks_header, artifacts, commands }
    }

    pub fn run(&mut self, invocation: &Invocation) -> Outcome {
        self.absorb(&invocation.program, invocation.run(&LIMITS)?)
    }

    /// The libraries that a failed link lacked are not among the inputs, so that failure must not be cached.
    pub fn link(&mut self, invocation: &Invocation) -> Outcome {
        self.run(invocation).map_err(|ending| {
            self.inputs_known = false;
            match ending {
                Ending::Failed { tool, end, .. } => Ending::Failed { tool, step: Step::Link, end },
                other => other,
            }
        })
    }

    pub fn absorb(&mut self, tool: &Path, finished: Finished) -> Outcome {
        self.output += &finished.output;
        ending(tool, &finished)
    }

    pub fn keep(&mut self, name: impl Into<String>, file: &Path) -> Outcome {
        self.artifacts.push(Artifact { name: name.into(), content: Packed::of_file(file)? });
        Ok(())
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

/// Whether the object file gives a program something to start with.
pub fn defines_main(object: &Path, request: &Request) -> Outcome<bool> {
    let bytes = std::fs::read(object)?;
    let file =
        object::File::parse(&bytes[..]).map_err(|error| Ending::Broken(format!("unreadable object file: {error}")))?;
    if file.symbols().any(|symbol| symbol.name() == Ok("__gnu_lto_slim")) {
        return Err(Ending::Broken("-flto hides whether the test has a main; add -ffat-lto-objects".into()));
    }
    let defines = |name| file.symbols().any(|symbol| !symbol.is_undefined() && symbol.name() == Ok(name));
    if !request.options.harnessed {
        return Ok(defines("main"));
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
