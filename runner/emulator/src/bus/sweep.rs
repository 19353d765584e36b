//! Finds and checks the addresses of all the lanes of a step at once.

use super::resolve::Span;
use super::{Port, RECENT};
use crate::code::access::Access;
use crate::lanes::{self, Row, WARP};
use crate::memory::spot::{CACHE_LINE, prefetch};

/// A span of up to so many bytes stays in the host's caches.
const CACHED: u64 = 256 << 10;
/// Lanes whose addresses lie further apart count as scattered.
const LONGEST_STRIDE: u64 = 1 << 24;

/// How much of an access must be in bounds.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Store,
    /// Compilers widen small loads to an aligned word.
    Load,
    /// Its parts are checked when they are confirmed. A strong load may be of the word around an allocation's last byte.
    FirstByte,
    /// The same for an atomic operation, which also writes.
    Update,
}

impl Port<'_> {
    /// Takes the first of the lanes, and all others whose accesses lie in the same span. Leaves their addresses in the
    /// footprint. None if the first one's access is bad. `size` is the access's, which the caller may have as a constant.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        access: &Access,
        size: u8,
        reach: Reach,
        lanes: u32,
        registers: &Row,
    ) -> Option<(u32, Span)> {
        let ((kept, window), offset) = (access.space.window(), i64::from(access.offset));
        let kept = if access.rounds_down { kept & !u64::from(size - 1) } else { kept };
        let address_of = |lane: usize| registers[lane].get().wrapping_add_signed(offset) & kept | window;
        let lowest = lanes::first(lanes);
        let first = address_of(lowest);
        let span = self.span(access.space, first)?;
        let needed = match reach {
            Reach::Store | Reach::Update if !span.is_writable => return None,
            Reach::Store => size,
            Reach::Load if span.allocation.is_some() && size > 4 => size,
            Reach::Load | Reach::FirstByte | Reach::Update => 1,
        };
        let (limit, misalignment) = ((span.size + 1).saturating_sub(needed.into()), u64::from(access.align - 1));
        let is_good = |address: u64| (address.wrapping_sub(span.start) < limit) & (address & misalignment == 0);
        if !is_good(first) {
            return None;
        }
        let footprint = &mut self.bus.footprint;
        if lanes.is_power_of_two() {
            (footprint.addresses[lowest], footprint.stride) = (first, Some(0));
            return Some((lanes, span));
        }
        if span.size > CACHED {
            // A step mostly moves on by the same distance, from round to round or from warp to warp.
            let last = std::mem::replace(&mut self.bus.last_addresses[self.site.step as usize % RECENT], first);
            let next = span.bytes_at(0, first).wrapping_add(first.wrapping_sub(last).wrapping_mul(2) as usize);
            let bytes = WARP * usize::from(size.min(8));
            (0..bytes).step_by(CACHE_LINE).for_each(|offset| prefetch(next.wrapping_add(offset)));
        }
        let stride = address_of((lowest + 1) % WARP).wrapping_sub(first) % LONGEST_STRIDE;
        let (start, last_offset) = (first.wrapping_sub(lowest as u64 * stride), limit - 1);
        let Survey { is_even, is_in_bounds, all_bits } =
            survey(&mut footprint.addresses, lanes, address_of, [start, stride], [span.start, last_offset]);
        footprint.stride = is_even.then_some(stride as u32);
        let are_all_good = is_in_bounds && all_bits & misalignment == 0;
        Some((if are_all_good { lanes } else { lanes::those(lanes, |lane| is_good(footprint.addresses[lane])) }, span))
    }
}

/// What holds for the addresses of all lanes that run.
struct Survey {
    is_even: bool,
    is_in_bounds: bool,
    all_bits: u64,
}

/// Fills in the addresses. They are even if they rise from `start` by `stride`, and in bounds from `base` up to
/// `last_offset` beyond it. Without comparisons or branches, this takes few vector instructions.
#[inline(always)]
fn survey(
    addresses: &mut [u64; WARP],
    lanes: u32,
    address_of: impl Fn(usize) -> u64,
    [start, stride]: [u64; 2],
    [base, last_offset]: [u64; 2],
) -> Survey {
    let mut look = std::convert::identity(
        #[inline(always)]
        |masks: &[u64; WARP]| {
            let (mut deviation, mut signs, mut all_bits) = (0, 0, 0);
            for (lane, address) in addresses.iter_mut().enumerate() {
                *address = address_of(lane);
                let offset = address.wrapping_sub(base);
                deviation |= (*address ^ start.wrapping_add(lane as u64 * u64::from(stride as u32))) & masks[lane];
                signs |= (offset | last_offset.wrapping_sub(offset)) & masks[lane];
                all_bits |= *address & masks[lane];
            }
            Survey { is_even: deviation == 0, is_in_bounds: signs as i64 >= 0, all_bits }
        },
    );
    if lanes == u32::MAX { look(&[u64::MAX; WARP]) } else { look(&lanes::masks(lanes)) }
}
