//! When two accesses to one word conflict, and when a later one can stand for an earlier.

use super::event::{Class, Event, Kind};
use crate::checks::order::View;
use crate::code::access::Scope;

/// Strong accesses whose scopes each take in the other's thread. PTX calls them morally strong.
#[inline]
pub fn are_atomic_together(view: &View, first: &Event, second: &Event) -> bool {
    let scope = first.class.ordering.scope.min(second.class.ordering.scope);
    first.class.is_strong() && second.class.is_strong() && view.are_within(scope, first.agent, second.agent)
}

/// The bytes on which the two race unless something orders them.
#[inline(always)]
pub fn conflict(view: &View, earlier: &Event, later: &Event) -> u8 {
    let (first, second) = (&earlier.class, &later.class);
    let overlap = first.bytes & second.bytes;
    let is_polled = |flag: &Class, load: &Class| flag.kind == Kind::Signal && load.is_strong() && !load.is_write();
    if !first.is_write() && !second.is_write() || is_polled(first, second) || is_polled(second, first) {
        return 0;
    }
    // The bytes that a strong access may only be carrying along count if the plain access is as wide as itself.
    let against_plain = |strong: &Class| if overlap == strong.bytes { overlap } else { overlap & strong.meant };
    match (first.is_strong(), second.is_strong()) {
        (false, false) => overlap,
        (true, false) => against_plain(first),
        (false, true) => against_plain(second),
        (true, true) if are_atomic_together(view, earlier, later) => 0,
        (true, true) => overlap,
    }
}

/// Whether all that conflicts with `earlier` conflicts with `later` too. If they are also ordered, whatever races with
/// the earlier one races with the later, so the earlier can be forgotten.
#[inline(always)]
pub fn includes(later: &Event, earlier: &Event) -> bool {
    let (first, second) = (&earlier.class, &later.class);
    let has_bytes = first.bytes & !second.bytes == 0;
    if !second.is_strong() {
        let is_full_write =
            second.is_write() && (second.kind != Kind::Signal || !first.is_write() || first.kind == Kind::Signal);
        return has_bytes && (is_full_write || matches!(first.kind, Kind::Read | Kind::Rewrite));
    }
    takes_over(later, earlier) && first.meant & !second.meant == 0
}

/// The same for two strong accesses, apart from the bytes that they may only carry along.
#[inline(always)]
pub fn takes_over(later: &Event, earlier: &Event) -> bool {
    let (first, second) = (&earlier.class, &later.class);
    let has_same_partners = first.ordering.scope.min(Scope::Device) == second.ordering.scope.min(Scope::Device)
        && (second.ordering.scope >= Scope::Device || earlier.agent.is_in_block_of(later.agent));
    first.is_strong()
        && first.bytes & !second.bytes == 0
        && (second.is_write() || !first.is_write())
        && has_same_partners
}
