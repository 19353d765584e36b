//! Allocating, copying and asking about memory.

use super::device::CONTEXT;
use super::modules::variable;
use super::streams::Stream;
use super::{In, Out, Status, pools};
use crate::decode::TensorMap;
use crate::error::{Code, unimplemented};
use crate::memory::{Allocation, CAPACITY, MEMORY, Origin};
use crate::queue::{self, Ticket};

pub(super) fn allocate(result: &Out<u64>, size: u64, origin: Origin, pool: usize) -> Status {
    queue::query(&[])?;
    result.set(if size == 0 { 0 } else { MEMORY.allocate(size, 1, origin, pool)? })
}

fn free(address: u64, origins: &[Origin]) -> Status {
    if address == 0 { Ok(()) } else { queue::wait_for_device().and_then(|()| MEMORY.free(address, origins)) }
}

/// Checks a range, and returns its allocation unless it is the host's ordinary memory.
fn range(start: u64, size: u64) -> Result<Option<Allocation>, Code> {
    let allocation = MEMORY.find(start);
    let valid = allocation.map_or(start != 0 && !MEMORY.is_reserved(start), |found| size <= found.end() - start);
    Code::INVALID_VALUE.unless(valid || size == 0).map(|()| allocation)
}

fn copy(to: u64, from: u64, size: u64, stream: Stream) -> Result<Ticket, Code> {
    let (target, source) = (range(to, size)?, range(from, size)?);
    // The program may reuse ordinary memory as soon as the call returns: so read it now, or wait to write it.
    let staged =
        source.is_none().then(|| In(from as *const u8).slice(size as usize).map(<[u8]>::to_vec)).transpose()?;
    let ticket = stream.run(move || {
        let from = staged.as_ref().map_or(from as *const u8, Vec::as_ptr);
        // SAFETY: both ranges were checked, as far as they can be.
        unsafe { (to as *mut u8).copy_from(from, size as usize) }
    })?;
    if target.is_none() {
        queue::wait(&[ticket])?;
    }
    Ok(ticket)
}

fn copy_now(to: u64, from: u64, size: u64) -> Status {
    queue::wait(&[copy(to, from, size, Stream::DEFAULT)?])
}

fn fill<T: Copy + Send + 'static>(start: u64, value: T, count: u64, stream: Stream) -> Result<Ticket, Code> {
    let allocation = range(start, count.saturating_mul(size_of::<T>() as u64))?;
    Code::INVALID_VALUE.unless((allocation.is_some() || count == 0) && (start as *const T).is_aligned())?;
    // SAFETY: the range was checked.
    stream.run(move || (0..count as usize).for_each(|index| unsafe { (start as *mut T).add(index).write(value) }))
}

fn fill_now<T: Copy + Send + 'static>(start: u64, value: T, count: u64) -> Status {
    let ticket = fill(start, value, count, Stream::DEFAULT)?;
    // As on a GPU, only memory that the host can see is sure to be set on return.
    let on_device = MEMORY.find(start).is_some_and(|found| matches!(found.origin, Origin::Device | Origin::Variable));
    if on_device { Ok(()) } else { queue::wait(&[ticket]) }
}

fn in_symbol(symbol: usize, offset: u64, size: u64) -> Result<u64, Code> {
    let global = variable(symbol)?;
    Code::INVALID_VALUE.unless(offset.saturating_add(size) <= global.size).map(|()| global.address + offset)
}

/// `cudaMemoryType`
#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
enum Class {
    Unregistered,
    Host,
    Device,
    Managed,
}

fn class(allocation: Option<Allocation>) -> Class {
    match allocation.map(|allocation| allocation.origin) {
        None => Class::Unregistered,
        Some(Origin::Pinned | Origin::Registered) => Class::Host,
        Some(Origin::Managed | Origin::ManagedVariable) => Class::Managed,
        Some(_) => Class::Device,
    }
}

