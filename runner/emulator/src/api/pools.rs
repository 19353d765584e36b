//! Memory pools. They only label and count the memory that comes from them.

use super::context::{Resource, disown};
use super::graphs::memory::GraphMemory;
use super::memory::allocate_in_pool;
use super::operation::Operation;
use super::streams::Stream;
use super::{In, Out, Status, device};
use crate::device::{find, memory};
use crate::error::{Code, unimplemented};
use crate::memory::Origin;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard};

/// `cudaMemLocationType`
const NOWHERE: i32 = 0;
pub const ON_DEVICE: i32 = 1;
const ON_HOST: i32 = 2;
const ON_NUMA_NODE: i32 = 3;
const ON_CURRENT_NUMA_NODE: i32 = 4;
const IN_LOCALITY_DOMAIN: i32 = 6;
const READ: u32 = 1;
pub const READ_WRITE: u32 = 3;
pub const PINNED: i32 = 1;
const MANAGED: i32 = 2;
const FILE_DESCRIPTOR: i32 = 1;

/// The handles of the pools that always exist. The device's default pool is the first of four defaults.
const DEFAULT: usize = 1;
pub const OF_GRAPHS: usize = 5;

/// A pool reserves memory, and rounds its maximum size, in steps of this.
const CHUNK: u64 = 32 << 20;

/// `cudaMemPoolAttr`
const FIRST_REUSE_POLICY: u32 = 1;
const LAST_REUSE_POLICY: u32 = 3;
const RELEASE_THRESHOLD: u32 = 4;
const RESERVED: u32 = 5;
const MOST_RESERVED: u32 = 6;
const USED: u32 = 7;
const MOST_USED: u32 = 8;

/// `cudaMemLocation`
#[derive(Clone, Copy, Default)]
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
    pub fn check_for_pool(self, kind: i32) -> Status {
        Code::INVALID_VALUE.unless([PINNED, MANAGED].contains(&kind) && self.kind != ON_CURRENT_NUMA_NODE)?;
        if kind == MANAGED && self.kind == NOWHERE { Ok(()) } else { self.check() }
    }

    /// Its index in a pair of permissions.
    pub fn side(self) -> Result<usize, Code> {
        self.check().map(|()| usize::from(self.kind != ON_DEVICE))
    }
}

/// The start of `cudaMemPoolProps`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Properties {
    pub kind: i32,
    pub handle_types: i32,
    pub location: Location,
    security_attributes: usize,
    most_bytes: u64,
}

/// `cudaMemAccessDesc`
#[repr(C)]
pub struct Access {
    location: Location,
    flags: u32,
}

impl Access {
    /// Changes a pair of permissions, of which the first is the device's and the second the host's.
    pub fn apply(&self, permissions: &mut [u32; 2]) -> Status {
        Code::INVALID_VALUE.unless([0, READ, READ_WRITE].contains(&self.flags))?;
        permissions[self.location.side()?] = self.flags;
        Ok(())
    }
}

/// A number of bytes, and the highest that it has been.
#[derive(Clone, Copy, Default)]
struct Gauge {
    now: u64,
    highest: u64,
}

impl Gauge {
    fn set(&mut self, bytes: u64) {
        *self = Gauge { now: bytes, highest: self.highest.max(bytes) };
    }
}

#[derive(Default)]
struct Pool {
    properties: Properties,
    /// For the device, and for the host.
    access: [u32; 2],
    reuse_policies: [i32; 3],
    release_threshold: u64,
    used: Gauge,
    reserved: Gauge,
    /// Its allocations outlive it, so it keeps its place.
    is_destroyed: bool,
}

impl Pool {
    fn new(properties: Properties) -> Pool {
        let access = if properties.location.kind > ON_DEVICE { [0, READ_WRITE] } else { [READ_WRITE, 0] };
        Pool { properties, access, reuse_policies: [1; 3], ..Pool::default() }
    }

