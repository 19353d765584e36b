//! Memory pools. They keep nothing in reserve, and only label the memory that comes from them.

use super::memory::allocate;
use super::streams::Stream;
use super::{In, Out, Status, device};
use crate::device::find;
use crate::error::{Code, unimplemented};
use crate::memory::Origin;
use std::sync::{LazyLock, Mutex};

/// `cudaMemLocationType`
const NOWHERE: i32 = 0;
const ON_DEVICE: i32 = 1;
const ON_HOST: i32 = 2;
const ON_NUMA_NODE: i32 = 3;
const ON_CURRENT_NUMA_NODE: i32 = 4;
const IN_LOCALITY_DOMAIN: i32 = 6;
const READ: u32 = 1;
const READ_WRITE: u32 = 3;
const PINNED: i32 = 1;
const MANAGED: i32 = 2;
const DEFAULT: usize = 1;
const DEFAULT_POOLS: usize = 4;
const RELEASE_THRESHOLD: u32 = 4;
const FILE_DESCRIPTOR: i32 = 1;

/// `cudaMemLocation`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Location {
    pub kind: i32,
    id: i32,
}

impl Location {
    pub fn check(self) -> Status {
        match self.kind {
            ON_DEVICE => device::check(self.id),
            ON_HOST | ON_CURRENT_NUMA_NODE => Ok(()),
            ON_NUMA_NODE => Code::INVALID_VALUE.unless(self.id >= 0),
            IN_LOCALITY_DOMAIN => Err(unimplemented("memory in a locality domain")),
            _ => Err(Code::INVALID_VALUE),
        }
    }

    /// Checks it as the home of a pool of this `cudaMemAllocationType`.
    fn check_for_pool(self, kind: i32) -> Status {
        Code::INVALID_VALUE.unless([PINNED, MANAGED].contains(&kind) && self.kind != ON_CURRENT_NUMA_NODE)?;
        if kind == MANAGED && self.kind == NOWHERE { Ok(()) } else { self.check() }
    }

    /// Its index in a pool's `access`.
    fn side(self) -> Result<usize, Code> {
        self.check().map(|()| usize::from(self.kind != ON_DEVICE))
    }
}

/// The start of `cudaMemPoolProps`.
#[repr(C)]
struct Properties {
    kind: i32,
    handle_types: i32,
    location: Location,
    security_attributes: usize,
    most_bytes: u64,
}

/// `cudaMemAccessDesc`
#[repr(C)]
struct Access {
    location: Location,
    flags: u32,
}

#[derive(Clone, Copy)]
struct Pool {
    origin: Origin,
    on_host: bool,
    /// For the device, and for the host.
    access: [u32; 2],
    release_threshold: u64,
    /// How much more it may hand out before its maximum size could matter.
    allowance: u64,
    /// Its allocations outlive it, so it keeps its place.
    destroyed: bool,
}

impl Pool {
    fn new(kind: i32, location: i32) -> Pool {
        let on_host = location > ON_DEVICE;
        let pinned = if on_host { Origin::Pinned } else { Origin::Device };
        let access = if on_host { [0, READ_WRITE] } else { [READ_WRITE, 0] };
        Pool {
            origin: if kind == MANAGED { Origin::Managed } else { pinned },
            on_host,
            access,
            release_threshold: 0,
            allowance: u64::MAX,
            destroyed: false,
        }
    }
}

/// A handle is the index plus one. The default pools come first: pinned and then managed, for device and host.
static POOLS: LazyLock<Mutex<Vec<Pool>>> = LazyLock::new(|| {
    Mutex::new([PINNED, MANAGED].iter().flat_map(|&kind| [ON_DEVICE, ON_HOST].map(|at| Pool::new(kind, at))).collect())
});

fn with_pool<T>(handle: usize, action: impl FnOnce(&mut Pool) -> T) -> Result<T, Code> {
    POOLS
        .lock()
        .unwrap()
        .get_mut(handle.wrapping_sub(1))
        .filter(|pool| !pool.destroyed)
        .map(action)
        .ok_or(Code::INVALID_VALUE)
}

