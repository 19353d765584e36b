//! Starts every child: its own process group, a listed environment, a deadline, capped output and a final kill.

mod attached;
pub mod budget;
pub mod capture;
pub mod interrupt;
pub mod reaper;
pub mod snapshot;
pub mod worker;

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use capture::Capture;
use nix::libc::{ENOEXEC, SYS_pidfd_open, syscall};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, killpg};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::unistd::Pid;

/// How often a quiet child is checked against its deadline and for cancellation.
const TICK_MILLISECONDS: u8 = 20;

#[derive(Clone)]
pub struct Invocation {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub folder: PathBuf,
    /// The whole environment.
    pub env: Vec<(OsString, OsString)>,
}

pub struct Limits<'a> {
    pub time: Duration,
    pub output_bytes: usize,
    /// The clock starts once this holds, or after [`START_UP`] at the latest.
    pub started: Option<&'a dyn Fn() -> bool>,
}

/// What becomes of the processes that a child has started, once it has ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Leftovers {
    Killed,
    /// They are killed once they have closed the output, or after [`LINGERING`]. CTest waits for that output too.
    Awaited,
    /// The same, but they go on until the run ends, like a server that a fixture starts.
    Spared,
}

const LINGERING: Duration = Duration::from_secs(10);
const START_UP: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    TimedOut,
    Cancelled,
}

pub struct Finished {
    pub end: End,
    /// Standard output and error together.
    pub output: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exited(0)
    }
}

impl From<ExitStatus> for End {
    fn from(status: ExitStatus) -> Self {
        status.code().map_or_else(|| End::Signalled(status.signal().unwrap_or_default()), End::Exited)
    }
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            End::Exited(code) => write!(out, "exited with {code}"),
            End::Signalled(number) => match Signal::try_from(*number) {
                Ok(signal) => write!(out, "was ended by {signal}"),
                Err(_) => write!(out, "was ended by signal {number}"),
            },
            End::TimedOut => out.write_str("ran out of time"),
            End::Cancelled => out.write_str("was cancelled"),
        }
    }
}

/// This program. The link stays good when the file is replaced during a run, and a wrapper can follow it too.
pub fn own_program() -> PathBuf {
    std::env::current_exe().ok().filter(|path| path.exists()).unwrap_or_else(|| "/proc/self/exe".into())
}

/// The named variables of this process's environment, where set.
pub fn inherited(names: &[&str]) -> Vec<(OsString, OsString)> {
    names.iter().filter_map(|name| Some((name.into(), std::env::var_os(name)?))).collect()
}

