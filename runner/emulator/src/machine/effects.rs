//! The steps that the inner loop leaves to others.

use super::turn::{Flow, Turn};
use super::warp::State;
use crate::bus::Progress;
use crate::code::access::{PARAMETERS, RANK_SHIFT, Space};
use crate::code::op::{Op, Region};
use crate::error::{Cause, Code, Outcome, Stop};
use crate::lanes;
use crate::memory::Origin;

const LONGEST_SLEEP: u64 = 1_000_000;

impl Turn<'_> {
    /// Runs the step at which the path stands.
    pub fn effect(&mut self) -> Outcome<Flow> {
        let (step, registers, lanes) = (self.path.step(self.program), self.registers(), self.path.lanes);
        let [d, a, b, c] = [step.d, step.a, step.b, step.c].map(|slot| registers.row(slot));
        if step.op.is_switch_point() {
            if self.accesses == 0 {
                return Ok(self.yield_turn());
            }
            self.accesses -= 1;
        }
        match step.op {
            Op::Compute(_)
            | Op::Special(_)
            | Op::SharedAddress(_)
            | Op::Parameter { .. }
            | Op::Jump { .. }
            | Op::Branch { .. }
            | Op::Call(_)
            | Op::Return
            | Op::TentativeLoad(_) => unreachable!("the inner loop runs it"),
            Op::IsIn(region) => {
                lanes::each(lanes).for_each(|lane| d[lane].set(self.is_in(region, a[lane].get()).into()))
            }

            Op::Exit => return self.exit(),
            Op::Trap => return Err(Stop::new(Cause::Request, Code::LAUNCH_FAILURE, "trap")),
            Op::BadBranchIndex => return Err(Stop::fault(Code::INVALID_PC, "branch index out of bounds")),
            Op::Gap(number) => {
                return Err(Stop::unimplemented(&self.path.function(self.program).gaps[number as usize]));
            }
            Op::Sleep => match self.greatest(step.a).min(LONGEST_SLEEP) {
                0 => {}
                nanoseconds => {
                    self.path.position += 1;
                    self.alarms.push(self.activity.clock + nanoseconds);
                    return Ok(self.park(State::Sleeping(self.activity.clock + nanoseconds)));
                }
            },
            Op::Reserve { align } => self.reserve(step, align)?,
            Op::SaveStack => registers.broadcast(step.d, lanes, self.path.stack_top),
            Op::RestoreStack => self.restore_stack(step),
            Op::Builtin(builtin) => {
                lanes::each(lanes)
                    .try_for_each(|lane| self.builtin(builtin, lane).map_err(|stop| stop.in_lane(lane)))?;
            }

            Op::ConfirmLoad { ref access, load } => {
                let mut port = self.port();
                port.site.step = load;
                port.confirm_load(access, lanes & lanes::where_true(b), a)?;
            }
            Op::Load(ref access) => {
                let progress = self.port().strong_load(access, lanes, a, registers.data(step.d, access.size, 0))?;
                self.note_progress(progress);
            }
            Op::Store(ref access) => {
                let progress = self.port().strong_store(access, lanes, a, registers.data(step.b, access.size, 0))?;
                self.note_access(progress);
                self.path.is_idle = false;
            }
            Op::Atomic(ref atomic) => {
                let size = atomic.access.size;
                let operands = [registers.data(step.b, size, 0), registers.data(step.c, size, 2)];
                let progress = self.port().atomic(atomic, (lanes, a), operands, registers.data(step.d, size, 0))?;
                self.note_progress(progress);
            }
            Op::Mbarrier(ref access, verb) => {
                let progress = self.port().mbarrier(access, verb, lanes, [a, b, c, d])?;
                self.note_progress(progress);
            }
            Op::Fence(ordering) => self.port().fence(lanes, ordering),
            Op::Discard(ref access) => {
                for lane in lanes::each(lanes) {
                    self.port().discard(access, lane, a[lane].get()).map_err(|stop| stop.in_lane(lane))?;
                }
            }
            Op::Copy(copy) => {
                self.activity.changed = true;
                self.port().copy(copy, lanes, [a, b, c], registers.stages())?;
            }

            Op::Collective(collective) => return self.collective(step, collective),
            Op::PutFragment(index) => {
                let fragment = &mut self.warp().fragments()[usize::from(index)];
                lanes::each(lanes).for_each(|lane| fragment[lane] = a[lane].get());
            }
            Op::TakeFragment(index) => {
                let fragment = &self.warp().fragments()[usize::from(index)];
                lanes::write(d, lanes, |lane| fragment[lane]);
            }
            Op::ActiveMask if lanes == self.warp().live => registers.broadcast(step.d, lanes, lanes.into()),
            Op::ActiveMask => return Ok(self.park(State::Converging)),
            Op::Barrier { .. } => {
                self.park(State::Gathering);
                self.gather_at_barrier();
                return Ok(Flow::Switch);
            }
            Op::ClusterArrive(ordering) => self.arrive_in_cluster(ordering),
            Op::ClusterWait => return Ok(self.wait_in_cluster()),
        }
        self.path.position += 1;
        Ok(Flow::Go)
    }

    fn note_access(&mut self, progress: Progress) {
        self.activity.changed |= progress.has_changed_memory;
        let count = &mut self.warp().private_accesses;
        *count = if progress.is_private && progress.is_news { count.saturating_add(1) } else { 0 };
    }

    /// A path that found nothing new gives way at its next strong access.
    fn note_progress(&mut self, progress: Progress) {
        self.note_access(progress);
        self.activity.polled = true;
        self.path.is_idle = !progress.is_news;
        if self.path.is_idle {
            self.accesses = 0;
        }
    }

    fn is_in(&self, region: Region, address: u64) -> bool {
        let space = Space::of(address);
        let is_parameter = space == Space::Local && address & PARAMETERS != 0;
        match region {
            Region::Parameter => is_parameter,
            // PTX puts the window of a kernel's parameters inside the global one.
            Region::Space(wanted) if is_parameter => wanted == Space::Global,
            Region::Space(wanted) => space == wanted,
            Region::OwnShared => space == Space::Shared && (address as u32 >> RANK_SHIFT) as usize == self.rank,
            Region::Constant => self.bus.memory.find(address).is_some_and(|found| found.origin == Origin::Constant),
        }
    }
}
