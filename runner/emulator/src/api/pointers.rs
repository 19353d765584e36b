//! What kind of memory an address leads to.

use super::context::{self, Resource};
use super::{In, Out, Status, graphs, pools};
use crate::device::{find, memory};
use crate::error::{Code, unimplemented};
use crate::memory::{Allocation, Origin};

/// `cudaMemoryType`
#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Class {
    Unregistered,
    Host,
    Device,
    Managed,
}

impl Class {
    pub fn is_on_host(self) -> bool {
        matches!(self, Class::Unregistered | Class::Host)
    }

    /// Whether both a kernel and the host can use it.
    pub fn is_shared_with_host(self) -> bool {
        matches!(self, Class::Host | Class::Managed)
    }
}

/// An allocation, as the host knows it. A graph's counts even while it does not exist, since the host cannot tell when
/// that is.
#[derive(Clone, Copy)]
struct Region {
    start: u64,
    size: u64,
    origin: Origin,
    pool: usize,
}

fn region(address: u64) -> Option<Region> {
    let of_graph = || graphs::memory::at(address).map(|it| (it.start, it.size, Origin::Device, pools::OF_GRAPHS));
    let live = find(address).map(|Allocation { start, size, origin, pool, .. }| (start, size, origin, pool));
    live.or_else(of_graph).map(|(start, size, origin, pool)| Region { start, size, origin, pool })
}

fn class(region: Option<Region>) -> Class {
    match region.map(|region| region.origin) {
        None => Class::Unregistered,
        Some(Origin::Pinned | Origin::Registered) => Class::Host,
        Some(Origin::Managed | Origin::ManagedVariable) => Class::Managed,
        Some(_) => Class::Device,
    }
}

/// Checks a range, and says what kind of memory it is.
pub fn range(start: u64, size: u64) -> Result<Class, Code> {
    let region = region(start);
    let is_valid = match region {
        // What a kernel got from `malloc` is for kernels alone.
        Some(found) => size <= found.start + found.size - start && found.origin != Origin::Heap,
        None => start != 0 && !memory().is_reserved(start),
    };
    Code::INVALID_VALUE.unless(is_valid || size == 0).map(|()| class(region))
}

/// The address as the device and as the host can use it, or 0.
fn views(address: u64) -> [u64; 2] {
    let class = class(region(address));
    [Class::Unregistered, Class::Device].map(|blind| if class == blind { 0 } else { address })
}

/// Answers a `CUpointer_attribute`.
fn describe(result: &Out<u8>, attribute: u32, address: u64) -> Status {
    let allocation = region(address);
    let class = class(allocation);
    let wide = |value: fn(Region) -> u64| result.cast().set(allocation.map_or(0, value));
    match attribute {
        1 => wide(|found| context::owner(Resource::Memory(found.start)) as u64),
        2 if allocation.is_some_and(|found| pools::is_on_host(found.pool)) => result.cast().set(Class::Host),
        2 => result.cast().set(if class == Class::Managed { Class::Device } else { class }),
        3 | 4 => result.cast().set(views(address)[attribute as usize - 3]),
        7 | 11 => wide(|found| found.start),
        // Callers pass either a `bool` or a zeroed `int` for these.
        8 => result.set((class == Class::Managed).into()),
        13 => result.set(allocation.is_some().into()),
        6 => result.set(0),
        9 => result.cast().set(if allocation.is_some() { 0 } else { -2 }),
        12 => wide(|found| found.size),
        17 => wide(|found| found.pool as u64),
        _ => Err(unimplemented(&format!("pointer attribute {attribute}"))),
    }
}

calls! {
    cudaHostGetDevicePointer | cuMemHostGetDevicePointer_v2 (result: Out<u64>, address: u64, flags: u32) {
        Code::INVALID_VALUE.unless(address != 0 && views(address) == [address; 2] && flags == 0)?;
        result.set(address)?;
    }
    cuMemGetAddressRange_v2 (start: Out<u64>, size: Out<u64>, address: u64) {
        let allocation = region(address).ok_or(Code::NOT_FOUND)?;
        start.set_if_wanted(allocation.start);
        size.set_if_wanted(allocation.size);
    }
    cudaPointerGetAttributes (result: Out<[i32; 2]>, address: u64) {
        let class = class(region(address));
        result.set([class as i32, if class == Class::Unregistered { -2 } else { 0 }])?;
        result.at(1).cast().set(views(address))?;
    }
    cuPointerGetAttribute (result: Out<u8>, attribute: u32, address: u64) {
        region(address).ok_or(Code::INVALID_VALUE)?;
        describe(&result, attribute, address)?;
    }
    cuPointerGetAttributes (count: u32, attributes: In<u32>, results: In<Out<u8>>, address: u64) {
        for (&attribute, result) in attributes.slice(count as usize)?.iter().zip(results.slice(count as usize)?) {
            describe(result, attribute, address)?;
        }
    }
}
