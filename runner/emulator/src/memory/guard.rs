//! Explains a crash: that of a host thread which touches device memory, or the emulator's own.

use crate::process::note;
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::OnceLock;

/// The device's addresses, and the handler that the program had before.
static GUARDED: OnceLock<(Range<u64>, libc::sigaction)> = OnceLock::new();

thread_local! {
    /// Whether this thread is running a kernel, every access of which is checked first.
    pub static IS_EMULATING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

pub fn watch(addresses: Range<u64>) {
    // SAFETY: zeroes make an empty `sigaction`, and the handler has the form that `SA_SIGINFO` asks for.
    GUARDED.get_or_init(|| unsafe {
        let [mut ours, mut previous]: [libc::sigaction; 2] = std::mem::zeroed();
        ours.sa_sigaction = on_fault as *const () as usize;
        ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &ours, &mut previous);
        (addresses, previous)
    });
}

extern "C" fn on_fault(signal: c_int, information: &libc::siginfo_t, _: *mut c_void) {
    let (addresses, previous) = GUARDED.wait();
    // SAFETY: this signal carries an address.
    let address = unsafe { information.si_addr() } as u64;
    let was_sent = information.si_code <= 0;
    if !was_sent && IS_EMULATING.get() {
        note("internal", &format!("the emulator crashed on an access to {address:#x}"));
    } else if !was_sent && addresses.contains(&address) {
        let advice = "Copy it with cudaMemcpy, or allocate it with cudaMallocManaged.";
        note("undefined", &format!("the host touched device memory at {address:#x}\n{advice}"));
    }
    // SAFETY: this restores the program's own handler, which gets the fault when the access is tried again.
    unsafe {
        libc::sigaction(signal, previous, std::ptr::null_mut());
        if was_sent {
            libc::raise(signal);
        }
    }
}
