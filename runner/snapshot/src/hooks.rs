//! The functions of libc that the preloaded library stands in front of. Each is unsafe as libc's own is.
//!
//! They run in any thread of any tool, perhaps inside its allocator, so tracing neither locks nor allocates.

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_uint, c_void};
use std::os::unix::ffi::OsStringExt;

use crate::kernel::{self, __errno_location, SYS_FACCESSAT, SYS_NEWFSTATAT};
use crate::preload::{self, Stream};
use crate::trace::{Access, VARIABLE};
use crate::tuning;

#[repr(C)]
struct Piece(*const u8, usize);

unsafe extern "C" {
    fn openat(folder: c_int, path: *const c_char, flags: c_int, ...) -> c_int;
    fn writev(descriptor: c_int, pieces: *const Piece, count: c_int) -> isize;
    fn close(descriptor: c_int) -> c_int;
    fn getenv(name: *const c_char) -> *const c_char;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

const AT_FDCWD: c_int = -100;
const RTLD_NEXT: *mut c_void = -1isize as *mut c_void;
const O_ACCMODE: c_int = 0o3;
const O_WRONLY: c_int = 0o1;
const O_CREAT: c_int = 0o100;
const O_APPEND: c_int = 0o2000;
const O_CLOEXEC: c_int = 0o2000000;
const ENOENT: c_int = 2;
const ENOTDIR: c_int = 20;

/// Adds to the trace, if there is one. `if_there` is the access to note where the call has succeeded.
unsafe fn note(path: *const c_char, succeeded: bool, if_there: Access) {
    let access = if succeeded { if_there } else { Access::Missed } as u8;
    // SAFETY: `path` is a C string or null, and each piece outlives the write.
    unsafe {
        let list = getenv(VARIABLE.as_ptr());
        if list.is_null() || path.is_null() {
            return;
        }
        let (errno, path) = (*__errno_location(), CStr::from_ptr(path).to_bytes_with_nul());
        let descriptor = openat(AT_FDCWD, list, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600 as c_uint);
        // A snapshot has no folder for the list until it takes up a continuation.
        let is_idle_snapshot = descriptor < 0 && *__errno_location() == ENOENT;
        // One write, so that the records of several processes do not mix.
        let written = writev(descriptor, [Piece(&access, 1), Piece(path.as_ptr(), path.len())].as_ptr(), 2);
        if written != 1 + path.len() as isize && !is_idle_snapshot {
            // A list with a gap would let the cache serve a stale build.
            std::process::abort();
        }
        close(descriptor);
        *__errno_location() = errno;
    }
}

#[cfg_attr(shared_library, used, unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = before_main;

extern "C" fn before_main() {
    let program = std::env::current_exe().ok().inspect(|program| tuning::start(program));
    // A flag can choose another assembler or linker, so each program that runs is an input too.
    let program = program.and_then(|path| CString::new(path.into_os_string().into_vec()).ok());
    // SAFETY: it is a C string.
    program.inspect(|program| unsafe { note(program.as_ptr(), true, Access::Read) });
    preload::serve_if_asked();
}

#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn open64(path: *const c_char, flags: c_int, mode: c_uint) -> c_int {
    // SAFETY: the arguments are the caller's.
    unsafe {
        let descriptor = openat(AT_FDCWD, path, flags, mode);
        if flags & O_ACCMODE == 0 {
            note(path, descriptor >= 0, Access::Read);
        }
        descriptor
    }
}

#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn open(path: *const c_char, flags: c_int, mode: c_uint) -> c_int {
    // SAFETY: the arguments are the caller's.
    unsafe { preload::open_slot(CStr::from_ptr(path), flags, mode).unwrap_or_else(|| open64(path, flags, mode)) }
}

#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn fopen64(path: *const c_char, mode: *const c_char) -> Stream {
    type Open = unsafe extern "C" fn(*const c_char, *const c_char) -> Stream;
    // SAFETY: libc has this function, with this signature, and the arguments are the caller's.
    unsafe {
        let stream = std::mem::transmute::<*mut c_void, Open>(dlsym(RTLD_NEXT, c"fopen64".as_ptr()))(path, mode);
        if CStr::from_ptr(mode).to_bytes().starts_with(b"r") {
            note(path, !stream.is_null(), Access::Read);
        }
        stream
    }
}

#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn fopen(path: *const c_char, mode: *const c_char) -> Stream {
    // SAFETY: the arguments are the caller's.
    unsafe { preload::open_input(CStr::from_ptr(path), CStr::from_ptr(mode)).unwrap_or_else(|| fopen64(path, mode)) }
}

/// Asks the kernel, since no one name for this function is in every release of glibc.
#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn stat(path: *const c_char, answer: *mut c_void) -> c_int {
    // SAFETY: on these architectures the kernel's `struct stat` is libc's.
    unsafe {
        let status =
            kernel::call(SYS_NEWFSTATAT, [AT_FDCWD.into(), path as c_long, answer as c_long, 0, 0, 0]) as c_int;
        note(path, status == 0, Access::Found);
        status
    }
}

/// lld looks for libraries this way, and gcc for its programs and start-up files.
#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn access(path: *const c_char, mode: c_int) -> c_int {
    // SAFETY: the arguments are the caller's.
    unsafe {
        let status = kernel::call(SYS_FACCESSAT, [AT_FDCWD.into(), path as c_long, mode.into(), 0, 0, 0]) as c_int;
        note(path, status == 0 || ![ENOENT, ENOTDIR].contains(&*__errno_location()), Access::Found);
        status
    }
}

/// gold lists its folders of libraries once, and never asks for a library that is not there.
#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn opendir(path: *const c_char) -> *mut c_void {
    type Open = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    // SAFETY: libc has this function, with this signature, and the argument is the caller's.
    unsafe {
        let folder = std::mem::transmute::<*mut c_void, Open>(dlsym(RTLD_NEXT, c"opendir".as_ptr()))(path);
        note(path, !folder.is_null(), Access::Listed);
        folder
    }
}

/// The other names under which a tool may have been linked to the same functions.
macro_rules! aliases {
    ($($name:ident($($parameter:ident: $type:ty),*) => $call:expr;)*) => {$(
        #[cfg_attr(shared_library, unsafe(no_mangle))]
        unsafe extern "C" fn $name($($parameter: $type),*) -> c_int {
            // SAFETY: the arguments are the caller's.
            unsafe { $call }
        }
    )*};
}

aliases! {
    __open_2(path: *const c_char, flags: c_int) => open(path, flags, 0);
    __open64_2(path: *const c_char, flags: c_int) => open64(path, flags, 0);
    stat64(path: *const c_char, answer: *mut c_void) => stat(path, answer);
    __xstat(_version: c_int, path: *const c_char, answer: *mut c_void) => stat(path, answer);
    __xstat64(_version: c_int, path: *const c_char, answer: *mut c_void) => stat(path, answer);
}
