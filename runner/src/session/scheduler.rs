//! Drives jobs through two queues: one for CPU slots, and one for GPU slots. No job holds one while it waits for the other.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crate::execute::Slot;
use crate::exit::catch_panic;

/// How far compiles may run ahead of the GPUs, in built tests held in memory.
const WAITING_LIMIT: usize = 512;

pub enum Step<Waiting, Done> {
    NeedsGpu(Waiting),
    Done(Done),
}

pub trait Stages: Sync {
    type Work: Send;
    type Waiting: Send;
    type Done: Send;

    /// Work that is refused is asked about again whenever other work ends. Work that is admitted starts at once.
    fn may_start(&self, work: &Self::Work) -> bool;
    fn on_cpu(&self, work: &Self::Work) -> Step<Self::Waiting, Self::Done>;
    fn fits(&self, work: &Self::Work, slot: &Slot) -> bool;
    fn on_gpu(&self, work: &Self::Work, waiting: Self::Waiting, slot: &mut Slot) -> Self::Done;
    /// The result of work whose stage panicked. The rest goes on.
    fn crashed(&self, work: &Self::Work, cause: &str) -> Self::Done;
    /// Returns the work that follows from it.
    fn ended(&self, work: &Self::Work, done: &Self::Done) -> Vec<Self::Work>;
}

struct Queues<Work, Waiting> {
    /// Batches that no slot has begun.
    batches: VecDeque<VecDeque<Work>>,
    /// What is left of each CPU slot's batch.
    begun: Vec<VecDeque<Work>>,
    waiting: VecDeque<(Work, Waiting)>,
    /// The work that has not ended, wherever it is.
    unfinished: usize,
}

impl<Work, Waiting> Queues<Work, Waiting> {
    /// A slot stays with its batch, whose tests share headers. At the end it helps with the longest one.
    fn next_work(&mut self, slot: usize, may_start: impl Fn(&Work) -> bool) -> Option<Work> {
        let take = |batch: &mut VecDeque<Work>| batch.remove(batch.iter().position(&may_start)?);
        if let Some(work) = take(&mut self.begun[slot]) {
            return Some(work);
        }
        if let Some((index, work)) =
            self.batches.iter_mut().enumerate().find_map(|(index, batch)| Some((index, take(batch)?)))
        {
            self.begun[slot].extend(self.batches.remove(index).unwrap_or_default());
            return Some(work);
        }
        let mut others: Vec<_> = self.begun.iter_mut().collect();
        others.sort_by_key(|batch| Reverse(batch.len()));
        others.into_iter().find_map(take)
    }
}

/// Calls `report` on this thread with each result, and with `None` when a moment passes without one.
pub fn drive<S: Stages>(
    stages: &S,
    batches: Vec<Vec<S::Work>>,
    cpu_slots: usize,
    gpu_slots: Vec<Slot>,
    mut report: impl FnMut(Option<S::Done>),
) {
    let queues = &Mutex::new(Queues {
        unfinished: batches.iter().map(Vec::len).sum(),
        batches: batches.into_iter().map(VecDeque::from).collect(),
        begun: (0..cpu_slots).map(|_| VecDeque::new()).collect(),
        waiting: VecDeque::new(),
    });
    let changed = &Condvar::new();
    let (results, inbox) = mpsc::sync_channel(256);
    let next_for_cpu = |slot| {
        wait_for(queues, changed, |queues| {
            (queues.waiting.len() < WAITING_LIMIT).then(|| queues.next_work(slot, |work| stages.may_start(work)))?
        })
    };
    let next_for_gpu = |slot: &Slot| {
        let first_fit = |queues: &mut Queues<_, _>| {
            queues.waiting.remove(queues.waiting.iter().position(|(work, _)| stages.fits(work, slot))?)
        };
        wait_for(queues, changed, first_fit).inspect(|_| changed.notify_all())
    };
    // The result goes out before the work that follows from it can start.
    let end = |work: S::Work, done, results: &SyncSender<_>| {
        let more = stages.ended(&work, &done);
        let _ = results.send(done);
        let mut queues = queues.lock().unwrap();
        queues.unfinished = queues.unfinished + more.len() - 1;
        if !more.is_empty() {
            queues.batches.push_front(more.into());
        }
        changed.notify_all();
    };
    std::thread::scope(|scope| {
        for (slot, results) in std::iter::repeat_n(results.clone(), cpu_slots).enumerate() {
            scope.spawn(move || {
                while let Some(work) = next_for_cpu(slot) {
                    match catch_panic(|| stages.on_cpu(&work))
                        .unwrap_or_else(|cause| Step::Done(stages.crashed(&work, &cause)))
                    {
                        Step::Done(done) => end(work, done, &results),
                        Step::NeedsGpu(waiting) => {
                            queues.lock().unwrap().waiting.push_back((work, waiting));
                            changed.notify_all();
                        }
                    }
                }
            });
        }
        for mut slot in gpu_slots {
            let results = results.clone();
            scope.spawn(move || {
                while let Some((work, waiting)) = next_for_gpu(&slot) {
                    let done = catch_panic(|| stages.on_gpu(&work, waiting, &mut slot));
                    let done = done.unwrap_or_else(|cause| stages.crashed(&work, &cause));
                    end(work, done, &results);
                }
            });
        }
        drop(results);
        // Owned here, so that if `report` panics no worker waits for ever to send.
        let inbox = inbox;
        loop {
            match inbox.recv_timeout(Duration::from_millis(100)) {
                Err(RecvTimeoutError::Disconnected) => break,
                received => report(received.ok()),
            }
        }
    });
}

