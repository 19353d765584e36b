//! Local memory: the stacks of a warp's lanes.

use crate::code::Field;
use crate::code::access::{FIRST_ADDRESS, WIDEST};
use crate::lanes;

/// The stacks lie one after another, and all have the same room.
#[derive(Default)]
pub struct Stacks {
    words: Vec<u128>,
    /// The bytes from one lane's stack to the next.
    pub stride: u64,
    lanes: usize,
}

impl Stacks {
    /// Starts afresh for so many lanes.
    pub fn reset(&mut self, lanes: usize) {
        self.words.clear();
        (self.stride, self.lanes) = (0, lanes);
    }

    /// Makes room for the local addresses below `top`.
    #[inline]
    pub fn grow_to(&mut self, top: u64) {
        let needed = (top - FIRST_ADDRESS).next_multiple_of(WIDEST);
        if needed > self.stride {
            let (old, new) = (self.stride as usize / 16, needed.max(2 * self.stride) as usize / 16);
            self.words.resize(new * self.lanes, 0);
            (1..self.lanes).rev().for_each(|lane| self.words.copy_within(lane * old..(lane + 1) * old, lane * new));
            self.stride = 16 * new as u64;
        }
    }

    /// The first byte of lane 0's stack.
    pub fn start(&mut self) -> *mut u8 {
        self.words.as_mut_ptr().cast()
    }

    fn of_lane(&mut self, lane: usize) -> &mut [u8] {
        assert!(lane < self.lanes);
        let stride = self.stride as usize;
        // SAFETY: any bytes make a `u128`, and the vector has a stride for each lane.
        unsafe { std::slice::from_raw_parts_mut(self.start().add(lane * stride), stride) }
    }

    /// The field's offset is a local address.
    pub fn bytes(&mut self, lane: usize, field: Field) -> &mut [u8] {
        &mut self.of_lane(lane)[(field.offset - FIRST_ADDRESS) as usize..][..field.size as usize]
    }

    pub fn copy(&mut self, lanes: u32, from: Field, to: Field) {
        let size = from.size.min(to.size) as usize;
        if size > 0 {
            let [from, to] = [from, to].map(|field| (field.offset - FIRST_ADDRESS) as usize);
            for lane in lanes::each(lanes) {
                // With a constant size the copy needs no call.
                match size {
                    4 => self.of_lane(lane).copy_within(from..from + 4, to),
                    8 => self.of_lane(lane).copy_within(from..from + 8, to),
                    _ => self.of_lane(lane).copy_within(from..from + size, to),
                }
            }
        }
    }
}
