//! A library that is preloaded into compilers. It lists the files that they look at (see [`trace`]), and takes snapshots.
//!
//! A snapshot is a compiler that has read the start of its input, for other inputs with the same start to go on from.
//! It is a forked process that waits on a socket. Each connection brings one [`Job`], and gets back the wait
//! status of a fork that finished it. An empty job ends the snapshot.
//!
//! The first snapshot is the compiler itself before its `main`, with [`LIBRARY`] preloaded, [`SERVE_VARIABLE`] set
//! and a listening socket as its standard input. Its arguments name files in [`FOLDER`]. It gets its input in one of two ways:
//!
//! - The file that ends in `.ii` stands for the job's input, and a stop is an offset in it.
//! - Its standard input is the job's input and includes [`SLOT`] files, and a stop is the number of one about to be opened.

#[cfg_attr(not(shared_library), allow(dead_code, reason = "only the preloaded library runs it"))]
mod hooks;
#[cfg_attr(not(shared_library), allow(dead_code, reason = "only the preloaded library runs it"))]
mod preload;
pub mod trace;

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

#[cfg(not(shared_library))]
pub const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libsnapshot.so"));

/// Set in the environment of a compiler that is to be the first snapshot.
pub const SERVE_VARIABLE: &str = "CUDATEST_SNAPSHOT";
/// Leads each fork to its own job's folder.
pub const FOLDER: &str = "/proc/self/fd/100";
const FOLDER_DESCRIPTOR: i32 = 100;
/// A file whose name starts with this is read from the job's folder, in whichever folder it is looked for.
pub const SLOT: &str = "cudatest-slot-";

pub struct Job {
    pub folder: PathBuf,
    /// All of it, the part that the snapshot has read included.
    pub input: PathBuf,
    /// Get the standard output and error, with what the snapshot had printed.
    pub outputs: [PathBuf; 2],
    /// `SIGALRM` ends the job after this many.
    pub seconds: u32,
    /// Where to leave snapshots, in order, each with its socket.
    pub stops: Vec<(u64, PathBuf)>,
}

impl Job {
    pub fn encode(&self) -> String {
        let [output, errors] = &self.outputs;
        let mut fields = [&self.folder, &self.input, output, errors].map(|path| path.display().to_string()).to_vec();
        fields.push(self.seconds.to_string());
        fields.extend(self.stops.iter().flat_map(|(at, socket)| [at.to_string(), socket.display().to_string()]));
        fields.join("\0")
    }

    fn decode(text: &str) -> Option<Self> {
        let fields: Vec<_> = text.split('\0').collect();
        let [folder, input, output, errors, seconds, stops @ ..] = &fields[..] else { return None };
        let stops = stops.chunks_exact(2).map(|stop| Some((stop[0].parse().ok()?, stop[1].into())));
        let (seconds, stops) = (seconds.parse().ok()?, stops.collect::<Option<_>>()?);
        Some(Self {
            folder: folder.into(),
            input: input.into(),
            outputs: [output.into(), errors.into()],
            seconds,
            stops,
        })
    }
}

/// Calls `bind_or_connect` with a spelling of `socket` that is short enough for an address.
pub fn at_socket<T>(socket: &Path, bind_or_connect: impl FnOnce(PathBuf) -> io::Result<T>) -> io::Result<T> {
    let (folder, name) = socket.parent().zip(socket.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    let folder = File::open(folder)?;
    bind_or_connect(Path::new(&format!("/proc/self/fd/{}", folder.as_raw_fd())).join(name))
}
