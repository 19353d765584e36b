//! Memory pools. They keep nothing in reserve, and only label the memory that comes from them.

use super::memory::allocate;
use super::streams::Stream;
use super::{In, Out, Status};
use crate::error::Code;
use crate::memory::{MEMORY, Origin};
use std::sync::{LazyLock, Mutex};

const ON_DEVICE: i32 = 1;
const READ_WRITE: u32 = 3;
const MANAGED: i32 = 2;
const DEFAULT: usize = 1;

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
}

impl Pool {
    fn new(kind: i32, location: i32) -> Pool {
        let on_host = location > ON_DEVICE;
        let pinned = if on_host { Origin::Pinned } else { Origin::Device };
        let access = if on_host { [0, READ_WRITE] } else { [READ_WRITE, 0] };
        Pool { origin: if kind == MANAGED { Origin::Managed } else { pinned }, on_host, access }
    }
}

/// A handle is the index plus one.
static POOLS: LazyLock<Mutex<Vec<Pool>>> = LazyLock::new(|| Mutex::new(vec![Pool::new(1, ON_DEVICE)]));

fn with_pool<T>(handle: usize, action: impl FnOnce(&mut Pool) -> T) -> Result<T, Code> {
    POOLS.lock().unwrap().get_mut(handle.wrapping_sub(1)).map(action).ok_or(Code::INVALID_VALUE)
}

pub fn is_on_host(handle: usize) -> bool {
    with_pool(handle, |pool| pool.on_host) == Ok(true)
}

fn allocate_from(result: &Out<u64>, size: u64, handle: usize) -> Status {
    allocate(result, size, with_pool(handle, |pool| pool.origin)?, handle)
}

calls! {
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