/// Waits until `take` gives something, or all work has ended.
fn wait_for<Work, Waiting, T>(
    queues: &Mutex<Queues<Work, Waiting>>,
    changed: &Condvar,
    mut take: impl FnMut(&mut Queues<Work, Waiting>) -> Option<T>,
) -> Option<T> {
    let mut queues = queues.lock().unwrap();
    while queues.unfinished > 0 {
        match take(&mut queues) {
            None => queues = changed.wait(queues).unwrap(),
            taken => return taken,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::device::Gpu;

    /// Each job is the SM that it needs, or 0 for none. The result is the job and the SM that ran it.
    struct BySm;

    const PANICS_ON_CPU: u32 = 1;
    const PANICS_ON_GPU: u32 = 2;
    const SPLITS: u32 = 3;
    const CRASHED: u32 = 999;

    fn slot(sm: u32) -> Slot {
        let driver = cudatest_toolchain::Version::new(13, 0, 0);
        Slot::on(&Gpu { name: String::new(), sm, driver, exclusive: false, selector: String::new() })
    }

    impl Stages for BySm {
        type Work = u32;
        type Waiting = u32;
        type Done = (u32, u32);

        fn may_start(&self, _: &u32) -> bool {
            true
        }

        fn ended(&self, &job: &u32, _: &(u32, u32)) -> Vec<u32> {
            if job == SPLITS { vec![90, 0] } else { Vec::new() }
        }

        fn on_cpu(&self, &job: &u32) -> Step<u32, (u32, u32)> {
            assert_ne!(job, PANICS_ON_CPU);
            if job == 0 { Step::Done((0, 0)) } else { Step::NeedsGpu(job) }
        }

        fn fits(&self, &job: &u32, slot: &Slot) -> bool {
            slot.gpu.as_ref().unwrap().sm == job
        }

        fn on_gpu(&self, &job: &u32, _: u32, slot: &mut Slot) -> (u32, u32) {
            assert_ne!(job, PANICS_ON_GPU);
            (job, slot.gpu.as_ref().unwrap().sm)
        }

        fn crashed(&self, &job: &u32, _: &str) -> (u32, u32) {
            (job, CRASHED)
        }
    }

    #[test]
    fn a_panic_costs_only_its_own_job() {
        let (jobs, mut results) = (vec![PANICS_ON_CPU, PANICS_ON_GPU, PANICS_ON_GPU, 90], Vec::new());
        drive(&BySm, vec![jobs], 1, vec![slot(PANICS_ON_GPU), slot(90)], |done| results.extend(done));
        results.sort();
        assert_eq!(results, [(PANICS_ON_CPU, CRASHED), (PANICS_ON_GPU, CRASHED), (PANICS_ON_GPU, CRASHED), (90, 90)]);
    }

    #[test]
    fn work_that_follows_from_a_gpus_result_still_finds_a_cpu_slot() {
        let mut results = Vec::new();
        drive(&BySm, vec![vec![SPLITS]], 1, vec![slot(SPLITS), slot(90)], |done| results.extend(done));
        results[1..].sort();
        assert_eq!(results, [(SPLITS, SPLITS), (0, 0), (90, 90)]);
    }

    #[test]
    fn every_job_ends_once_on_a_gpu_that_fits() {
        let jobs = [0, 80, 90].repeat(WAITING_LIMIT);
        let slots = [80, 90, 90].map(slot);
        let mut results = Vec::new();
        drive(&BySm, jobs.chunks(700).map(Vec::from).collect(), 3, slots.into(), |done| results.extend(done));
        assert_eq!(results.len(), jobs.len());
        assert!(results.iter().all(|(needed, ran_on)| needed == ran_on));
    }
}
