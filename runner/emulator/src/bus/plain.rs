//! Plain loads and stores, for all the lanes of a step at once.

use super::Port;
use crate::checks::races::{Action, Actor, Footprint, Instruction, Kind};
use crate::code::access::{Access, Ordering, Space};
use crate::error::{Outcome, Stop};
use crate::lanes::{self, Row, WARP, empty_row};
use crate::memory::spot::Spot;
use crate::memory::{Allocation, Origin};

/// Runs the expression with the size and the number of an access's words as constants, which moves the choice between
/// them out of the loop over the lanes.
macro_rules! with_word_size {
    ($access:expr, $size:ident, $words:ident => $work:expr) => {
        with_word_size!($access.size, $size, $words, $work, 4 4 1, 1 1 1, 2 2 1, 8 8 1, 16 8 2, _ 8 4)
    };
    ($actual:expr, $size:ident, $words:ident, $work:expr, $($pattern:tt $size_value:literal $count:literal),*) => {
        match $actual {
            $($pattern => {
                const $size: u8 = $size_value;
                const $words: usize = $count;
                $work
            })*
        }
    };
}

/// How much of an access must be in bounds. Compilers widen small loads to an aligned word, and the parts of a
/// tentative one are checked when they are confirmed.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Store,
    Load,
    TentativeLoad,
}

