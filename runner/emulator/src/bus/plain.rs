//! Plain loads and stores, for all the lanes of a step at once.

use super::Port;
use super::resolve::Span;
use super::sweep::Reach;
use crate::checks::races::{Action, Actor, Footprint, Instruction, Kind};
use crate::code::access::{Access, Ordering, Space};
use crate::error::{Outcome, Stop};
use crate::lanes::{self, Row, WARP, empty_row};
use crate::memory::spot::Spot;
use crate::memory::{Allocation, AllocationId, Origin};

/// The part of an access that goes to or from one register.
trait Word: Copy + Default + Into<u64> {
    const SIZE: u8 = size_of::<Self>() as u8;

    fn from_register(value: u64) -> Self;
}

macro_rules! words {
    ($($type:ty)*) => {$(
        impl Word for $type {
            #[inline(always)]
            fn from_register(value: u64) -> $type {
                value as $type
            }
        }
    )*};
}

words!(u8 u16 u32 u64);

/// Calls the function with the type and the number of an access's words, which moves the choice between them out of
/// the loop over the lanes.
macro_rules! by_size {
    ($access:expr, $function:ident $arguments:tt) => {
        match $access.size {
            4 => $function::<u32, 1> $arguments,
            8 => $function::<u64, 1> $arguments,
            1 => $function::<u8, 1> $arguments,
            2 => $function::<u16, 1> $arguments,
            16 => $function::<u64, 2> $arguments,
            _ => $function::<u64, 4> $arguments,
        }
    };
}

/// The words of a whole warp, if they lie one after another.
#[inline(always)]
fn as_run<W: Word>(span: &Span, footprint: &Footprint, lanes: u32) -> Option<*mut [W; WARP]> {
    let is_run = lanes == u32::MAX && span.stride == 0 && footprint.stride == Some(W::SIZE.into());
    is_run.then(|| span.bytes_at(0, footprint.addresses[0]).cast())
}

/// # Safety
/// The footprint must hold the lanes' checked addresses in the span.
#[inline(always)]
unsafe fn read_lanes<W: Word, const WORDS: usize>(span: &Span, footprint: &Footprint, lanes: u32, data: &[Row]) {
    for (index, row) in data[..WORDS].iter().enumerate() {
        // SAFETY: the caller has checked the accesses.
        let read_at = |bytes: *mut u8| unsafe { Spot::new(bytes.add(8 * index), W::SIZE) }.load_word();
        let read = |lane: usize| read_at(span.bytes_at(0, footprint.addresses[lane]));
        if span.stride != 0 {
            lanes::each(lanes).for_each(|lane| row[lane].set(read_at(span.bytes_at(lane, footprint.addresses[lane]))));
        } else if lanes.is_power_of_two() {
            row[lanes::first(lanes)].set(read(lanes::first(lanes)));
        } else if footprint.stride == Some(0) {
            let value = read(lanes::first(lanes));
            lanes::write_all(row, !lanes, [value; WARP]);
        } else if WORDS == 1
            && let Some(run) = as_run::<W>(span, footprint, lanes)
        {
            // SAFETY: as above.
            let values = unsafe { run.read() };
            lanes::write(row, u32::MAX, |lane| values[lane].into());
        } else {
            lanes::write(row, lanes, read);
        }
    }
}

/// One bit for each 4 bytes in which the two differ.
#[inline(always)]
fn changed_words(old: u64, new: u64) -> u8 {
    u8::from(old as u32 != new as u32) | u8::from(old >> 32 != new >> 32) << 1
}

/// Also notes what each lane has changed.
///
/// # Safety
/// As for `read_lanes`.
#[inline(always)]
unsafe fn write_lanes<W: Word, const WORDS: usize>(span: &Span, footprint: &mut Footprint, lanes: u32, data: &[Row]) {
    let data = &data[..WORDS];
    if WORDS == 1
        && let Some(run) = as_run::<W>(span, footprint, lanes)
    {
        let new = lanes::from_fn(|lane| W::from_register(data[0][lane].get()));
        // SAFETY: the caller has checked the accesses.
        let old = unsafe { run.replace(new) };
        footprint.changed = lanes::from_fn(|lane| changed_words(old[lane].into(), new[lane].into()));
        return;
    }
    for lane in lanes::each(lanes) {
        let (bytes, mut changed) = (span.bytes_at(lane, footprint.addresses[lane]), 0);
        for (index, row) in data.iter().enumerate() {
            // SAFETY: as above.
            let (spot, new) =
                (unsafe { Spot::new(bytes.add(8 * index), W::SIZE) }, W::from_register(row[lane].get()).into());
            changed |= changed_words(spot.load_word(), new) << (2 * index);
            spot.store_word(new);
        }
        footprint.changed[lane] = changed;
    }
}