pub fn is_on_host(handle: usize) -> bool {
    POOLS.lock().unwrap().get(handle.wrapping_sub(1)).is_some_and(|pool| pool.on_host)
}

fn allocate_from(result: &Out<u64>, size: u64, handle: usize, stream: Stream) -> Status {
    stream.check()?;
    let origin = with_pool(handle, |pool| {
        if pool.allowance != u64::MAX {
            pool.allowance = pool.allowance.checked_sub(size)?;
        }
        Some(pool.origin)
    })?;
    let start =
        allocate(result, size, origin.ok_or_else(|| unimplemented("the maximum size of a memory pool"))?, handle)?;
    stream.access("cudaMallocAsync", false, move |bus, task| bus.allocate_in_stream(task, start, size)).map(drop)
}

fn threshold_only(attribute: u32) -> Status {
    match attribute {
        RELEASE_THRESHOLD => Ok(()),
        // The margin above the toolkit's attributes is for those of later toolkits.
        1..32 => Err(unimplemented(&format!("memory pool attribute {attribute}"))),
        _ => Err(Code::INVALID_VALUE),
    }
}

calls! {
    cudaMemGetDefaultMemPool | cuMemGetDefaultMemPool (handle: Out<usize>, location: In<Location>, kind: i32) {
        let location = location.get()?;
        location.check_for_pool(kind)?;
        handle.set(DEFAULT + usize::from(location.kind > ON_DEVICE) + 2 * usize::from(kind == MANAGED))?;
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
        device::check(device)?;
        handle.set(DEFAULT)?;
    }
    cudaMemPoolCreate | cuMemPoolCreate (handle: Out<usize>, properties: In<Properties>) {
        let &Properties { kind, handle_types, location, most_bytes, .. } = properties.get()?;
        location.check_for_pool(kind)?;
        let can_export = kind == PINNED && location.kind != ON_HOST;
        Code::INVALID_VALUE.unless(handle_types == 0 || can_export)?;
        Code::NOT_SUPPORTED.unless(handle_types & !FILE_DESCRIPTOR == 0)?;
        let allowance = if most_bytes == 0 { u64::MAX } else { most_bytes };
        let mut pools = POOLS.lock().unwrap();
        pools.push(Pool { allowance, ..Pool::new(kind, location.kind) });
        handle.set(pools.len())?;
    }
    cudaMemPoolDestroy | cuMemPoolDestroy (handle: usize) {
        Code::INVALID_VALUE.unless(handle > DEFAULT_POOLS)?;
        with_pool(handle, |pool| pool.destroyed = true)?;
    }
    cudaMemPoolTrimTo | cuMemPoolTrimTo (handle: usize) {
        with_pool(handle, |_| ())?;
    }
    cudaMemPoolSetAccess | cuMemPoolSetAccess (handle: usize, list: In<Access>, count: usize) {
        with_pool(handle, |_| ())?;
        for access in list.slice(count)? {
            Code::INVALID_VALUE.unless([0, READ, READ_WRITE].contains(&access.flags))?;
            let side = access.location.side()?;
            with_pool(handle, |pool| pool.access[side] = access.flags)?;
        }
    }
    cudaMemPoolGetAccess | cuMemPoolGetAccess (flags: Out<u32>, handle: usize, location: In<Location>) {
        let side = location.get()?.side()?;
        flags.set(with_pool(handle, |pool| pool.access[side])?)?;
    }
    #[ptsz]
    cudaMallocAsync | cuMemAllocAsync (result: Out<u64>, size: u64, stream: Stream) {
        allocate_from(&result, size, DEFAULT, stream)?;
    }
    #[ptsz]
    cudaMallocFromPoolAsync | cuMemAllocFromPoolAsync (result: Out<u64>, size: u64, handle: usize, stream: Stream) {
        allocate_from(&result, size, handle, stream)?;
    }
    #[ptsz]
    cudaFreeAsync | cuMemFreeAsync (address: u64, stream: Stream) {
        let found = find(address).filter(|found| found.start == address);
        let can_free = found.is_some_and(|found| found.pool != 0 || found.origin == Origin::Device);
        Code::INVALID_VALUE.unless(address == 0 || can_free)?;
        stream.free(address)?;
    }
}
