//! Turns what the lanes of one instruction did into touches of words, as few and as alike as possible.

use super::check::Check;
use super::event::{ByteLanes, FLAT, Kind};
use crate::lanes::{self, WARP};

pub const ALL_BYTES: u8 = 0b1111;

/// What each lane of an instruction did.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Footprint {
    /// Generic, and aligned to the size.
    pub addresses: [u64; WARP],
    /// The bytes from each lane's address to the next, if they are all the same.
    pub stride: Option<u32>,
    /// The words that it changed, one bit each.
    pub changed: [u8; WARP],
    /// For a strong access within one word: the bytes that it touched, and those that it surely meant.
    pub bytes: [[u8; 2]; WARP],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Load,
    Store,
    Update { observes: bool },
}

/// The accesses of one instruction to one allocation, which were made in the order of their lanes from `first_lane` on.
#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub action: Action,
    pub size: u8,
    pub lanes: u32,
    pub first_lane: u8,
    pub footprint: &'a Footprint,
}

/// The bytes of its word that an access of less than 4 bytes touches, or else all.
pub fn bytes_in_word(address: u64, size: u64) -> u8 {
    if size >= 4 { ALL_BYTES } else { ((1 << size) - 1) << (address % 4) }
}

/// Gives the lanes to each of these bytes.
#[inline(always)]
pub fn spread(bytes: u8, lanes: u32) -> ByteLanes {
    std::array::from_fn(|byte| if bytes >> byte & 1 == 1 { lanes } else { 0 })
}

impl Instruction<'_> {
    fn words(&self) -> usize {
        usize::from(self.size).div_ceil(4)
    }

    pub fn slope(&self) -> u8 {
        if self.lanes.is_power_of_two() { FLAT } else { self.words().ilog2() as u8 }
    }

    #[inline(always)]
    fn kind(&self, check: &Check, lane: usize, word: usize) -> Kind {
        let changed = self.footprint.changed[lane];
        match self.action {
            Action::Load => Kind::Read,
            Action::Store if check.event.class.is_strong() || changed >> word & 1 == 1 => Kind::Write,
            Action::Store => Kind::Rewrite,
            Action::Update { .. } if changed != 0 => Kind::Write,
            Action::Update { .. } => Kind::Read,
        }
    }

    pub fn show(&self, check: &mut Check) {
        check.observes = self.action == Action::Update { observes: true };
        match self.size {
            _ if check.event.class.is_strong() => {
                for part in [u32::MAX << self.first_lane, !(u32::MAX << self.first_lane)] {
                    Instruction { lanes: self.lanes & part, ..*self }.show_words(check);
                }
            }
            ..4 => self.show_bytes(check),
            _ if self.is_uniform() => self.show_uniform(check),
            _ => self.show_words(check),
        }
    }

    /// Whether a plain access is of one kind in every word.
    fn is_uniform(&self) -> bool {
        let all_words = ((1u32 << self.words()) - 1) as u8;
        let is_partial = |lane: usize| self.footprint.changed[lane] != all_words;
        self.action == Action::Load || self.lanes & lanes::of_all(is_partial) == 0
    }

    /// The common case: lanes that take neighbouring elements are checked as one run, and readers of one element as
    /// one.
    fn show_uniform(&self, check: &mut Check) {
        let (addresses, words, is_load) = (&self.footprint.addresses, self.words(), self.action == Action::Load);
        let follows_by = |step: u64| {
            let follows =
                lanes::of_all(|lane| addresses[lane].wrapping_sub(addresses[lane.wrapping_sub(1) % WARP]) == step);
            follows & self.lanes & self.lanes << 1
        };
        let (continues, repeats) = match self.lanes.is_power_of_two() {
            true => (0, 0),
            false => (follows_by(self.size.into()), if is_load { follows_by(0) } else { 0 }),
        };
        let (kind, mut rest) = (if is_load { Kind::Read } else { Kind::Write }, self.lanes);
        while rest != 0 {
            let lane = lanes::first(rest);
            let length = |followers: u32| 1 + (followers >> lane >> 1).trailing_ones();
            let (elements, readers) = (length(continues), length(repeats));
            check.describe(kind, [u32::MAX >> (32 - readers); 4], ALL_BYTES);
            check.touch_run((addresses[lane] - check.base) as usize / 4, elements as usize * words, lane);
            rest &= u32::MAX.unbounded_shl(lane as u32 + elements.max(readers));
        }
    }

    fn show_words(&self, check: &mut Check) {
        let (Footprint { addresses, changed, bytes, .. }, is_strong) = (self.footprint, check.event.class.is_strong());
        let mut rest = self.lanes;
        while rest != 0 {
            let (lane, mut group) = (lanes::first(rest), 1);
            // Lanes that do the same to the same bytes share a record, unless they race with each other.
            let can_share = |next: usize| match self.action {
                Action::Store if !is_strong => changed[lane] | changed[next] == 0,
                // Each of these stands for the one before, so that the last may use the word plainly.
                Action::Update { observes: true } if changed[lane] != 0 => false,
                _ => self.kind(check, lane, 0) == self.kind(check, next, 0) && bytes[lane] == bytes[next],
            };
            rest &= rest - 1;
            while rest != 0 && addresses[lanes::first(rest)] == addresses[lane] && can_share(lanes::first(rest)) {
                group |= 1 << (lanes::first(rest) - lane);
                rest &= rest - 1;
            }
            let [touched, meant] = if is_strong { bytes[lane] } else { [ALL_BYTES; 2] };
            for index in 0..self.words() {
                check.describe(self.kind(check, lane, index), spread(touched, group), meant);
                check.touch((addresses[lane] - check.base) as usize / 4 + index, lane);
            }
        }
    }

    /// Neighbouring lanes whose bytes lie in one word share a record.
    fn show_bytes(&self, check: &mut Check) {
        let (addresses, mut rest) = (&self.footprint.addresses, self.lanes);
        while rest != 0 {
            let lane = lanes::first(rest);
            let (kind, mut group) = (self.kind(check, lane, 0), [0; 4]);
            for next in lanes::each(rest) {
                let is_alike = addresses[next] / 4 == addresses[lane] / 4 && self.kind(check, next, 0) == kind;
                if !is_alike || (kind == Kind::Write && group[addresses[next] as usize % 4] != 0) {
                    break;
                }
                let added = spread(bytes_in_word(addresses[next], self.size.into()), 1 << (next - lane));
                group = std::array::from_fn(|byte| group[byte] | added[byte]);
                rest &= rest - 1;
            }
            check.describe(kind, group, ALL_BYTES);
            check.touch((addresses[lane] - check.base) as usize / 4, lane);
        }
    }
}
