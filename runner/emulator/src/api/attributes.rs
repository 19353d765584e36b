//! The device that the emulator presents.

use super::Out;
use super::device::check;
use crate::error::Code;
use crate::machine::Dim;
use crate::machine::grid::{MULTIPROCESSORS, THREADS_PER_MULTIPROCESSOR};
use crate::memory::CAPACITY;
use crate::process::SETTINGS;

const NAME: &[u8] = b"cudatest emulator";
pub const MOST_THREADS: u32 = 1024;
pub const MOST_BLOCKS: u32 = 32;
pub const LARGEST_BLOCK: Dim = Dim([1024, 1024, 64]);
pub const LARGEST_GRID: Dim = Dim([i32::MAX as u32, 65535, 65535]);
pub const DEFAULT_SHARED: u32 = 48 << 10;

/// The shared memory that a block may have once it asks for more than the default.
pub fn most_shared() -> u32 {
    let kibibytes = match SETTINGS.sm {
        ..70 => 48,
        70 | 72 => 96,
        75 => 64,
        80 | 87 => 163,
        90..120 => 227,
        _ => 99,
    };
    kibibytes << 10
}

/// Answers a `cudaDeviceAttr`. What is not listed, the device lacks.
fn attribute(id: u32) -> u32 {
    let sm = SETTINGS.sm;
    let reserved_shared = if sm >= 80 { 1024 } else { 0 };
    match id {
        1 => MOST_THREADS,
        2..=4 => LARGEST_BLOCK.0[id as usize - 2],
        5..=7 => LARGEST_GRID.0[id as usize - 5],
        8 => DEFAULT_SHARED,
        9 | 12 | 82 => 64 << 10, // constant memory; registers of a block and of a multiprocessor
        10 => 32,                // warp size
        11 => i32::MAX as u32,   // pitch
        13 | 36 => 1_000_000,    // clocks, in kHz
        14 | 30 => 512,          // texture and surface alignment
        16 => MULTIPROCESSORS,
        37 => 64,      // bus width
        38 => 4 << 20, // L2 cache
        39 => THREADS_PER_MULTIPROCESSOR,
        75 => sm / 10,
        76 => sm % 10,
        81 => most_shared() + reserved_shared,
        97 => most_shared(),
        106 => MOST_BLOCKS,
        111 => reserved_shared,
        120 => (sm >= 90).into(), // clusters
        131 | 134 => u32::MAX,    // no NUMA node
        // Overlapped copies, mapped memory, concurrent kernels, copy engines, unified addresses, priorities, caches
        15 | 19 | 31 | 40 | 41 | 78..=80 => 1,
        // Managed memory, host atomics, concurrent managed access, preemption, registered memory, cooperation, pools
        83 | 86 | 89..=91 | 95 | 99 | 115 => 1,
        _ => 0,
    }
}

/// A run of `cudaDeviceProp`'s members, by the attributes that hold the same values.
enum Members {
    Ints(&'static [u32]),
    Sizes(&'static [u32]),
    /// Toolkit 13 removed these.
    OldInts(&'static [u32]),
    /// The limits of textures and surfaces: so many ints in toolkits 12 and 13.
    Zeros(usize, usize),
}

/// What follows `totalGlobalMem`, up to `clusterLaunch`.
const PROPERTIES: &[Members] = {
    use Members::{Ints, OldInts, Sizes, Zeros};
    &[
        Sizes(&[8]),
        Ints(&[12, 10]),
        Sizes(&[11]),
        Ints(&[1, 2, 3, 4, 5, 6, 7]),
        OldInts(&[13]),
        Sizes(&[9]),
        Ints(&[75, 76]),
        Sizes(&[14, 51]),
        OldInts(&[15]),
        Ints(&[16]),
        OldInts(&[17]),
        Ints(&[18, 19]),
        OldInts(&[20]),
        Zeros(40, 39),
        Sizes(&[30]),
        Ints(&[31, 32, 33, 34, 50, 35, 40, 41]),
        OldInts(&[36]),
        Ints(&[37, 38, 108, 39, 78, 79, 80]),
        Sizes(&[81]),
        Ints(&[82, 83, 84, 85, 86]),
        OldInts(&[87]),
        Ints(&[88, 89, 90, 91, 95]),
        OldInts(&[96]),
        Sizes(&[97]),
        Ints(&[100, 101, 106, 109]),
        Sizes(&[111]),
        Ints(&[99, 112, 113, 114, 115, 116, 117, 118, 119, 121, 125, 120]),
    ]
};

fn properties<const SIZE: usize>(is_old: bool) -> [u8; SIZE] {
    const BEFORE_MEMORY: usize = 288;
    let mut bytes = NAME.to_vec();
    bytes.resize(BEFORE_MEMORY, 0);
    bytes.extend(CAPACITY.to_le_bytes());
    for members in PROPERTIES {
        let (ids, width) = match *members {
            Members::Sizes(ids) => (ids, 8),
            Members::Ints(ids) => (ids, 4),
            Members::OldInts(ids) => (if is_old { ids } else { &[] }, 4),
            Members::Zeros(old, new) => (&[0; 40][..if is_old { old } else { new }], 4),
        };
        for &id in ids {
            bytes.resize(bytes.len().next_multiple_of(width), 0);
            bytes.extend(&u64::from(attribute(id)).to_le_bytes()[..width]);
        }
    }
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

calls! {
    cudaDeviceGetAttribute | cuDeviceGetAttribute (value: Out<u32>, id: u32, device: i32) {
        check(device)?;
        Code::INVALID_VALUE.unless(id > 0)?;
        value.set(attribute(id))?;
    }
    cudaGetDeviceProperties_v2 (result: Out<[u8; 1032]>, device: i32) {
        check(device).and_then(|()| result.set(properties(true)))?;
    }
    cudaGetDeviceProperties (result: Out<[u8; 1008]>, device: i32) {
        check(device).and_then(|()| result.set(properties(false)))?;
    }
    cuDeviceGetName (name: Out<u8>, room: i32, device: i32) {
        check(device).and(Code::INVALID_VALUE.unless(room > 0))?;
        let shown = NAME.iter().take(room as usize - 1).chain(&[0]);
        shown.enumerate().try_for_each(|(index, &byte)| name.at(index).set(byte))?;
    }
    cuDeviceTotalMem_v2 (bytes: Out<u64>, device: i32) {
        check(device).and_then(|()| bytes.set(CAPACITY))?;
    }
    cuDeviceComputeCapability (major: Out<u32>, minor: Out<u32>, device: i32) {
        check(device).and_then(|()| major.set(attribute(75)).and(minor.set(attribute(76))))?;
    }
}
