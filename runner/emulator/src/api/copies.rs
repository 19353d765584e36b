//! Copying and filling memory.

use super::memory::{Class, class, range};
use super::modules::variable;
use super::streams::Stream;
use super::{In, Status};
use crate::device::find;
use crate::error::Code;
use crate::memory::{Allocation, Origin};
use crate::queue::{self, Ticket};

/// `cudaMemcpyKind`
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
struct Direction(u32);

impl Direction {
    const HOST_TO_HOST: Direction = Direction(0);
    const HOST_TO_DEVICE: Direction = Direction(1);
    const DEVICE_TO_HOST: Direction = Direction(2);
    const DEVICE_TO_DEVICE: Direction = Direction(3);
    const INFERRED: Direction = Direction(4);

    /// Whether it agrees with where the memory lies. Pinned and managed memory may stand on either side.
    fn fits(self, source: Option<Allocation>, target: Option<Allocation>) -> Result<bool, Code> {
        let on_host = |memory| class(memory) != Class::Device;
        let on_device = |memory| class(memory) != Class::Unregistered;
        match self {
            Direction::HOST_TO_HOST => Ok(on_host(source) && on_host(target)),
            Direction::HOST_TO_DEVICE => Ok(on_host(source) && on_device(target)),
            Direction::DEVICE_TO_HOST => Ok(on_device(source) && on_host(target)),
            Direction::DEVICE_TO_DEVICE => Ok(on_device(source) && on_device(target)),
            Direction::INFERRED => Ok(true),
            _ => Err(Code::INVALID_COPY_DIRECTION),
        }
    }

    /// For a copy to or from a symbol, which crosses to the host in one direction only.
    fn crossing_only(self, crossing: Direction) -> Result<Direction, Code> {
        let allowed = [crossing, Direction::DEVICE_TO_DEVICE, Direction::INFERRED];
        Code::INVALID_COPY_DIRECTION.unless(allowed.contains(&self)).map(|()| self)
    }
}

fn is_visible_to_host(allocation: Option<Allocation>) -> bool {
    allocation.is_some_and(|allocation| allocation.origin.is_visible_to_host())
}

fn copy(to: u64, from: u64, size: u64, direction: Direction, stream: Stream) -> Result<Ticket, Code> {
    let (target, source) = (range(to, size)?, range(from, size)?);
    // A direction that contradicts the pointers is undefined. A GPU refuses some such copies, and the emulator all.
    Code::INVALID_VALUE.unless(direction.fits(source, target)? || size == 0)?;
    // The program may reuse ordinary memory as soon as the call returns: so read it now, or wait to write it.
    let staged =
        source.is_none().then(|| In(from as *const u8).slice(size as usize).map(<[u8]>::to_vec)).transpose()?;
    let ticket =
        stream.access("a copy", is_visible_to_host(source) || is_visible_to_host(target), move |bus, task| {
            let from = staged.as_ref().map_or(from, |staged| staged.as_ptr() as u64);
            // SAFETY: both ranges were checked, as far as they can be.
            unsafe { bus.copy(task, to, from, size) }
        })?;
    if target.is_none() {
        queue::wait(std::slice::from_ref(&ticket))?;
    }
    Ok(ticket)
}

fn copy_now(to: u64, from: u64, size: u64, direction: Direction) -> Status {
    let ticket = copy(to, from, size, direction, Stream::DEFAULT)?;
    // As on a GPU, the host does not wait for a copy within the device.
    if [to, from].iter().all(|&address| class(find(address)) == Class::Device) {
        Ok(())
    } else {
        queue::wait(&[ticket])
    }
}

fn fill<T: Copy + Send + 'static>(start: u64, value: T, count: u64, stream: Stream) -> Result<Ticket, Code> {
    let allocation = range(start, count.saturating_mul(size_of::<T>() as u64))?;
    Code::INVALID_VALUE.unless((allocation.is_some() || count == 0) && (start as *const T).is_aligned())?;
    // SAFETY: the range was checked.
    stream.access("a memset", is_visible_to_host(allocation), move |bus, task| unsafe {
        bus.fill(task, start, value, count)
    })
}

fn fill_now<T: Copy + Send + 'static>(start: u64, value: T, count: u64) -> Status {
    let ticket = fill(start, value, count, Stream::DEFAULT)?;
    // As on a GPU, only memory that the host can see is sure to be set on return.
    let on_device = find(start).is_some_and(|found| matches!(found.origin, Origin::Device | Origin::Variable));
    if on_device { Ok(()) } else { queue::wait(&[ticket]) }
}

