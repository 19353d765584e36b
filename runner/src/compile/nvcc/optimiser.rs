//! Spares a test cicc's optimiser after an edit to a header that leaves the test's device code as it was.
//!
//! cicc's front end turns the text into IR, and its optimiser turns the IR into PTX. The front end can be run alone, and
//! the PTX is stored under the hash of that IR. All PTX still comes from nvcc's own, whole command.
//!
//! A first build has no use for the hash, and does not pay for it. It stores its input instead, and the next one makes
//! the IR of both.

use std::cell::Cell;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::plan::{Step, Tool};
use crate::cache::inputs::Inputs;
use crate::cache::{self, Key, Packed, Reach, Store};
use crate::compile::attempt::{Attempt, Outcome, Run};
use crate::compile::context::Task;
use crate::compile::shortcut::{self, Declined, Shortcut, require};
use crate::compile::text;
use crate::process::Invocation;

/// The releases for which it is known which flags cicc gives its front end.
const KNOWN_TOOLKITS: RangeInclusive<(u32, u32)> = (12, 6)..=(13, 3);
/// cicc gives these to the front end as they are. Each stands for all flags that start so.
const FOR_THE_FRONT_END: [&str; 21] = [
    "--allow_managed",
    "--c++",
    "--clang",
    "--device-hidden-visibility",
    "--diag_",
    "--display_error_number",
    "--extended-lambda",
    "--gen_c_file_name",
    "--gen_device_file_name",
    "--gen_module_id_file",
    "--gnu_version=",
    "--include_file_name",
    "--module_id_file_name",
    "--no-version-ident",
    "--orig_src_",
    "--promote_warnings",
    "--relaxed_constexpr",
    "--static-host-stub",
    "--stub_file_name",
    "--unsigned_chars",
    "-tused",
];
const FOR_THE_OPTIMISER: [&str; 4] = ["-ftz=0", "-prec_div=1", "-prec_sqrt=1", "-fmad=1"];
/// For each byte of device code, the optimiser takes about as long as the front end does for this many bytes of its input.
const OPTIMISER_WEIGHT: u64 = 8;
/// Little code can take long too, if much of it is inlined or unrolled.
const SLOW: Duration = Duration::from_secs(1);
const IR: &str = "test.bc";

/// Runs a front end's step, from a snapshot where it can.
pub type FrontEnd<'a> = &'a dyn Fn(&Step, &mut Attempt) -> Outcome<Run>;

/// The files that cicc reads in the build's folder, by name.
type Sources = Vec<(String, Packed)>;

#[derive(Serialize, Deserialize)]
struct Optimised {
    ptx: Packed,
    inputs: Inputs,
    seconds: f64,
}

/// What is stored for a test whose optimiser is slow.
#[derive(Serialize, Deserialize)]
enum Earlier {
    NotHashed(Sources, Optimised),
    Hashed,
}

struct StoredPtx<'a> {
    task: Task<'a>,
    store: &'a Store,
    step: &'a Step,
    front_end: FrontEnd<'a>,
    /// Covers the toolchain and cicc's flags.
    command: Key,
    /// Covers also the test's own code, since an edit to that nearly always changes the IR.
    test: Key,
    sources: Vec<String>,
    /// Where this build's PTX belongs, once its IR has been made.
    place: Cell<Option<Key>>,
}

/// Does cicc's step with stored PTX if that is sure to be right, and else whole.
pub fn run(task: Task, step: &Step, attempt: &mut Attempt, front_end: FrontEnd) -> Outcome<Run> {
    let stored = match StoredPtx::new(task, step, &attempt.folder.path, front_end) {
        Ok(stored) => stored,
        Err(declined) => {
            shortcut::note::<()>(<&StoredPtx>::NAME, Err(declined), attempt);
            return front_end(step, attempt);
        }
    };
    if let Some(run) = shortcut::take(&stored, task.request, attempt) {
        return Ok(run);
    }
    let clock = Instant::now();
    let run = front_end(step, attempt)?;
    if run.finished.succeeded() && run.finished.output.is_empty() {
        stored.remember(&run, &attempt.folder.path, clock.elapsed())?;
    }
    Ok(run)
}

impl Shortcut for &StoredPtx<'_> {
    const NAME: &'static str = "PTX stored by its IR";
    const KEEPS_DIAGNOSTICS: bool = false;

    fn run(self, attempt: &Attempt) -> Result<Run, Declined> {
        let (Task { context, request, .. }, folder) = (self.task, &attempt.folder.path);
        let earlier = self.store.get_shared(&self.test).ok_or("the test is new or edited, or quick to optimise")?;
        if let Earlier::NotHashed(sources, optimised) = earlier {
            let sources = sources.iter().map(|(name, content)| Ok((name.as_str(), content.unpack()?)));
            let (place, ..) = self.make_ir(folder, sources)?;
            self.store.put(&place, &optimised, Reach::Shared);
            self.store.put(&self.test, &Earlier::Hashed, Reach::Shared);
        }
        let sources = self.sources.iter().map(|name| Ok((name.as_str(), fs::read(folder.join(name))?)));
        let (place, mut run, front_end) = self.make_ir(folder, sources)?;
        self.place.set(Some(place));
        let optimised: Optimised = self.store.get_shared(&place).ok_or("the device code has changed")?;
        let view = context.view(request);
        view.check(&optimised.inputs)?;
        run.reads.merge(view.reads(&optimised.inputs)?);

        fs::remove_file(front_end.folder.join(IR))?;
        front_end.folder.move_files_to(&attempt.folder)?;
        fs::write(self.step.output().ok_or("the step names no output")?, optimised.ptx.unpack()?)?;
        context.count_step_hit(optimised.seconds);
        Ok(run)
    }
}