/// The address as the device and as the host can use it, or 0.
fn views(address: u64) -> [u64; 2] {
    let class = class(MEMORY.find(address));
    [Class::Unregistered, Class::Device].map(|blind| if class == blind { 0 } else { address })
}

/// Answers a `CUpointer_attribute`.
fn describe(result: &Out<u8>, attribute: u32, address: u64) -> Status {
    let allocation = MEMORY.find(address);
    let class = class(allocation);
    let wide = |value: fn(Allocation) -> u64| result.cast().set(allocation.map_or(0, value));
    match attribute {
        1 => wide(|_| CONTEXT as u64),
        2 if allocation.is_some_and(|found| pools::is_on_host(found.pool)) => result.cast().set(Class::Host),
        2 => result.cast().set(if class == Class::Managed { Class::Device } else { class }),
        3 | 4 => result.cast().set(views(address)[attribute as usize - 3]),
        7 | 11 => wide(|found| found.start),
        // Callers pass either a `bool` or a zeroed `int` for these.
        8 => result.set((class == Class::Managed).into()),
        13 => result.set(allocation.is_some().into()),
        9 => result.cast().set(if allocation.is_some() { 0 } else { -2 }),
        12 => wide(|found| found.size),
        17 => wide(|found| found.pool as u64),
        _ => Err(unimplemented(&format!("pointer attribute {attribute}"))),
    }
}

