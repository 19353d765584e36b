//! The part of snapshots that runs inside the compiler.
//!
//! On any failure here the process aborts. cudatest takes that for a broken shortcut, never for a rejected test.

use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::{Continuation, FOLDER, FOLDER_DESCRIPTOR, SERVE_VARIABLE, SLOT, at_socket, trace};

pub type Stream = *mut c_void;

#[repr(C)]
struct StreamFunctions {
    read: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> isize,
    write: *mut c_void,
    seek: unsafe extern "C" fn(*mut c_void, *mut i64, c_int) -> c_int,
    close: *mut c_void,
}

#[repr(C)]
struct Poll {
    descriptor: c_int,
    events: i16,
    answer: i16,
}

unsafe extern "C" {
    fn fopen64(path: *const c_char, mode: *const c_char) -> Stream;
    fn openat(folder: c_int, path: *const c_char, flags: c_int, ...) -> c_int;
    fn fopencookie(cookie: *mut c_void, mode: *const c_char, functions: StreamFunctions) -> Stream;
    fn __fsetlocking(stream: Stream, kind: c_int) -> c_int;
    fn fflush(stream: Stream) -> c_int;
    fn pread64(descriptor: c_int, buffer: *mut u8, length: usize, offset: u64) -> isize;
    fn close(descriptor: c_int) -> c_int;
    fn fork() -> c_int;
    safe fn waitpid(process: c_int, status: &mut c_int, options: c_int) -> c_int;
    fn poll(wanted: *mut Poll, count: c_ulong, milliseconds: c_int) -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
    safe fn lseek64(descriptor: c_int, offset: i64, whence: c_int) -> i64;
    safe fn alarm(seconds: c_uint) -> c_uint;
    safe fn _exit(code: c_int) -> !;
}

const SEEK_CUR: c_int = 1;
const FSETLOCKING_BYCALLER: c_int = 2;
const F_GETFL: c_int = 3;
const O_ACCMODE: c_int = 3;
const POLLIN: i16 = 1;
const WNOHANG: c_int = 1;
const PR_SET_CHILD_SUBREAPER: c_int = 36;

const INPUT_DESCRIPTOR: c_int = FOLDER_DESCRIPTOR + 1;

struct Reading {
    position: u64,
    stops: Vec<(u64, PathBuf)>,
}

/// What a fork must set up again to be where its snapshot is.
#[derive(Default)]
struct State {
    position: u64,
    printed: [Vec<u8>; 2],
    traced: Vec<u8>,
    /// Files that the compiler holds open and has not read. `None` before its `main`.
    unread: Option<Vec<c_int>>,
}

/// The descriptors that the process was started with, other than its standard input.
static INHERITED: OnceLock<Vec<c_int>> = OnceLock::new();
static IS_BEING_READ: AtomicBool = AtomicBool::new(false);
static READING: Mutex<Option<Reading>> = Mutex::new(None);

/// Makes the process the first snapshot, if it was started as one. Then it returns only in a fork that has a continuation.
pub fn serve_if_asked() {
    if std::env::var_os(SERVE_VARIABLE).is_none() {
        return;
    }
    // SAFETY: standard input is the listener, and nothing else uses it.
    let listener = unsafe {
        // Snapshots outlive the continuations that left them, and a container's first process may not reap orphans.
        prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
        UnixListener::from_raw_fd(0)
    };
    INHERITED
        .get_or_init(|| descriptors().unwrap_or_default().into_iter().filter(|descriptor| *descriptor != 0).collect());
    *READING.lock().unwrap() = Some(serve(listener, &State::default()));
}