impl<'a> StoredPtx<'a> {
    fn new(task: Task<'a>, step: &'a Step, folder: &Path, front_end: FrontEnd<'a>) -> Result<Self, Declined> {
        let Task { context, request, .. } = task;
        let store = context.store.ok_or("the cache is off")?;
        task.has_known_flags()?;
        let version = request.config.toolkit.version;
        require(KNOWN_TOOLKITS.contains(&(version.major, version.minor)), "it is not known to handle this toolkit")?;
        let flags = front_end_arguments(&step.invocation.args, folder, Path::new(""))?;
        let command = cache::key(&(context.portable_identity(request.config), flags));
        let (view, source) = (context.view(request), text(&request.source));
        let code = view.content(&source).ok_or("the test cannot be read")?.scan.code;
        let test = cache::key(&("slow optimiser", command, view.roots.hide(&source), code));
        let in_folder = step.invocation.args.iter().filter_map(|arg| Path::new(arg).strip_prefix(folder).ok());
        let sources = in_folder.filter(|name| folder.join(name).exists()).map(text).collect();
        Ok(Self { task, store, step, front_end, command, test, sources, place: None.into() })
    }

    /// Runs the front end alone, in a folder of its own. Gives the key of the IR's PTX, and the front end's work.
    fn make_ir<'n>(
        &self,
        folder: &Path,
        sources: impl Iterator<Item = io::Result<(&'n str, Vec<u8>)>>,
    ) -> Result<(Key, Run, Attempt), Declined> {
        let mut attempt = self.task.context.attempt("ir")?;
        for source in sources {
            let (name, content) = source?;
            fs::write(attempt.folder.join(name), content)?;
        }
        let args = front_end_arguments(&self.step.invocation.args, folder, &attempt.folder.path)?;
        let env =
            self.step.invocation.env.iter().cloned().chain([("TMPDIR".into(), attempt.folder.path.clone().into())]);
        let invocation = Invocation { args, env: env.collect(), ..self.step.invocation.clone() };
        let run = (self.front_end)(&Step { tool: Tool::FrontEnd, invocation }, &mut attempt)?;
        require(run.finished.succeeded() && run.finished.output.is_empty(), "the front end has something to say")?;
        let ir = blake3::hash(&fs::read(attempt.folder.join(IR))?);
        Ok((cache::key(&("optimised", self.command, ir)), run, attempt))
    }

    /// Stores the PTX of a whole run of cicc that printed nothing, if its optimiser is likely to be slow again.
    fn remember(&self, run: &Run, folder: &Path, whole_step: Duration) -> io::Result<()> {
        // The front end's last act is to write the device code out as C.
        let Some((device_code, ptx)) = self.step.file_after("--gen_device_file_name").zip(self.step.output()) else {
            return Ok(());
        };
        let (Ok(device_code), Ok(about_ptx)) = (fs::metadata(device_code), fs::metadata(ptx)) else { return Ok(()) };
        let optimising = about_ptx.modified()?.duration_since(device_code.modified()?).unwrap_or_default();
        let size = |name: &String| fs::metadata(folder.join(name)).map_or(0, |about| about.len());
        let is_large = device_code.len() * OPTIMISER_WEIGHT >= self.sources.iter().map(size).sum();
        if !is_large && optimising < SLOW.max(whole_step / 2) {
            return Ok(());
        }
        // The whole build will not be stored either, and says why.
        let Ok(inputs) = self.task.context.view(self.task.request).record(&run.reads, true) else { return Ok(()) };
        let optimised = Optimised { ptx: Packed::of_file(ptx)?, inputs, seconds: optimising.as_secs_f64() };
        match self.place.get() {
            Some(place) => self.store.put(&place, &optimised, Reach::Shared),
            None => {
                let sources = self.sources.iter().map(|name| Ok((name.clone(), Packed::of_file(&folder.join(name))?)));
                let earlier = Earlier::NotHashed(sources.collect::<io::Result<_>>()?, optimised);
                self.store.put(&self.test, &earlier, Reach::Shared);
            }
        }
        Ok(())
    }
}

/// cicc's arguments for its front end alone, with the files of `folder` in `new_folder`.
fn front_end_arguments(whole: &[OsString], folder: &Path, new_folder: &Path) -> Result<Vec<OsString>, Declined> {
    // Without lines in it, the IR stays the same when they move. cicc adds the last flag for most GPUs; for the others
    // it can only cause an error, which leaves the step to the whole command.
    let first = ["-lgenfe", "--emit-llvm-bc", "--no-line-numbers", "--no-device-float128"];
    let (mut arguments, mut whole) = (Vec::from(first.map(OsString::from)), whole.iter());
    while let Some(argument) = whole.next() {
        match text(argument).as_str() {
            "-arch" => arguments.push("--nv_arch".into()),
            "-m64" => arguments.push("--m64".into()),
            "-o" => {
                whole.next();
                arguments.extend(["-o".into(), new_folder.join(IR).into()]);
            }
            flag if FOR_THE_OPTIMISER.contains(&flag) => {}
            flag if flag.starts_with('-') && !FOR_THE_FRONT_END.iter().any(|start| flag.starts_with(start)) => {
                return Err(format!("it is not known to handle cicc's flag {flag}").into());
            }
            _ => match Path::new(argument).strip_prefix(folder) {
                Ok(name) => arguments.push(new_folder.join(name).into()),
                Err(_) => arguments.push(argument.clone()),
            },
        }
    }
    Ok(arguments)
}
