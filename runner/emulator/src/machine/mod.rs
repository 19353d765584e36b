//! The simulated device: decoded code, the threads that run it, and the schedule that interleaves them.

pub mod address;
pub mod code;
pub mod collective;
pub mod grid;
pub mod thread;

mod cluster;
mod interpreter;

use crate::error::Stop;
use code::Program;
use std::sync::Arc;

pub type Outcome<T> = Result<T, Box<Stop>>;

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

/// Where a kernel's shared variables lie.
#[derive(Clone)]
pub struct SharedLayout {
    /// By the variable's number in the program.
    pub offsets: Vec<u64>,
    /// The bytes before the dynamic part.
    pub fixed: u64,
}

/// What stays the same throughout one run of a kernel.
pub struct Launch {
    pub program: Arc<Program>,
    pub kernel: usize,
    pub grid: Dim,
    pub block: Dim,
    pub cluster: Option<Dim>,
    pub shared: Arc<SharedLayout>,
    pub dynamic_shared: u64,
    pub parameters: address::Bytes,
    /// The address of what cooperative groups need to synchronise the grid, or 0.
    pub workspace: u64,
    /// Counts the launches of the process.
    pub number: u64,
    pub seed: u64,
}

impl Launch {
    pub fn cluster_shape(&self) -> Dim {
        self.cluster.unwrap_or(Dim::ONE)
    }

    pub fn clusters(&self) -> Dim {
        self.grid.zip(self.cluster_shape(), |blocks, each| blocks / each)
    }

    pub fn shared_bytes(&self) -> u64 {
        self.shared.fixed + self.dynamic_shared
    }
}
