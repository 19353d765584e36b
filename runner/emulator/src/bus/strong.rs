//! Strong loads and stores, and atomic operations. The lanes make them one after another.

use super::Port;
use super::resolve::Span;
use super::sweep::Reach;
use crate::arithmetic::update::Update;
use crate::checks::quiet::{Batch, Findings, Quiet};
use crate::checks::races::{Action, Footprint, bytes_in_word};
use crate::checks::strong::{Request, Verb};
use crate::code::access::Access;
use crate::code::op::Atomic;
use crate::error::{Code, Outcome, Stop};
use crate::lanes::{self, Row, WARP};
use crate::memory::spot::Spot;
use crate::memory::{Allocation, Origin};
use crate::ptx::Type;

/// What a step's strong accesses came to.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub has_changed_memory: bool,
    /// Some lane did more than find again what it had found before.
    pub is_news: bool,
    /// Every lane found what it had stored itself.
    pub is_private: bool,
}

/// An instruction, and the registers of its lanes.
#[derive(Clone, Copy)]
struct Work<'a> {
    access: &'a Access,
    verb: Verb<'a>,
    addresses: &'a Row,
    /// Each has a row for every 8 bytes.
    operands: [&'a [Row]; 2],
    results: &'a [Row],
}

impl Work<'_> {
    fn action(&self) -> Action {
        match self.verb {
            Verb::Load => Action::Load,
            Verb::Store => Action::Store,
            Verb::Update(atomic) => Action::Update { observes: atomic.observes },
        }
    }

    fn operands(&self, lane: usize) -> [u128; 2] {
        self.operands.map(|rows| rows.iter().rev().fold(0, |value, row| value << 64 | u128::from(row[lane].get())))
    }

    fn give_result(&self, lane: usize, value: u128) {
        self.results.iter().zip([value as u64, (value >> 64) as u64]).for_each(|(row, word)| row[lane].set(word));
    }

    /// Notes the bytes that each of the lanes used, given the bits that it changed.
    #[inline(always)]
    fn leave_footprint(&self, footprint: &mut Footprint, lanes: u32, difference: impl Fn(usize) -> u64) {
        let (access, may_carry) = (self.access, may_carry(self.access, self.verb));
        let are_alike = access.size >= 4 && !access.rounds_down && (!may_carry || matches!(self.verb, Verb::Load));
        if are_alike && !lanes.is_power_of_two() {
            footprint.changed = lanes::from_fn(|lane| (difference(lane) != 0).into());
            footprint.bytes = [bytes_used(access, 0, may_carry, 0); WARP];
            return;
        }
        for lane in lanes::each(lanes) {
            let pointer = access.address(self.addresses[lane].get());
            footprint.changed[lane] = (difference(lane) != 0).into();
            footprint.bytes[lane] = bytes_used(access, pointer, may_carry, difference(lane));
        }
    }

    /// Gives the commonest instructions loops of their own, in which the compiler knows what they do.
    #[inline(always)]
    fn run_quietly(&self, quiet: &mut Quiet, batch: &mut Batch) {
        let ([first, second], size, verb) = (self.operands.map(|rows| &rows[0]), self.access.size, self.verb);
        let operands = |lane: usize| [first[lane].get().into(), second[lane].get().into()];
        let is_global = batch.allocation.origin != Origin::Shared;
        macro_rules! run {
            ($size:literal, $update:expr, $ty:expr) => {
                quiet.run::<$size>(
                    batch,
                    #[inline(always)]
                    move |lane, old| $update.apply($ty, is_global, old.into(), operands(lane)).map(|new| new as u64),
                )
            };
            ($size:literal, $verb:expr; $actual_size:expr) => {
                quiet.run::<$size>(
                    batch,
                    #[inline(always)]
                    move |lane, old| {
                        $verb.apply($actual_size, is_global, old.into(), operands(lane)).map(|new| new as u64)
                    },
                )
            };
        }
        match (size, verb) {
            (4, Verb::Load) => run!(4, Verb::Load; 4),
            (4, Verb::Store) => run!(4, Verb::Store; 4),
            (4, Verb::Update(Atomic { update: Update::Add, ty: Type::F32, .. })) => run!(4, Update::Add, Type::F32),
            (4, Verb::Update(Atomic { update: Update::Add, ty, .. })) if ty.format().is_none() => {
                run!(4, Update::Add, Type::U32)
            }
            (4, Verb::Update(Atomic { update: Update::CompareExchange, .. })) => {
                run!(4, Update::CompareExchange, Type::U32)
            }
            (4, _) => run!(4, verb; 4),
            _ => run!(0, verb; size),
        }
    }
}

