//! For each piece of an allocation, who has read it, written it and used it atomically in the current period.
//!
//! A mark is one word, so it is vague about several threads, and knows of no order but a thread's own and barriers. Where
//! that does not prove two accesses ordered, the screen gives up.

use super::chapter::Moment;
use super::instruction::Instruction;
use super::screen::{Use, Uses};
use crate::checks::clock::Time;
use crate::code::access::WIDEST;
use crate::lanes::{self, WARP};
use crate::memory::Allocation;

/// From its lowest bit on, a mark has a lane, these three flags, a warp, a time and a block. Each period numbers its
/// blocks on from the last one's. The time has as many bits as that leaves room for, and stops at its highest value.
const SEVERAL_LANES: u32 = 1 << 5;
const SEVERAL_WARPS: u32 = 1 << 6;
const SEVERAL_BLOCKS: u32 = 1 << 7;
const WARP_SHIFT: u32 = 8;
const TIME_SHIFT: u32 = WARP_SHIFT + 5;
/// For the time and the block together.
const UPPER_BITS: u32 = 32 - TIME_SHIFT;
/// Where blocks share memory, their barriers seldom matter beyond the first few.
const MOST_SHARED_TIME_BITS: u32 = 4;

/// A plane of marks is reserved whole.
const MOST_PIECES: u64 = 1 << 28;
/// Marks for single bytes take four times their memory, so only small allocations get them.
const MOST_SINGLE_BYTES: u64 = 4 << 20;

/// Longer planes are not worth clearing.
const SHORT_PLANE: usize = 1 << 16;

/// How one warp, at one moment, reads and writes marks.
#[derive(Clone, Copy)]
struct Marker {
    /// The mark of lane 0.
    own: u32,
    /// Lower marks are from before the period.
    floor: u32,
    /// Lower marks of the block are from before its last barrier, and likewise for the warp.
    block_floor: u32,
    warp_floor: u32,
    /// The bits that tell blocks apart.
    block_bits: u32,
}

impl Marker {
    const WARP_BITS: u32 = 31 << WARP_SHIFT | SEVERAL_WARPS;
    const LANE_BITS: u32 = 31 | SEVERAL_LANES;

    /// Whether the mark is of the warp's block, and has the same of these bits as `own`.
    #[inline(always)]
    fn is_alike(self, mark: u32, own: u32, bits: u32) -> bool {
        (mark ^ own) & (self.block_bits | bits) == 0
    }

    /// Whether what the mark stands for happens before the lane's access.
    #[inline(always)]
    fn follows(self, mark: u32, lane: usize) -> bool {
        mark < self.floor
            || (self.is_alike(mark, self.own, 0) & (mark < self.block_floor))
                | (self.is_alike(mark, self.own, Self::WARP_BITS) & (mark < self.warp_floor))
                | self.is_alike(mark, self.own | lane as u32, Self::WARP_BITS | Self::LANE_BITS)
    }

    /// The mark that stands for the lane's access too.
    #[inline(always)]
    fn joined(self, mark: u32, lane: usize) -> u32 {
        self.own
            | if self.follows(mark, lane) {
                lane as u32
            } else if self.is_alike(mark, self.own, Self::WARP_BITS) {
                SEVERAL_LANES
            } else if self.is_alike(mark, self.own, 0) {
                SEVERAL_WARPS
            } else {
                SEVERAL_BLOCKS
            }
    }
}

#[derive(Default)]
pub struct Marks {
    /// By `Use`.
    planes: [Vec<u32>; 3],
    /// Those that have marks of this period.
    in_use: Uses,
    /// The bytes of a piece, or 0 while there are no marks.
    piece: u8,
    pieces: usize,
    /// The address of the first piece.
    base: u64,
    is_private: bool,
    time_bits: u32,
    /// The upper bits of the period's lowest mark, and the lowest that no mark has.
    first: u64,
    next: u64,
}

impl Marks {
    /// Forgets every mark, and keeps only the room of short planes.
    pub fn clear(&mut self) {
        for plane in &mut self.planes {
            if plane.len() <= SHORT_PLANE { plane.clear() } else { *plane = Vec::new() }
        }
        self.next = 0;
        self.end_period();
    }

    #[inline(always)]
    pub fn are_in_use(&self) -> bool {
        self.piece != 0
    }

    /// Whether an access of this size touches whole pieces.
    #[inline(always)]
    pub fn suit(&self, size: u8) -> bool {
        self.are_in_use() && self.piece <= size
    }

    pub fn end_period(&mut self) {
        (self.in_use, self.piece) = (0, 0);
    }

    /// Starts the period's marks afresh, with pieces of this size. `blocks` is the size of the grid, or None for a block's own memory. Returns whether there is room for them.
    pub fn start(&mut self, allocation: &Allocation, blocks: Option<u64>, piece: u8) -> bool {
        // A large grid leaves fewer bits for the time, so that a few periods fit before the planes must be cleared.
        let room_for_time = |blocks: u64| (UPPER_BITS - 2).saturating_sub(blocks.next_power_of_two().ilog2());
        self.time_bits = blocks.map_or(UPPER_BITS, |blocks| room_for_time(blocks).min(MOST_SHARED_TIME_BITS));
        let (unit, needed) = (1 << self.time_bits, blocks.unwrap_or(0) << self.time_bits);
        if self.are_in_use() || self.next + 2 * unit + needed > 1 << UPPER_BITS && blocks.is_some() {
            self.clear();
        }
        self.first = blocks.map_or(0, |_| self.next.max(1).next_multiple_of(unit));
        self.next = self.first + needed;
        self.base = allocation.start - allocation.start % WIDEST;
        // An aligned access may overlap the end.
        let pieces = (allocation.end().next_multiple_of(WIDEST) - self.base) / u64::from(piece);
        (self.in_use, self.piece, self.pieces, self.is_private) = (0, piece, pieces as usize, blocks.is_none());
        self.next <= 1 << UPPER_BITS && pieces <= if piece == 1 { MOST_SINGLE_BYTES } else { MOST_PIECES }
    }

