//! Runs a built test on a GPU, on the emulator, or on the host alone.

pub mod device;
mod driver;
mod environment;
pub mod frameworks;
pub mod kernel_worker;
pub mod notes;
mod replay;
mod sanitizers;
pub mod script;
mod workplace;

use std::ffi::OsString;
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fs, io};

use cudatest_report::event::Device;
use cudatest_toolchain::{Config, Sanitizer, Sm, SmSet, Version};
use device::Gpu;
use driver::Shape;
use environment::{EMULATOR, Environment};
use frameworks::Question;
use nix::sys::statvfs::{FsFlags, statvfs};
use notes::{Call, Note};
use workplace::Workplace;

use crate::compile::request::{Artifact, PROGRAM};
use crate::process::worker::Worker;
use crate::process::{self, End, Finished, Invocation, Leftovers, Limits, interrupt};
use crate::scratch::{Folder, Scratch};
use crate::suite::directives::Launch;

pub const OUTPUT_BYTES: usize = 64 << 10;
/// The limit where a verdict rests on all of the output.
pub const WHOLE_OUTPUT_BYTES: usize = 256 << 20;
/// The pauses before each new try on a busy GPU, in seconds.
const BUSY_PAUSES: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// What the programs of one configuration need in order to run.
pub struct Runtime {
    pub sms: SmSet,
    /// Unknown only for some archives of format 1.
    pub toolkit: Option<Version>,
    /// Holds the CUDA runtime and the host compiler's own libraries, and nothing else that could shadow the system's.
    pub libraries: PathBuf,
    /// Whether the profile turns on a sanitizer.
    pub is_sanitized: bool,
}

impl Runtime {
    pub fn of(config: &Config, scratch: &Scratch) -> io::Result<Self> {
        let libraries = scratch.lasting_folder("libraries")?;
        if let Some(host) = &config.host {
            // Toolkit 11 kept one name, libcudart.so.11.0, for all of its releases.
            let major = config.toolkit.version.major;
            symlink(
                &config.toolkit.cudart,
                libraries.join(format!("libcudart.so.{major}{}", if major == 11 { ".0" } else { "" })),
            )?;
            for name in ["libstdc++.so.6", "libgcc_s.so.1", "libatomic.so.1"] {
                if let Some(library) =
                    host.runtime.iter().map(|folder| folder.join(name)).find(|library| library.exists())
                {
                    symlink(library, libraries.join(name))?;
                }
            }
        }
        for library in &config.sanitizer_libraries {
            symlink(library, libraries.join(library.file_name().unwrap_or_default()))?;
        }
        if let Some(framework) = &config.framework {
            for library in framework.run_time_libraries()? {
                let link = libraries.join(library.file_name().unwrap_or_default());
                // The framework's C++ library takes the place of the host compiler's.
                let _ = fs::remove_file(&link);
                symlink(library, link)?;
            }
        }
        let is_sanitized = !Sanitizer::named_in(&config.profile.flags).is_empty();
        Ok(Self { sms: config.sms.clone(), toolkit: Some(config.toolkit.version), libraries, is_sanitized })
    }

    /// For programs that others built, which bring their own libraries. The emulator presents itself as `sm`.
    pub fn foreign(sm: Sm) -> Self {
        Self { sms: SmSet(vec![sm]), toolkit: None, libraries: PathBuf::new(), is_sanitized: false }
    }

    /// The newest code that can run on `gpu`, machine code first. The emulator takes any.
    fn best_sm(&self, gpu: Option<&Gpu>) -> Option<&Sm> {
        let fitting = self.sms.0.iter().filter(|sm| gpu.is_none_or(|gpu| sm.runs_on(gpu.sm)));
        fitting.max_by_key(|sm| (gpu.is_some_and(|gpu| sm.machine_code_runs_on(gpu.sm)), sm.number, sm.suffix))
    }

    pub fn runs_on(&self, gpu: &Gpu) -> bool {
        gpu.check(self).is_ok()
    }

