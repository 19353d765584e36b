//! A library that is preloaded into compilers. It lists the files that they look at (see [`trace`]), takes snapshots,
//! and spares them some work in the kernel.
//!
//! Many tests start with the same headers. A *snapshot* is a forked compiler that has parsed those headers and then
//! waits on a socket. A [`Continuation`] asks it to compile one whole input that starts in the same way: the snapshot
//! forks, the fork reads the rest of the input, and its wait status is sent back. An empty request ends the snapshot.
//!
//! The first snapshot is the compiler itself, stopped before its `main`. It is started with [`LIBRARY`] preloaded,
//! [`SERVE_VARIABLE`] set and a listening socket as its standard input, and its arguments name files in [`FOLDER`].
//!
//! A *stop* is a place in the input at which to leave a further snapshot. There are two kinds of compiler:
//!
//! - One opens a file whose name ends in `.ii`, and is given the input instead. A stop is a byte offset in it.
//! - One reads the input as its standard input, which includes numbered [`SLOT`] files. A stop is the number of the
//!   slot that is about to be opened.

#[cfg_attr(not(shared_library), allow(dead_code, reason = "only the preloaded library runs it"))]
mod hooks;
#[cfg_attr(not(shared_library), allow(dead_code, reason = "only the preloaded library runs it"))]
mod kernel;
#[cfg_attr(not(shared_library), allow(dead_code, reason = "only the preloaded library runs it"))]
mod preload;
pub mod trace;
#[cfg_attr(not(shared_library), allow(dead_code, reason = "only the preloaded library runs it"))]
mod tuning;

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

#[cfg(not(shared_library))]
pub const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libsnapshot.so"));

/// For `GLIBC_TUNABLES`: from glibc 2.35, the heap then grows in huge pages, in steps that are large enough for them.
pub const MALLOC_SETTINGS: &str = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x400000:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x10000000";

/// Set in the environment of a compiler that is to be the first snapshot.
pub const SERVE_VARIABLE: &str = "CUDATEST_SNAPSHOT";
/// All forks have the same arguments. Each opens its own folder as this descriptor, so the path leads there.
pub const FOLDER: &str = "/proc/self/fd/100";
const FOLDER_DESCRIPTOR: i32 = 100;
/// A file whose name starts with this is read from the continuation's folder, in whichever folder it is looked for.
pub const SLOT: &str = "cudatest-slot-";

/// A request to compile one input, starting from a snapshot.
pub struct Continuation {
    pub folder: PathBuf,
    /// The whole input, including the part that the snapshot has already read.
    pub input: PathBuf,
    /// The files for standard output and standard error. Each starts with what the snapshot had printed.
    pub outputs: [PathBuf; 2],
    /// `SIGALRM` ends the continuation after this many seconds.
    pub seconds: u32,
    /// Where to leave snapshots, in order, each with its socket.
    pub stops: Vec<(u64, PathBuf)>,
}

impl Continuation {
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
