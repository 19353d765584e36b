//! Allocating and freeing memory.

use super::boxes::Pitched;
use super::context::{self, Resource};
use super::graphs::capture;
use super::pointers::{Class, range};
use super::streams::Stream;
use super::transfer::Extent;
use super::{Out, Status, check_flags, device, pools};
use crate::device::{bus, find, memory};
use crate::error::Code;
use crate::memory::{Allocation, CAPACITY, Origin};
use crate::{queue, toolkit};

/// Also returns the address.
pub(super) fn allocate_in_pool(result: &Out<u64>, size: u64, origin: Origin, pool: usize) -> Result<u64, Code> {
    queue::query(&[])?;
    result.set(0)?;
    let start = if size == 0 { 0 } else { memory().allocate(size, 1, origin, pool)?.start };
    result.set(start).map(|()| start)
}

fn allocate(result: &Out<u64>, size: u64, origin: Origin) -> Status {
    capture::admit_unsafe_call()?;
    context::own(Resource::Memory(allocate_in_pool(result, size, origin, 0)?));
    Ok(())
}

fn allocate_rows(result: &Out<u64>, pitch: &Out<u64>, width: u64, height: u64) -> Status {
    let row = width.checked_next_multiple_of(512).ok_or(Code::OUT_OF_MEMORY)?;
    pitch.set(row)?;
    allocate(result, row.saturating_mul(height), Origin::Device)
}

/// Frees what starts at the address, if it has one of these origins.
fn free(address: u64, origins: &[Origin]) -> Status {
    if address == 0 {
        return Ok(());
    }
    capture::admit_unsafe_call()?;
    queue::wait_for_device()?;
    let mut bus = bus();
    let is_mapped = |found: &Allocation| found.pool == 0 && bus.memory.is_placed(found);
    let found = bus.memory.find(address).filter(|found| found.start == address && !is_mapped(found));
    bus.free(found.filter(|found| origins.contains(&found.origin)).ok_or(Code::INVALID_VALUE)?);
    drop(bus);
    context::disown(Resource::Memory(address));
    pools::take_back(address);
    Ok(())
}

fn require_managed(start: u64, size: u64) -> Status {
    Code::INVALID_VALUE.unless(range(start, size)? == Class::Managed)
}

/// Checks a prefetch in the form that takes a `cudaMemLocation`.
fn prefetch(start: u64, size: u64, location: pools::Location, flags: u32, stream: Stream) -> Status {
    require_managed(start, size).and(location.check()).and(check_flags(flags, 0)).and(stream.check())
}

fn prefetch_to_device(start: u64, size: u64, device: i32, stream: Stream) -> Status {
    const HOST_DEVICE: i32 = -1;
    require_managed(start, size).and(stream.check())?;
    if device == HOST_DEVICE { Ok(()) } else { device::check(device) }
}

calls! {
    cudaMalloc (result: Out<u64>, size: u64) {
        allocate(&result, size, Origin::Device)?;
    }
    cuMemAlloc_v2 (result: Out<u64>, size: u64) {
        Code::INVALID_VALUE.unless(size > 0)?;
        allocate(&result, size, Origin::Device)?;
    }
    cudaMallocManaged | cuMemAllocManaged (result: Out<u64>, size: u64, attachment: u32) {
        const GLOBAL_OR_HOST: [u32; 2] = [1, 2];
        Code::INVALID_VALUE.unless(size > 0 && GLOBAL_OR_HOST.contains(&attachment))?;
        allocate(&result, size, Origin::Managed)?;
    }
    cudaMallocHost | cuMemAllocHost_v2 (result: Out<u64>, size: u64) {
        allocate(&result, size, Origin::Pinned)?;
    }
    cudaHostAlloc | cuMemHostAlloc (result: Out<u64>, size: u64, flags: u32) {
        check_flags(flags, 0b111)?;
        allocate(&result, size, Origin::Pinned)?;
    }
    cudaMallocPitch (result: Out<u64>, pitch: Out<u64>, width: u64, height: u64) {
        allocate_rows(&result, &pitch, width, height)?;
    }
    cudaMalloc3D (result: Out<Pitched>, extent: Extent) {
        result.set(Pitched { start: 0, pitch: 0, width: extent.width, height: extent.height })?;
        allocate_rows(&result.cast(), &result.cast().at(1), extent.width, extent.height.saturating_mul(extent.depth))?;
    }
    cuMemAllocPitch_v2 (result: Out<u64>, pitch: Out<u64>, width: u64, height: u64, element_size: u32) {
        Code::INVALID_VALUE.unless([4, 8, 16].contains(&element_size))?;
        allocate_rows(&result, &pitch, width, height)?;
    }
    cudaFree | cuMemFree_v2 (address: u64) {
        let pinned = pools::has_handed_out(address).then_some(Origin::Pinned);
        free(address, &Vec::from_iter([Origin::Device, Origin::Managed].into_iter().chain(pinned)))?;
    }
    cudaFreeHost | cuMemFreeHost (address: u64) {
        free(address, &[Origin::Pinned])?;
    }
    cudaHostRegister | cuMemHostRegister_v2 (start: u64, size: u64, flags: u32) {
        check_flags(flags, 0b1111)?;
        memory().register(start, size)?;
        context::own(Resource::Memory(start));
    }
    cudaHostUnregister | cuMemHostUnregister (start: u64) {
        Code::INVALID_VALUE.unless(start != 0)?;
        Code::NOT_REGISTERED.unless(find(start).is_some())?;
        free(start, &[Origin::Registered])?;
    }
    cudaMemGetInfo | cuMemGetInfo_v2 (free: Out<u64>, total: Out<u64>) {
        free.set_if_wanted(CAPACITY - memory().used);
        total.set_if_wanted(CAPACITY);
    }
    // Managed memory never moves here.
    cudaMemAdvise | cudaMemAdvise_v2 | cuMemAdvise | cuMemAdvise_v2 (start: u64, size: u64, advice: u32) {
        require_managed(start, size).and(Code::INVALID_VALUE.unless((1..=6).contains(&advice)))?;
    }
    #[ptsz]
    cudaMemPrefetchAsync_v2 | cuMemPrefetchAsync_v2
    (start: u64, size: u64, location: pools::Location, flags: u32, stream: Stream) {
        prefetch(start, size, location, flags, stream)?;
    }
    // Toolkit 13 gave this name to the second form. Toolkit 12 passes a device and a stream in the same registers.
    #[ptsz]
    cudaMemPrefetchAsync (start: u64, size: u64, location: pools::Location, fourth: Stream, fifth: Stream) {
        match toolkit::is_12()? {
            false => prefetch(start, size, location, fourth.0 as u32, fifth)?,
            true => prefetch_to_device(start, size, location.kind, fourth)?,
        }
    }
    #[ptsz]
    cuMemPrefetchAsync (start: u64, size: u64, device: i32, stream: Stream) {
        prefetch_to_device(start, size, device, stream)?;
    }
    // The host may use managed memory at any time, whichever stream it is attached to.
    #[ptsz]
    cudaStreamAttachMemAsync | cuStreamAttachMemAsync (stream: Stream, start: u64, size: u64, attachment: u32) {
        const GLOBAL_HOST_OR_SINGLE: [u32; 3] = [1, 2, 4];
        Code::INVALID_VALUE.unless(GLOBAL_HOST_OR_SINGLE.contains(&attachment))?;
        require_managed(start, size).and(stream.check())?;
    }
}