    fn is_on_host(&self) -> bool {
        self.properties.location.kind > ON_DEVICE
    }

    fn origin(&self) -> Origin {
        match self.properties.kind {
            MANAGED => Origin::Managed,
            _ if self.is_on_host() => Origin::Pinned,
            _ => Origin::Device,
        }
    }

    /// Gives up what it has reserved beyond these bytes, unless that is in use.
    fn trim(&mut self, kept: u64) {
        self.reserved.set(self.reserved.now.min(kept).max(self.used.now).next_multiple_of(CHUNK));
    }

    fn attribute(&self, attribute: u32, value: Out<u64>) -> Status {
        let Properties { kind, handle_types, location, most_bytes, .. } = self.properties;
        let narrow = |number: i32| value.cast().set(number);
        match attribute {
            FIRST_REUSE_POLICY..=LAST_REUSE_POLICY => narrow(self.reuse_policies[attribute as usize - 1]),
            RELEASE_THRESHOLD => value.set(self.release_threshold),
            RESERVED => value.set(self.reserved.now),
            MOST_RESERVED => value.set(self.reserved.highest),
            USED => value.set(self.used.now),
            MOST_USED => value.set(self.used.highest),
            9 => narrow(kind),
            10 => narrow(handle_types),
            11 => narrow(location.id),
            12 => narrow(location.kind),
            13 => value.set(most_bytes),
            14 => narrow(0),  // no decompression
            15 => narrow(-1), // no locality domain
            // The margin above the toolkit's attributes is for those of later toolkits.
            16..32 => Err(unimplemented(&format!("memory pool attribute {attribute}"))),
            _ => Err(Code::INVALID_VALUE),
        }
    }

    fn set_attribute(&mut self, attribute: u32, value: In<u64>) -> Status {
        match attribute {
            FIRST_REUSE_POLICY..=LAST_REUSE_POLICY => {
                self.reuse_policies[attribute as usize - 1] = *value.cast().get()?
            }
            RELEASE_THRESHOLD => self.release_threshold = *value.get()?,
            MOST_RESERVED if *value.get()? == 0 => self.reserved.highest = self.reserved.now,
            MOST_USED if *value.get()? == 0 => self.used.highest = self.used.now,
            _ => return Err(Code::INVALID_VALUE),
        }
        Ok(())
    }
}

struct Pools {
    /// A handle is the index plus one. The defaults come first: pinned and then managed, for device and host.
    all: Vec<Pool>,
    /// The pool that `cudaMallocAsync` uses.
    current: usize,
    /// The pool and size of each allocation that the program has not asked to free, by address.
    handed_out: BTreeMap<u64, (usize, u64)>,
}

fn pools() -> MutexGuard<'static, Pools> {
    static POOLS: LazyLock<Mutex<Pools>> = LazyLock::new(|| {
        let kinds =
            [(PINNED, ON_DEVICE), (PINNED, ON_HOST), (MANAGED, ON_DEVICE), (MANAGED, ON_HOST), (PINNED, ON_DEVICE)];
        let new = |(kind, at)| {
            Pool::new(Properties { kind, location: Location { kind: at, id: 0 }, ..Properties::default() })
        };
        Mutex::new(Pools { all: kinds.map(new).into(), current: DEFAULT, handed_out: BTreeMap::new() })
    });
    POOLS.lock().unwrap()
}

impl Pools {
    fn get(&mut self, handle: usize) -> Result<&mut Pool, Code> {
        self.all.get_mut(handle.wrapping_sub(1)).filter(|pool| !pool.is_destroyed).ok_or(Code::INVALID_VALUE)
    }
}

pub fn is_on_host(handle: usize) -> bool {
    pools().all.get(handle.wrapping_sub(1)).is_some_and(Pool::is_on_host)
}

pub fn hand_out(handle: usize, start: u64, size: u64) {
    let mut pools = pools();
    pools.handed_out.insert(start, (handle, size));
    let pool = &mut pools.all[handle - 1];
    pool.used.set(pool.used.now + size);
    pool.trim(u64::MAX);
}

