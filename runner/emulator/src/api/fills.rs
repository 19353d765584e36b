//! Filling memory.

use super::boxes::Pitched;
use super::transfer::{Extent, Fill, Layout};
use crate::error::Code;

fn rows<T: Into<u32>>(start: u64, pitch: u64, value: T, width: u64, height: u64) -> Result<Fill, Code> {
    Fill::new(Layout::flat(start, pitch), Extent::flat(width, height), value.into(), size_of::<T>() as u64)
}

transfer_calls! {
    cudaMemset | cuMemsetD8_v2, cudaMemsetAsync | cuMemsetD8Async (start: u64, value: u32, count: u64) {
        rows(start, 0, value as u8, count, 1)?
    }
    cuMemsetD16_v2, cuMemsetD16Async (start: u64, value: u16, count: u64) {
        rows(start, 0, value, count, 1)?
    }
    cuMemsetD32_v2, cuMemsetD32Async (start: u64, value: u32, count: u64) {
        rows(start, 0, value, count, 1)?
    }
    cudaMemset2D | cuMemsetD2D8_v2, cudaMemset2DAsync | cuMemsetD2D8Async
    (start: u64, pitch: u64, value: u32, width: u64, height: u64) {
        rows(start, pitch, value as u8, width, height)?
    }
    cuMemsetD2D16_v2, cuMemsetD2D16Async (start: u64, pitch: u64, value: u16, width: u64, height: u64) {
        rows(start, pitch, value, width, height)?
    }
    cuMemsetD2D32_v2, cuMemsetD2D32Async (start: u64, pitch: u64, value: u32, width: u64, height: u64) {
        rows(start, pitch, value, width, height)?
    }
    cudaMemset3D, cudaMemset3DAsync (to: Pitched, value: u32, extent: Extent) {
        Fill::new(to.layout(), extent, value & 0xff, 1)?
    }
}
