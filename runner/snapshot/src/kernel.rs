//! System calls without libc, whose `syscall` this library stands in front of.

use std::arch::asm;
use std::ffi::{c_int, c_long};

unsafe extern "C" {
    pub safe fn __errno_location() -> *mut c_int;
}

const fn number(x86_64: c_long, aarch64: c_long) -> c_long {
    if cfg!(target_arch = "x86_64") { x86_64 } else { aarch64 }
}

pub const SYS_FACCESSAT: c_long = number(269, 48);
pub const SYS_GETTID: c_long = number(186, 178);
pub const SYS_MADVISE: c_long = number(28, 233);
pub const SYS_MMAP: c_long = number(9, 222);
pub const SYS_NEWFSTATAT: c_long = number(262, 79);

/// Reports a failure as libc does: with -1 and `errno`. Unsafe as the call itself is.
pub unsafe fn call(number: c_long, arguments: [c_long; 6]) -> c_long {
    // SAFETY: the arguments are the caller's, and `errno` is this thread's own.
    unsafe {
        match call_quietly(number, arguments) {
            error @ -4095..0 => {
                *__errno_location() = -error as c_int;
                -1
            }
            answer => answer,
        }
    }
}

/// Leaves `errno` alone.
pub unsafe fn call_quietly(number: c_long, [a, b, c, d, e, f]: [c_long; 6]) -> c_long {
    let answer;
    // SAFETY: these are the registers of the kernel's calling convention.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!(
            "syscall",
            inlateout("rax") number => answer,
            in("rdi") a, in("rsi") b, in("rdx") c, in("r10") d, in("r8") e, in("r9") f,
            lateout("rcx") _, lateout("r11") _,
            options(nostack),
        );
        #[cfg(target_arch = "aarch64")]
        asm!(
            "svc 0",
            in("x8") number,
            inlateout("x0") a => answer, in("x1") b, in("x2") c, in("x3") d, in("x4") e, in("x5") f,
            options(nostack),
        );
    }
    answer
}