pub fn has_handed_out(start: u64) -> bool {
    pools().handed_out.contains_key(&start)
}

/// Does nothing for an address that no pool has handed out.
pub fn take_back(start: u64) {
    let mut pools = pools();
    if let Some((handle, size)) = pools.handed_out.remove(&start) {
        let pool = &mut pools.all[handle - 1];
        pool.used.set(pool.used.now - size);
        pool.trim(pool.release_threshold);
    }
}

fn allocate_from(result: Out<u64>, size: u64, handle: usize, stream: Stream) -> Status {
    stream.check().and(result.set(0))?;
    let origin = {
        let mut pools = pools();
        let pool = pools.get(handle)?;
        let most_bytes = pool.properties.most_bytes;
        Code::OUT_OF_MEMORY.unless(most_bytes == 0 || size <= most_bytes.saturating_sub(pool.used.now))?;
        pool.origin()
    };
    if size == 0 {
        return Ok(());
    }
    if stream.is_captured() {
        let memory = GraphMemory::new(size, origin)?;
        return stream.enqueue(Operation::Allocate(memory)).and_then(|_| result.set(memory.start));
    }
    let place = stream.place()?;
    let start = allocate_in_pool(&result, size, origin, handle)?;
    hand_out(handle, start, size);
    place.access("cudaMallocAsync", false, move |bus, task| bus.allocate_in_stream(task, start, size)).map(drop)
}

/// The attribute of a pool that a `cudaGraphMemAttributeType` stands for.
fn of_graphs(device: i32, attribute: u32) -> Result<u32, Code> {
    device::check(device)?;
    [USED, MOST_USED, RESERVED, MOST_RESERVED].get(attribute as usize).copied().ok_or(Code::INVALID_VALUE)
}

fn default_pool(location: Location, kind: i32) -> Result<usize, Code> {
    location.check_for_pool(kind)?;
    Ok(DEFAULT + usize::from(location.kind > ON_DEVICE) + 2 * usize::from(kind == MANAGED))
}

