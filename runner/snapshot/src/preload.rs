//! The part that lives in the compiler. Whatever goes wrong here ends a process without a status, which is no verdict.

use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::Mutex;

use crate::{FOLDER_DESCRIPTOR, Job, at_socket};

type Stream = *mut c_void;

#[repr(C)]
struct StreamFunctions {
    read: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> isize,
    write: *mut c_void,
    seek: unsafe extern "C" fn(*mut c_void, *mut i64, c_int) -> c_int,
    close: *mut c_void,
}

unsafe extern "C" {
    fn fopen64(path: *const c_char, mode: *const c_char) -> Stream;
    fn fopencookie(cookie: *mut c_void, mode: *const c_char, functions: StreamFunctions) -> Stream;
    fn __fsetlocking(stream: Stream, kind: c_int) -> c_int;
    fn fflush(stream: Stream) -> c_int;
    fn fork() -> c_int;
    fn waitpid(process: c_int, status: &mut c_int, options: c_int) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
    fn prctl(option: c_int, ...) -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
    safe fn alarm(seconds: c_uint) -> c_uint;
    safe fn _exit(code: c_int) -> !;
}

const SEEK_CUR: c_int = 1;
const FSETLOCKING_BYCALLER: c_int = 2;
const SIGCHLD: c_int = 17;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const PR_SET_CHILD_SUBREAPER: c_int = 36;

struct Reading {
    input: File,
    position: u64,
    stops: Vec<(u64, PathBuf)>,
    descriptors_at_start: usize,
}

static READING: Mutex<Option<Reading>> = Mutex::new(None);

#[cfg_attr(shared_library, used, unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = before_main;

extern "C" fn before_main() {
    // SAFETY: standard input is the listener, and nothing else uses it.
    let listener = unsafe {
        // Snapshots outlive the jobs that left them, and a container's first process may not reap orphans.
        prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
        UnixListener::from_raw_fd(0)
    };
    *READING.lock().unwrap() = Some(serve(listener, 0));
}

/// Waits for jobs. Returns only in a fork that has one to finish.
fn serve(listener: UnixListener, position: u64) -> Reading {
    // SAFETY: the process has one thread, so a fork of it may do anything.
    unsafe {
        let handler = signal(SIGCHLD, SIG_IGN);
        loop {
            let Ok((mut client, _)) = listener.accept() else { _exit(1) };
            let Some(job) = io::read_to_string(&client).ok().and_then(|text| Job::decode(&text)) else { _exit(0) };
            if fork() != 0 {
                continue;
            }
            drop(listener);
            signal(SIGCHLD, SIG_DFL);
            let (compiler, mut status) = (fork(), 0);
            if compiler == 0 {
                drop(client);
                signal(SIGCHLD, handler);
                return take_up(job, position).unwrap_or_else(|_| std::process::abort());
            }
            if compiler > 0 && waitpid(compiler, &mut status, 0) == compiler {
                let _ = write!(client, "{status}");
            }
            _exit(0);
        }
    }
}

fn take_up(job: Job, position: u64) -> io::Result<Reading> {
    // Opened first, to stay in the listener's place.
    let nothing = File::open("/dev/null")?;
    let (folder, output) = (File::open(&job.folder)?, File::create(&job.output)?);
    for (file, descriptor) in [(&nothing, 0), (&output, 1), (&output, 2), (&folder, FOLDER_DESCRIPTOR)] {
        // SAFETY: no Rust value owns the descriptors that are replaced.
        if unsafe { dup2(file.as_raw_fd(), descriptor) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    std::mem::forget(Some(nothing).filter(|file| file.as_raw_fd() == 0));
    drop((folder, output));
    alarm(job.seconds);
    let input = File::open(&job.input)?;
    Ok(Reading { input, position, stops: job.stops, descriptors_at_start: count("/proc/self/fd")? })
}

fn count(folder: &str) -> io::Result<usize> {
    Ok(fs::read_dir(folder)?.count())
}

impl Reading {
    /// Whether a fork would hold all that the compiler has done: it has printed nothing, and has one thread and no
    /// open file.
    fn is_self_contained(&self) -> io::Result<bool> {
        // SAFETY: a null stream asks libc to flush all of its own.
        unsafe { fflush(null_mut()) };
        Ok(fs::metadata("/proc/self/fd/1")?.len() == 0
            && count("/proc/self/task")? == 1
            && count("/proc/self/fd")? == self.descriptors_at_start)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.stops.first().is_some_and(|(at, _)| *at <= self.position) {
            let (at, socket) = self.stops.remove(0);
            // The socket is taken if another job has just left the same snapshot.
            if at == self.position
                && self.is_self_contained()?
                && let Ok(listener) = at_socket(&socket, UnixListener::bind)
                // SAFETY: the process has one thread.
                && unsafe { fork() } == 0
            {
                *self = serve(listener, at);
                self.descriptors_at_start -= 1;
            }
        }
        // libc asks only when it has handed out all that it holds, so it never reads ahead of a stop.
        let room = self.stops.first().map_or(buffer.len(), |(at, _)| buffer.len().min((at - self.position) as usize));
        let length = self.input.read_at(&mut buffer[..room], self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

unsafe extern "C" fn read_input(_: *mut c_void, buffer: *mut u8, length: usize) -> isize {
    // SAFETY: libc passes its own buffer.
    let buffer = unsafe { std::slice::from_raw_parts_mut(buffer, length) };
    // To the compiler an error would look like the end of the input.
    let read = READING.lock().unwrap().as_mut().and_then(|reading| reading.read(buffer).ok());
    read.unwrap_or_else(|| std::process::abort()) as isize
}

/// The compiler may ask where it is, but not move.
unsafe extern "C" fn seek_input(_: *mut c_void, offset: *mut i64, whence: c_int) -> c_int {
    // SAFETY: libc passes its own variable.
    match (READING.lock().unwrap().as_ref(), unsafe { &mut *offset }, whence) {
        (Some(reading), offset @ 0, SEEK_CUR) => *offset = reading.position as i64,
        _ => std::process::abort(),
    }
    0
}

/// # Safety
/// As for libc's.
#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn fopen(path: *const c_char, mode: *const c_char) -> Stream {
    // SAFETY: both are C strings, and `fopen64` is the same function under another name.
    unsafe {
        if !CStr::from_ptr(mode).to_bytes().starts_with(b"r") {
            // A file written now would be missing from later jobs' folders.
            READING.lock().unwrap().iter_mut().for_each(|reading| reading.stops.clear());
        } else if CStr::from_ptr(path).to_bytes().ends_with(b".ii") {
            let functions =
                StreamFunctions { read: read_input, write: null_mut(), seek: seek_input, close: null_mut() };
            let stream = fopencookie(null_mut(), mode, functions);
            __fsetlocking(stream, FSETLOCKING_BYCALLER);
            return stream;
        }
        fopen64(path, mode)
    }
}
