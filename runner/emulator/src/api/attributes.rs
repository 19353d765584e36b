//! The device that the emulator presents.

use super::Out;
use super::device::check;
use crate::code::launch::Dim;
use crate::error::{Code, unimplemented};
use crate::machine::{MULTIPROCESSORS, THREADS_PER_MULTIPROCESSOR};
use crate::memory::CAPACITY;
use crate::process::SETTINGS;

const NAME: &[u8] = b"cudatest emulator";
pub const MOST_THREADS: u32 = 1024;
pub const MOST_BLOCKS: u32 = 32;
pub const LARGEST_BLOCK: Dim = Dim([1024, 1024, 64]);
pub const LARGEST_GRID: Dim = Dim([i32::MAX as u32, 65535, 65535]);
pub const DEFAULT_SHARED: u32 = 48 << 10;
const L2_CACHE: u32 = 4 << 20;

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

/// Answers a `cudaDeviceAttr`, if it is known.
///
/// A feature that an H100 has counts as present even where the emulator lacks it. A test that asks first then meets the
/// gap, and does not skip its body and pass.
fn attribute(id: u32) -> Option<u32> {
    let sm = SETTINGS.sm;
    let reserved_shared = if sm >= 80 { 1024 } else { 0 };
    Some(match id {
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
        37 => 64, // bus width
        38 => L2_CACHE,
        39 => THREADS_PER_MULTIPROCESSOR,
        75 => sm / 10,
        76 => sm % 10,
        81 => most_shared() + reserved_shared,
        97 => most_shared(),
        106 => MOST_BLOCKS,
        111 => reserved_shared,
        87 => 2,                             // the speed of single precision over double
        108 if sm >= 80 => L2_CACHE / 8 * 5, // its persisting part
        109 if sm >= 80 => 128 << 20,        // the window of an access policy
        108 | 109 => 0,
        107 => (sm >= 80).into(),             // compressible memory
        120 | 127 | 129 => (sm >= 90).into(), // clusters, tensor maps, unified function pointers
        126 => {
            if sm >= 90 {
                4
            } else {
                1
            }
        } // domains of memory synchronisation
        131 | 134 => u32::MAX,                // no NUMA node
        136 | 137 if sm < 100 => 0,           // decompression
        139 => 0x2330_10de,                   // the PCI device and vendor
        140 => 0x16c1_10de,                   // the PCI subsystem
        // Overlapped copies, mapped memory, concurrent kernels, ECC, copy engines, unified addresses, priorities,
        // caches
        15 | 19 | 31 | 32 | 40 | 41 | 78..=80 => 1,
        // Managed memory, host atomics, concurrent managed access, preemption, registered memory, cooperation
        83 | 86 | 89..=91 | 95 | 96 | 99 | 113 => 1,
        // Virtual memory and pools, on the device and on the host, and their export as file descriptors
        102 | 103 | 115 | 119 | 141 | 142 | 144 | 145 => 1,
        // Texture gather, RDMA, sparse and deferred arrays, semaphores, memory operations in streams, dma-buf, IPC
        // events
        44 | 110 | 112 | 114 | 116 | 117 | 121..=125 => 1,
        // A lone, discrete GPU under Linux: no watchdog, compute mode, PCI address, board, fabric, NUMA, MPS or
        // graphics
        17 | 18 | 20 | 33..=35 | 50 | 84 | 85 | 104 | 105 | 128 | 130 | 132 | 133 | 135 | 138 | 143 => 0,
        // No access to pageable memory, retired stream operations, ordering of remote writes or partial host atomics
        88 | 92..=94 | 98 | 100 | 101 | 118 | 147 => 0,
        _ => return texture_limit(id),
    })
}