/// Loads for the lanes that `Port::sweep` takes. Returns those, and their allocation.
#[inline(always)]
fn load_from_span<W: Word, const WORDS: usize>(
    port: &mut Port,
    access: &Access,
    reach: Reach,
    (lanes, addresses): (u32, &Row),
    data: &[Row],
) -> (u32, Option<AllocationId>) {
    lanes::with_vectors(
        #[inline(always)]
        move || {
            let Some((visited, span)) = port.sweep(access, W::SIZE * WORDS as u8, reach, lanes, addresses) else {
                return (0, None);
            };
            // SAFETY: the sweep has checked the accesses.
            unsafe { read_lanes::<W, WORDS>(&span, &port.bus.footprint, visited, data) };
            (visited, span.allocation)
        },
    )
}

#[inline(always)]
fn store_to_span<W: Word, const WORDS: usize>(
    port: &mut Port,
    access: &Access,
    (lanes, addresses): (u32, &Row),
    data: &[Row],
) -> (u32, Option<AllocationId>) {
    lanes::with_vectors(
        #[inline(always)]
        move || {
            let Some((visited, span)) = port.sweep(access, W::SIZE * WORDS as u8, Reach::Store, lanes, addresses)
            else {
                return (0, None);
            };
            // SAFETY: the sweep has checked the accesses.
            unsafe { write_lanes::<W, WORDS>(&span, &mut port.bus.footprint, visited, data) };
            (visited, span.allocation)
        },
    )
}

