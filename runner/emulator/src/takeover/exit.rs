//! Stands in front of the C library's ways to end a process without its exit handlers, so that kernels still finish.

use crate::queue;
use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The `_exit` that the program would have called, which may be a sanitizer's.
static SUCCESSOR: AtomicUsize = AtomicUsize::new(0);

/// This is done ahead, because `_exit` is called from signal handlers and after `vfork`, where `dlsym` is not safe.
pub fn find_successor() {
    if SUCCESSOR.load(Relaxed) == 0 {
        // SAFETY: the name is a C string.
        SUCCESSOR.store(unsafe { libc::dlsym(libc::RTLD_NEXT, c"_exit".as_ptr()) } as usize, Relaxed);
    }
}

#[unsafe(no_mangle)]
extern "C" fn _exit(status: c_int) -> ! {
    queue::finish_before_exit(status);
    // SAFETY: the address is null or that of an `_exit`.
    if let Some(successor) =
        unsafe { std::mem::transmute::<usize, Option<extern "C" fn(c_int)>>(SUCCESSOR.load(Relaxed)) }
    {
        successor(status);
    }
    // Nothing follows this library if the program names the C library before it.
    loop {
        // SAFETY: the call takes a status.
        unsafe { libc::syscall(libc::SYS_exit_group, status) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn _Exit(status: c_int) -> ! {
    _exit(status)
}