/// The largest extents of textures and surfaces, and the alignment of their rows.
fn texture_limit(id: u32) -> Option<u32> {
    Some(match id {
        51 => 32,
        54 | 68 => 2046,
        29 | 43 | 62 | 65 => 2048,
        47 | 48 => 8192,
        24..=26 | 58..=60 => 16384,
        27 | 28 | 42 | 45 | 46 | 49 | 52 | 53 | 55 | 61 | 63 | 64 | 66 | 67 | 73 | 74 | 77 => 32768,
        71 => 65000,
        23 | 57 => 65536,
        21 | 22 | 56 | 70 => 131_072,
        72 => 2_097_120,
        69 => 1 << 28,
        _ => return None,
    })
}

/// A run of `cudaDeviceProp`'s members, by the attributes that hold the same values.
enum Members {
    Ints(&'static [u32]),
    Sizes(&'static [u32]),
    /// Toolkit 13 removed these.
    OldInts(&'static [u32]),
    /// Toolkit 13 added these.
    NewInts(&'static [u32]),
}

/// What follows `totalGlobalMem`, up to the reserved members.
const PROPERTIES: &[Members] = {
    use Members::{Ints, NewInts, OldInts, Sizes};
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
        Ints(&[21, 77]),
        OldInts(&[69]),
        Ints(&[22, 23, 73, 74, 70, 71, 72, 45, 46, 24, 25, 26, 47, 48, 49, 52, 42, 43, 27, 28, 29, 53, 54]),
        Ints(&[55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68]),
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
        Ints(&[99, 112, 113, 114, 115, 116, 117, 118, 119, 121, 125, 120, 129]),
        NewInts(&[130, 131, 133, 134, 139, 140, 143]),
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
            Members::NewInts(ids) => (if is_old { &[] } else { ids }, 4),
        };
        for &id in ids {
            bytes.resize(bytes.len().next_multiple_of(width), 0);
            let value = attribute(id).expect("each member has an attribute");
            bytes.extend(&u64::from(value).to_le_bytes()[..width]);
        }
    }
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

pub fn of_device(id: u32, device: i32) -> Result<u32, Code> {
    check(device)?;
    // Toolkit 13.5 has 161 attributes. The margin is for those of later toolkits.
    Code::INVALID_VALUE.unless((1..256).contains(&id))?;
    attribute(id).ok_or_else(|| unimplemented(&format!("device attribute {id}")))
}

calls! {
    cudaDeviceGetAttribute | cuDeviceGetAttribute (value: Out<u32>, id: u32, device: i32) {
        value.set(of_device(id, device)?)?;
    }
    cudaGetDeviceProperties_v2 (result: Out<[u8; 1032]>, device: i32) {
        check(device).and_then(|()| result.set(properties(true)))?;
    }
    cudaGetDeviceProperties (result: Out<[u8; 1008]>, device: i32) {
        check(device).and_then(|()| result.set(properties(false)))?;
    }
    cuDeviceGetName (name: Out<u8>, room: i32, device: i32) {
        check(device).and(Code::INVALID_VALUE.unless(room > 0))?;
        name.set_all(NAME.iter().copied().take(room as usize - 1).chain([0]))?;
    }
    cudaDeviceGetPCIBusId | cuDeviceGetPCIBusId (text: Out<u8>, room: i32, device: i32) {
        check(device).and(Code::INVALID_VALUE.unless(room > 0))?;
        text.set_all(b"0000:00:00.0".iter().copied().take(room as usize - 1).chain([0]))?;
    }
    cuDeviceGetUuid | cuDeviceGetUuid_v2 (uuid: Out<[u8; 16]>, device: i32) {
        check(device).and_then(|()| uuid.set([0; 16]))?;
    }
    cuDeviceTotalMem_v2 (bytes: Out<u64>, device: i32) {
        check(device).and_then(|()| bytes.set(CAPACITY))?;
    }
    cuDeviceComputeCapability (major: Out<u32>, minor: Out<u32>, device: i32) {
        check(device).and_then(|()| major.set(SETTINGS.sm / 10).and(minor.set(SETTINGS.sm % 10)))?;
    }
}
