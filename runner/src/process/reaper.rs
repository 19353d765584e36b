//! A small process that outlives this one, even after `kill -9`, to end its children and remove its scratch folder.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, OnceLock};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

static SCRATCH: OnceLock<PathBuf> = OnceLock::new();
static REAPER: Mutex<Option<Child>> = Mutex::new(None);

pub fn remove_at_exit(scratch: &Path) {
    SCRATCH.get_or_init(|| scratch.into());
}

/// Starts the reaper if it is not running. A run that starts no child does without it.
pub(super) fn start() -> io::Result<()> {
    let mut reaper = REAPER.lock().unwrap();
    if reaper.is_none() {
        let mut command = Command::new(super::own_program());
        command.args(["internal", "reap"]).args(SCRATCH.get()).process_group(0);
        *reaper = Some(command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    }
    Ok(())
}

pub(super) fn watch(group: Pid) {
    tell(group.as_raw());
}

pub(super) fn forget(group: Pid) {
    tell(-group.as_raw());
}

fn tell(change: i32) {
    if let Some(pipe) = REAPER.lock().unwrap().as_mut().and_then(|reaper| reaper.stdin.as_mut()) {
        // If someone killed the reaper, the run can still end its children itself.
        let _ = pipe.write_all(format!("{change}\n").as_bytes());
    }
}

/// The reaper's whole life: its input ends when the run does.
pub fn serve(scratch: Option<&Path>) {
    let mut groups = HashSet::new();
    for change in io::stdin().lock().lines().map_while(|line| line.ok()?.parse::<i32>().ok()) {
        if change > 0 {
            groups.insert(change);
        } else {
            groups.remove(&-change);
        }
    }
    for group in &groups {
        let _ = killpg(Pid::from_raw(*group), Signal::SIGKILL);
    }
    if let Some(scratch) = scratch {
        if !groups.is_empty() {
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        let _ = std::fs::remove_dir_all(scratch);
    }
}
