//! A small process that outlives this one, even after `kill -9`, to end its children and remove its scratch folder.

use std::collections::HashSet;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpid, gettid};

use super::interrupt;

static REAPER: Mutex<Option<Reaper>> = Mutex::new(None);

const ANY_PROCESS: Pid = Pid::from_raw(0);

/// How long the reaper lets its input pile up, so that it is not woken for each child.
const REST_MILLISECONDS: u8 = 50;
/// No machine goes through all of its process numbers in this time.
const BRIEF: Duration = Duration::from_millis(200);

struct Reaper {
    process: Child,
    watched_groups: usize,
}

pub fn start(scratch: &Path, keep: bool) -> io::Result<()> {
    let mut command = Command::new(super::own_program());
    command.args(["internal", "reap"]).arg(scratch).args(keep.then_some("--keep")).process_group(0);
    let process = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    *REAPER.lock().unwrap() = Some(Reaper { process, watched_groups: 0 });
    Ok(())
}

/// For a run that has cleaned up after itself. The reaper stays if a child is left, or a signal cut some work short.
pub fn dismiss() {
    let is_idle = |reaper: &mut Reaper| reaper.watched_groups == 0 && interrupt::signal().is_none();
    if let Some(mut reaper) = REAPER.lock().unwrap().take_if(is_idle) {
        let _ = reaper.process.kill();
    }
}

/// No process that this one has started, at any depth, has a lower number. The first was started after `since`.
///
/// It spares a short command from reading the environment of every process on the machine.
pub fn lowest_descendant(since: Instant) -> Pid {
    // Numbers rise until they start over, and threads draw on them too.
    let newest = std::thread::Builder::new().spawn(gettid).ok().and_then(|thread| thread.join().ok());
    if newest > Some(getpid()) && since.elapsed() < BRIEF { getpid() } else { ANY_PROCESS }
}

/// Ends what tests started and then moved out of their process group, as `setsid` does.
///
/// Such a process is known by its environment, which names a file of this run's for its notes.
pub fn end_strays(scratch: &Path, lowest: Pid) {
    let mark = [b"CUDATEST_REPORT=", scratch.as_os_str().as_encoded_bytes(), b"/"].concat();
    let stray = |entry: fs::DirEntry| {
        let process =
            entry.file_name().to_str()?.parse().ok().map(Pid::from_raw).filter(|process| *process >= lowest)?;
        let environment = fs::read(entry.path().join("environ")).ok()?;
        environment.split(|byte| *byte == 0).any(|setting| setting.starts_with(&mark)).then_some(process)
    };
    let mut ended = HashSet::new();
    // One may fork while the list is read, so it is read until it holds nothing new.
    loop {
        let strays = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(stray);
        let new = strays.filter(|process| ended.insert(*process)).map(|process| kill(process, Signal::SIGKILL));
        if new.count() == 0 {
            return;
        }
    }
}

pub(super) fn watch(group: Pid) {
    tell(group.as_raw());
}

pub(super) fn forget(group: Pid) {
    tell(-group.as_raw());
}

fn tell(change: i32) {
    let Some(reaper) = &mut *REAPER.lock().unwrap() else { return };
    reaper.watched_groups = reaper.watched_groups.saturating_add_signed(change.signum() as isize);
    if let Some(pipe) = &mut reaper.process.stdin {
        // If someone killed the reaper, the run can still end its children itself.
        let _ = pipe.write_all(format!("{change}\n").as_bytes());
    }
}

/// The reaper's whole life: its input ends when the run does.
pub fn serve(scratch: &Path, keep: bool) {
    let (mut groups, mut input) = (HashSet::new(), BufReader::with_capacity(1 << 16, io::stdin()));
    while let Some(change) = input.by_ref().lines().next().and_then(|line| line.ok()?.parse::<i32>().ok()) {
        if change > 0 {
            groups.insert(change);
        } else {
            groups.remove(&-change);
        }
        if input.buffer().is_empty() {
            // With no event asked for, only the end of the input cuts the rest short.
            let _ = poll(&mut [PollFd::new(input.get_ref().as_fd(), PollFlags::empty())], REST_MILLISECONDS);
        }
    }
    for group in &groups {
        let _ = killpg(Pid::from_raw(*group), Signal::SIGKILL);
    }
    end_strays(scratch, ANY_PROCESS);
    if !keep {
        if !groups.is_empty() {
            std::thread::sleep(Duration::from_millis(200));
        }
        let _ = fs::remove_dir_all(scratch);
    }
}
