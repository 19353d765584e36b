//! Reads and writes of bytes that host threads may be using at the same time.

use std::sync::atomic::Ordering::{Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

pub const CACHE_LINE: usize = 64;

/// Asks the processor to bring the bytes into its caches. The pointer need not be valid.
#[inline(always)]
pub fn prefetch<T>(pointer: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(pointer.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = pointer;
}

/// The same for each cache line of the value.
#[inline(always)]
pub fn prefetch_whole<T>(value: &T) {
    let bytes = std::ptr::from_ref(value).cast::<u8>();
    (0..size_of::<T>()).step_by(CACHE_LINE).for_each(|offset| prefetch(bytes.wrapping_add(offset)));
}

/// Memory that was checked for one aligned access of at most 16 bytes, to be used at once.
#[derive(Clone, Copy)]
pub struct Spot {
    pointer: *mut u8,
    size: u8,
}

/// Runs the expression with the spot as an atomic integer of its size.
macro_rules! as_atomic {
    ($spot:ident, $atomic:ident => $work:expr) => {
        as_atomic!($spot, $atomic, $work, 4 AtomicU32, 8 AtomicU64, 1 AtomicU8, _ AtomicU16)
    };
    ($spot:ident, $atomic:ident, $work:expr, $($size:tt $type:ty),*) => {
        match $spot.size {
            $($size => {
                // SAFETY: a spot is valid and aligned for its size.
                let $atomic = unsafe { <$type>::from_ptr($spot.pointer.cast()) };
                $work
            })*
        }
    };
}

impl Spot {
    /// The bytes must be valid and aligned for as long as the spot is used.
    #[inline(always)]
    pub unsafe fn new(pointer: *mut u8, size: u8) -> Spot {
        Spot { pointer, size }
    }

    /// For at most 8 bytes.
    #[inline(always)]
    pub fn load_word(self) -> u64 {
        as_atomic!(self, atomic => atomic.load(Acquire) as _)
    }

    /// For at most 8 bytes.
    #[inline(always)]
    pub fn store_word(self, value: u64) {
        as_atomic!(self, atomic => atomic.store(value as _, Release));
    }

    #[inline(always)]
    pub fn load(self) -> u128 {
        if self.size == 16 { self.compare_exchange_wide(0, 0) } else { self.load_word().into() }
    }

    /// Not in one step for 16 bytes.
    #[inline(always)]
    pub fn store(self, value: u128) {
        if self.size == 16 {
            // SAFETY: the spot is valid and aligned.
            unsafe { self.pointer.cast::<u128>().write(value) }
        } else {
            self.store_word(value as u64);
        }
    }

    /// Replaces the value by what `change` makes of it, if anything, and returns both. That is one atomic step, which is
    /// cheaper if the caller `is_alone`: if no host thread can be using the spot.
    #[inline(always)]
    pub fn update(self, is_alone: bool, change: impl Fn(u128) -> Option<u128>) -> (u128, Option<u128>) {
        loop {
            let old = self.load();
            let new = change(old);
            match new {
                Some(new) if is_alone => self.store(new),
                Some(new) if !self.replace(old, new) => continue,
                _ => {}
            }
            return (old, new);
        }
    }

    /// Returns whether the value was still `expected`.
    #[inline(always)]
    pub fn replace(self, expected: u128, new: u128) -> bool {
        if self.size == 16 {
            return self.compare_exchange_wide(expected, new) == expected;
        }
        as_atomic!(self, atomic => atomic.compare_exchange(expected as _, new as _, SeqCst, SeqCst).is_ok())
    }

    #[cfg(target_arch = "x86_64")]
    fn compare_exchange_wide(self, expected: u128, new: u128) -> u128 {
        let (mut low, mut high) = (expected as u64, (expected >> 64) as u64);
        // SAFETY: the spot is valid and aligned. The compiler reserves rbx, so it is swapped in and out.
        unsafe {
            std::arch::asm!(
                "xchg rsi, rbx",
                "lock cmpxchg16b [rdi]",
                "mov rbx, rsi",
                in("rdi") self.pointer,
                inout("rsi") new as u64 => _,
                in("rcx") (new >> 64) as u64,
                inout("rax") low,
                inout("rdx") high,
                options(nostack),
            );
        }
        u128::from(high) << 64 | u128::from(low)
    }

    /// Atomic among device threads, which share one host thread, but not against the host.
    #[cfg(not(target_arch = "x86_64"))]
    fn compare_exchange_wide(self, expected: u128, new: u128) -> u128 {
        let [low, high] = [0, 8].map(|offset| Spot { pointer: self.pointer.wrapping_add(offset), size: 8 });
        let found = u128::from(high.load_word()) << 64 | u128::from(low.load_word());
        if found == expected {
            low.store_word(new as u64);
            high.store_word((new >> 64) as u64);
        }
        found
    }
}
