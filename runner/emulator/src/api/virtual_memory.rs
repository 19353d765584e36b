//! Virtual memory: ranges of addresses, and pieces of memory that are mapped into them.
//!
//! A piece is a file in memory, so that its contents outlast a mapping. Adjacent mappings that the device may use form
//! one allocation, since one copy may span them.

use super::pools::{Access, Location, ON_DEVICE, PINNED, READ_WRITE};
use super::{In, Out, Status, new_handle};
use crate::device::{bus, memory};
use crate::error::{Code, unimplemented};
use crate::memory::{CAPACITY, Origin};
use crate::process::SETTINGS;
use crate::queue;
use crate::random::Random;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::{Mutex, MutexGuard};

const GRANULARITY: u64 = 2 << 20;

/// `CUmemAllocationProp`
#[derive(Clone, Copy)]
#[repr(C)]
struct Properties {
    kind: i32,
    handle_types: i32,
    location: Location,
    rest: [u64; 2],
}

impl Properties {
    fn check(self) -> Status {
        Code::INVALID_VALUE.unless(self.kind == PINNED).and(self.location.check_for_pool(self.kind))
    }
}

struct Piece {
    file: File,
    size: u64,
    properties: Properties,
}

#[derive(Clone, Copy)]
struct Mapping {
    end: u64,
    origin: Origin,
    /// For the device, and for the host.
    access: [u32; 2],
}

struct Space {
    pieces: BTreeMap<usize, Piece>,
    /// The size of each, by its start.
    reservations: BTreeMap<u64, u64>,
    mappings: BTreeMap<u64, Mapping>,
}

fn space() -> MutexGuard<'static, Space> {
    static SPACE: Mutex<Space> =
        Mutex::new(Space { pieces: BTreeMap::new(), reservations: BTreeMap::new(), mappings: BTreeMap::new() });
    SPACE.lock().unwrap()
}

pub fn new_file() -> Result<File, Code> {
    // SAFETY: the name ends in a NUL.
    let descriptor = unsafe { libc::memfd_create(c"device memory".as_ptr(), libc::MFD_CLOEXEC) };
    // SAFETY: the descriptor is new.
    Code::OUT_OF_MEMORY.unless(descriptor >= 0).map(|()| unsafe { File::from_raw_fd(descriptor) })
}

/// Replaces what the host sees at these addresses. Without a file it sees nothing.
fn map_for_host(start: u64, size: u64, protection: i32, file: Option<&File>) -> Status {
    let backing = if file.is_some() { libc::MAP_SHARED } else { libc::MAP_PRIVATE | libc::MAP_ANONYMOUS };
    let (flags, descriptor) = (backing | libc::MAP_FIXED | libc::MAP_NORESERVE, file.map_or(-1, File::as_raw_fd));
    // SAFETY: the addresses were set aside for a reservation.
    let mapped = unsafe { libc::mmap(start as _, size as usize, protection, flags, descriptor, 0) };
    Code::OUT_OF_MEMORY.unless(mapped != libc::MAP_FAILED)
}

fn whole_granules(start: u64, size: u64) -> Result<Range<u64>, Code> {
    Code::INVALID_VALUE.unless(size > 0 && (start | size).is_multiple_of(GRANULARITY))?;
    Ok(start..start.checked_add(size).ok_or(Code::INVALID_VALUE)?)
}

impl Space {
    fn reservation_of(&self, range: &Range<u64>) -> Result<Range<u64>, Code> {
        let before = self.reservations.range(..=range.start).next_back().map(|(&start, size)| start..start + size);
        before.filter(|reservation| range.end <= reservation.end).ok_or(Code::INVALID_VALUE)
    }

    fn is_vacant(&self, range: &Range<u64>) -> bool {
        self.mappings.range(..range.end).next_back().is_none_or(|(_, mapping)| mapping.end <= range.start)
    }

    /// The starts of the mappings that fill the range exactly.
    fn filling(&self, range: &Range<u64>) -> Result<Vec<u64>, Code> {
        let (mut starts, mut next) = (Vec::new(), range.start);
        while next < range.end {
            starts.push(next);
            next = self.mappings.get(&next).ok_or(Code::INVALID_VALUE)?.end;
        }
        Code::INVALID_VALUE.unless(next == range.end).map(|()| starts)
    }

    /// Brings the allocations in a reservation in line with its mappings. Those that stay keep their history.
    fn update(&self, reservation: Range<u64>) {
        let mut wanted: Vec<(Range<u64>, Origin)> = Vec::new();
        for (&start, mapping) in self.mappings.range(reservation.clone()).filter(|(_, it)| it.access[0] != 0) {
            match wanted.last_mut() {
                Some((run, _)) if run.end == start => run.end = mapping.end,
                _ => wanted.push((start..mapping.end, mapping.origin)),
            }
        }
        let (mut bus, mut end) = (bus(), reservation.end);
        while let Some(old) = bus.memory.before(end - 1).filter(|old| old.start >= reservation.start) {
            end = old.start;
            match wanted.iter().position(|(run, _)| *run == (old.start..old.end())) {
                Some(index) => _ = wanted.swap_remove(index),
                None => bus.free(old),
            }
        }
        for (run, origin) in wanted {
            bus.memory.place(run.start, run.end - run.start, origin, 0);
        }
    }
}