    #[inline(always)]
    fn marker(&self, moment: Moment) -> Marker {
        let block = if self.is_private { 0 } else { self.first + (moment.agent.block() << self.time_bits) };
        let at = |time: Time| (block as u32 | time.min((1 << self.time_bits) - 1)) << TIME_SHIFT;
        let [block_floor, warp_floor] = [moment.block_synced, moment.warp_synced].map(|time| at(time + 1));
        Marker {
            own: at(moment.time) | (moment.agent.warp().unwrap_or(0) as u32) << WARP_SHIFT,
            floor: if self.is_private { block_floor } else { (self.first as u32) << TIME_SHIFT },
            block_floor,
            warp_floor,
            block_bits: u32::MAX.unbounded_shl(TIME_SHIFT + self.time_bits) | SEVERAL_BLOCKS,
        }
    }

    #[cold]
    fn grow(&mut self, usage: Use) {
        let plane = &mut self.planes[usage as usize];
        // A new vector of zeroes costs nothing until it is touched.
        if self.pieces <= SHORT_PLANE { plane.resize(self.pieces, 0) } else { *plane = vec![0; self.pieces] }
    }

    /// Whether all that the lanes touch has been read in this period by two blocks, or in a block's own memory two warps.
    #[inline(always)]
    pub fn are_read_by_many(&mut self, moment: Moment, instruction: &Instruction) -> bool {
        // Once the time has stopped, a block's marks no longer tell its periods apart.
        if self.in_use & Use::Read.bit() == 0 || (self.is_private && moment.time >= (1 << self.time_bits) - 1) {
            return false;
        }
        let (floor, many) = (self.marker(moment).floor, if self.is_private { SEVERAL_WARPS } else { SEVERAL_BLOCKS });
        let is_read_by_many = |mark: &mut u32, _| (*mark >= floor) & (*mark & many != 0);
        let plane = &mut self.planes[Use::Read as usize];
        if instruction.footprint.stride == Some(0) {
            let shift = self.piece.trailing_zeros();
            let first =
                ((instruction.footprint.addresses[lanes::first(instruction.lanes)] - self.base) >> shift) as usize;
            return plane[first..][..usize::from(instruction.size >> shift)]
                .iter_mut()
                .all(|mark| is_read_by_many(mark, 0));
        }
        Pieces::of(instruction, self.base, self.piece).all(plane, is_read_by_many)
    }

    /// Marks the accesses, and tells whether they surely follow all of the period that conflicts with them.
    #[inline(always)]
    pub fn add(&mut self, moment: Moment, usage: Use, instruction: &Instruction) -> bool {
        let marker = self.marker(moment);
        if self.planes[usage as usize].len() < self.pieces {
            self.grow(usage);
        }
        self.in_use |= usage.bit();
        let pieces = Pieces::of(instruction, self.base, self.piece);
        let mut is_ordered = true;
        for rival in Use::ALL {
            if rival != usage && self.in_use & rival.bit() != 0 {
                is_ordered &= pieces.all(&mut self.planes[rival as usize], |mark, lane| marker.follows(*mark, lane));
            }
        }
        let plane = &mut self.planes[usage as usize];
        is_ordered
            & match usage {
                Use::Write => pieces
                    .all(plane, |mark, lane| marker.follows(std::mem::replace(mark, marker.own | lane as u32), lane)),
                Use::Read | Use::Atomic => pieces.all(plane, |mark, lane| {
                    *mark = marker.joined(*mark, lane);
                    true
                }),
            }
    }
}

/// The pieces that an instruction touches.
struct Pieces {
    lanes: u32,
    /// By lane.
    firsts: [u32; WARP],
    in_each_lane: usize,
    /// Every lane has one, next to its neighbour's.
    are_one_run: bool,
}

impl Pieces {
    #[inline(always)]
    fn of(instruction: &Instruction, base: u64, piece: u8) -> Pieces {
        let (Instruction { footprint, lanes, size, .. }, shift) = (*instruction, piece.trailing_zeros());
        let firsts = lanes::from_fn(|lane| (footprint.addresses[lane].wrapping_sub(base) >> shift) as u32);
        let are_one_run = lanes == u32::MAX && size == piece && footprint.stride == Some(size.into());
        Pieces { lanes, firsts, in_each_lane: usize::from(size >> shift), are_one_run }
    }

    /// Visits every mark with its lane, and tells whether all visits gave true.
    #[inline(always)]
    fn all(&self, plane: &mut [u32], visit: impl Fn(&mut u32, usize) -> bool) -> bool {
        let mut holds = true;
        if self.are_one_run {
            for (lane, mark) in plane[self.firsts[0] as usize..][..WARP].iter_mut().enumerate() {
                holds &= visit(mark, lane);
            }
        } else if self.in_each_lane == 1 {
            for lane in lanes::each(self.lanes) {
                holds &= visit(&mut plane[self.firsts[lane] as usize], lane);
            }
        } else {
            for lane in lanes::each(self.lanes) {
                for mark in &mut plane[self.firsts[lane] as usize..][..self.in_each_lane] {
                    holds &= visit(mark, lane);
                }
            }
        }
        holds
    }
}
