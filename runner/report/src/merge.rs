//! Reads stored runs into one report. Whatever is wrong with a file is a problem in the report, and stops nothing.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use walkdir::WalkDir;

use crate::event::{Event, FORMAT};
use crate::expect::{self, Expected};
use crate::ledger::Ledger;
use crate::outputs::{self, Output, Outputs, Publisher};
use crate::report::Report;
use crate::stream::Stream;

/// Far above any line that cudatest writes; it keeps a file that is not ours from filling memory.
const LINE_LIMIT: u64 = 128 << 20;
const FAILURES_PER_CAUSE: usize = 3;

/// Merges result files, and folders of `*.jsonl` files, into `outputs`, and returns the exit code.
///
/// `outputs.json` receives the runs one after another, which is itself a result file.
pub fn merge(results: &[PathBuf], expected: Option<&Expected>, outputs: Outputs) -> io::Result<u8> {
    merge_with(results, expected, outputs, |_| {})
}

pub fn merge_with(
    results: &[PathBuf],
    expected: Option<&Expected>,
    outputs: Outputs,
    adjust: impl FnOnce(&mut Publisher),
) -> io::Result<u8> {
    let mut ledger = Ledger { baseline: outputs.load_baseline()?, ..Ledger::default() };
    let files = find_files(results, &mut ledger);
    outputs.refuse_overwriting(&files, "one of the result files")?;
    if let Some(baseline) = &ledger.baseline {
        baseline.refuse_overlap(&files)?;
    }
    let mut copy = outputs.json.as_deref().map(outputs::create).transpose()?;
    let mut publisher = Publisher::open(outputs)?;
    adjust(&mut publisher);
    for file in &files {
        read(&file.named, &mut ledger, &mut copy)?;
    }
    expect::check(&mut ledger, expected);
    ledger.supersede_builds();
    let report = Report::new(&ledger);
    publisher.publish(&report, copy, FAILURES_PER_CAUSE)?;
    Ok(report.exit_code())
}

pub struct ResultFile {
    pub named: PathBuf,
    /// With links resolved.
    pub real: PathBuf,
    /// It was found by searching a folder.
    pub is_from_folder: bool,
}

/// Each file once.
pub fn find_files(results: &[PathBuf], ledger: &mut Ledger) -> Vec<ResultFile> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for root in results {
        for found in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            match found {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.depth() > 0 && entry.path().extension().is_none_or(|end| end != "jsonl") => {}
                Ok(entry) => {
                    // A pipe has no real path.
                    let real = entry.path().canonicalize().unwrap_or_else(|_| entry.path().to_owned());
                    if seen.insert(real.clone()) {
                        files.push(ResultFile { is_from_folder: entry.depth() > 0, named: entry.into_path(), real });
                    }
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).display().to_string();
                    unreadable(ledger, &path, &error.into_io_error().unwrap_or(io::Error::other("a loop of links")));
                }
            }
        }
    }
    files
}

fn unreadable(ledger: &mut Ledger, source: &str, error: &io::Error) {
    ledger.problems.add(source, "cannot be read", &error.to_string());
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

pub fn read(path: &Path, ledger: &mut Ledger, copy: &mut Option<Output>) -> io::Result<()> {
    let source = path.display().to_string();
    let mut reader = match File::open(path) {
        Ok(file) => BufReader::with_capacity(1 << 16, file),
        Err(error) => {
            unreadable(ledger, &source, &error);
            return Ok(());
        }
    };
    let mut stream: Option<Stream> = None;
    let mut bytes = Vec::new();
    for number in 1_u64.. {
        bytes.clear();
        if let Err(error) = reader.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut bytes) {
            unreadable(ledger, &source, &error);
            break;
        }
        if bytes.is_empty() {
            if stream.is_none() {
                ledger.problems.add(&source, "empty: the run was cut off before it began", "");
            }
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            continue;
        }
        let event = serde_json::from_str::<Event>(line);
        if matches!(event, Ok(Event::Start(_)) | Err(_))
            && let Ok(Versioned { format }) = serde_json::from_str(line)
            && format != FORMAT
        {
            let what =
                format!("in format {format}, but this cudatest reads format {FORMAT}; use the one that wrote it");
            ledger.problems.add(&source, &what, "");
            break;
        }
        if matches!(event, Ok(Event::Comparison(_))) {
            continue;
        }
        if let (Some(copy), Ok(event)) = (&mut *copy, &event) {
            copy.write(&event.to_line()?)?;
        }
        match (event, &mut stream) {
            (Ok(Event::Start(start)), _) => {
                if let Some(earlier) = stream.replace(Stream::open(ledger, &source, start)) {
                    earlier.close(ledger);
                }
            }
            (Ok(event), Some(stream)) => stream.record(ledger, event)?,
            (Err(error), None) if error.is_eof() && !bytes.ends_with(b"\n") => {}
            (_, None) => {
                ledger.problems.add(&source, "not a result file; `cudatest run --json FILE` writes one", "");
                break;
            }
            // A run that was killed may end in half a line. It is reported as cut off, and not as damaged too.
            (Err(_), Some(_)) if !bytes.ends_with(b"\n") && ledger.runs.last().is_some_and(|run| run.end.is_none()) => {
            }
            (Err(error), Some(_)) => {
                let error = error.to_string().replace(" at line 1 column ", " at column ");
                ledger.problems.add(&source, "damaged", &format!("line {number}: {error}"));
            }
        }
    }
    if let Some(stream) = stream {
        stream.close(ledger);
    }
    Ok(())
}
