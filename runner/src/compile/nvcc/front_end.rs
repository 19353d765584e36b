//! Runs cudafe++ and cicc from snapshots, so that headers which many tests start with are parsed once.
//!
//! A fork has all of its parent's state, so no pragma needs care here.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};

use regex::bytes::{NoExpand, Regex};

use super::plan::Step;
use super::preamble::{ANONYMOUS, Anonymous, Cut, LEAST_BYTES};
use super::snapshots::{Launch, Place, Resumed, Snapshots};
use crate::cache::{self, Key};
use crate::compile::attempt::{Attempt, Run};
use crate::compile::context::Task;
use crate::compile::shortcut::{Declined, Shortcut, require};
use crate::compile::text;
use crate::process::End;

static QUOTED_ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&regex::escape(&format!("{ANONYMOUS:?}"))).unwrap());
const REMEMBERED_STARTS: usize = 200_000;

/// How the inputs so far began.
#[derive(Default)]
pub struct Starts(Mutex<HashSet<Key>>);

pub struct FromSnapshot<'a> {
    pub task: Task<'a>,
    pub step: &'a Step,
    pub snapshots: &'a Snapshots,
    pub starts: &'a Starts,
}

impl Shortcut for FromSnapshot<'_> {
    const NAME: &'static str = "front-end snapshot";
    const KEEPS_DIAGNOSTICS: bool = true;

    fn run(self, attempt: &Attempt) -> Result<Run, Declined> {
        let (Self { task, step, snapshots, starts }, folder) = (self, &attempt.folder.path);
        let tool = snapshots.tool(task, step.invocation.clone(), folder, Launch::Directly)?;
        let files = step.invocation.args.iter().map(Path::new).filter(|file| file.starts_with(folder));
        let (present, products): (Vec<_>, Vec<_>) = files.partition(|file| file.exists());
        let (sources, others): (Vec<_>, Vec<_>) =
            present.into_iter().partition(|file| file.extension() == Some("ii".as_ref()));
        let [source] = sources[..] else { return Err("the step has more or less than one source".into()) };
        let others: Vec<_> = others.iter().map(fs::read).collect::<Result<_, _>>()?;
        let original = fs::read(source)?;
        let input = Anonymous::new(&original, &cache::key(&(tool.key, others)))?;

        let places: Vec<_> = input.cuts.iter().map(|cut| cut.place).collect();
        let stops = |from: Option<usize>| starts.stops(&input.cuts, from.unwrap_or(0));
        let Resumed { mut run, standard_output } =
            snapshots.resume(task, &tool, folder, &input.text, &places, stops)?;
        require(standard_output.is_empty(), "the tool printed on both of its streams, whose order is lost")?;
        // A tool that rejects all that it gets this way must not pass a test that expects a rejection.
        let has_failed = matches!(run.finished.end, End::Exited(1..));
        require(!has_failed || tool.has_accepted.load(Relaxed), "it failed, and has yet to succeed with these flags")?;

        let quoted_name = [b"\"", input.test, b"\""].concat();
        for product in products.into_iter().filter(|file| file.exists()) {
            let (content, written) = (fs::read(product)?, fs::metadata(product)?.modified()?);
            if let Cow::Owned(renamed) = QUOTED_ANONYMOUS.replace_all(&content, NoExpand(&quoted_name)) {
                let mut file = fs::File::create(product)?;
                file.write_all(&renamed)?;
                // The products' times show how long cicc's optimiser took.
                file.set_modified(written)?;
            }
        }
        run.finished.output = run.finished.output.replace(ANONYMOUS, &text(task.request.source_argument()));
        Ok(run)
    }
}

impl Starts {
    /// Where to leave snapshots: after each of the test's includes, and where it parts from earlier tests.
    fn stops(&self, cuts: &[Cut], mut last: usize) -> Vec<Place> {
        let mut seen = self.0.lock().unwrap();
        if seen.len() > REMEMBERED_STARTS {
            seen.clear();
        }
        let parting = cuts.iter().rev().find(|cut| seen.contains(&cut.place.start)).map(|cut| cut.place.at);
        seen.extend(cuts.iter().map(|cut| cut.place.start));
        let is_wanted = |&&Cut { place: Place { at, .. }, is_top_level }: &&Cut| {
            let is_wanted = (is_top_level || Some(at) == parting) && at >= last + LEAST_BYTES;
            last = if is_wanted { at } else { last };
            is_wanted
        };
        cuts.iter().filter(is_wanted).map(|cut| cut.place).collect()
    }
}