calls! {
    cudaMemGetDefaultMemPool | cuMemGetDefaultMemPool (handle: Out<usize>, location: In<Location>, kind: i32) {
        handle.set(default_pool(*location.get()?, kind)?)?;
    }
    cudaMemGetMemPool | cuMemGetMemPool (handle: Out<usize>, location: In<Location>, kind: i32) {
        let default = default_pool(*location.get()?, kind)?;
        handle.set(if default == DEFAULT { pools().current } else { default })?;
    }
    cudaDeviceGetDefaultMemPool | cuDeviceGetDefaultMemPool (handle: Out<usize>, device: i32) {
        device::check(device).and_then(|()| handle.set(DEFAULT))?;
    }
    cudaDeviceGetMemPool | cuDeviceGetMemPool (handle: Out<usize>, device: i32) {
        device::check(device).and_then(|()| handle.set(pools().current))?;
    }
    cudaDeviceSetMemPool | cuDeviceSetMemPool (device: i32, handle: usize) {
        device::check(device)?;
        let mut pools = pools();
        Code::INVALID_VALUE.unless(pools.get(handle)?.origin() == Origin::Device)?;
        pools.current = handle;
    }
    cudaMemPoolGetAttribute | cuMemPoolGetAttribute (handle: usize, attribute: u32, value: Out<u64>) {
        pools().get(handle)?.attribute(attribute, value)?;
    }
    cudaMemPoolSetAttribute | cuMemPoolSetAttribute (handle: usize, attribute: u32, value: In<u64>) {
        pools().get(handle)?.set_attribute(attribute, value)?;
    }
    cudaDeviceGetGraphMemAttribute | cuDeviceGetGraphMemAttribute (device: i32, attribute: u32, value: Out<u64>) {
        pools().get(OF_GRAPHS)?.attribute(of_graphs(device, attribute)?, value)?;
    }
    cudaDeviceSetGraphMemAttribute | cuDeviceSetGraphMemAttribute (device: i32, attribute: u32, value: In<u64>) {
        pools().get(OF_GRAPHS)?.set_attribute(of_graphs(device, attribute)?, value)?;
    }
    cudaDeviceGraphMemTrim | cuDeviceGraphMemTrim (device: i32) {
        device::check(device)?;
        pools().get(OF_GRAPHS)?.trim(0);
    }
    cudaMemPoolCreate | cuMemPoolCreate (handle: Out<usize>, properties: In<Properties>) {
        let properties = *properties.get()?;
        let Properties { kind, handle_types, location, most_bytes, .. } = properties;
        location.check_for_pool(kind)?;
        let can_export = kind == PINNED && location.kind != ON_HOST;
        Code::INVALID_VALUE.unless(handle_types == 0 || can_export)?;
        Code::NOT_SUPPORTED.unless(handle_types & !FILE_DESCRIPTOR == 0)?;
        let most_bytes = most_bytes.checked_next_multiple_of(CHUNK).unwrap_or(0);
        let mut pools = pools();
        pools.all.push(Pool::new(Properties { most_bytes, ..properties }));
        handle.set(pools.all.len())?;
    }
    cudaMemPoolDestroy | cuMemPoolDestroy (handle: usize) {
        Code::INVALID_VALUE.unless(handle > OF_GRAPHS)?;
        let mut pools = pools();
        pools.get(handle)?.is_destroyed = true;
        if pools.current == handle {
            pools.current = DEFAULT;
        }
    }
    cudaMemPoolTrimTo | cuMemPoolTrimTo (handle: usize, kept: u64) {
        pools().get(handle)?.trim(kept);
    }
    cudaMemPoolSetAccess | cuMemPoolSetAccess (handle: usize, list: In<Access>, count: usize) {
        let mut pools = pools();
        let pool = pools.get(handle)?;
        list.slice(count)?.iter().try_for_each(|access| access.apply(&mut pool.access))?;
    }
    cudaMemPoolGetAccess | cuMemPoolGetAccess (flags: Out<u32>, handle: usize, location: In<Location>) {
        let side = location.get()?.side()?;
        flags.set(pools().get(handle)?.access[side])?;
    }
    // All that a program can do with the descriptor is to pass it on and close it. Importing it is a gap.
    cudaMemPoolExportToShareableHandle | cuMemPoolExportToShareableHandle
    (descriptor: Out<i32>, handle: usize, kind: i32, flags: u32) {
        let allowed = pools().get(handle)?.properties.handle_types;
        Code::INVALID_VALUE.unless(kind == FILE_DESCRIPTOR && allowed == kind && flags == 0)?;
        descriptor.set(std::os::fd::IntoRawFd::into_raw_fd(super::virtual_memory::new_file()?))?;
    }
    #[ptsz]
    cudaMallocAsync | cuMemAllocAsync (result: Out<u64>, size: u64, stream: Stream) {
        let current = pools().current;
        allocate_from(result, size, current, stream)?;
    }
    #[ptsz]
    cudaMallocFromPoolAsync | cuMemAllocFromPoolAsync (result: Out<u64>, size: u64, handle: usize, stream: Stream) {
        allocate_from(result, size, handle, stream)?;
    }
    #[ptsz]
    cudaFreeAsync | cuMemFreeAsync (address: u64, stream: Stream) {
        if address == 0 {
            return stream.check();
        }
        // A graph checks its own frees.
        if !stream.is_captured() && !has_handed_out(address) {
            let found = find(address).filter(|found| found.start == address && found.pool == 0);
            let is_ordinary = found.is_some_and(|found| found.origin == Origin::Device && !memory().is_placed(&found));
            Code::INVALID_VALUE.unless(is_ordinary)?;
            disown(Resource::Memory(address));
        }
        stream.enqueue(Operation::Free(address))?;
    }
}
