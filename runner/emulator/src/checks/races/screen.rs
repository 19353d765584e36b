//! Proves cheaply that most accesses to an allocation race with nothing, so that they need no history yet.
//!
//! Time falls into periods: for a block's own shared memory from one barrier to the next, and otherwise a task. An
//! access passes if all that conflicts with it came before the period, or if `marks` shows that the period's threads keep
//! to their own words. It then only goes into the `journal`. Once an access does not pass, the journal is written into
//! the words' histories, and those decide. So the screen never reports a race, and never hides one.

use super::chapter::Moment;
use super::event::Kind;
use super::instruction::{Action, Instruction};
use super::journal::Journal;
use super::marks::Marks;
use super::{Actor, is_private};
use crate::checks::clock::{Clock, TaskId, Time};
use crate::checks::order::View;
use crate::code::access::{Ordering, Scope};
use crate::memory::Allocation;
use std::ops::Range;

/// Beyond so many tasks in no order, their uses are taken to be unordered with everything.
const MOST_USERS: usize = 64;

/// A kind of access, as far as the screen tells them apart. Reads go together, and so do atomic accesses.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Read,
    /// Strong, with a scope that takes in every thread that can reach the memory.
    Atomic,
    Write,
}

impl Use {
    pub const ALL: [Use; 3] = [Use::Read, Use::Atomic, Use::Write];

    #[inline(always)]
    pub fn of(action: Action, ordering: Ordering, is_private: bool) -> Use {
        match action {
            _ if ordering.is_strong() && (is_private || ordering.scope >= Scope::Device) => Use::Atomic,
            Action::Load => Use::Read,
            Action::Store | Action::Update { .. } => Use::Write,
        }
    }

    #[inline(always)]
    pub fn bit(self) -> Uses {
        1 << self as u8
    }

    /// Those with which it can race.
    #[inline(always)]
    pub fn rivals(self) -> Uses {
        if self == Use::Write { 0b111 } else { 0b111 & !self.bit() }
    }
}

/// A set of `Use`, one bit each.
pub type Uses = u8;

/// A task that used the allocation in an earlier period.
struct User {
    task: TaskId,
    uses: Uses,
    is_before_period: bool,
}

#[derive(Default)]
pub struct Screen {
    /// The task, and for a block's own memory the time of its last barrier.
    period: Option<(TaskId, Time)>,
    users: Vec<User>,
    /// Of the period so far.
    used: Uses,
    /// Those that need not come before the period and that the marks know nothing of. Their rivals cannot pass.
    unknown: Uses,
    /// The same for every period to come.
    lasting: Uses,
    marks: Marks,
    pub journal: Journal,
}

impl Screen {
    /// For the next allocation with this one's number. Every block has new ones, so small buffers are kept.
    pub fn reset(&mut self) {
        self.marks.clear();
        let (marks, journal) = (std::mem::take(&mut self.marks), std::mem::take(&mut self.journal).emptied());
        *self = Screen { marks, journal, ..Screen::default() };
    }

    /// `settled` happens before every task that is running or yet to come.
    #[inline(always)]
    pub fn enter(&mut self, view: &View, allocation: &Allocation, settled: &Clock) {
        let is_private = is_private(allocation, view);
        let period = (view.task.id, if is_private { view.block_synced } else { 0 });
        if self.period != Some(period) {
            self.start_period(period, view, is_private, settled);
        }
    }

    fn start_period(&mut self, period: (TaskId, Time), view: &View, is_private: bool, settled: &Clock) {
        let (previous, used) = (self.period.replace(period), std::mem::take(&mut self.used));
        self.marks.end_period();
        self.unknown = self.lasting;
        if is_private {
            return self.journal.start_again(view.task);
        }
        if let Some((task, _)) = previous {
            // Whatever does not follow the last task meets its uses, so it can stand for the tasks before it.
            let covered = if used & Use::Write.bit() != 0 { Uses::MAX } else { used };
            self.users.retain(|user| !(user.is_before_period && user.uses & !covered == 0));
            match self.users.iter_mut().find(|user| user.task == task) {
                Some(user) => user.uses |= used,
                None => self.users.push(User { task, uses: used, is_before_period: false }),
            }
        }
        let is_settled = |task| view.tasks.is_listed(task, settled);
        self.users.retain(|user| !is_settled(user.task));
        self.journal.start_chapter(view.task);
        self.journal.drop_oldest(is_settled);
        if self.users.len() > MOST_USERS {
            self.lasting |= self.users.drain(..).fold(0, |uses, user| uses | user.uses);
            self.unknown = self.lasting;
        }
        for user in &mut self.users {
            user.is_before_period = view.tasks.is_listed(user.task, &view.task.before);
            self.unknown |= if user.is_before_period { 0 } else { user.uses };
        }
    }

