//! Spares compilers two costs in the kernel. Neither changes an answer that they get from it.
//!
//! - A compiler fills hundreds of megabytes once. With huge pages that takes a five-hundredth of the page faults.
//! - cicc's optimiser asks for its thread's id in an inner loop, for up to a quarter of its time.

use std::cell::Cell;
use std::ffi::{c_int, c_long, c_void};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::kernel::{self, SYS_GETTID, SYS_MADVISE, SYS_MMAP};

unsafe extern "C" {
    safe fn pthread_atfork(before: usize, in_parent: usize, in_child: extern "C" fn()) -> c_int;
}

const HUGE_PAGE_BYTES: usize = 2 << 20;
const MAP_ANONYMOUS: c_int = 0x20;
const MAP_STACK: c_int = 0x20000;
const MADV_HUGEPAGE: c_long = 14;

static REMEMBERS_THREAD_IDS: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// 0 until it is known.
    static THREAD_ID: Cell<c_long> = const { Cell::new(0) };
}

/// Other programs may start processes in ways that would leave a remembered id behind, such as `vfork`.
pub fn start(program: &Path) {
    extern "C" fn forget() {
        THREAD_ID.set(0);
    }
    REMEMBERS_THREAD_IDS.store(program.ends_with("cicc") && pthread_atfork(0, 0, forget) == 0, Relaxed);
}

/// On these architectures, variable arguments that are integers arrive as fixed ones do.
#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn syscall(
    number: c_long,
    a: c_long,
    b: c_long,
    c: c_long,
    d: c_long,
    e: c_long,
    f: c_long,
) -> c_long {
    // SAFETY: the arguments are the caller's.
    let ask = || unsafe { kernel::call(number, [a, b, c, d, e, f]) };
    if number != SYS_GETTID || !REMEMBERS_THREAD_IDS.load(Relaxed) {
        return ask();
    }
    if THREAD_ID.get() == 0 {
        THREAD_ID.set(ask());
    }
    THREAD_ID.get()
}

/// gcc and cicc map their own heaps. For libc's heap, see [`crate::MALLOC_SETTINGS`].
#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn mmap(
    at: *mut c_void,
    bytes: usize,
    access: c_int,
    flags: c_int,
    file: c_int,
    offset: i64,
) -> c_long {
    // SAFETY: the arguments are the caller's, and the advice is about the memory that they have just mapped.
    unsafe {
        let arguments = [at as c_long, bytes as c_long, access.into(), flags.into(), file.into(), offset];
        let mapped = kernel::call(SYS_MMAP, arguments);
        if mapped != -1 && flags & (MAP_ANONYMOUS | MAP_STACK) == MAP_ANONYMOUS && bytes >= HUGE_PAGE_BYTES {
            kernel::call_quietly(SYS_MADVISE, [mapped, bytes as c_long, MADV_HUGEPAGE, 0, 0, 0]);
        }
        mapped
    }
}

#[cfg_attr(shared_library, unsafe(no_mangle))]
unsafe extern "C" fn mmap64(
    at: *mut c_void,
    bytes: usize,
    access: c_int,
    flags: c_int,
    file: c_int,
    offset: i64,
) -> c_long {
    // SAFETY: the arguments are the caller's.
    unsafe { mmap(at, bytes, access, flags, file, offset) }
}