impl Port<'_> {
    /// Tells the race check of the accesses in the footprint, which began at `first_lane`.
    #[inline(always)]
    pub(super) fn check(
        &mut self,
        allocation: AllocationId,
        access: &Access,
        action: Action,
        (first_lane, lanes): (u8, u32),
    ) -> Outcome<()> {
        if !self.bus.checks.finds_races() {
            return Ok(());
        }
        lanes::with_vectors(
            #[inline(always)]
            move || {
                let site = self.site;
                let (member, bus, _) = self.split();
                let allocation = bus.memory.get(allocation);
                bus.checks.with_races(
                    &bus.memory,
                    &member,
                    allocation,
                    #[inline(always)]
                    |races, view, locations| {
                        let instruction =
                            Instruction { action, size: access.size, lanes, first_lane, footprint: &bus.footprint };
                        races.instruction(
                            Actor::warp(view, site, access.ordering),
                            (allocation, locations),
                            &instruction,
                        )
                    },
                )
            },
        )
    }

    /// `data` has a row for each 8 bytes.
    #[inline(always)]
    pub fn load(
        &mut self,
        access: &Access,
        lanes: u32,
        addresses: &Row,
        data: &[Row],
        is_tentative: bool,
    ) -> Outcome<()> {
        let (mut rest, reach) = (lanes, if is_tentative { Reach::FirstByte } else { Reach::Load });
        while rest != 0 {
            let (visited, allocation) = by_size!(access, load_from_span(self, access, reach, (rest, addresses), data));
            if visited == 0 {
                self.stray_load(access, lanes::first(rest), addresses, data, is_tentative)?;
                rest &= rest - 1;
            } else if !is_tentative && let Some(allocation) = allocation {
                self.check(allocation, access, Action::Load, (0, visited))?;
            }
            rest &= !visited;
        }
        Ok(())
    }

    /// The lanes' earlier tentative loads from these addresses matter after all.
    pub fn confirm_load(&mut self, access: &Access, lanes: u32, addresses: &Row) -> Outcome<()> {
        let mut rest = lanes;
        while rest != 0 {
            let Some((visited, span)) = lanes::with_vectors(
                #[inline(always)]
                || self.sweep(access, access.size, Reach::Load, rest, addresses),
            ) else {
                self.stray_load(access, lanes::first(rest), addresses, &[], false)?;
                rest &= rest - 1;
                continue;
            };
            if let Some(allocation) = span.allocation {
                self.check(allocation, access, Action::Load, (0, visited))?;
            }
            rest &= !visited;
        }
        Ok(())
    }

    /// A load that is out of bounds is let through in two cases, where a GPU would not stop: its value may be thrown
    /// away, or it reads the element just after a block from a kernel's `malloc`, as libcu++'s own tests do.
    #[cold]
    fn stray_load(
        &mut self,
        access: &Access,
        lane: usize,
        addresses: &Row,
        data: &[Row],
        is_tentative: bool,
    ) -> Outcome<()> {
        let address = access.address(addresses[lane].get());
        data.iter().for_each(|row| row[lane].set(self.random.garbage()));
        let ends_here = |block: Allocation| block.origin == Origin::Heap && block.end() == address;
        if address.is_multiple_of(access.align.into()) && self.bus.memory.before(address).is_some_and(ends_here) {
            return Ok(());
        }
        let stop = self.refuse(access, address, lane);
        if is_tentative && !stop.would_stop_a_gpu() { Ok(()) } else { Err(stop) }
    }

    /// Returns whether other threads can see any of it.
    #[inline(always)]
    pub fn store(&mut self, access: &Access, lanes: u32, addresses: &Row, data: &[Row]) -> Outcome<bool> {
        let (mut rest, mut is_visible) = (lanes, false);
        while rest != 0 {
            let (visited, allocation) = by_size!(access, store_to_span(self, access, (rest, addresses), data));
            if visited == 0 {
                let lane = lanes::first(rest);
                return Err(self.refuse(access, access.address(addresses[lane].get()), lane));
            }
            if let Some(allocation) = allocation {
                is_visible = true;
                self.check(allocation, access, Action::Store, (0, visited))?;
            }
            rest &= !visited;
        }
        Ok(is_visible)
    }

    /// One lane's load of at most 8 bytes.
    pub fn read(&mut self, lane: usize, space: Space, address: u64, size: u8) -> Outcome<u64> {
        let row = [empty_row()];
        row[0][lane].set(address);
        self.load(&Access::plain(space, 0, size), 1 << lane, &row[0], &row, false)?;
        Ok(row[0][lane].get())
    }

    pub fn write(&mut self, lane: usize, space: Space, address: u64, size: u8, value: u64) -> Outcome<()> {
        let (addresses, data) = (empty_row(), [empty_row()]);
        addresses[lane].set(address);
        data[0][lane].set(value);
        self.store(&Access::plain(space, 0, size), 1 << lane, &addresses, &data).map(drop)
    }

    /// Tells the race check of one lane's access to a range of bytes.
    pub(super) fn check_range(
        &mut self,
        allocation: &Allocation,
        (kind, ordering): (Kind, Ordering),
        lane: usize,
        range: std::ops::Range<u64>,
    ) -> Outcome<()> {
        let site = self.site;
        let (member, bus, _) = self.split();
        bus.checks.with_races(&bus.memory, &member, allocation, |races, view, locations| {
            races.range(Actor::warp(view, site, ordering), (allocation, locations), kind, lane, range)
        })
    }

    /// Makes the access's bytes of global memory indeterminate.
    pub fn discard(&mut self, access: &Access, lane: usize, register: u64) -> Outcome<()> {
        let (address, size) = (access.address(register), u64::from(access.size));
        if Space::of(address) != Space::Global {
            return Err(Stop::undefined("discard of memory that is not global"));
        }
        let allocation = self.allocation_of(address, size, access.align, true)?;
        // SAFETY: the range was checked.
        let bytes = unsafe { std::slice::from_raw_parts_mut(allocation.bytes_at(address), size as usize) };
        self.bus.memory.garbage().fill(bytes, self.random);
        self.check_range(&allocation, (Kind::Write, Ordering::PLAIN), lane, address..address + size)
    }

    /// Ends an allocation, which must come after every use of it.
    pub fn free(&mut self, allocation: Allocation, lane: usize) -> Outcome<()> {
        let site = self.site;
        let (member, bus, _) = self.split();
        bus.checks.with_races(&bus.memory, &member, &allocation, |races, view, locations| {
            races.last_use(Actor::warp(view, site, Ordering::PLAIN), (&allocation, locations), lane)
        })?;
        bus.free(allocation);
        Ok(())
    }
}
