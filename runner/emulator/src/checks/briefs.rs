//! The short histories of words that only a few quiet accesses have used, which in tables and graphs most are.
//!
//! A full location takes hundreds of bytes. A brief is a chain through one log that all of an allocation's words share.
//! It holds enough to make the location later, just as those accesses would have left it.

use super::clock::Stamp;
use super::lists;
use super::order::Release;
use super::values::Location;
use crate::memory::spot::prefetch;
use smallvec::SmallVec;

/// From its lowest bit on: the index of the word's last entry, the number of its entries, and these flags.
#[derive(Clone, Copy, Default)]
pub struct Brief(u32);

const INDEX_BITS: u32 = 25;
const MOST_ENTRIES: u32 = 15;
const IS_WRITTEN: u32 = 1 << 29;
/// Its last write was no read-modify-write.
const ENDS_IN_STORE: u32 = 1 << 30;

impl Brief {
    /// The bits that it leaves free are zero.
    pub const BITS: u32 = 31;

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Brief {
        Brief(bits % (1 << Brief::BITS))
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn last(self) -> usize {
        self.0 as usize % (1 << INDEX_BITS)
    }

    #[inline(always)]
    pub fn is_written(self) -> bool {
        self.0 & IS_WRITTEN != 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0 >> INDEX_BITS & MOST_ENTRIES
    }
}

/// The warp and the kind of an instruction. Its stamp has no lanes.
#[derive(Clone, Copy, PartialEq)]
pub struct User {
    pub stamp: Stamp,
    pub observes: bool,
    pub is_update: bool,
}

struct Entry {
    found: u64,
    written: u64,
    /// The index of its user, above one bit that says whether it wrote and five for its lane.
    who: u32,
    before: Brief,
}

#[derive(Default)]
pub struct Briefs {
    entries: Vec<Entry>,
    users: Vec<User>,
}

impl Briefs {
    /// Whether the brief has room for an access, and leaves it no store to choose but the newest.
    #[inline(always)]
    pub fn can_extend(&self, brief: Brief, follows_updates: bool) -> bool {
        let has_no_choice = !brief.is_written() || (follows_updates && brief.0 & ENDS_IN_STORE == 0);
        has_no_choice && brief.len() < MOST_ENTRIES && self.entries.len() < 1 << INDEX_BITS
    }

    #[inline(always)]
    pub fn extend(&mut self, brief: Brief, (user, lane): (&User, usize), found: u64, written: Option<u64>) -> Brief {
        if self.users.last() != Some(user) {
            lists::push(&mut self.users, *user);
        }
        let who = (self.users.len() as u32 - 1) << 6 | u32::from(written.is_some()) << 5 | lane as u32;
        let flags = match written {
            None => brief.0 & (IS_WRITTEN | ENDS_IN_STORE),
            Some(_) if user.is_update => IS_WRITTEN,
            Some(_) => IS_WRITTEN | ENDS_IN_STORE,
        };
        lists::push(&mut self.entries, Entry { found, written: written.unwrap_or(found), who, before: brief });
        Brief(flags | (brief.len() + 1) << INDEX_BITS | (self.entries.len() as u32 - 1))
    }

    #[inline(always)]
    pub fn prefetch(&self, brief: Brief) {
        prefetch(self.entries.as_ptr().wrapping_add(brief.last()));
    }

    /// The newest first, each with a user whose stamp has its lane.
    fn chain(&self, brief: Brief) -> impl Iterator<Item = (&Entry, User)> {
        let last_of = |brief: Brief| (brief.len() > 0).then(|| &self.entries[brief.last()]);
        std::iter::successors(last_of(brief), move |entry| last_of(entry.before)).map(|entry| {
            let user = self.users[entry.who as usize >> 6];
            (entry, User { stamp: Stamp { lanes: 1 << (entry.who % 32), ..user.stamp }, ..user })
        })
    }

    /// Whether such a thread has read the word.
    pub fn is_read_by(&self, brief: Brief, is_such: impl Fn(Stamp) -> bool) -> bool {
        self.chain(brief).any(|(_, user)| user.observes && is_such(user.stamp))
    }

    pub fn location(&self, brief: Brief, address: u64, size: u8) -> Location {
        let chain: SmallVec<[_; MOST_ENTRIES as usize + 1]> = self.chain(brief).collect();
        let mut location = Location::new(address, size, 0, Release::default());
        for (entry, User { stamp, observes, is_update }) in chain.into_iter().rev() {
            location.catch_up(entry.found);
            if observes {
                location.newest.add_reader(stamp);
            }
            if entry.who >> 5 & 1 == 1 {
                location.append(entry.written, stamp, is_update);
            }
        }
        location
    }
}
