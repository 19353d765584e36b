//! What stays the same throughout one run of a kernel.

use super::runtime::HostRuntime;
use super::{Habits, Program};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Dim(pub [u32; 3]);

impl Dim {
    pub const ONE: Dim = Dim([1; 3]);

    pub fn volume(self) -> u64 {
        self.0.iter().fold(1, |volume: u64, &extent| volume.saturating_mul(extent.into()))
    }

    /// The coordinates of the point with this number; x varies fastest.
    pub fn point(self, index: u64) -> Dim {
        let [x, y, _] = self.0.map(u64::from);
        if index < x {
            return Dim([index as u32, 0, 0]);
        }
        Dim([index % x, index / x % y, index / x / y].map(|coordinate| coordinate as u32))
    }

    pub fn zip(self, other: Dim, combine: impl Fn(u32, u32) -> u32) -> Dim {
        Dim(std::array::from_fn(|axis| combine(self.0[axis], other.0[axis])))
    }
}

impl std::fmt::Display for Dim {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [x, y, z] = self.0;
        write!(out, "[{x},{y},{z}]")
    }
}

pub struct SharedArray {
    pub name: Arc<str>,
    pub address: u64,
    /// None for the launch's dynamic part.
    pub size: Option<u64>,
    /// Where it would start if the arrays lay side by side, as on a GPU.
    pub packed_offset: u64,
}

/// A kernel, and what follows from all the code that it can reach.
pub struct Entry {
    pub program: Arc<Program>,
    pub function: usize,
    /// The shared variables, by address. They lie far apart, so that an overrun of one does not reach the next.
    pub arrays: Vec<SharedArray>,
    /// By the variable's number in the program.
    pub shared_addresses: Vec<u64>,
    /// The bytes of shared memory before the dynamic part, on a GPU.
    pub static_shared: u64,
    pub habits: Habits,
}

/// The extents of a launch. Its blocks are numbered cluster by cluster.
#[derive(Clone, Copy)]
pub struct Shape {
    pub grid: Dim,
    pub block: Dim,
    pub cluster: Option<Dim>,
}

impl Shape {
    pub fn cluster_shape(&self) -> Dim {
        self.cluster.unwrap_or(Dim::ONE)
    }

    pub fn blocks_in_cluster(&self) -> u32 {
        self.cluster_shape().volume() as u32
    }

    pub fn clusters(&self) -> Dim {
        self.grid.zip(self.cluster_shape(), |blocks, each| blocks / each)
    }

    /// The coordinates in the grid of the block with this number.
    pub fn block_at(&self, number: u64) -> Dim {
        let (shape, size) = (self.cluster_shape(), u64::from(self.blocks_in_cluster()));
        let corner = self.clusters().point(number / size).zip(shape, |a, b| a * b);
        corner.zip(shape.point(number % size), |a, b| a + b)
    }

    pub fn name_thread(&self, block: u64, thread: usize) -> String {
        format!("thread {} of block {}", self.block.point(thread as u64), self.block_at(block))
    }
}

/// The values of a kernel's parameters, with room for the widest aligned access that starts in them.
#[derive(Clone)]
pub struct Parameters {
    words: Vec<u128>,
    pub size: u64,
}

impl Parameters {
    pub fn new(bytes: &[u8]) -> Parameters {
        let mut padded = bytes.to_vec();
        padded.resize(bytes.len().next_multiple_of(super::access::WIDEST as usize), 0);
        let words = padded.as_chunks().0.iter().map(|&word| u128::from_ne_bytes(word)).collect();
        Parameters { words, size: bytes.len() as u64 }
    }

    /// For aligned bytes.
    #[inline(always)]
    pub fn word(&self, offset: u32, size: u8) -> u64 {
        (self.words[offset as usize / 16] >> (offset % 16 * 8)) as u64 & u64::MAX >> (64 - 8 * size)
    }

    /// Only for reading.
    pub fn start(&self) -> *mut u8 {
        self.words.as_ptr().cast_mut().cast()
    }
}

pub struct Launch {
    pub entry: Arc<Entry>,
    pub shape: Shape,
    pub dynamic_shared: u64,
    pub parameters: Parameters,
    /// The address of what cooperative groups need to synchronise the grid, or 0.
    pub workspace: u64,
    /// Counts the launches of the process.
    pub number: u64,
    pub host: &'static dyn HostRuntime,
}

impl Launch {
    pub fn shared_bytes(&self) -> u64 {
        self.entry.static_shared + self.dynamic_shared
    }
}