/// Whether it may be the access that a library makes to the bytes around an 8- or 16-bit atomic.
#[inline(always)]
fn may_carry(access: &Access, verb: Verb) -> bool {
    match verb {
        _ if access.size > 4 || access.size == 1 => false,
        Verb::Load => true,
        Verb::Store => false,
        Verb::Update(atomic) => atomic.update.can_spare_bytes() && (access.size == 4 || access.rounds_down),
    }
}

/// The bytes of its word that an access of at most 4 bytes touched, and those that it surely meant.
#[inline(always)]
fn bytes_used(access: &Access, pointer: u64, may_carry: bool, difference: u64) -> [u8; 2] {
    let address = pointer & !u64::from(access.size - 1);
    let all = bytes_in_word(address, access.size.into());
    if !may_carry {
        return [all; 2];
    }
    let difference = (difference as u32).to_le_bytes();
    let changed = (0..4).fold(0, |changed, byte| changed | u8::from(difference[byte] != 0) << byte) << (address % 4);
    if access.rounds_down { [changed | bytes_in_word(pointer, 1); 2] } else { [all, changed] }
}

impl Port<'_> {
    pub fn strong_load(&mut self, access: &Access, lanes: u32, addresses: &Row, data: &[Row]) -> Outcome<Progress> {
        self.in_turn(&Work { access, verb: Verb::Load, addresses, operands: [data; 2], results: data }, lanes)
    }

    pub fn strong_store(&mut self, access: &Access, lanes: u32, addresses: &Row, data: &[Row]) -> Outcome<Progress> {
        self.in_turn(&Work { access, verb: Verb::Store, addresses, operands: [data; 2], results: &[] }, lanes)
    }

    pub fn atomic(
        &mut self,
        atomic: &Atomic,
        (lanes, addresses): (u32, &Row),
        operands: [&[Row]; 2],
        results: &[Row],
    ) -> Outcome<Progress> {
        self.in_turn(&Work { access: &atomic.access, verb: Verb::Update(atomic), addresses, operands, results }, lanes)
    }

    #[inline(always)]
    fn in_turn(&mut self, work: &Work, lanes: u32) -> Outcome<Progress> {
        lanes::with_vectors(
            #[inline(always)]
            || {
                let (access, action, mut progress) =
                    (work.access, work.action(), Progress { is_private: true, ..Progress::default() });
                let reach = match work.verb {
                    Verb::Load => Reach::FirstByte,
                    Verb::Store => Reach::Store,
                    Verb::Update(_) => Reach::Update,
                };
                // Nothing says that the lowest lane goes first.
                let first_lane = if lanes.is_power_of_two() { 0 } else { self.random.below(WARP) as u8 };
                let mut rest = lanes;
                while rest != 0 {
                    let Some((group, span)) = self.sweep(access, access.size, reach, rest, work.addresses) else {
                        let (lane, spare_bits) =
                            (lanes::first(rest), if access.rounds_down { access.size - 1 } else { 0 });
                        return Err(self.refuse(
                            access,
                            access.address(work.addresses[lane].get()) & !u64::from(spare_bits),
                            lane,
                        ));
                    };
                    rest &= !group;
                    let Some(allocation) = &span.allocation.map(|id| *self.bus.memory.get(id)) else {
                        self.on_own_memory(work, &span, group)?;
                        (progress.is_news, progress.is_private) = (true, false);
                        continue;
                    };
                    // What a load acquires cannot order the load itself, which might as well have read an older store.
                    if action == Action::Load && self.bus.checks.finds_races() {
                        work.leave_footprint(&mut self.bus.footprint, group, |_| 0);
                        self.check(allocation.id, access, action, (0, group))?;
                    }
                    self.in_allocation(work, allocation, (first_lane, group), &mut progress);
                    if action != Action::Load {
                        // The order of the lanes matters to the race check only where they read each other's values.
                        let observes = action == Action::Update { observes: true };
                        self.check(allocation.id, access, action, (if observes { first_lane } else { 0 }, group))?;
                    }
                }
                if access.ordering.releases() {
                    self.member().end_release();
                }
                Ok(progress)
            },
        )
    }

    /// Makes the accesses at the footprint's addresses.
    #[inline(always)]
    fn in_allocation(
        &mut self,
        work: &Work,
        allocation: &Allocation,
        (first_lane, lanes): (u8, u32),
        progress: &mut Progress,
    ) {
        let (Work { access, verb, .. }, mut rest) = (*work, lanes);
        while rest != 0 {
            let (member, bus, _) = self.split();
            let mut until_next_try = rest;
            if let Some(mut quiet) = bus.checks.quietly(member, allocation, (access, verb), rest) {
                let (addresses, size, findings) = (&bus.footprint.addresses, access.size, &mut bus.findings);
                let mut batch = Batch {
                    allocation,
                    addresses,
                    size,
                    verb,
                    lanes: rest,
                    first_lane,
                    is_first_try: rest == lanes,
                    findings,
                    is_news: false,
                    is_shared: false,
                };
                work.run_quietly(&mut quiet, &mut batch);
                (progress.is_news, progress.is_private) =
                    (progress.is_news | batch.is_news, progress.is_private & !batch.is_shared);
                rest = batch.lanes;
                until_next_try = lanes::each_from(first_lane, rest).next().map_or(0, |lane| 1 << lane);
            }
            for lane in lanes::each_from(first_lane, until_next_try) {
                let (mut member, bus, random) = self.split();
                let (address, operands) = (bus.footprint.addresses[lane], work.operands(lane));
                let done = bus.checks.strong(
                    &mut member,
                    &Request { allocation, address, lane, access, verb, operands },
                    random,
                );
                let changed_bits = done.new.map_or(0, |new| new ^ done.old);
                let Findings { old, upper, difference } = &mut bus.findings;
                (old[lane], upper[lane]) = (done.old as u64, (done.old >> 64) as u64);
                difference[lane] = changed_bits as u64 | (changed_bits >> 64) as u64;
                (progress.is_news, progress.is_private) = (progress.is_news | done.is_news, false);
            }
            rest &= !until_next_try;
        }
        let Findings { old, upper, difference } = &self.bus.findings;
        if !matches!(verb, Verb::Load) {
            progress.has_changed_memory |= lanes::each(lanes).any(|lane| difference[lane] != 0);
            if self.bus.checks.finds_races() {
                work.leave_footprint(&mut self.bus.footprint, lanes, |lane| difference[lane]);
            }
        }
        for (row, words) in work.results.iter().zip([old, upper]) {
            lanes::write(row, lanes, |lane| words[lane]);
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
    #[inline(never)]
    fn on_own_memory(&mut self, work: &Work, span: &Span, lanes: u32) -> Outcome<()> {
        for lane in lanes::each(lanes) {
            // SAFETY: the access was checked.
            let spot = unsafe { Spot::new(span.bytes_at(lane, self.bus.footprint.addresses[lane]), work.access.size) };
            if let Verb::Update(atomic) = work.verb {
                self.check_local_atomic(atomic).map_err(|stop| stop.in_lane(lane))?;
            }
            let (old, _) = spot.update(true, |old| work.verb.apply(work.access.size, false, old, work.operands(lane)));
            work.give_result(lane, old);
        }
        Ok(())
    }
}
