//! The simulated device: warps that run decoded code, and the schedule that interleaves them.
//!
//! The lanes of a warp that stand at the same step form a path, and run each step together. A branch splits a path, and
//! paths join again where they meet.

pub mod family;
pub mod grid;

mod barriers;
mod builtins;
mod calls;
mod cluster;
mod collective;
mod device_runtime;
mod effects;
mod interpreter;
mod printf;
mod schedule;
mod special;
mod turn;
mod waiting;
mod warp;

pub const MULTIPROCESSORS: u32 = 4;
pub const THREADS_PER_MULTIPROCESSOR: u32 = 2048;
