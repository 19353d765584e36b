//! Memory pools. They keep nothing in reserve, and only label the memory that comes from them.

use super::memory::allocate;
use super::streams::Stream;
use super::{In, Out, Status};
use crate::error::{Code, unimplemented};
use crate::memory::{MEMORY, Origin};
use std::sync::{LazyLock, Mutex};

const ON_DEVICE: i32 = 1;
const ON_HOST: i32 = 2;
const READ_WRITE: u32 = 3;
const PINNED: i32 = 1;
const MANAGED: i32 = 2;
const DEFAULT: usize = 1;
const RELEASE_THRESHOLD: u32 = 4;

/// The start of `cudaMemPoolProps`.
#[repr(C)]
struct Properties {
    kind: i32,
    handle_types: i32,
    location: i32,
}

/// `cudaMemAccessDesc`
#[repr(C)]
struct Access {
    location: i32,
    id: i32,
    flags: u32,
}

#[derive(Clone, Copy)]
struct Pool {
    origin: Origin,
    on_host: bool,
    /// For the device, and for the host.
    access: [u32; 2],
    release_threshold: u64,
}

impl Pool {
    fn new(kind: i32, location: i32) -> Pool {
        let on_host = location > ON_DEVICE;
        let pinned = if on_host { Origin::Pinned } else { Origin::Device };
        let access = if on_host { [0, READ_WRITE] } else { [READ_WRITE, 0] };
        Pool { origin: if kind == MANAGED { Origin::Managed } else { pinned }, on_host, access, release_threshold: 0 }
    }
}

/// A handle is the index plus one. The default pools come first: pinned and then managed, for device and host.
static POOLS: LazyLock<Mutex<Vec<Pool>>> = LazyLock::new(|| {
    Mutex::new([PINNED, MANAGED].iter().flat_map(|&kind| [ON_DEVICE, ON_HOST].map(|at| Pool::new(kind, at))).collect())
});

fn with_pool<T>(handle: usize, action: impl FnOnce(&mut Pool) -> T) -> Result<T, Code> {
    POOLS.lock().unwrap().get_mut(handle.wrapping_sub(1)).map(action).ok_or(Code::INVALID_VALUE)
}

pub fn is_on_host(handle: usize) -> bool {
    with_pool(handle, |pool| pool.on_host) == Ok(true)
}

fn allocate_from(result: &Out<u64>, size: u64, handle: usize) -> Status {
    allocate(result, size, with_pool(handle, |pool| pool.origin)?, handle)
}

fn threshold_only(attribute: u32) -> Status {
    if attribute == RELEASE_THRESHOLD {
        Ok(())
    } else {
        Err(unimplemented(&format!("memory pool attribute {attribute}")))
    }
}

calls! {
    cudaMemGetDefaultMemPool | cuMemGetDefaultMemPool (handle: Out<usize>, location: In<i32>, kind: i32) {
        handle.set(DEFAULT + usize::from(*location.get()? > ON_DEVICE) + 2 * usize::from(kind == MANAGED))?;
    }
    cudaMemPoolGetAttribute | cuMemPoolGetAttribute (handle: usize, attribute: u32, value: Out<u64>) {
        threshold_only(attribute)?;
        value.set(with_pool(handle, |pool| pool.release_threshold)?)?;
    }
    cudaMemPoolSetAttribute | cuMemPoolSetAttribute (handle: usize, attribute: u32, value: In<u64>) {
        let bytes = *threshold_only(attribute).and_then(|()| value.get())?;
        with_pool(handle, |pool| pool.release_threshold = bytes)?;
    }
    cudaDeviceGetDefaultMemPool | cudaDeviceGetMemPool | cuDeviceGetDefaultMemPool (handle: Out<usize>, device: i32) {
        super::device::check(device)?;
        handle.set(DEFAULT)?;
    }
    cudaMemPoolCreate | cuMemPoolCreate (handle: Out<usize>, properties: In<Properties>) {
        let (properties, mut pools) = (properties.get()?, POOLS.lock().unwrap());
        pools.push(Pool::new(properties.kind, properties.location));
        handle.set(pools.len())?;
    }
    cudaMemPoolDestroy | cuMemPoolDestroy | cudaMemPoolTrimTo | cuMemPoolTrimTo (handle: usize) {
        with_pool(handle, |_| ())?;
    }
    cudaMemPoolSetAccess | cuMemPoolSetAccess (handle: usize, list: In<Access>, count: usize) {
        for access in list.slice(count)? {
            with_pool(handle, |pool| pool.access[usize::from(access.location != ON_DEVICE)] = access.flags)?;
        }
    }
    cudaMemPoolGetAccess | cuMemPoolGetAccess (flags: Out<u32>, handle: usize, location: In<i32>) {
        let side = usize::from(*location.get()? != ON_DEVICE);
        flags.set(with_pool(handle, |pool| pool.access[side])?)?;
    }
    cudaMallocAsync | cuMemAllocAsync (result: Out<u64>, size: u64) {
        allocate_from(&result, size, DEFAULT)?;
    }
    cudaMallocFromPoolAsync | cuMemAllocFromPoolAsync (result: Out<u64>, size: u64, handle: usize) {
        allocate_from(&result, size, handle)?;
    }
    cudaFreeAsync | cuMemFreeAsync (address: u64, stream: Stream) {
        Code::INVALID_VALUE.unless(address == 0 || MEMORY.find(address).is_some_and(|found| found.start == address))?;
        stream.run(move || _ = MEMORY.free(address, &[Origin::Device, Origin::Managed, Origin::Pinned]))?;
    }
}