calls! {
    cudaMalloc | cuMemAlloc_v2 (result: Out<u64>, size: u64) {
        allocate(&result, size, Origin::Device, 0)?;
    }
    cudaMallocManaged | cuMemAllocManaged (result: Out<u64>, size: u64) {
        allocate(&result, size, Origin::Managed, 0)?;
    }
    cudaMallocHost | cudaHostAlloc | cuMemAllocHost_v2 | cuMemHostAlloc (result: Out<u64>, size: u64) {
        allocate(&result, size, Origin::Pinned, 0)?;
    }
    cudaMallocPitch | cuMemAllocPitch_v2 (result: Out<u64>, pitch: Out<u64>, width: u64, height: u64) {
        let row = width.checked_next_multiple_of(512).ok_or(Code::OUT_OF_MEMORY)?;
        pitch.set(row)?;
        allocate(&result, row.saturating_mul(height), Origin::Device, 0)?;
    }
    cudaFree | cuMemFree_v2 (address: u64) {
        free(address, &[Origin::Device, Origin::Managed])?;
    }
    cudaFreeHost | cuMemFreeHost (address: u64) {
        free(address, &[Origin::Pinned])?;
    }
    cudaHostRegister | cuMemHostRegister_v2 (start: u64, size: u64) {
        MEMORY.register(start, size)?;
    }
    cudaHostUnregister | cuMemHostUnregister (start: u64) {
        free(start, &[Origin::Registered])?;
    }
    cudaHostGetDevicePointer | cuMemHostGetDevicePointer_v2 (result: Out<u64>, address: u64) {
        Code::INVALID_VALUE.unless(views(address) == [address; 2])?;
        result.set(address)?;
    }
    cudaMemGetInfo | cuMemGetInfo_v2 (free: Out<u64>, total: Out<u64>) {
        free.set_if_wanted(CAPACITY - MEMORY.book().used);
        total.set_if_wanted(CAPACITY);
    }
    // Managed memory never moves here.
    cudaMemPrefetchAsync | cudaMemPrefetchAsync_v2 | cudaMemAdvise | cudaMemAdvise_v2 (start: u64, size: u64) {
        Code::INVALID_VALUE.unless(class(range(start, size)?) == Class::Managed)?;
    }

    cudaMemcpy | cuMemcpy | cuMemcpyHtoD_v2 | cuMemcpyDtoH_v2 | cuMemcpyDtoD_v2 (to: u64, from: u64, size: u64) {
        copy_now(to, from, size)?;
    }
    cudaMemcpyAsync (to: u64, from: u64, size: u64, _kind: i32, stream: Stream) {
        copy(to, from, size, stream)?;
    }
    cuMemcpyAsync | cuMemcpyHtoDAsync_v2 | cuMemcpyDtoHAsync_v2 | cuMemcpyDtoDAsync_v2
    (to: u64, from: u64, size: u64, stream: Stream) {
        copy(to, from, size, stream)?;
    }
    cudaMemcpyToSymbol (symbol: usize, from: u64, size: u64, offset: u64) {
        copy_now(in_symbol(symbol, offset, size)?, from, size)?;
    }
    cudaMemcpyFromSymbol (to: u64, symbol: usize, size: u64, offset: u64) {
        copy_now(to, in_symbol(symbol, offset, size)?, size)?;
    }
    cudaMemcpyToSymbolAsync (symbol: usize, from: u64, size: u64, offset: u64, _kind: i32, stream: Stream) {
        copy(in_symbol(symbol, offset, size)?, from, size, stream)?;
    }
    cudaMemcpyFromSymbolAsync (to: u64, symbol: usize, size: u64, offset: u64, _kind: i32, stream: Stream) {
        copy(to, in_symbol(symbol, offset, size)?, size, stream)?;
    }
    cudaMemset | cuMemsetD8_v2 (start: u64, value: u32, count: u64) {
        fill_now(start, value as u8, count)?;
    }
    cuMemsetD16_v2 (start: u64, value: u16, count: u64) {
        fill_now(start, value, count)?;
    }
    cuMemsetD32_v2 (start: u64, value: u32, count: u64) {
        fill_now(start, value, count)?;
    }
    cudaMemsetAsync | cuMemsetD8Async (start: u64, value: u32, count: u64, stream: Stream) {
        fill(start, value as u8, count, stream)?;
    }
    cuMemsetD16Async (start: u64, value: u16, count: u64, stream: Stream) {
        fill(start, value, count, stream)?;
    }
    cuMemsetD32Async (start: u64, value: u32, count: u64, stream: Stream) {
        fill(start, value, count, stream)?;
    }

    cudaPointerGetAttributes (result: Out<[i32; 2]>, address: u64) {
        let class = class(MEMORY.find(address));
        result.set([class as i32, if class == Class::Unregistered { -2 } else { 0 }])?;
        result.at(1).cast().set(views(address))?;
    }
    cuPointerGetAttribute (result: Out<u8>, attribute: u32, address: u64) {
        MEMORY.find(address).ok_or(Code::INVALID_VALUE)?;
        describe(&result, attribute, address)?;
    }
    cuPointerGetAttributes (count: u32, attributes: In<u32>, results: In<Out<u8>>, address: u64) {
        for (&attribute, result) in attributes.slice(count as usize)?.iter().zip(results.slice(count as usize)?) {
            describe(result, attribute, address)?;
        }
    }
    cuTensorMapEncodeTiled (
        result: Out<TensorMap>, element: u32, rank: u32, address: u64, extents: In<u64>, strides: In<u64>,
        tile: In<u32>, steps: In<u32>, interleave: u32, swizzle: u32, _promotion: u32, fill: u32
    ) {
        const ELEMENT_SIZES: [u64; 13] = [1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4];
        let rank = rank as usize;
        Code::INVALID_VALUE.unless((1..=5).contains(&rank) && address.is_multiple_of(16))?;
        let is_plain = [interleave, swizzle, fill] == [0; 3] && steps.slice(rank)?.iter().all(|&step| step == 1);
        let Some(&size) = ELEMENT_SIZES.get(element as usize).filter(|_| is_plain) else {
            return Err(unimplemented("a tensor map with packed elements, steps, interleaving, swizzling or NaN fill"));
        };
        let mut map = TensorMap { address, strides: [size; 5], extents: [1; 5], tile: [1; 5] };
        map.strides[1..rank].copy_from_slice(strides.slice(rank - 1)?);
        map.extents[..rank].copy_from_slice(extents.slice(rank)?);
        map.tile.iter_mut().zip(tile.slice(rank)?).for_each(|(to, &from)| *to = from.into());
        result.set(map)?;
    }
}