pub fn quote(word: impl AsRef<OsStr>) -> String {
    let Some(word) = word.as_ref().to_str() else {
        let spell = |chunk: std::str::Utf8Chunk| {
            let octal: String = chunk.invalid().iter().map(|byte| format!(r"\{byte:03o}")).collect();
            quote(chunk.valid()) + &if octal.is_empty() { octal } else { format!(r#""$(printf '{octal}')""#) }
        };
        return word.as_ref().as_encoded_bytes().utf8_chunks().map(spell).collect();
    };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=+./,:@%".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl Invocation {
    pub fn new(program: impl Into<PathBuf>, folder: &Path, env: Vec<(OsString, OsString)>) -> Self {
        Self { program: program.into(), args: Vec::new(), folder: folder.into(), env }
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().into());
        self
    }

    pub fn args(self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        args.into_iter().fold(self, Self::arg)
    }

    /// The command as a shell would take it, without its folder and environment.
    pub fn command_line(&self) -> String {
        let words = std::iter::once(self.program.as_os_str()).chain(self.args.iter().map(OsString::as_os_str));
        words.map(quote).collect::<Vec<_>>().join(" ")
    }

    pub fn run(&self, limits: &Limits) -> io::Result<Finished> {
        self.run_leaving(Leftovers::Killed, limits)
    }

    pub fn run_leaving(&self, leftovers: Leftovers, limits: &Limits) -> io::Result<Finished> {
        if interrupt::cancelled() {
            return Ok(Finished { end: End::Cancelled, output: String::new() });
        }
        let mut running = self.spawn(Stdio::null())?;
        running.leftovers = leftovers;
        running.watch(limits, None)
    }

    fn spawn(&self, input: Stdio) -> io::Result<Running> {
        let (output, writer) = io::pipe()?;
        let child =
            self.start(self.command().process_group(0).stdin(input).stdout(writer.try_clone()?).stderr(writer))?;
        let group = Pid::from_raw(child.id() as i32);
        reaper::watch(group);
        Ok(Running { child, group, end_signal: end_signal(group), output, alive: true, leftovers: Leftovers::Killed })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir(&self.folder).env_clear().envs(self.env.iter().cloned());
        command
    }

    fn start(&self, command: &mut Command) -> io::Result<Child> {
        // Another thread's child can briefly hold a test's executable open for writing, between its fork and exec.
        let mut tries_left = 100;
        let child = loop {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy && tries_left > 0 => tries_left -= 1,
                Err(error) if error.raw_os_error() == Some(ENOEXEC) && is_text(&self.folder.join(&self.program)) => {
                    // SAFETY: the hook does nothing. With one, the child starts through `execvp`, which hands a script
                    // that has no `#!` line to sh, as CTest and shells do.
                    break unsafe { command.pre_exec(|| Ok(())) }.spawn();
                }
                started => break started,
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        child.map_err(|error| io::Error::new(error.kind(), format!("cannot start {}: {error}", self.program.display())))
    }
}

fn end_signal(process: Pid) -> Option<OwnedFd> {
    // SAFETY: the call takes two numbers.
    let descriptor = unsafe { syscall(SYS_pidfd_open, process.as_raw(), 0) };
    // SAFETY: the descriptor is new, so nothing else owns it.
    (descriptor >= 0).then(|| unsafe { OwnedFd::from_raw_fd(descriptor as i32) })
}

/// Whether the descriptor became readable in time.
fn wait_to_read(descriptor: impl AsFd, milliseconds: u8) -> io::Result<bool> {
    match poll(&mut [PollFd::new(descriptor.as_fd(), PollFlags::POLLIN)], milliseconds) {
        Err(nix::Error::EINTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}

/// sh would fail on a program for another machine with an ordinary status, which a test may be expected to give.
fn is_text(file: &Path) -> bool {
    let mut start = [0; 80];
    File::open(file).and_then(|mut file| file.read(&mut start)).is_ok_and(|length| !start[..length].contains(&0))
}

struct Running {
    child: Child,
    group: Pid,
    /// Becomes readable when the child ends. Linux has these from 5.3 on.
    end_signal: Option<OwnedFd>,
    output: PipeReader,
    alive: bool,
    leftovers: Leftovers,
}

impl Running {
    /// Collects output until the child ends, or until it prints `reply_end`, which counts as success and leaves it alive.
    fn watch(&mut self, limits: &Limits, reply_end: Option<&[u8]>) -> io::Result<Finished> {
        let mut capture = Capture::new(limits.output_bytes);
        let (spawned, mut deadline) = (Instant::now(), None);
        let mut pipe_open = true;
        let cut_short = loop {
            if pipe_open {
                pipe_open = self.read_some(&mut capture, TICK_MILLISECONDS)? != Some(0);
            } else if let Some(end_signal) = &self.end_signal {
                wait_to_read(end_signal, TICK_MILLISECONDS)?;
            } else {
                std::thread::sleep(Duration::from_micros(300));
            }
            if reply_end.is_some_and(|ending| capture.strip_ending(ending)) {
                return Ok(Finished { end: End::Exited(0), output: capture.into_text() });
            }
            // Left unreaped, so that the group's number cannot be reused before the final kill.
            let flags = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
            if waitid(Id::Pid(self.group), flags) != Ok(WaitStatus::StillAlive) {
                break None;
            }
            if deadline.is_none() && (limits.started.is_none_or(|started| started()) || spawned.elapsed() > START_UP) {
                deadline = Some(Instant::now() + limits.time);
            }
            if interrupt::cancelled() {
                break Some(End::Cancelled);
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                break Some(End::TimedOut);
            }
        };
        if cut_short.is_some() {
            self.leftovers = Leftovers::Killed;
        }
        let ended = Instant::now();
        while self.leftovers != Leftovers::Killed && pipe_open && ended.elapsed() < LINGERING && !interrupt::cancelled()
        {
            pipe_open = self.read_some(&mut capture, TICK_MILLISECONDS)? != Some(0);
        }
        let end = self.finish()?;
        // Bounded, since a process that left the group may write for ever.
        for _ in 0..32 {
            if !pipe_open || self.read_some(&mut capture, 0)?.unwrap_or(0) == 0 {
                break;
            }
        }
        Ok(Finished { end: cut_short.unwrap_or(end), output: capture.into_text() })
    }

    /// The bytes read, 0 at the end of the output; `None` when nothing came in time.
    fn read_some(&mut self, capture: &mut Capture, milliseconds: u8) -> io::Result<Option<usize>> {
        if !wait_to_read(&self.output, milliseconds)? {
            return Ok(None);
        }
        let mut buffer = [0; 1 << 16];
        let count = self.output.read(&mut buffer)?;
        capture.push(&buffer[..count]);
        Ok(Some(count))
    }

    fn finish(&mut self) -> io::Result<End> {
        self.alive = false;
        if self.leftovers != Leftovers::Spared {
            let _ = killpg(self.group, Signal::SIGKILL);
        }
        reaper::forget(self.group);
        self.child.wait().map(End::from)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.alive {
            self.leftovers = Leftovers::Killed;
            let _ = self.finish();
        }
    }
}
