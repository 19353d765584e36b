//! From an address to the memory that holds it, or to the fault that it is.

use super::{Port, RECENT};
use crate::code::access::{Access, FIRST_ADDRESS, PARAMETERS, RANK_SHIFT, Space};
use crate::error::{Code, Outcome, Stop};
use crate::memory::{Allocation, AllocationId, Origin};

/// A stretch of generic addresses that lie side by side in the emulator's memory.
pub struct Span {
    pub start: u64,
    pub size: u64,
    pub bytes: *mut u8,
    /// The bytes from one lane's copy to the next, which only stacks have.
    pub stride: u64,
    pub is_writable: bool,
    /// None for memory that no other thread can change.
    pub allocation: Option<AllocationId>,
}

impl Span {
    /// Where a lane's checked address lies.
    #[inline(always)]
    pub fn bytes_at(&self, lane: usize, address: u64) -> *mut u8 {
        self.bytes.wrapping_sub(self.start as usize).wrapping_add((lane as u64 * self.stride + address) as usize)
    }
    #[inline(always)]
    fn of(allocation: &Allocation) -> Span {
        let Allocation { start, size, origin, id, .. } = *allocation;
        let is_writable = origin != Origin::Constant;
        Span { start, size, bytes: allocation.bytes_at(start), stride: 0, is_writable, allocation: Some(id) }
    }
}

/// The space in which an instruction looks for a generic address.
#[inline(always)]
fn space_for(named: Space, address: u64) -> Space {
    if named == Space::Generic { Space::of(address) } else { named }
}

fn rank_of(address: u64) -> usize {
    (address as u32 >> RANK_SHIFT) as usize
}

impl Port<'_> {
    /// The span in which the address would lie. The caller still checks the bounds.
    #[inline(always)]
    pub(super) fn span(&mut self, space: Space, address: u64) -> Option<Span> {
        match space_for(space, address) {
            Space::Local if address & PARAMETERS == 0 => Some(Span {
                start: Space::Local.to_generic(FIRST_ADDRESS),
                size: self.stack_top - FIRST_ADDRESS,
                bytes: self.stacks.start(),
                stride: self.stacks.stride,
                is_writable: true,
                allocation: None,
            }),
            Space::Local => Some(Span {
                start: Space::Local.to_generic(PARAMETERS),
                size: self.launch.parameters.size,
                bytes: self.launch.parameters.start(),
                stride: 0,
                is_writable: false,
                allocation: None,
            }),
            Space::Shared => self.shared_before(address).map(Span::of),
            Space::Global | Space::Generic => {
                let recent = &mut self.bus.recent[self.site.step as usize % RECENT];
                if !recent.as_ref().is_some_and(|recent| recent.contains(address)) {
                    *recent = self.bus.memory.find(address);
                }
                recent.as_ref().map(Span::of)
            }
        }
    }

    #[inline(always)]
    fn shared_before(&self, address: u64) -> Option<&Allocation> {
        let arrays = &self.residence.blocks.get(rank_of(address))?.arrays;
        arrays.iter().rfind(|array| array.start <= address)
    }

    /// The allocation of global or shared memory that holds all the bytes.
    pub fn allocation_of(&mut self, address: u64, size: u64, align: u8, writes: bool) -> Outcome<Allocation> {
        let span = self.span(Space::Generic, address).filter(|span| span.is_writable || !writes);
        let holds_all = |found: &Allocation| found.contains(address) && size <= found.end() - address;
        match span.and_then(|span| span.allocation).map(|id| *self.bus.memory.get(id)).filter(holds_all) {
            Some(allocation) if address.is_multiple_of(align.into()) => Ok(allocation),
            _ => Err(self.bad_access(Space::Generic, address, size, align)),
        }
    }

    #[cold]
    pub(super) fn refuse(&mut self, access: &Access, address: u64, lane: usize) -> Box<Stop> {
        self.bad_access(access.space, address, access.size.into(), access.align).in_lane(lane)
    }

    #[cold]
    fn bad_access(&mut self, space: Space, address: u64, size: u64, align: u8) -> Box<Stop> {
        let space = space_for(space, address);
        let (name, shown) = match space {
            Space::Shared => ("shared", u64::from(address as u32)),
            Space::Local => ("local", u64::from(address as u32)),
            _ => ("global", address),
        };
        let access = format!("{size}-byte access to {name} address {shown:#x}");
        if !address.is_multiple_of(align.into()) {
            return Stop::fault(Code::MISALIGNED, format!("misaligned {access}"));
        }
        let span = self.span(space, address).filter(|span| address.wrapping_sub(span.start) < span.size);
        match span {
            Some(span) if !span.is_writable => return Stop::undefined(format!("{access}, which is read-only")),
            Some(Span { allocation: None, size: room, start, .. }) if address - start + size <= room => {
                return Stop::undefined(format!("{access}, where the instruction needs global or shared memory"));
            }
            _ => {}
        }
        let text = |hint: String| format!("out of bounds {access}{hint}");
        let beside = |allocation: &Allocation| {
            let name = self.bus.memory.name(allocation).map(crate::code::source::demangle);
            let whole = name.map_or("an allocation".to_owned(), |name| format!("`{name}`, a variable"));
            format!(
                " (offset {} of {whole} of {} bytes)",
                address.wrapping_sub(allocation.start) as i64,
                allocation.size
            )
        };
        match space {
            Space::Shared => match self.nearest_array(address) {
                Err(stop) => stop,
                Ok(Some((array, true))) => Stop::undefined(text(beside(&array))),
                Ok(nearest) => {
                    let hint = nearest.map(|(array, _)| beside(&array)).unwrap_or_default();
                    Stop::fault(Code::ILLEGAL_ADDRESS, text(hint))
                }
            },
            Space::Local => Stop::fault(Code::ILLEGAL_ADDRESS, text(String::new())),
            _ => {
                let is_near = |allocation: &Allocation| address < allocation.end() + 256;
                let neighbour = self.bus.memory.before(address).filter(is_near);
                Stop::fault(Code::ILLEGAL_ADDRESS, text(neighbour.as_ref().map(beside).unwrap_or_default()))
            }
        }
    }

    /// The array that a stray shared address was most likely meant for, and whether on a GPU, where the arrays lie side
    /// by side, it would still be in the block's memory and so go unnoticed.
    fn nearest_array(&self, address: u64) -> Outcome<Option<(Allocation, bool)>> {
        let Some(block) = self.residence.blocks.get(rank_of(address)) else { return Ok(None) };
        if block.has_ended {
            let rank = rank_of(address);
            return Err(Stop::undefined(format!(
                "access to the shared memory of the cluster's block {rank}, which has ended"
            )));
        }
        let distance = |array: &Allocation| address.saturating_sub(array.end()) + array.start.saturating_sub(address);
        let arrays = block.arrays.iter().zip(&self.launch.entry.arrays);
        Ok(arrays.min_by_key(|(array, _)| distance(array)).map(|(array, declared)| {
            let packed = declared.packed_offset.wrapping_add(address.wrapping_sub(array.start));
            (*array, packed < self.launch.shared_bytes().next_multiple_of(128))
        }))
    }

    pub(super) fn block_at(&mut self, shared_address: u64) -> &mut super::Block {
        &mut self.residence.blocks[rank_of(shared_address)]
    }

    pub(super) fn rank_at(shared_address: u64) -> usize {
        rank_of(shared_address)
    }
}
