//! Filling memory.

use super::boxes::Pitched;
use super::streams::Stream;
use super::transfer::{Extent, Fill, Layout};
use crate::error::Code;

fn rows<T: Into<u32>>(start: u64, pitch: u64, value: T, width: u64, height: u64) -> Result<Fill, Code> {
    Fill::new(Layout::flat(start, pitch), Extent::flat(width, height), value.into(), size_of::<T>() as u64)
}

calls! {
    #[ptds]
    cudaMemset | cuMemsetD8_v2 (start: u64, value: u32, count: u64) {
        rows(start, 0, value as u8, count, 1)?.run()?;
    }
    #[ptsz]
    cudaMemsetAsync | cuMemsetD8Async (start: u64, value: u32, count: u64, stream: Stream) {
        rows(start, 0, value as u8, count, 1)?.enqueue(stream)?;
    }
    #[ptds]
    cuMemsetD16_v2 (start: u64, value: u16, count: u64) {
        rows(start, 0, value, count, 1)?.run()?;
    }
    #[ptsz]
    cuMemsetD16Async (start: u64, value: u16, count: u64, stream: Stream) {
        rows(start, 0, value, count, 1)?.enqueue(stream)?;
    }
    #[ptds]
    cuMemsetD32_v2 (start: u64, value: u32, count: u64) {
        rows(start, 0, value, count, 1)?.run()?;
    }
    #[ptsz]
    cuMemsetD32Async (start: u64, value: u32, count: u64, stream: Stream) {
        rows(start, 0, value, count, 1)?.enqueue(stream)?;
    }
    #[ptds]
    cudaMemset2D | cuMemsetD2D8_v2 (start: u64, pitch: u64, value: u32, width: u64, height: u64) {
        rows(start, pitch, value as u8, width, height)?.run()?;
    }
    #[ptsz]
    cudaMemset2DAsync | cuMemsetD2D8Async
    (start: u64, pitch: u64, value: u32, width: u64, height: u64, stream: Stream) {
        rows(start, pitch, value as u8, width, height)?.enqueue(stream)?;
    }
    #[ptds]
    cuMemsetD2D16_v2 (start: u64, pitch: u64, value: u16, width: u64, height: u64) {
        rows(start, pitch, value, width, height)?.run()?;
    }
    #[ptsz]
    cuMemsetD2D16Async (start: u64, pitch: u64, value: u16, width: u64, height: u64, stream: Stream) {
        rows(start, pitch, value, width, height)?.enqueue(stream)?;
    }
    #[ptds]
    cuMemsetD2D32_v2 (start: u64, pitch: u64, value: u32, width: u64, height: u64) {
        rows(start, pitch, value, width, height)?.run()?;
    }
    #[ptsz]
    cuMemsetD2D32Async (start: u64, pitch: u64, value: u32, width: u64, height: u64, stream: Stream) {
        rows(start, pitch, value, width, height)?.enqueue(stream)?;
    }
    #[ptds]
    cudaMemset3D (to: Pitched, value: u32, extent: Extent) {
        Fill::new(to.layout(), extent, value & 0xff, 1)?.run()?;
    }
    #[ptsz]
    cudaMemset3DAsync (to: Pitched, value: u32, extent: Extent, stream: Stream) {
        Fill::new(to.layout(), extent, value & 0xff, 1)?.enqueue(stream)?;
    }
}
