//! Strong loads and stores, and atomic operations. The lanes make them one after another.

use super::Port;
use crate::checks::Checks;
use crate::checks::races::{Action, bytes_in_word};
use crate::checks::strong::{Operation, Request};
use crate::code::access::Access;
use crate::code::op::Atomic;
use crate::error::{Code, Outcome, Stop};
use crate::lanes::{self, Row};
use crate::memory::spot::Spot;

/// What a step's strong accesses came to.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub has_changed_memory: bool,
    /// Some lane did more than find again what it had found before.
    pub is_news: bool,
}

fn gather(rows: &[Row], lane: usize) -> u128 {
    rows.iter().rev().fold(0, |value, row| value << 64 | u128::from(row[lane].get()))
}

fn scatter(rows: &[Row], lane: usize, value: u128) {
    rows.iter().zip([value as u64, (value >> 64) as u64]).for_each(|(row, word)| row[lane].set(word));
}

/// The bytes of its word that an access of at most 4 bytes touched, and those that it surely meant.
#[inline(always)]
fn bytes_used(access: &Access, pointer: u64, operation: Operation, difference: u128) -> [u8; 2] {
    let address = pointer & !u64::from(access.size - 1);
    let all = bytes_in_word(address, access.size.into());
    let may_carry = match operation {
        _ if access.size > 4 || access.size == 1 => false,
        Operation::Load => true,
        Operation::Store(_) => false,
        Operation::Update(atomic, _) => atomic.update.can_spare_bytes() && (access.size == 4 || access.rounds_down),
    };
    if !may_carry {
        return [all; 2];
    }
    let difference = (difference as u32).to_le_bytes();
    let changed = (0..4).fold(0, |changed, byte| changed | u8::from(difference[byte] != 0) << byte) << (address % 4);
    if access.rounds_down { [changed | bytes_in_word(pointer, 1); 2] } else { [all, changed] }
}