/// Waits for continuations. Returns only in a fork that has one to finish.
fn serve(listener: UnixListener, state: &State) -> Reading {
    let (mut listener, mut running) = (Some(listener), Vec::<(c_int, UnixStream)>::new());
    while listener.is_some() || !running.is_empty() {
        let descriptor = listener.as_ref().map_or(-1, AsRawFd::as_raw_fd);
        let (mut wanted, mut status) = (Poll { descriptor, events: POLLIN, answer: 0 }, 0);
        // SAFETY: the list has the length that is given.
        if unsafe { poll(&mut wanted, 1, if running.is_empty() { 1000 } else { 2 }) } > 0
            && let Some(accepted) = listener.as_ref().map(UnixListener::accept)
        {
            // If the compiler is a wrapper script, the programs that it starts get here too, without the socket.
            let Ok((client, _)) = accepted else { _exit(1) };
            match io::read_to_string(&client).ok().and_then(|text| Continuation::decode(&text)) {
                None => listener = None,
                // SAFETY: the process has one thread, so a fork of it may do anything.
                Some(continuation) => match unsafe { fork() } {
                    0 => {
                        drop((listener, running, client));
                        return take_up(continuation, state).unwrap_or_else(|_| std::process::abort());
                    }
                    compiler => running.extend((compiler > 0).then_some((compiler, client))),
                },
            }
        }
        while let ended @ 1.. = waitpid(-1, &mut status, WNOHANG) {
            for (_, mut client) in running.extract_if(.., |(compiler, _)| *compiler == ended) {
                let _ = write!(client, "{status}");
            }
        }
    }
    _exit(0)
}

fn take_up(continuation: Continuation, state: &State) -> io::Result<Reading> {
    let place = |file: File, descriptor| match file.as_raw_fd() == descriptor {
        true => Ok(file.into_raw_fd()),
        // SAFETY: no Rust value owns the descriptors that are replaced.
        false => Some(unsafe { dup2(file.as_raw_fd(), descriptor) })
            .filter(|new| *new >= 0)
            .ok_or_else(io::Error::last_os_error),
    };
    match &state.unread {
        None => drop(place(File::open(&continuation.input)?, 0)?),
        // Forks would share each file's position.
        Some(unread) => {
            unread.iter().try_for_each(|old| place(File::open(format!("/proc/self/fd/{old}"))?, *old).map(drop))?
        }
    }
    place(File::open(&continuation.input)?, INPUT_DESCRIPTOR)?;
    place(File::open(&continuation.folder)?, FOLDER_DESCRIPTOR)?;
    for ((path, printed), descriptor) in continuation.outputs.iter().zip(&state.printed).zip(1..) {
        let mut file = File::create(path)?;
        file.write_all(printed)?;
        place(file, descriptor)?;
    }
    fs::write(continuation.folder.join(trace::FILE_NAME), &state.traced)?;
    alarm(continuation.seconds);
    Ok(Reading { position: state.position, stops: continuation.stops })
}

/// Negative for a closed descriptor.
fn flags(descriptor: c_int) -> c_int {
    // SAFETY: this command takes no argument and changes nothing.
    unsafe { fcntl(descriptor, F_GETFL) }
}

fn descriptors() -> io::Result<Vec<c_int>> {
    let listed = fs::read_dir("/proc/self/fd")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    // The list includes the one that it was read through, which is closed by now.
    Ok(listed.collect::<Vec<_>>().into_iter().filter(|descriptor| flags(*descriptor) >= 0).collect())
}

/// The files that the compiler holds open. `None` if one has been read from or is open for writing, since a fork
/// could not then get the same state by opening it again.
fn unread_files() -> io::Result<Option<Vec<c_int>>> {
    let inherited = INHERITED.get().map_or(&[][..], Vec::as_slice);
    let mut own = descriptors()?;
    own.retain(|descriptor| {
        ![FOLDER_DESCRIPTOR, INPUT_DESCRIPTOR].contains(descriptor) && !inherited.contains(descriptor)
    });
    let is_unread = |descriptor: &c_int| flags(*descriptor) & O_ACCMODE == 0 && lseek64(*descriptor, 0, SEEK_CUR) == 0;
    Ok(own.iter().all(is_unread).then_some(own))
}

