//! Runs cudafe++ and cicc from snapshots, so that headers which many tests start with are parsed once.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};

use regex::bytes::{NoExpand, Regex};

use super::plan::Step;
use super::preamble::{self, ANONYMOUS, Cut, LEAST_BYTES, Marker};
use super::replay::Replay;
use super::snapshots::{Place, Resumed};
use crate::cache::{self, Key};
use crate::compile::attempt::ending;
use crate::compile::request::Product;
use crate::compile::text;
use crate::process::{End, Finished};

static QUOTED_ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&regex::escape(&format!("{ANONYMOUS:?}"))).unwrap());
const REMEMBERED_STARTS: usize = 200_000;

/// How the inputs so far began.
#[derive(Default)]
pub struct Starts(Mutex<HashSet<Key>>);

/// `None` when the plain step must decide. `folder` holds the step's files.
pub fn resume(replay: Replay, step: &Step, folder: &Path) -> Option<Finished> {
    let shared = &replay.builder.nvcc;
    let tool = shared.snapshots.tool(replay, step.invocation.clone(), folder, |mut command, library| {
        command.env.push(("LD_PRELOAD".into(), library.into()));
        command
    })?;
    let files = step.invocation.args.iter().map(Path::new).filter(|file| file.starts_with(folder));
    let (present, products): (Vec<_>, Vec<_>) = files.partition(|file| file.exists());
    let (sources, others): (Vec<_>, Vec<_>) =
        present.into_iter().partition(|file| file.extension() == Some("ii".as_ref()));
    let [source] = sources[..] else { return None };
    let others: Vec<_> = others.iter().map(fs::read).collect::<Result<_, _>>().ok()?;
    let original = fs::read(source).ok()?;
    let (input, cuts) = preamble::anonymous(&original, &cache::key(&(tool.key, others)))?;

    let places: Vec<_> = cuts.iter().map(|cut| cut.place).collect();
    let stops = |from: Option<usize>| shared.starts.stops(&cuts, from.unwrap_or(0));
    let Resumed { finished, standard_output } =
        shared.snapshots.resume(replay.builder, &tool, (folder, &input), &places, stops)?;
    // A tool that rejects all that it gets this way must not pass a test that expects a rejection.
    let is_expected_rejection = tool.has_accepted.load(Relaxed)
        && replay.request.product == Product::Diagnostics
        && ending(&step.invocation.program, &finished).is_err_and(|ending| ending.is_rejection(&finished.output));
    let is_final = matches!(finished.end, End::Exited(0) | End::TimedOut | End::Cancelled);
    if !(is_final || is_expected_rejection) || !standard_output.is_empty() {
        return None;
    }
    let quoted_name = Marker::parse(preamble::lines(&original).next()?)?.file;
    for product in products.into_iter().filter(|file| file.exists()) {
        let content = fs::read(product).ok()?;
        fs::write(product, QUOTED_ANONYMOUS.replace_all(&content, NoExpand(quoted_name))).ok()?;
    }
    Some(Finished { output: finished.output.replace(ANONYMOUS, &text(replay.request.source_argument())), ..finished })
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
