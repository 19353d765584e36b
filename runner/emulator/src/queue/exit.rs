//! Lets the streams finish when the process ends, so that a kernel's fault is reported though nothing waits for it.

use super::{FINISHED, are_done, state};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// A program that has failed may leave behind a kernel that waits for it. That must not turn its failure into a hang.
const PATIENCE_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// The process that has the device's thread, or 0.
static OWNER: AtomicU32 = AtomicU32::new(0);
static IS_FORK: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Whether the streams wait for this thread, which therefore cannot wait for them.
    pub static IS_SERVING: Cell<bool> = const { Cell::new(false) };
}

unsafe extern "C" {
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    fn __cxa_at_quick_exit(handler: extern "C" fn(), library: *mut c_void) -> c_int;
}

/// To be called whenever work is submitted.
pub(super) fn watch() {
    extern "C" fn at_exit(status: c_int, _: *mut c_void) {
        finish_before_exit(status);
        // Destructors that run from here on may submit more, and then this is registered again.
        OWNER.store(0, Relaxed);
    }
    extern "C" fn at_quick_exit() {
        finish_before_exit(0);
    }
    extern "C" fn in_child() {
        IS_FORK.store(true, Relaxed);
    }
    if OWNER.load(Relaxed) == 0 {
        OWNER.store(std::process::id(), Relaxed);
        // SAFETY: the library is never unloaded.
        unsafe {
            on_exit(at_exit, std::ptr::null_mut());
            __cxa_at_quick_exit(at_quick_exit, std::ptr::null_mut());
            libc::pthread_atfork(None, None, Some(in_child));
        }
    }
}

/// Whether this is a copy of a process that has used the device. As with a GPU, the copy cannot use it.
pub fn is_fork() -> bool {
    IS_FORK.load(Relaxed)
}

pub fn finish_before_exit(status: c_int) {
    if OWNER.load(Relaxed) != std::process::id() || IS_SERVING.get() {
        return;
    }
    let mut state = state();
    let last = state.last_tickets();
    state.hurry(&last);
    let patience = if status == 0 { Duration::MAX } else { PATIENCE_AFTER_FAILURE };
    drop(FINISHED.wait_timeout_while(state, patience, |_| !are_done(&last)));
}
