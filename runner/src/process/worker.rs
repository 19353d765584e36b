//! A long-lived child that answers one request after another. It is this program, run again.

use std::io::{self, BufRead, Write};
use std::process::Stdio;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Finished, Invocation, Limits, Running};

/// Closes the output that belongs to one request.
const REPLY_END: &[u8] = b"\0cudatest: request done\0";

pub struct Worker(Running);

impl Worker {
    pub fn start(invocation: &Invocation) -> io::Result<Self> {
        invocation.spawn(Stdio::piped()).map(Self)
    }

    /// Whether it can take another request.
    pub fn is_alive(&self) -> bool {
        self.0.alive
    }

    pub fn ask(&mut self, request: &impl Serialize, limits: &Limits) -> io::Result<Finished> {
        self.send(request)?;
        self.0.watch(limits, Some(REPLY_END))
    }

    /// Sends a last request and waits for the worker's own exit status.
    pub fn ask_once(mut self, request: &impl Serialize, limits: &Limits) -> io::Result<Finished> {
        self.send(request)?;
        self.0.child.stdin = None;
        let finished = self.0.watch(limits, None)?;
        Ok(Finished { output: finished.output.replace(&*String::from_utf8_lossy(REPLY_END), ""), ..finished })
    }

    fn send(&mut self, request: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(request)? + "\n";
        if let Some(input) = &mut self.0.child.stdin {
            // If the worker has died, its exit status says more than this error would.
            let _ = input.write_all(line.as_bytes());
        }
        Ok(())
    }
}

/// The worker's side: handles requests until the input ends or one fails.
pub fn serve<T: DeserializeOwned>(mut handle: impl FnMut(T) -> anyhow::Result<()>) -> anyhow::Result<()> {
    for line in io::stdin().lock().lines() {
        handle(serde_json::from_str(&line?)?)?;
        // SAFETY: a null stream asks libc to flush all of its own, where CUDA's libraries print.
        unsafe { nix::libc::fflush(std::ptr::null_mut()) };
        io::stdout().write_all(REPLY_END)?;
        io::stdout().flush()?;
    }
    Ok(())
}
