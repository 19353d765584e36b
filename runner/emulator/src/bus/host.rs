//! The copies, fills and frees that streams make for the host. They race with kernels like any other access.

use super::Bus;
use crate::checks::map::Join;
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

    /// Has `write` fill the bytes.
    fn write_for_task(&mut self, task: &Task, start: u64, size: u64, write: impl FnOnce(*mut u8)) -> Outcome<()> {
        let is_flag = size <= 8 && size.is_power_of_two() && start.is_multiple_of(size);
        write(self.for_task(task, if is_flag { Kind::Signal } else { Kind::Write }, start, size)?);
        if let Some(allocation) = self.memory.find(start).filter(|_| is_flag) {
            let mut released = self.checks.tasks.clock_of(task.id);
            released.join(&task.before);
            self.checks.signal(&allocation, start, size as u8, released);
        }
        Ok(())
    }

    /// # Safety
    /// An address outside every allocation must be that of valid host memory.
    pub unsafe fn copy(&mut self, task: &Task, to: u64, from: u64, size: u64) -> Outcome<()> {
        if size == 0 {
            return Ok(());
        }
        let from = self.for_task(task, Kind::Read, from, size)?;
        // SAFETY: both ranges were checked, as far as they can be.
        self.write_for_task(task, to, size, |to| unsafe { to.copy_from(from, size as usize) })
    }

    /// # Safety
    /// As for `copy`, and the address must be aligned.
    pub unsafe fn fill<T: Copy>(&mut self, task: &Task, start: u64, value: T, count: u64) -> Outcome<()> {
        if count == 0 {
            return Ok(());
        }
        // SAFETY: the range was checked.
        let fill = |bytes: *mut u8| unsafe { std::slice::from_raw_parts_mut(bytes.cast(), count as usize) }.fill(value);
        self.write_for_task(task, start, count * size_of::<T>() as u64, fill)
    }

    /// An allocation in a stream's order, which every use of the memory must come after.
    pub fn allocate_in_stream(&mut self, task: &Task, start: u64, size: u64) -> Outcome<()> {
        if self.memory.find(start).is_some() {
            self.for_task(task, Kind::Write, start, size)?;
        }
        Ok(())
    }

    /// A free in a stream's order, which must come after every use of the memory.
    pub fn free_in_stream(&mut self, task: &Task, allocation: Allocation) -> Outcome<()> {
        let member = Member { task, block: &mut BlockOrder::new(task, 0, 1), warp: 0, live: 1 };
        self.checks.with_races(&self.memory, &member, &allocation, |races, view, locations| {
            races.last_use(Actor::warp(view, Site::default(), Ordering::PLAIN), (&allocation, locations), 0)
        })?;
        self.free(allocation);
        Ok(())
    }
}
