//! A small process that outlives this one, even after `kill -9`, to end its children and remove its scratch folder.

use std::collections::HashSet;
use std::fs;
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;

static REAPER: Mutex<Option<Child>> = Mutex::new(None);

pub fn start(scratch: &Path, keep: bool) -> io::Result<()> {
    let mut command = Command::new(super::own_program());
    command.args(["internal", "reap"]).arg(scratch).args(keep.then_some("--keep")).process_group(0);
    *REAPER.lock().unwrap() = Some(command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    Ok(())
}

/// Ends what tests started and then moved out of their process group, as `setsid` does.
///
/// Such a process is known by its environment, which names a file of this run's for its notes.
pub fn end_strays(scratch: &Path) {
    let mark = [b"CUDATEST_REPORT=", scratch.as_os_str().as_encoded_bytes(), b"/"].concat();
    let stray = |entry: fs::DirEntry| {
        let process = entry.file_name().to_str()?.parse().ok()?;
        let environment = fs::read(entry.path().join("environ")).ok()?;
        environment.split(|byte| *byte == 0).any(|setting| setting.starts_with(&mark)).then(|| Pid::from_raw(process))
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
    if let Some(pipe) = REAPER.lock().unwrap().as_mut().and_then(|reaper| reaper.stdin.as_mut()) {
        // If someone killed the reaper, the run can still end its children itself.
        let _ = pipe.write_all(format!("{change}\n").as_bytes());
    }
}

/// The reaper's whole life: its input ends when the run does.
pub fn serve(scratch: &Path, keep: bool) {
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
    end_strays(scratch);
    if !keep {
        if !groups.is_empty() {
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        let _ = fs::remove_dir_all(scratch);
    }
}
