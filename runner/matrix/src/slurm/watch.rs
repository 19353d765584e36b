//! Submits each job when its turn has come, and follows it to its end.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Submitter;
use super::client::{self, Entry, SlurmId};
use crate::{Job, note};

/// A controller that restarts is silent for a while, and its jobs carry on.
const LONGEST_OUTAGE: Duration = Duration::from_secs(300);
/// Cancelled jobs get this long to write their last results.
const GRACE: Duration = Duration::from_secs(10);

/// A job that has not ended.
struct Watched<'a> {
    job: &'a Job,
    /// `None` until Slurm has taken it.
    id: Option<SlurmId>,
    /// Since when it has waited for a node, or for room in the queue. The wait for its build does not count.
    waiting_since: Option<Instant>,
    running: bool,
}

/// Cancels what is left when it is dropped.
///
/// A test job is submitted only once its build is over. Slurm's own dependencies do not reach across clusters, and jobs
/// that wait for them count against a user's limit.
pub struct Watch<'a> {
    submitter: &'a Submitter<'a>,
    quiet: bool,
    live: Vec<Watched<'a>>,
}

impl<'a> Watch<'a> {
    pub fn new(submitter: &'a Submitter<'a>, quiet: bool) -> Self {
        let watched = |job| Watched { job, id: None, waiting_since: None, running: false };
        Watch { submitter, quiet, live: submitter.workflow.jobs.iter().map(watched).collect() }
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
            self.submit_ready_jobs(deadline, &interrupted);
            // Short runs end promptly, and long ones spare the controller.
            let pause = (started.elapsed() / 30).clamp(Duration::from_millis(200), Duration::from_secs(15));
            let asleep = Instant::now();
            while !self.live.is_empty() && asleep.elapsed() < pause && !interrupted() {
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    }

    fn submit_ready_jobs(&mut self, deadline: Duration, interrupted: impl Fn() -> bool) {
        let (folder, unfinished): (_, HashSet<_>) =
            (self.submitter.folder, self.live.iter().map(|watched| &watched.job.id).collect());
        // Once the queue is full, asking again for each other job of that kind would only load the controller.
        let mut full = Vec::new();
        self.live.retain_mut(|watched| {
            let job = watched.job;
            if watched.id.is_some()
                || job.needs.as_ref().is_some_and(|build| unfinished.contains(build))
                || interrupted()
            {
                return true;
            }
            if job.needs.as_ref().is_some_and(|build| !folder.has_whole_build(build)) {
                // The report names it as blocked by its build.
                return false;
            }
            if full.contains(&job.kind) {
                return true;
            }
            let refusal = match self.submitter.submit(job) {
                Ok(id) => {
                    (watched.id, watched.waiting_since) = (Some(id), None);
                    return true;
                }
                Err(refusal) => refusal,
            };
            let reason = if !client::is_over_the_submit_limit(&refusal) {
                format!("{refusal}; check [slurm] in {}", self.submitter.workflow.file.display())
            } else if watched.waiting_since.get_or_insert_with(Instant::now).elapsed() > deadline {
                format!("it waited past --slurm-deadline {} for room in the queue: {refusal}", deadline.as_secs())
            } else {
                full.push(job.kind);
                return true;
            };
            // Without that file the report still says that the job never ran.
            let _ = folder.record_never_ran(job, &reason);
            false
        });
    }

    fn poll(&mut self, deadline: Duration) -> Result<(), String> {
        let (queue, folder) = (client::queue(&self.ids())?, self.submitter.folder);
        let is_over =
            |watched: &Watched| watched.id.as_ref().is_some_and(|id| queue.get(id).is_none_or(Entry::has_ended));
        while let Some(index) = self.live.iter().position(is_over) {
            let Watched { job, id, .. } = self.live.remove(index);
            match id.and_then(|id| queue.get(&id)).map_or("ended".into(), |entry| entry.state.to_lowercase()) {
                state if state == "completed" || !folder.log(job).exists() => self.show(&state, job, ""),
                state => self.show(&state, job, &format!("; see {}", folder.log(job).display())),
            }
        }
        for index in 0..self.live.len() {
            let Watched { job, ref id, running, .. } = self.live[index];
            let Some((id, entry)) = id.as_ref().and_then(|id| queue.get_key_value(id)) else { continue };
            if entry.is_running() && !running {
                self.show("running", job, &format!(" on {}", entry.detail));
            }
            let watched = &mut self.live[index];
            watched.running = entry.is_running();
            watched.waiting_since = (!watched.running).then(|| watched.waiting_since.unwrap_or_else(Instant::now));
            if watched.waiting_since.is_some_and(|since| since.elapsed() > deadline) {
                client::cancel(std::slice::from_ref(id))?;
                let reason = format!("it waited past --slurm-deadline {} {}", deadline.as_secs(), entry.detail);
                // If it began just now, its own results say what became of it.
                let _ = folder.record_never_ran(job, &reason);
            }
        }
        Ok(())
    }

    fn ids(&self) -> Vec<SlurmId> {
        self.live.iter().filter_map(|watched| watched.id.clone()).collect()
    }

    fn show(&self, state: &str, job: &Job, detail: &str) {
        if !self.quiet {
            let total = self.submitter.workflow.jobs.len();
            let (done, width) = (total - self.live.len(), total.to_string().len());
            note(format_args!("[{done:width$}/{total}] {state:<9} {}{detail}", job.id));
        }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.live.retain(|watched| watched.id.is_some());
        if let Err(error) = client::cancel(&self.ids()) {
            let numbers: Vec<String> = self.ids().iter().map(|id| id.number.to_string()).collect();
            return note(format_args!("warning: {error}; cancel the jobs with `scancel {}`", numbers.join(" ")));
        }
        let cancelled = Instant::now();
        self.follow(Duration::MAX, || cancelled.elapsed() > GRACE);
    }
}
