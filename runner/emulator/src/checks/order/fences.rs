//! The one order in which the `fence.sc` operations of device scope or wider have run.

use crate::checks::clock::{Clock, GrowingClock, Stamp};

/// All that happened before any of them.
#[derive(Default)]
pub struct DeviceFences {
    clock: GrowingClock,
    /// The accesses of the last thread to fence, if it is its kernel's only one. Its next fence mostly replaces them.
    unlisted: Option<Stamp>,
}

impl DeviceFences {
    /// Returns all that happened before this fence or an earlier one.
    pub(super) fn add<'a>(&mut self, known: impl IntoIterator<Item = &'a Clock>) -> Clock {
        if let Some(stamp) = self.unlisted.take() {
            self.clock.add([&Clock::of(stamp)]);
        }
        self.clock.add(known)
    }

    /// The same for a kernel's only thread, which need not be told of its own accesses.
    pub(super) fn add_only_thread(&mut self, known: [&Clock; 2], own: Stamp) -> Clock {
        self.unlisted.take_if(|earlier| earlier.agent == own.agent);
        let all = self.add(known);
        self.unlisted = Some(own);
        all
    }
}
