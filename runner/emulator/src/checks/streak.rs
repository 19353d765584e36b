//! A warp whose lanes each work on a word of their own through strong accesses, again and again.
//!
//! For as long as nothing else touches the allocation's locations, only the last few values need to be kept, and a whole
//! warp's at once. They are entered in the locations when the streak ends.

use super::clock::Stamp;
use super::values::MOST_STORES;
use crate::lanes::{self, WARP};

#[derive(Default)]
pub struct Streak {
    /// None once it has ended.
    pub course: Option<Course>,
    pub addresses: [u64; WARP],
    /// A ring. The row at `stores` holds the newest values.
    values: [[u64; WARP]; MOST_STORES],
    stores: usize,
}

/// What holds for the newest store of each lane's location: the lane made it at this time, and nobody else has read it.
#[derive(Clone, Copy)]
pub struct Course {
    pub stamp: Stamp,
    pub size: u8,
    pub is_update: bool,
    /// The lane itself has read it.
    pub is_read: bool,
}

impl Streak {
    pub fn start(&mut self, course: Course, addresses: &[u64; WARP], value: impl Fn(usize) -> u64) {
        (self.course, self.addresses, self.stores) = (Some(course), *addresses, 0);
        self.values[0] = lanes::from_fn(value);
    }

    #[inline(always)]
    pub fn newest(&self) -> &[u64; WARP] {
        &self.values[self.stores % MOST_STORES]
    }

    #[inline(always)]
    pub fn push(&mut self, values: [u64; WARP]) {
        self.stores += 1;
        self.values[self.stores % MOST_STORES] = values;
    }

    /// The last values that the lane has stored, oldest first.
    pub fn stored_by(&self, lane: usize) -> impl Iterator<Item = u64> {
        let first = (self.stores + 1).saturating_sub(MOST_STORES).max(1);
        (first..=self.stores).map(move |store| self.values[store % MOST_STORES][lane])
    }
}
