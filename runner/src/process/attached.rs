//! A child that takes this process's place at the terminal: it shares the input, the output and the process group.

use std::io;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{Id, WaitPidFlag, waitid};
use nix::unistd::Pid;

use super::{End, Finished, Invocation, TICK_MILLISECONDS, interrupt};

/// How long the child has to end by itself after a signal was passed on to it.
const GRACE: Duration = Duration::from_secs(5);

impl Invocation {
    pub fn run_attached(&self, limit: Duration) -> io::Result<Finished> {
        let mut child = self.start(&mut self.command())?;
        let process = Pid::from_raw(child.id() as i32);
        let (sender, ended) = mpsc::channel();
        // Left unreaped, so that its number cannot be reused before a signal is sent to it.
        std::thread::spawn(move || sender.send(waitid(Id::Pid(process), WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT)));
        let (mut deadline, mut is_signalled, mut cut_short) = (Instant::now() + limit, false, None);
        while ended.recv_timeout(Duration::from_millis(TICK_MILLISECONDS.into())).is_err() {
            if let Some(signal) = interrupt::signal().filter(|_| !is_signalled) {
                kill(process, Signal::try_from(signal)?)?;
                (deadline, is_signalled) = (Instant::now() + GRACE, true);
            }
            if Instant::now() > deadline {
                child.kill()?;
                cut_short = Some(if is_signalled { End::Cancelled } else { End::TimedOut });
                break;
            }
        }
        let end = child.wait()?.into();
        Ok(Finished { end: cut_short.unwrap_or(end), output: String::new() })
    }
}
