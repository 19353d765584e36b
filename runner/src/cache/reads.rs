//! What the tools of a compile looked at, collected while they run.

use std::collections::BTreeSet;

pub use cudatest_snapshot::trace::Access;

use super::files::Moment;

#[derive(Clone)]
pub struct Reads {
    /// When the oldest of the work began. A file that has changed since then may not be the one that was read.
    pub start: Moment,
    /// The files that the compiler itself lists as source code, as it spells them.
    pub headers: Vec<String>,
    /// Every path that a tool read, found or missed. A relative one starts at the compiler's working folder.
    pub paths: BTreeSet<(String, Access)>,
    /// Why the result may depend on more than `paths`, if it may. It is then not stored.
    pub gap: Option<String>,
}

impl Reads {
    pub fn starting_now() -> Self {
        Self { start: Moment::now(), headers: Vec::new(), paths: BTreeSet::new(), gap: None }
    }

    pub fn note_gap(&mut self, reason: impl Into<String>) {
        self.gap.get_or_insert_with(|| reason.into());
    }

    /// Adds the reads of work that this compile builds on.
    pub fn merge(&mut self, other: Reads) {
        self.start = self.start.min(other.start);
        self.headers.extend(other.headers);
        self.paths.extend(other.paths);
        self.gap = self.gap.take().or(other.gap);
    }
}
