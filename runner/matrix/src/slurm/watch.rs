//! Follows submitted jobs until none is left.

use std::time::{Duration, Instant};

use super::client::{self, Entry, SlurmId};
use super::folder::Folder;
use crate::{Job, note};

/// A controller that restarts is silent for a while, and its jobs carry on.
const LONGEST_OUTAGE: Duration = Duration::from_secs(300);
/// Cancelled jobs get this long to write their last results.
const GRACE: Duration = Duration::from_secs(10);

struct Watched<'a> {
    job: &'a Job,
    id: SlurmId,
    /// Since when it has waited for a node; the wait for its build does not count.
    waiting_since: Option<Instant>,
    running: bool,
}

/// Cancels what is left when it is dropped.
pub struct Watch<'a> {
    folder: &'a Folder,
    quiet: bool,
    live: Vec<Watched<'a>>,
    submitted: usize,
}

impl<'a> Watch<'a> {
    pub fn new(folder: &'a Folder, quiet: bool) -> Self {
        Watch { folder, quiet, live: Vec::new(), submitted: 0 }
    }

    pub fn add(&mut self, job: &'a Job, id: SlurmId) {
        self.live.push(Watched { job, id, waiting_since: None, running: false });
        self.submitted += 1;
    }

    pub fn id_of(&self, job_id: &str) -> Option<SlurmId> {
        self.live.iter().find(|watched| watched.job.id == job_id).map(|watched| watched.id)
    }

    pub fn follow(&mut self, deadline: Duration, interrupted: impl Fn() -> bool) {
        let (started, mut last_answer) = (Instant::now(), Instant::now());
        while !self.live.is_empty() && !interrupted() {
            match self.poll(deadline) {
                Ok(()) => last_answer = Instant::now(),
                Err(error) if last_answer.elapsed() > LONGEST_OUTAGE => {
                    return note(format_args!("warning: giving up, as Slurm does not answer: {error}"));
                }
                Err(_) => {}
            }
            // Short runs end promptly, and long ones spare the controller.
            let pause = (started.elapsed() / 30).clamp(Duration::from_millis(200), Duration::from_secs(15));
            let asleep = Instant::now();
            while !self.live.is_empty() && asleep.elapsed() < pause && !interrupted() {
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    }

    fn poll(&mut self, deadline: Duration) -> Result<(), String> {
        let queue = client::queue()?;
        let is_over = |watched: &mut Watched| queue.get(&watched.id).is_none_or(Entry::has_ended);
        while let Some(index) = self.live.iter_mut().position(is_over) {
            let Watched { job, id, .. } = self.live.remove(index);
            match queue.get(&id).map_or("ended".into(), |entry| entry.state.to_lowercase()) {
                state if state == "completed" || !self.folder.log(job).exists() => self.show(&state, job, ""),
                state => self.show(&state, job, &format!("; see {}", self.folder.log(job).display())),
            }
        }
        for index in 0..self.live.len() {
            let Watched { job, id, running, .. } = self.live[index];
            let entry = &queue[&id];
            if !entry.is_pending() && !running {
                self.show("running", job, &format!(" on {}", entry.detail));
            }
            let waits = entry.is_pending() && job.needs.as_ref().is_none_or(|build| self.id_of(build).is_none());
            let watched = &mut self.live[index];
            watched.running = !entry.is_pending();
            watched.waiting_since = waits.then(|| watched.waiting_since.unwrap_or_else(Instant::now));
            if watched.waiting_since.is_some_and(|since| since.elapsed() > deadline) {
                client::cancel(&[id])?;
                let reason = format!("it waited past --slurm-deadline {} {}", deadline.as_secs(), entry.detail);
                // If it began just now, its own results say what became of it.
                let _ = self.folder.record_never_ran(job, &reason);
            }
        }
        Ok(())
    }

    fn show(&self, state: &str, job: &Job, detail: &str) {
        if !self.quiet {
            let (done, total) = (self.submitted - self.live.len(), self.submitted);
            let width = total.to_string().len();
            note(format_args!("[{done:width$}/{total}] {state:<9} {}{detail}", job.id));
        }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let ids: Vec<SlurmId> = self.live.iter().rev().map(|watched| watched.id).collect();
        if let Err(error) = client::cancel(&ids) {
            let ids: Vec<String> = ids.iter().map(SlurmId::to_string).collect();
            return note(format_args!("warning: {error}; cancel the jobs with `scancel {}`", ids.join(" ")));
        }
        let cancelled = Instant::now();
        self.follow(Duration::MAX, || cancelled.elapsed() > GRACE);
    }
}
