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

/// The lanes from `first` on, and then those before it.
#[inline(always)]
pub fn each_from(first: u8, lanes: u32) -> impl Iterator<Item = usize> {
    each(lanes.rotate_right(first.into())).map(move |lane| (lane + usize::from(first)) % WARP)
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
    for_each(
        lanes,
        #[inline(always)]
        |lane| row[lane].set(value(lane)),
    );
}

/// A whole warp gets a loop that the compiler can unroll or vectorise.
#[inline(always)]
pub fn for_each(lanes: u32, mut visit: impl FnMut(usize)) {
    if lanes == u32::MAX {
        for lane in 0..WARP {
            visit(lane);
        }
    } else {
        for lane in each(lanes) {
            visit(lane);
        }
    }
}

#[inline(always)]
pub fn copy(lanes: u32, from: &[u64; WARP], to: &mut [u64; WARP]) {
    for_each(lanes, |lane| to[lane] = from[lane]);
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

/// All ones in each of these lanes, and zeroes in the others.
#[inline(always)]
pub fn masks(lanes: u32) -> [u64; WARP] {
    static OF_FOUR: [[u64; 4]; 16] = {
        let (mut table, mut index) = ([[0; 4]; 16], 0);
        while index < 64 {
            table[index / 4][index % 4] = ((index as u64 / 4) >> (index % 4) & 1).wrapping_neg();
            index += 1;
        }
        table
    };
    let mut masks = [0; WARP];
    for (index, four) in masks.as_chunks_mut().0.iter_mut().enumerate() {
        *four = OF_FOUR[(lanes >> (4 * index)) as usize % 16];
    }
    masks
}

/// Unlike the standard library's, this is always inlined, and so gets the caller's vector instructions.
#[inline(always)]
pub fn from_fn<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; WARP] {
    let mut values = [T::default(); WARP];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// Sets the row in all lanes but the spared ones.
#[inline(always)]
pub fn write_all(row: &Row, spared: u32, mut values: [u64; WARP]) {
    if spared != 0 {
        let masks = masks(spared);
        for lane in 0..WARP {
            values[lane] ^= (values[lane] ^ row[lane].get()) & masks[lane];
        }
    }
    // SAFETY: a row has the layout of its values, and nothing refers to the inside of a cell.
    unsafe { std::ptr::from_ref(row).cast_mut().cast::<[u64; WARP]>().write(values) };
}

/// Runs work that was inlined here with the widest vector instructions that the processor has. It becomes a function of
/// its own, which the compiler vectorises more reliably than a part of a large one.
#[inline(always)]
pub fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt,lzcnt")]
        #[inline(never)]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        static HAS_AVX2: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            has!("avx2") & has!("fma") & has!("bmi1") & has!("bmi2") & has!("popcnt") & has!("lzcnt")
        });
        if *HAS_AVX2 {
            // SAFETY: the processor has these instructions.
            return unsafe { with_avx2(work) };
        }
    }
    #[inline(never)]
    fn plainly<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    plainly(work)
}
