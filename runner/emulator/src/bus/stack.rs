//! A short way for plain accesses to a thread's own stack, which need no check but that of their bounds.

use crate::code::access::{Access, FIRST_ADDRESS, Space};
use crate::lanes::{self, Row};
use crate::memory::spot::Spot;
use crate::memory::stack::Stacks;

/// It is valid until the stacks next grow.
#[derive(Clone, Copy)]
pub struct StackPort {
    bytes: *mut u8,
    stride: u64,
    /// The bytes in use.
    size: u64,
}

impl StackPort {
    #[inline(always)]
    pub fn new(stacks: &mut Stacks, top: u64) -> StackPort {
        StackPort { bytes: stacks.start(), stride: stacks.stride, size: top - FIRST_ADDRESS }
    }

    /// Visits the lanes up to the first whose access is not a good one of at most 8 bytes to its stack. Returns the rest.
    #[inline(always)]
    fn visit(&self, access: &Access, mut lanes: u32, addresses: &Row, visit: impl Fn(usize, Spot)) -> u32 {
        if !matches!(access.space, Space::Local | Space::Generic) || access.size > 8 {
            return lanes;
        }
        let limit = (self.size + 1).saturating_sub(access.size.into());
        while lanes != 0 {
            let lane = lanes::first(lanes);
            let offset = access.address(addresses[lane].get()).wrapping_sub(Space::Local.to_generic(FIRST_ADDRESS));
            if offset >= limit || offset & u64::from(access.align - 1) != 0 {
                break;
            }
            // SAFETY: the access was just checked.
            visit(lane, unsafe {
                Spot::new(self.bytes.add((lane as u64 * self.stride + offset) as usize), access.size)
            });
            lanes &= lanes - 1;
        }
        lanes
    }

    /// Returns the lanes that are left for `Port::load`.
    #[inline(always)]
    pub fn load(&self, access: &Access, lanes: u32, addresses: &Row, data: &Row) -> u32 {
        self.visit(
            access,
            lanes,
            addresses,
            #[inline(always)]
            |lane, spot| data[lane].set(spot.load_word()),
        )
    }

    /// Returns the lanes that are left for `Port::store`.
    #[inline(always)]
    pub fn store(&self, access: &Access, lanes: u32, addresses: &Row, data: &Row) -> u32 {
        self.visit(
            access,
            lanes,
            addresses,
            #[inline(always)]
            |lane, spot| spot.store_word(data[lane].get()),
        )
    }
}
