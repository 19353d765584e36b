//! Drives jobs through two queues: one for CPU slots, and one for GPU slots. No job holds one while it waits for the other.

use std::collections::VecDeque;
use std::sync::mpsc::{self, RecvTimeoutError};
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
    type Job: Send + Copy;
    type Waiting: Send;
    type Done: Send;

    fn on_cpu(&self, job: Self::Job) -> Step<Self::Waiting, Self::Done>;
    fn fits(&self, job: Self::Job, slot: &Slot) -> bool;
    fn on_gpu(&self, job: Self::Job, waiting: Self::Waiting, slot: &mut Slot) -> Self::Done;
    /// The result of a job whose stage panicked. The other jobs go on.
    fn crashed(&self, job: Self::Job, cause: &str) -> Self::Done;
}

struct Queues<J, W> {
    /// Batches that no slot has begun.
    batches: std::vec::IntoIter<Vec<J>>,
    /// What is left of each CPU slot's batch.
    begun: Vec<VecDeque<J>>,
    waiting: VecDeque<(J, W)>,
    cpu_slots_alive: usize,
}

impl<J, W> Queues<J, W> {
    /// A slot stays with its batch, whose jobs share work. At the end it helps with the longest one.
    fn next_job(&mut self, slot: usize) -> Option<J> {
        if self.begun[slot].is_empty() {
            self.begun[slot] = self.batches.next().map(VecDeque::from).or_else(|| {
                let longest = self.begun.iter_mut().max_by_key(|batch| batch.len())?;
                Some(longest.pop_front().into_iter().collect())
            })?;
        }
        self.begun[slot].pop_front()
    }
}

/// Calls `report` on this thread with each result, and with `None` when a moment passes without one.
pub fn drive<S: Stages>(
    stages: &S,
    batches: Vec<Vec<S::Job>>,
    cpu_slots: usize,
    gpu_slots: Vec<Slot>,
    mut report: impl FnMut(Option<S::Done>),
) {
    let cpu_slots = cpu_slots.min(batches.iter().map(Vec::len).sum());
    let (batches, begun) = (batches.into_iter(), (0..cpu_slots).map(|_| VecDeque::new()).collect());
    let queues = &Mutex::new(Queues { batches, begun, waiting: VecDeque::new(), cpu_slots_alive: cpu_slots });
    let changed = &Condvar::new();
    let (results, inbox) = mpsc::sync_channel(256);
    let next_for_cpu = |slot| {
        let mut queues =
            changed.wait_while(queues.lock().unwrap(), |queues| queues.waiting.len() >= WAITING_LIMIT).unwrap();
        let job = queues.next_job(slot);
        if job.is_none() {
            queues.cpu_slots_alive -= 1;
            changed.notify_all();
        }
        job
    };
    let next_for_gpu = |slot: &Slot| {
        let first_fit =
            |queues: &Queues<S::Job, S::Waiting>| queues.waiting.iter().position(|(job, _)| stages.fits(*job, slot));
        let mut queues = changed
            .wait_while(queues.lock().unwrap(), |queues| first_fit(queues).is_none() && queues.cpu_slots_alive > 0)
            .unwrap();
        changed.notify_all();
        first_fit(&queues).and_then(|index| queues.waiting.remove(index))
    };
    std::thread::scope(|scope| {
        for (slot, results) in std::iter::repeat_n(results.clone(), cpu_slots).enumerate() {
            scope.spawn(move || {
                while let Some(job) = next_for_cpu(slot) {
                    match catch_panic(|| stages.on_cpu(job))
                        .unwrap_or_else(|cause| Step::Done(stages.crashed(job, &cause)))
                    {
                        Step::Done(done) => drop(results.send(done)),
                        Step::NeedsGpu(waiting) => {
                            queues.lock().unwrap().waiting.push_back((job, waiting));
                            changed.notify_all();
                        }
                    }
                }
            });
        }
        for mut slot in gpu_slots {
            let results = results.clone();
            scope.spawn(move || {
                while let Some((job, waiting)) = next_for_gpu(&slot) {
                    let done = catch_panic(|| stages.on_gpu(job, waiting, &mut slot));
                    drop(results.send(done.unwrap_or_else(|cause| stages.crashed(job, &cause))));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::device::Gpu;

    /// Each job is the SM that it needs, or 0 for none. The result is the job and the SM that ran it.
    struct BySm;

    const PANICS_ON_CPU: u32 = 1;
    const PANICS_ON_GPU: u32 = 2;
    const CRASHED: u32 = 999;

    fn slot(sm: u32) -> Slot {
        let driver = cudatest_toolchain::Version::new(13, 0, 0);
        Slot::on(&Gpu { name: String::new(), sm, driver, exclusive: false, selector: String::new() })
    }

    impl Stages for BySm {
        type Job = u32;
        type Waiting = u32;
        type Done = (u32, u32);

        fn on_cpu(&self, job: u32) -> Step<u32, (u32, u32)> {
            assert_ne!(job, PANICS_ON_CPU);
            if job == 0 { Step::Done((0, 0)) } else { Step::NeedsGpu(job) }
        }

        fn fits(&self, job: u32, slot: &Slot) -> bool {
            slot.gpu.as_ref().unwrap().sm == job
        }

        fn on_gpu(&self, job: u32, _: u32, slot: &mut Slot) -> (u32, u32) {
            assert_ne!(job, PANICS_ON_GPU);
            (job, slot.gpu.as_ref().unwrap().sm)
        }

        fn crashed(&self, job: u32, _: &str) -> (u32, u32) {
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
    fn every_job_ends_once_on_a_gpu_that_fits() {
        let jobs = [0, 80, 90].repeat(WAITING_LIMIT);
        let slots = [80, 90, 90].map(slot);
        let mut results = Vec::new();
        drive(&BySm, jobs.chunks(700).map(Vec::from).collect(), 3, slots.into(), |done| results.extend(done));
        assert_eq!(results.len(), jobs.len());
        assert!(results.iter().all(|(needed, ran_on)| needed == ran_on));
    }
}