    /// Fails, with the cure, if there are GPUs and none can run this code.
    pub fn check_gpus(&self, gpus: &[Gpu]) -> Result<(), String> {
        let best = gpus.iter().max_by_key(|gpu| (self.runs_on(gpu), self.sms.runs_on(gpu.sm)));
        best.map_or(Ok(()), |gpu| gpu.check(self))
    }
}

/// The right to run one test at a time.
#[derive(Default)]
pub struct Slot {
    pub gpu: Option<Gpu>,
    /// Kept between NVRTC tests on a GPU, where making a context takes longer than most tests do.
    worker: Option<Worker>,
}

impl Slot {
    pub fn on(gpu: &Gpu) -> Self {
        Self { gpu: Some(gpu.clone()), worker: None }
    }
}

#[derive(Clone, Copy)]
pub enum Code<'a> {
    Built(&'a [Artifact]),
    /// A command that makes and runs its own programs.
    Script(&'a Invocation),
    /// A built program that is on disk already, since it runs many times.
    Unpacked(&'a Path),
    /// A command that starts programs which others built.
    Foreign(&'a Invocation),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    HeadAndTail,
    Whole,
    /// The program shares this process's input and output.
    PassedThrough,
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub name: &'a str,
    pub runtime: &'a Runtime,
    pub code: Code<'a>,
    /// Files that the test expects in its working folder.
    pub data: &'a [Artifact],
    pub launch: Launch,
    pub timeout: Duration,
    pub seed: u64,
    pub allows_races: bool,
    /// For a program. Scripts and NVRTC's kernels take none.
    pub arguments: &'a [OsString],
    pub question: Option<Question<'a>>,
    /// Where a program that cudatest built works, if not in an empty folder.
    pub folder: Option<&'a Path>,
    pub output: Output,
    pub leftovers: Leftovers,
}

impl<'a> Run<'a> {
    /// With the first seed, and nothing more asked of it.
    pub fn new(name: &'a str, runtime: &'a Runtime, code: Code<'a>, timeout: Duration) -> Self {
        Self {
            name,
            runtime,
            code,
            data: &[],
            launch: Launch::default(),
            timeout,
            seed: 0,
            allows_races: false,
            arguments: &[],
            question: None,
            folder: None,
            output: Output::HeadAndTail,
            leftovers: Leftovers::Killed,
        }
    }
}

/// What a run left behind.
pub struct Observed {
    pub end: End,
    pub output: String,
    pub notes: Vec<Note>,
    /// One for each thread of the harness's kernel, if that ended without an error.
    pub slots: Vec<u64>,
    /// What the test's framework wrote, if it was asked a question.
    pub answer: String,
}

/// The slot of a thread whose main returned 0. The upper word says that it returned, and the lower holds the value.
pub const RETURNED: u64 = 1 << 32;

pub struct Executor<'a> {
    pub device: Device,
    pub scratch: &'a Scratch,
    /// The folder with the emulator's libraries, once a test has needed them.
    stand_in: Arc<Mutex<Option<PathBuf>>>,
    /// The folder with the sanitizers' suppressions, likewise.
    suppressions: Mutex<Option<PathBuf>>,
    wrapper: &'a [String],
}

impl<'a> Executor<'a> {
    pub fn new(device: Device, scratch: &'a Scratch, wrapper: &'a [String]) -> Self {
        let stand_in = Arc::new(Mutex::new(env::var_os("CUDATEST_EMULATOR_DIR").map(PathBuf::from)));
        Self { device, scratch, stand_in, suppressions: Mutex::default(), wrapper }
    }

    /// It shares this one's copy of the emulator.
    pub fn without_wrapper(&self) -> Self {
        Self { stand_in: self.stand_in.clone(), ..Self::new(self.device, self.scratch, &[]) }
    }

    fn stand_in(&self) -> io::Result<Option<PathBuf>> {
        if self.device == Device::Gpu {
            return Ok(None);
        }
        self.folder_filled_once(&self.stand_in, "emulator", cudatest_emulator::install).map(Some)
    }

    fn folder_filled_once(
        &self,
        known: &Mutex<Option<PathBuf>>,
        name: &str,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let mut known = known.lock().unwrap();
        if let Some(folder) = &*known {
            return Ok(folder.clone());
        }
        let folder = self.scratch.lasting_folder(name)?;
        fill(&folder)?;
        Ok(known.insert(folder).clone())
    }

    pub fn run(&self, slot: &mut Slot, run: &Run) -> io::Result<Observed> {
        let mut pauses = BUSY_PAUSES.iter();
        loop {
            let observed = self.run_once(slot, run)?;
            let says_busy =
                |note: &Note| matches!(note, Note::CudaError(Call::Setup | Call::Launch, error) if error.is_busy());
            let is_busy = self.device == Device::Gpu && observed.notes.iter().any(says_busy);
            match pauses.next() {
                Some(seconds) if is_busy => interrupt::sleep(Duration::from_secs_f64(*seconds)),
                _ => return Ok(observed),
            }
        }
    }

    fn run_once(&self, slot: &mut Slot, run: &Run) -> io::Result<Observed> {
        let workplace = Workplace::new(self.scratch, run)?;
        let (folder, Workplace { notes, slots, answer, .. }) = (workplace.folder(), &workplace);
        run.data.iter().try_for_each(|file| write(folder, file).map(drop))?;
        let sm = run.runtime.best_sm(slot.gpu.as_ref()).ok_or_else(|| io::Error::other("no code for this GPU"))?;
        let mut env = self.environment(slot, run, sm)?;

        let with_question =
            |own: &[OsString]| run.question.map_or(own.to_vec(), |question| question.arguments(own, answer, run.seed));
        env.extend([("CUDATEST_REPORT".into(), notes.clone().into()), ("CUDATEST_SLOTS".into(), slots.clone().into())]);
        if !matches!(run.code, Code::Foreign(_)) {
            env.push(("TMPDIR".into(), folder.path.clone().into()));
        }

        // Making a context can take seconds, which is not the test's time.
        let has_begun = || notes::read(notes).contains(&Note::Begin);
        let waits_for_context = self.device == Device::Gpu && matches!(run.code, Code::Built(_) | Code::Unpacked(_));
        let limits = Limits {
            time: run.timeout,
            output_bytes: if run.output == Output::Whole { WHOLE_OUTPUT_BYTES } else { OUTPUT_BYTES },
            started: Some(&has_begun as _).filter(|_| waits_for_context),
        };
        let mut shown = String::new();
        let mut run_program = |slot: &mut Slot, program: &Path, place: &Path, arguments: &[OsString], env| {
            // A GPU in exclusive mode has room for one context.
            slot.worker = None;
            let invocation = self.wrapped(program.into(), place, env).args(with_question(arguments));
            shown = replay::record(folder, &invocation, run.code, None)?;
            if run.output == Output::PassedThrough {
                invocation.run_attached(limits.time)
            } else {
                invocation.run_leaving(run.leftovers, &limits)
            }
        };
        let place = run.folder.unwrap_or(&folder.path);
        let Finished { end, output } = match run.code {
            Code::Script(script) => {
                slot.worker = None;
                Invocation { env: [env, script.env.clone()].concat(), ..script.clone() }.run(&limits)?
            }
            Code::Built([program]) if program.name == PROGRAM => {
                run_program(slot, &write(folder, program)?, place, run.arguments, env)?
            }
            Code::Unpacked(program) => run_program(slot, program, place, run.arguments, env)?,
            Code::Foreign(command) => {
                run_program(slot, &command.program, &command.folder, &[&command.args, run.arguments].concat(), env)?
            }
            Code::Built(images) => {
                let image_of = |kind: &str| images.iter().find(|image| image.name == format!("{}.{kind}", sm.name()));
                let fits = slot.gpu.as_ref().is_some_and(|gpu| sm.machine_code_runs_on(gpu.sm));
                let image = image_of("cubin").filter(|_| fits).or_else(|| image_of("ptx"));
                let image =
                    image.ok_or_else(|| io::Error::other(format!("the build has no code for sm_{}", sm.name())))?;
                let Launch { blocks, threads, cluster, shared_bytes } = run.launch;
                let shape = Shape {
                    blocks: blocks.or(cluster).unwrap_or(1),
                    threads: threads.unwrap_or(1),
                    cluster: cluster.unwrap_or(1),
                    shared_bytes: shared_bytes.unwrap_or(0),
                };
                let (image, emulated) = (write(folder, image)?, self.device == Device::Emulator);
                let kernel =
                    kernel_worker::Kernel { image, shape, emulated, notes: notes.clone(), slots: slots.clone() };
                let worker =
                    self.wrapped(process::own_program(), self.scratch.path(), env).args(["internal", "kernel"]);
                shown = replay::record(folder, &worker, run.code, Some(serde_json::to_string(&kernel)?))?;
                self.run_kernel(slot, &kernel, &worker, &limits)?
            }
        };
        let slots =
            fs::read(slots).unwrap_or_default().as_chunks().0.iter().map(|slot| u64::from_le_bytes(*slot)).collect();
        let answer = run.question.and_then(|_| fs::read(answer).ok()).unwrap_or_default();
        let answer = String::from_utf8_lossy(&answer).into();
        if run.output == Output::PassedThrough {
            notes::hand_on(notes)?;
        }
        let observed = Observed { end, output: shown + &output, notes: notes::read(notes), slots, answer };
        if observed.slots.iter().any(|slot| *slot != RETURNED) {
            slot.worker = None;
        }
        Ok(observed)
    }

    fn run_kernel(
        &self,
        slot: &mut Slot,
        kernel: &kernel_worker::Kernel,
        worker: &Invocation,
        limits: &Limits,
    ) -> io::Result<Finished> {
        let start = || Worker::start(worker);
        // The emulator takes its seed from the environment, and a wrapper gives its verdict when it exits.
        if slot.gpu.is_none() || !self.wrapper.is_empty() {
            return start()?.ask_once(kernel, limits);
        }
        let mut worker = slot.worker.take().map_or_else(start, Ok)?;
        let finished = worker.ask(kernel, limits)?;
        // What a test leaks from the device's heap would be missing for the next.
        let may_leak = memchr::memmem::find(&fs::read(&kernel.image)?, b"malloc").is_some();
        slot.worker = Some(worker).filter(|worker| worker.is_alive() && !may_leak);
        Ok(finished)
    }

    fn wrapped(&self, program: PathBuf, folder: &Path, env: Environment) -> Invocation {
        match self.wrapper {
            [] => Invocation::new(program, folder, env),
            [wrapper, args @ ..] => Invocation::new(wrapper, folder, env).args(args).arg(program),
        }
    }

    fn environment(&self, slot: &Slot, run: &Run, sm: &Sm) -> io::Result<Environment> {
        let emulator = self.stand_in()?;
        if let (Some(folder), Code::Foreign(_)) = (&emulator, run.code) {
            // The loader would only warn, and the program would then find no device.
            let library = folder.join(EMULATOR);
            if !library.is_file() || statvfs(folder)?.flags().contains(FsFlags::ST_NOEXEC) {
                let cure = "set TMPDIR to a folder that is not mounted noexec";
                return Err(io::Error::other(format!("{} cannot be loaded; {cure}", library.display())));
            }
        }
        let mut env = environment::of(run, self.device, slot, sm, emulator.as_deref())?;
        if run.runtime.is_sanitized {
            let write = |folder: &Path| sanitizers::write_suppressions(folder, self.device);
            let suppressions = self.folder_filled_once(&self.suppressions, "suppressions", write)?;
            env.extend(sanitizers::environment(&suppressions, run.allows_races));
        }
        Ok(env)
    }
}

pub fn write(folder: &Folder, artifact: &Artifact) -> io::Result<PathBuf> {
    let path = folder.join(&artifact.name);
    let mut file = fs::File::options().write(true).create_new(true).mode(0o755).open(&path)?;
    io::Write::write_all(&mut file, &artifact.content.unpack()?).map(|()| path)
}
