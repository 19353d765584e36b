//! The copies, fills and frees that streams make for the host. They race with kernels like any other access.

use super::Bus;
use crate::checks::order::{BlockOrder, Member};
use crate::checks::races::{Actor, Kind};
use crate::checks::task::Task;
use crate::code::access::Ordering;
use crate::code::source::Site;
use crate::error::{Outcome, Stop};
use crate::memory::Allocation;

impl Bus {
    /// Where the bytes lie, after the race check has seen the access. The host's ordinary memory is not checked.
    fn for_task(&mut self, task: &Task, kind: Kind, start: u64, size: u64) -> Outcome<*mut u8> {
        let Some(allocation) = self.memory.find(start).filter(|found| size <= found.end() - start) else {
            if self.memory.is_reserved(start) {
                return Err(Stop::undefined(format!("a copy or fill at {start:#x}, which was freed before it ran")));
            }
            return Ok(start as *mut u8);
        };
        let member = Member { task, block: &mut BlockOrder::new(task, 0, 1), warp: 0, live: 1 };
        self.checks.with_races(&self.memory, &member, &allocation, |races, view, locations| {
            let actor = Actor::warp(view, Site::default(), Ordering::PLAIN);
            races.range(actor, (&allocation, locations), kind, 0, start..start + size)
        })?;
        Ok(allocation.bytes_at(start))
    }

    /// # Safety
    /// An address outside every allocation must be that of valid host memory.
    pub unsafe fn copy(&mut self, task: &Task, to: u64, from: u64, size: u64) -> Outcome<()> {
        if size > 0 {
            let (from, to) =
                (self.for_task(task, Kind::Read, from, size)?, self.for_task(task, Kind::Write, to, size)?);
            // SAFETY: both ranges were checked, as far as they can be.
            unsafe { to.copy_from(from, size as usize) };
        }
        Ok(())
    }

    /// # Safety
    /// As for `copy`, and the address must be aligned.
    pub unsafe fn fill<T: Copy>(&mut self, task: &Task, start: u64, value: T, count: u64) -> Outcome<()> {
        if count > 0 {
            let bytes = self.for_task(task, Kind::Write, start, count * size_of::<T>() as u64)?;
            // SAFETY: the range was checked.
            unsafe { std::slice::from_raw_parts_mut(bytes.cast(), count as usize) }.fill(value);
        }
        Ok(())
    }

    /// A free in a stream's order, which must come after every use of the memory.
    pub fn free_in_stream(&mut self, task: &Task, allocation: Allocation) -> Outcome<()> {
        let member = Member { task, block: &mut BlockOrder::new(task, 0, 1), warp: 0, live: 1 };
        self.checks.with_races(&self.memory, &member, &allocation, |races, view, _| {
            races.last_use(Actor::warp(view, Site::default(), Ordering::PLAIN), &allocation, 0);
            Ok(())
        })?;
        self.free(allocation);
        Ok(())
    }
}