impl Reading {
    /// Leaves a snapshot if one is wanted here. Its forks return too, each with its own continuation.
    fn reach(&mut self, place: u64) -> io::Result<()> {
        while self.stops.first().is_some_and(|(at, _)| *at <= place) {
            let (at, socket) = self.stops.remove(0);
            let unread = unread_files()?;
            // Forks would lose any other thread.
            if at < place || unread.is_none() || fs::read_dir("/proc/self/task")?.count() > 1 {
                continue;
            }
            // SAFETY: a null stream asks libc to flush all of its own.
            if unsafe { fflush(null_mut()) } != 0 {
                return Err(io::Error::last_os_error());
            }
            let printed = [fs::read("/proc/self/fd/1")?, fs::read("/proc/self/fd/2")?];
            let traced = fs::read(format!("{FOLDER}/{}", trace::FILE_NAME))?;
            // The socket is taken if another continuation has just left the same snapshot.
            if let Ok(listener) = at_socket(&socket, UnixListener::bind)
                // SAFETY: the process has one thread.
                && unsafe { fork() } == 0
            {
                // SAFETY: no Rust value owns it. Without it, the snapshot cannot write to the trace of the continuation that left it.
                unsafe { close(FOLDER_DESCRIPTOR) };
                *self = serve(listener, &State { position: self.position, printed, traced, unread });
            }
        }
        Ok(())
    }
}

/// Aborts on an error, because the compiler would take a failed read for the end of its input.
fn or_abort<T>(work: impl FnOnce(&mut Reading) -> io::Result<T>) -> T {
    READING.lock().unwrap().as_mut().and_then(|reading| work(reading).ok()).unwrap_or_else(|| std::process::abort())
}

unsafe extern "C" fn read_input(_: *mut c_void, buffer: *mut u8, length: usize) -> isize {
    or_abort(|reading| {
        // libc asks only when it has handed out all that it holds, so the compiler has seen all before this place.
        reading.reach(reading.position)?;
        let room = reading.stops.first().map_or(length, |(at, _)| length.min((at - reading.position) as usize));
        // SAFETY: libc passes its own buffer.
        let read = unsafe { pread64(INPUT_DESCRIPTOR, buffer, room, reading.position) };
        reading.position += u64::try_from(read).map_err(|_| io::Error::last_os_error())?;
        Ok(read)
    })
}

/// The compiler may ask where it is, but not move.
unsafe extern "C" fn seek_input(_: *mut c_void, offset: *mut i64, whence: c_int) -> c_int {
    or_abort(|reading| {
        // SAFETY: libc passes its own variable.
        let (offset @ 0, SEEK_CUR) = (unsafe { &mut *offset }, whence) else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        *offset = reading.position as i64;
        Ok(0)
    })
}

/// The stream for `path` if it is the continuation's input, which is read in pieces so that snapshots can be left between them.
pub fn open_input(path: &CStr, mode: &CStr) -> Option<Stream> {
    INHERITED.get()?;
    if !mode.to_bytes().starts_with(b"r") {
        // A file written now would be missing from later continuations' folders.
        READING.lock().unwrap().iter_mut().for_each(|reading| reading.stops.clear());
        return None;
    }
    if !path.to_bytes().ends_with(b".ii") {
        return None;
    }
    // SAFETY: both are C strings, and the functions have the signatures that libc expects.
    unsafe {
        // It is opened again to quote an earlier line.
        if IS_BEING_READ.swap(true, Relaxed) {
            return Some(fopen64(format!("/proc/self/fd/{INPUT_DESCRIPTOR}\0").as_ptr().cast(), mode.as_ptr()));
        }
        let functions = StreamFunctions { read: read_input, write: null_mut(), seek: seek_input, close: null_mut() };
        let stream = fopencookie(null_mut(), mode.as_ptr(), functions);
        __fsetlocking(stream, FSETLOCKING_BYCALLER);
        Some(stream)
    }
}

/// The descriptor for `path` if it names a slot.
pub fn open_slot(path: &CStr, flags: c_int, mode: c_uint) -> Option<c_int> {
    INHERITED.get()?;
    let name = path.to_bytes().rsplit(|byte| *byte == b'/').next()?;
    let slot = name.strip_prefix(SLOT.as_bytes())?;
    if let Ok(number) = String::from_utf8_lossy(slot).parse() {
        or_abort(|reading| reading.reach(number));
    }
    // SAFETY: each tail of a C string is one too.
    Some(unsafe { openat(FOLDER_DESCRIPTOR, name.as_ptr().cast(), flags, mode) })
}
