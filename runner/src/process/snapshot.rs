//! The runner's side of compiler snapshots. They all stay in the process group of the first, and end with it.

use std::fs;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use cudatest_snapshot::{Continuation, at_socket};
use nix::libc::SIGALRM;

use super::capture::Capture;
use super::{End, Finished, Invocation, Running, TICK_MILLISECONDS, interrupt};

/// A compiler that waits before its `main`.
pub struct First {
    _process: Running,
}

impl First {
    /// The invocation must preload the library.
    pub fn start(invocation: &Invocation, socket: &Path) -> io::Result<Self> {
        let listener = OwnedFd::from(at_socket(socket, UnixListener::bind)?);
        Ok(Self { _process: invocation.spawn(listener.into())? })
    }
}

pub struct Snapshot(UnixStream);

impl Snapshot {
    pub fn connect(socket: &Path) -> io::Result<Self> {
        at_socket(socket, UnixStream::connect).map(Self)
    }

    pub fn end(socket: &Path) {
        drop(Self::connect(socket));
        let _ = fs::remove_file(socket);
    }

    /// The result holds the standard error alone.
    pub fn finish(mut self, continuation: &Continuation, output_bytes: usize) -> io::Result<Finished> {
        self.0.write_all(continuation.encode().as_bytes())?;
        self.0.shutdown(Shutdown::Write)?;
        self.0.set_read_timeout(Some(Duration::from_millis(TICK_MILLISECONDS.into())))?;
        let mut reply = String::new();
        while let Err(error) = self.0.read_to_string(&mut reply) {
            if interrupt::cancelled() {
                return Ok(Finished { end: End::Cancelled, output: String::new() });
            } else if error.kind() != io::ErrorKind::WouldBlock {
                return Err(error);
            }
        }
        let end = match End::from(ExitStatus::from_raw(reply.parse().map_err(io::Error::other)?)) {
            End::Signalled(SIGALRM) => End::TimedOut,
            end => end,
        };
        let mut capture = Capture::new(output_bytes);
        capture.push(&fs::read(&continuation.outputs[1])?);
        Ok(Finished { end, output: capture.into_text() })
    }
}