    /// Whether a warp's instruction passes, in which case the journal has it or others that stand for it.
    #[inline(always)]
    pub fn passes(&mut self, actor: Actor, allocation: &Allocation, instruction: &Instruction) -> bool {
        let is_private = is_private(allocation, actor.view);
        let (moment, usage) = (Moment::of(actor.view), Use::of(instruction.action, actor.ordering, is_private));
        self.used |= usage.bit();
        if usage.rivals() & self.unknown != 0 || !self.journal.can_hold(allocation) {
            return false;
        }
        // One thread cannot race with itself.
        if actor.view.task.has_one_thread
            && self.journal.renews(moment, (actor.site, actor.ordering), allocation, instruction)
        {
            return true;
        }
        // As in `room`, two reads can stand for all others, unless something but a barrier may order them with a write.
        let widest_release = actor.view.task.habits.widest_release;
        let can_be_redundant = usage == Use::Read && widest_release <= (!is_private).then_some(Scope::Block);
        // Until the period's uses conflict, or its reads repeat, nobody needs to know which words they are of.
        if self.marks.are_in_use()
            || usage.rivals() & self.used != 0
            || (can_be_redundant && self.unknown == 0 && self.journal.is_repetitive())
        {
            if !(self.marks.suit(instruction.size) || self.mark_period(actor.view, allocation, instruction.size)) {
                return false;
            }
            let is_redundant = can_be_redundant && self.marks.are_read_by_many(moment, instruction);
            // Without a rival it has nothing to follow, and it would leave the marks as vague as they are.
            let needs_marks = !is_redundant || usage.rivals() & self.used != 0;
            if needs_marks && !self.marks.add(moment, usage, instruction) {
                return false;
            } else if is_redundant {
                return true;
            }
        }
        self.journal.add(moment, (actor.site, actor.ordering), allocation, instruction);
        true
    }

    /// Marks the period's accesses so far, finely enough for one of this size too.
    #[inline(never)]
    fn mark_period(&mut self, view: &View, allocation: &Allocation, size: u8) -> bool {
        let is_private = is_private(allocation, view);
        let blocks = (!is_private).then_some(view.task.blocks);
        let mut is_clean = self.marks.start(allocation, blocks, size.min(self.journal.period().narrowest()));
        self.journal.period().visit(allocation, |moment, (_, ordering), instruction| {
            is_clean =
                is_clean && self.marks.add(moment, Use::of(instruction.action, ordering, is_private), instruction);
        });
        is_clean
    }

    /// The same for a range. Only a stream's own copies and fills pass, which count as the work of one thread.
    pub fn passes_range(&mut self, actor: Actor, allocation: &Allocation, kind: Kind, range: Range<u64>) -> bool {
        let usage = if kind.is_write() { Use::Write } else { Use::Read };
        self.used |= usage.bit();
        if !actor.agent.is_warp() && is_private(allocation, actor.view) {
            // No barrier orders an asynchronous copy.
            self.lasting |= usage.bit();
        }
        let passes = actor.view.tasks.is_call(actor.view.task.id) && usage.rivals() & self.unknown == 0;
        if passes {
            self.journal.add_range(kind, range);
        }
        passes
    }

    /// Whether everything so far happens before the current task.
    pub fn is_all_before(&self) -> bool {
        self.unknown | self.used == 0
    }

    /// The histories take over from the journal and the marks, for the rest of the period.
    pub fn give_up(&mut self) {
        self.unknown |= self.used;
        if self.marks.are_in_use() {
            self.marks.clear();
        }
    }
}