fn in_symbol(symbol: usize, offset: u64, size: u64) -> Result<u64, Code> {
    let global = variable(symbol)?;
    Code::INVALID_VALUE.unless(offset.saturating_add(size) <= global.size).map(|()| global.address + offset)
}

calls! {
    #[ptds]
    cudaMemcpy (to: u64, from: u64, size: u64, direction: Direction) {
        copy_now(to, from, size, direction)?;
    }
    #[ptsz]
    cudaMemcpyAsync (to: u64, from: u64, size: u64, direction: Direction, stream: Stream) {
        copy(to, from, size, direction, stream)?;
    }
    #[ptds]
    cuMemcpy (to: u64, from: u64, size: u64) {
        copy_now(to, from, size, Direction::INFERRED)?;
    }
    #[ptsz]
    cuMemcpyAsync (to: u64, from: u64, size: u64, stream: Stream) {
        copy(to, from, size, Direction::INFERRED, stream)?;
    }
    #[ptds]
    cuMemcpyHtoD_v2 (to: u64, from: u64, size: u64) {
        copy_now(to, from, size, Direction::HOST_TO_DEVICE)?;
    }
    #[ptsz]
    cuMemcpyHtoDAsync_v2 (to: u64, from: u64, size: u64, stream: Stream) {
        copy(to, from, size, Direction::HOST_TO_DEVICE, stream)?;
    }
    #[ptds]
    cuMemcpyDtoH_v2 (to: u64, from: u64, size: u64) {
        copy_now(to, from, size, Direction::DEVICE_TO_HOST)?;
    }
    #[ptsz]
    cuMemcpyDtoHAsync_v2 (to: u64, from: u64, size: u64, stream: Stream) {
        copy(to, from, size, Direction::DEVICE_TO_HOST, stream)?;
    }
    #[ptds]
    cuMemcpyDtoD_v2 (to: u64, from: u64, size: u64) {
        copy_now(to, from, size, Direction::DEVICE_TO_DEVICE)?;
    }
    #[ptsz]
    cuMemcpyDtoDAsync_v2 (to: u64, from: u64, size: u64, stream: Stream) {
        copy(to, from, size, Direction::DEVICE_TO_DEVICE, stream)?;
    }
    #[ptds]
    cudaMemcpyToSymbol (symbol: usize, from: u64, size: u64, offset: u64, direction: Direction) {
        let direction = direction.crossing_only(Direction::HOST_TO_DEVICE)?;
        copy_now(in_symbol(symbol, offset, size)?, from, size, direction)?;
    }
    #[ptds]
    cudaMemcpyFromSymbol (to: u64, symbol: usize, size: u64, offset: u64, direction: Direction) {
        let direction = direction.crossing_only(Direction::DEVICE_TO_HOST)?;
        copy_now(to, in_symbol(symbol, offset, size)?, size, direction)?;
    }
    #[ptsz]
    cudaMemcpyToSymbolAsync (symbol: usize, from: u64, size: u64, offset: u64, direction: Direction, stream: Stream) {
        let direction = direction.crossing_only(Direction::HOST_TO_DEVICE)?;
        copy(in_symbol(symbol, offset, size)?, from, size, direction, stream)?;
    }
    #[ptsz]
    cudaMemcpyFromSymbolAsync (to: u64, symbol: usize, size: u64, offset: u64, direction: Direction, stream: Stream) {
        let direction = direction.crossing_only(Direction::DEVICE_TO_HOST)?;
        copy(to, in_symbol(symbol, offset, size)?, size, direction, stream)?;
    }
    #[ptds]
    cudaMemset | cuMemsetD8_v2 (start: u64, value: u32, count: u64) {
        fill_now(start, value as u8, count)?;
    }
    #[ptds]
    cuMemsetD16_v2 (start: u64, value: u16, count: u64) {
        fill_now(start, value, count)?;
    }
    #[ptds]
    cuMemsetD32_v2 (start: u64, value: u32, count: u64) {
        fill_now(start, value, count)?;
    }
    #[ptsz]
    cudaMemsetAsync | cuMemsetD8Async (start: u64, value: u32, count: u64, stream: Stream) {
        fill(start, value as u8, count, stream)?;
    }
    #[ptsz]
    cuMemsetD16Async (start: u64, value: u16, count: u64, stream: Stream) {
        fill(start, value, count, stream)?;
    }
    #[ptsz]
    cuMemsetD32Async (start: u64, value: u32, count: u64, stream: Stream) {
        fill(start, value, count, stream)?;
    }
}
