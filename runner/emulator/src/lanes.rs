//! The 32 threads of a warp are its lanes. A set of lanes is a `u32` with one bit for each.

use std::cell::Cell;

pub const WARP: usize = 32;

/// One register in every lane. It has cells because an instruction may read and write the same register.
pub type Row = [Cell<u64>; WARP];

pub fn empty_row() -> Row {
    std::array::from_fn(|_| Cell::new(0))
}

#[inline(always)]
pub fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| first(lanes));
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub fn first(lanes: u32) -> usize {
    lanes.trailing_zeros() as usize % WARP
}

#[inline(always)]
pub fn those(lanes: u32, mut holds: impl FnMut(usize) -> bool) -> u32 {
    each(lanes).fold(0, |found, lane| found | u32::from(holds(lane)) << lane)
}

#[inline(always)]
pub fn is_subset(lanes: u32, of: u32) -> bool {
    lanes & !of == 0
}

/// The lanes in which a predicate holds, whether or not they are running.
#[inline(always)]
pub fn where_true(predicates: &Row) -> u32 {
    of_all(|lane| predicates[lane].get() & 1 == 1)
}

#[inline(always)]
pub fn write(row: &Row, lanes: u32, mut value: impl FnMut(usize) -> u64) {
    match lanes {
        u32::MAX => (0..WARP).for_each(|lane| row[lane].set(value(lane))),
        _ => each(lanes).for_each(|lane| row[lane].set(value(lane))),
    }
}

/// Asks about every lane, whether or not it is running, which lets the compiler use vector instructions.
#[inline(always)]
pub fn of_all(holds: impl Fn(usize) -> bool) -> u32 {
    let mut lanes = 0;
    for lane in 0..WARP {
        lanes |= u64::from(holds(lane)) << lane;
    }
    lanes as u32
}

/// Runs work that was inlined here with the widest vector instructions that the processor has.
#[inline(always)]
pub fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt,lzcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") & has!("fma") & has!("bmi1") & has!("bmi2") & has!("popcnt") & has!("lzcnt") {
            // SAFETY: the processor has these instructions.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