calls! {
    cuMemGetAllocationGranularity (granularity: Out<u64>, properties: In<Properties>, option: u32) {
        properties.get()?.check().and(Code::INVALID_VALUE.unless(option <= 1))?;
        granularity.set(GRANULARITY)?;
    }
    cuMemCreate (handle: Out<usize>, size: u64, properties: In<Properties>, flags: u64) {
        let properties = *properties.get()?;
        properties.check().and(whole_granules(0, size)).and(Code::INVALID_VALUE.unless(flags == 0))?;
        Code::OUT_OF_MEMORY.unless(size <= CAPACITY - memory().used)?;
        let (mut file, mut garbage, number) = (new_file()?, vec![0; GRANULARITY as usize], new_handle());
        memory().garbage().fill(&mut garbage, &mut Random::new(SETTINGS.seed, number as u64));
        (0..size / GRANULARITY).try_for_each(|_| file.write_all(&garbage)).map_err(|_| Code::OUT_OF_MEMORY)?;
        handle.set(number)?;
        space().pieces.insert(number, Piece { file, size, properties });
    }
    cuMemRelease (handle: usize) {
        space().pieces.remove(&handle).ok_or(Code::INVALID_VALUE)?;
    }
    cuMemGetAllocationPropertiesFromHandle (properties: Out<Properties>, handle: usize) {
        properties.set(space().pieces.get(&handle).ok_or(Code::INVALID_VALUE)?.properties)?;
    }
    // The wish for an address is only a hint.
    cuMemAddressReserve (start: Out<u64>, size: u64, align: u64, wish: u64, flags: u64) {
        const PAGE: u64 = 4096;
        let is_aligned = (size | wish).is_multiple_of(PAGE) && align.count_ones() <= 1;
        Code::INVALID_VALUE.unless(size > 0 && is_aligned && flags == 0)?;
        let too_large = |_| unimplemented("a reservation of more addresses than the device has memory");
        let reserved = memory().set_aside(size, align.max(GRANULARITY), Origin::Device).map_err(too_large)?;
        start.set(reserved)?;
        space().reservations.insert(reserved, size);
    }
    cuMemAddressFree (start: u64, size: u64) {
        let mut space = space();
        let is_reserved = space.reservations.get(&start) == Some(&size);
        Code::INVALID_VALUE.unless(is_reserved && space.is_vacant(&(start..start + size)))?;
        space.reservations.remove(&start);
    }
    cuMemMap (start: u64, size: u64, offset: u64, handle: usize, flags: u64) {
        let (range, mut space) = (whole_granules(start, size)?, space());
        space.reservation_of(&range)?;
        let piece = space.pieces.get(&handle).ok_or(Code::INVALID_VALUE)?;
        Code::INVALID_VALUE.unless(space.is_vacant(&range) && size <= piece.size && offset == 0 && flags == 0)?;
        let bytes = memory().bytes_of(start) as u64;
        map_for_host(bytes, size, libc::PROT_READ | libc::PROT_WRITE, Some(&piece.file))?;
        map_for_host(start, size, libc::PROT_NONE, Some(&piece.file))?;
        let origin = if piece.properties.location.kind == ON_DEVICE { Origin::Device } else { Origin::Pinned };
        space.mappings.insert(start, Mapping { end: range.end, origin, access: [0; 2] });
    }
    cuMemUnmap (start: u64, size: u64) {
        let range = whole_granules(start, size)?;
        queue::wait_for_device()?;
        let mut space = space();
        let reservation = space.reservation_of(&range)?;
        for start in space.filling(&range)? {
            space.mappings.remove(&start);
        }
        space.update(reservation);
        let bytes = memory().bytes_of(start) as u64;
        map_for_host(bytes, size, libc::PROT_NONE, None).and(map_for_host(start, size, libc::PROT_NONE, None))?;
    }
    cuMemSetAccess (start: u64, size: u64, list: In<Access>, count: usize) {
        let (range, mut space) = (whole_granules(start, size)?, space());
        let reservation = space.reservation_of(&range)?;
        for start in space.filling(&range)? {
            let mut mapping = space.mappings[&start];
            list.slice(count)?.iter().try_for_each(|access| access.apply(&mut mapping.access))?;
            let [device, host] = mapping.access;
            Code::INVALID_VALUE.unless(host == 0 || mapping.origin == Origin::Pinned)?;
            if ![0, READ_WRITE].contains(&device) {
                return Err(unimplemented("virtual memory that the device may only read"));
            }
            // SAFETY: the addresses are the mapping's. The flags have the values of `PROT_READ` and `PROT_WRITE`.
            unsafe { libc::mprotect(start as _, (mapping.end - start) as usize, host as i32) };
            space.mappings.insert(start, mapping);
        }
        space.update(reservation);
    }
    cuMemGetAccess (flags: Out<u64>, location: In<Location>, address: u64) {
        let space = space();
        let mapping = space.mappings.range(..=address).next_back().filter(|(_, mapping)| address < mapping.end);
        flags.set(mapping.ok_or(Code::INVALID_VALUE)?.1.access[location.get()?.side()?].into())?;
    }
}