impl Port<'_> {
    /// Visits the first of the lanes, and all others whose addresses lie in the same span. Returns those lanes, which
    /// are none if the first one's access is bad. Only the bytes that `reach` counts must be in bounds.
    #[inline(always)]
    fn sweep(
        &mut self,
        access: &Access,
        reach: Reach,
        (lanes, registers): (u32, &Row),
        mut visit: impl FnMut(usize, *mut u8, &mut Footprint),
    ) -> (u32, Option<Allocation>) {
        let first = access.address(registers[lanes::first(lanes)].get());
        let Some(span) = self.span(access.space, first).filter(|span| span.is_writable || reach != Reach::Store) else {
            return (0, None);
        };
        let needed = match reach {
            Reach::Store => access.size,
            Reach::Load if span.allocation.is_some() && access.size > 4 => access.size,
            Reach::Load | Reach::TentativeLoad => 1,
        };
        let limit = (span.size + 1).saturating_sub(needed.into());
        let ((kept, window), offset, misalignment) =
            (access.space.window(), i64::from(access.offset), u64::from(access.align - 1));
        let is_good = |address: u64| (address.wrapping_sub(span.start) < limit) & (address & misalignment == 0);
        if !is_good(first) {
            return (0, None);
        }
        let (footprint, mut visited) = (&mut self.bus.footprint, lanes);
        let address_of = |lane: usize| registers[lane].get().wrapping_add_signed(offset) & kept | window;
        let origin = span.bytes.wrapping_sub(span.start as usize);
        let bytes_of = |lane: usize, address: u64| origin.wrapping_add((lane as u64 * span.stride + address) as usize);
        if lanes.is_power_of_two() {
            let lane = lanes::first(lanes);
            footprint.addresses[lane] = first;
            visit(lane, bytes_of(lane, first), footprint);
            return (lanes, span.allocation);
        }
        visited &= lanes::with_vectors(
            #[inline(always)]
            || {
                footprint.addresses = std::array::from_fn(address_of);
                lanes::of_all(|lane| is_good(footprint.addresses[lane]))
            },
        );
        match visited {
            u32::MAX => (0..WARP).for_each(|lane| visit(lane, bytes_of(lane, footprint.addresses[lane]), footprint)),
            _ => {
                lanes::each(visited).for_each(|lane| visit(lane, bytes_of(lane, footprint.addresses[lane]), footprint))
            }
        }
        (visited, span.allocation)
    }

    /// Tells the race check of the accesses in the footprint.
    #[inline]
    pub(super) fn check(
        &mut self,
        allocation: &Allocation,
        access: &Access,
        action: Action,
        lanes: u32,
    ) -> Outcome<()> {
        if !self.bus.checks.finds_races() {
            return Ok(());
        }
        let site = self.site;
        let (member, bus, _) = self.split();
        bus.checks.with_races(&bus.memory, &member, allocation, |races, view, locations| {
            let actor = Actor::warp(view, site, access.ordering);
            races.instruction(
                actor,
                (allocation, locations),
                &Instruction { action, size: access.size, lanes, footprint: &bus.footprint },
            )
        })
    }

    /// `data` has a row for each 8 bytes.
    pub fn load(
        &mut self,
        access: &Access,
        lanes: u32,
        addresses: &Row,
        data: &[Row],
        is_tentative: bool,
    ) -> Outcome<()> {
        let mut rest = lanes;
        while rest != 0 {
            let (visited, allocation) = with_word_size!(access, SIZE, WORDS => {
                let data = &data[..WORDS];
                self.sweep(access, if is_tentative { Reach::TentativeLoad } else { Reach::Load }, (rest, addresses), |lane, bytes, _| {
                    for (index, row) in data.iter().enumerate() {
                        // SAFETY: the sweep has checked the access.
                        row[lane].set(unsafe { Spot::new(bytes.add(8 * index), SIZE) }.load_word());
                    }
                })
            });
            if visited == 0 {
                let lane = lanes::first(rest);
                self.stray_load(access, access.address(addresses[lane].get()), lane, is_tentative)?;
                data.iter().for_each(|row| row[lane].set(self.random.garbage()));
                rest &= rest - 1;
            } else if let Some(allocation) = allocation.filter(|_| !is_tentative) {
                self.check(&allocation, access, Action::Load, visited)?;
            }
            rest &= !visited;
        }
        Ok(())
    }

    /// The lanes' earlier tentative loads from these addresses matter after all.
    pub fn confirm_load(&mut self, access: &Access, lanes: u32, addresses: &Row) -> Outcome<()> {
        let mut rest = lanes;
        while rest != 0 {
            let (visited, allocation) = self.sweep(access, Reach::Load, (rest, addresses), |_, _, _| {});
            if visited == 0 {
                let lane = lanes::first(rest);
                self.stray_load(access, access.address(addresses[lane].get()), lane, false)?;
                rest &= rest - 1;
            } else if let Some(allocation) = allocation {
                self.check(&allocation, access, Action::Load, visited)?;
            }
            rest &= !visited;
        }
        Ok(())
    }

    /// A load that is out of bounds is let through in two cases, where a GPU would not stop: its value may be thrown
    /// away, or it reads the element just after a block from a kernel's `malloc`, as libcu++'s own tests do.
    #[cold]
    fn stray_load(&mut self, access: &Access, address: u64, lane: usize, is_tentative: bool) -> Outcome<()> {
        let ends_here = |block: Allocation| block.origin == Origin::Heap && block.end() == address;
        if address.is_multiple_of(access.align.into()) && self.bus.memory.before(address).is_some_and(ends_here) {
            return Ok(());
        }
        let stop = self.refuse(access, address, lane);
        if is_tentative && !stop.would_stop_a_gpu() { Ok(()) } else { Err(stop) }
    }

    /// Returns whether other threads can see any of it.
    pub fn store(&mut self, access: &Access, lanes: u32, addresses: &Row, data: &[Row]) -> Outcome<bool> {
        let (mut rest, mut is_visible) = (lanes, false);
        while rest != 0 {
            let (visited, allocation) = with_word_size!(access, SIZE, WORDS => {
                let data = &data[..WORDS];
                self.sweep(access, Reach::Store, (rest, addresses), |lane, bytes, footprint| {
                    let mut changed = 0;
                    for (index, row) in data.iter().enumerate() {
                        // SAFETY: the sweep has checked the access.
                        let (spot, value) = (unsafe { Spot::new(bytes.add(8 * index), SIZE) }, row[lane].get());
                        let difference = (spot.load_word() ^ value) & u64::MAX >> (64 - 8 * SIZE);
                        changed |= (u8::from(difference as u32 != 0) | u8::from(difference >> 32 != 0) << 1) << (2 * index);
                        spot.store_word(value);
                    }
                    footprint.changed[lane] = changed;
                })
            });
            if visited == 0 {
                let lane = lanes::first(rest);
                return Err(self.refuse(access, access.address(addresses[lane].get()), lane));
            }
            if let Some(allocation) = allocation {
                is_visible = true;
                self.check(&allocation, access, Action::Store, visited)?;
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
        bus.checks.with_races(&bus.memory, &member, &allocation, |races, view, _| {
            races.last_use(Actor::warp(view, site, Ordering::PLAIN), &allocation, lane);
            Ok(())
        })?;
        bus.free(allocation);
        Ok(())
    }
}