impl Port<'_> {
    pub fn strong_load(&mut self, access: &Access, lanes: u32, addresses: &Row, data: &[Row]) -> Outcome<Progress> {
        self.in_turn(access, Action::Load, (lanes, addresses), data, |_| Operation::Load)
    }

    pub fn strong_store(&mut self, access: &Access, lanes: u32, addresses: &Row, data: &[Row]) -> Outcome<Progress> {
        self.in_turn(access, Action::Store, (lanes, addresses), &[], |lane| Operation::Store(gather(data, lane)))
    }

    pub fn atomic(
        &mut self,
        atomic: &Atomic,
        (lanes, addresses): (u32, &Row),
        operands: [&[Row]; 2],
        results: &[Row],
    ) -> Outcome<Progress> {
        let operation = |lane| Operation::Update(atomic, operands.map(|rows| gather(rows, lane)));
        self.in_turn(
            &atomic.access,
            Action::Update { observes: atomic.observes },
            (lanes, addresses),
            results,
            operation,
        )
    }

    #[inline(always)]
    fn in_turn<'o>(
        &mut self,
        access: &Access,
        action: Action,
        (lanes, addresses): (u32, &Row),
        results: &[Row],
        operation: impl Fn(usize) -> Operation<'o>,
    ) -> Outcome<Progress> {
        let mut progress = Progress::default();
        // Nothing says that the lowest lane goes first.
        let later_lanes = if lanes.is_power_of_two() { 0 } else { u32::MAX << self.random.below(32) };
        for mut rest in [lanes & later_lanes, lanes & !later_lanes] {
            while rest != 0 {
                let (group, allocation) = self.same_allocation(access, action, rest, addresses)?;
                rest &= !group;
                let Some(allocation) = allocation else {
                    self.on_own_memory(access, group, addresses, results, &operation)?;
                    progress.is_news = true;
                    continue;
                };
                // What a load acquires cannot order the load itself, which might as well have read an older store.
                if action == Action::Load && self.bus.checks.finds_races() {
                    for lane in lanes::each(group) {
                        self.leave_footprint(access, lane, access.address(addresses[lane].get()), Operation::Load, 0);
                    }
                    self.check(&allocation, access, action, group)?;
                }
                let is_simple = Checks::needs_no_history(&self.member(), &allocation, access, group);
                for lane in lanes::each(group) {
                    let pointer = access.address(addresses[lane].get());
                    let address = pointer & !u64::from(access.size - 1);
                    let request =
                        Request { allocation: &allocation, address, lane, access, operation: operation(lane) };
                    let done = match request.operation {
                        Operation::Update(atomic, _) if is_simple => self.bus.checks.without_history(&request, atomic),
                        _ => None,
                    };
                    let done = done.unwrap_or_else(|| {
                        let (mut member, bus, random) = self.split();
                        bus.checks.strong(&mut member, &request, random)
                    });
                    let difference = done.new.map_or(0, |new| new ^ done.old);
                    self.leave_footprint(access, lane, pointer, request.operation, difference);
                    progress.has_changed_memory |= difference != 0;
                    progress.is_news |= done.is_news;
                    scatter(results, lane, done.old);
                }
                if action != Action::Load {
                    self.check(&allocation, access, action, group)?;
                }
            }
        }
        if access.ordering.releases() {
            self.member().end_release();
        }
        Ok(progress)
    }

    #[inline(always)]
    fn leave_footprint(&mut self, access: &Access, lane: usize, pointer: u64, operation: Operation, difference: u128) {
        let footprint = &mut self.bus.footprint;
        footprint.addresses[lane] = pointer & !u64::from(access.size - 1);
        footprint.changed[lane] = (difference != 0).into();
        footprint.bytes[lane] = bytes_used(access, pointer, operation, difference);
    }

    /// The lowest lanes, as far as their addresses lie in one span, and its allocation.
    fn same_allocation(
        &mut self,
        access: &Access,
        action: Action,
        lanes: u32,
        addresses: &Row,
    ) -> Outcome<(u32, Option<crate::memory::Allocation>)> {
        let spare_bits = if access.rounds_down { u64::from(access.size - 1) } else { 0 };
        let address = |lane: usize| access.address(addresses[lane].get()) & !spare_bits;
        let first = lanes::first(lanes);
        let span = self.span(access.space, address(first)).filter(|span| span.is_writable || action == Action::Load);
        // An aligned word may overlap the end of an allocation, as in the compare-and-swap of its last byte.
        let last_byte = if action == Action::Store { u64::from(access.size - 1) } else { 0 };
        let is_good = |&lane: &usize| {
            let is_inside = |span: &super::resolve::Span| {
                address(lane).wrapping_sub(span.start) < span.size.saturating_sub(last_byte)
            };
            span.as_ref().is_some_and(is_inside) && address(lane).is_multiple_of(access.align.into())
        };
        let group = lanes::each(lanes).take_while(is_good).fold(0, |group, lane| group | 1 << lane);
        match span {
            Some(span) if group != 0 => Ok((group, span.allocation)),
            _ => Err(self.refuse(access, address(first), first)),
        }
    }

    /// PTX defines no atomic operation on local memory, and ptxas gives wrong values where it combines those of a
    /// warp's lanes. The one exception is what many releases of libcu++ emit for an atomic on the stack, which always
    /// names a scope: in a block of one thread, that has been seen to work on an H100.
    fn check_local_atomic(&self, atomic: &Atomic) -> Outcome<()> {
        let bits = 8 * u32::from(atomic.access.size);
        if bits == 128 {
            return Err(Stop::fault(Code::INVALID_ADDRESS_SPACE, "128-bit atomic on local memory"));
        }
        if !atomic.names_scope || self.launch.shape.block.volume() > 1 {
            return Err(Stop::undefined(format!("{bits}-bit atomic on local memory")));
        }
        Ok(())
    }

    /// Accesses to a stack or to the kernel's parameters, which no other thread can change.
    fn on_own_memory<'o>(
        &mut self,
        access: &Access,
        lanes: u32,
        addresses: &Row,
        results: &[Row],
        operation: &impl Fn(usize) -> Operation<'o>,
    ) -> Outcome<()> {
        for lane in lanes::each(lanes) {
            let address = access.address(addresses[lane].get()) & !u64::from(access.size - 1);
            let span = self.span(access.space, address).expect("the access was checked");
            let bytes = span.bytes.wrapping_add((lane as u64 * span.stride + address - span.start) as usize);
            // SAFETY: the access was checked.
            let spot = unsafe { Spot::new(bytes, access.size) };
            let old = spot.load();
            let new = match operation(lane) {
                Operation::Load => None,
                Operation::Store(new) => Some(new),
                Operation::Update(atomic, operands) => {
                    self.check_local_atomic(atomic).map_err(|stop| stop.in_lane(lane))?;
                    atomic.update.apply(atomic.ty, false, old, operands)
                }
            };
            new.map(|new| spot.replace(old, new));
            scatter(results, lane, old);
        }
        Ok(())
    }
}
