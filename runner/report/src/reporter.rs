//! Reports one run as it goes.

use std::io;

use crate::event::Event;
use crate::ledger::Ledger;
use crate::live::Live;
use crate::outputs::{self, Output, Outputs, Publisher};
use crate::report::Report;
use crate::stream::Stream;

const SOURCE: &str = "this run";
const FAILURES_PER_CAUSE: usize = 20;

pub struct Reporter {
    json: Option<Output>,
    live: Live,
    publisher: Publisher,
    ledger: Ledger,
    stream: Option<Stream>,
}

impl Reporter {
    /// Creates the files at once, so that a bad path fails before any work.
    pub fn new(outputs: Outputs) -> io::Result<Self> {
        let ledger = Ledger { baseline: outputs.load_baseline()?, ..Ledger::default() };
        Ok(Self {
            json: outputs.json.as_deref().map(outputs::create).transpose()?,
            live: Live::new(&outputs),
            publisher: Publisher::open(outputs)?,
            ledger,
            stream: None,
        })
    }

    pub fn event(&mut self, mut event: Event) -> io::Result<()> {
        if let Event::End(end) = &mut event {
            end.results = self.ledger.runs.first().map(|run| run.results);
        }
        if let Some(json) = &mut self.json {
            json.write(&event.to_line()?)?;
        }
        let is_old_failure = match (&self.stream, &event) {
            (Some(stream), Event::Result(result)) => stream.is_old_failure(&self.ledger, result),
            _ => false,
        };
        self.live.show(&event, is_old_failure, &self.ledger.tests)?;
        match (&mut self.stream, event) {
            (Some(stream), event) => stream.record(&mut self.ledger, event)?,
            (None, Event::Start(start)) => self.stream = Some(Stream::open(&mut self.ledger, SOURCE, start)),
            (None, _) => return Err(io::Error::other("the first event of a run must be its start")),
        }
        Ok(())
    }

    /// How many results so far fail the run.
    pub fn bad_results(&self) -> usize {
        self.stream.as_ref().map_or(0, |stream| stream.bad)
    }

    /// Writes the summary and the files, and returns the exit code.
    pub fn finish(mut self) -> io::Result<u8> {
        drop(self.live);
        match self.stream {
            Some(stream) => stream.close(&mut self.ledger),
            None => _ = self.ledger.problems.add(SOURCE, "never started", ""),
        }
        let report = Report::new(&self.ledger);
        self.publisher.publish(&report, self.json, FAILURES_PER_CAUSE)?;
        let signal = self.ledger.runs.first().and_then(|run| run.end.as_ref()?.signal);
        Ok(signal.map_or(report.exit_code(), |signal| 128 | signal as u8))
    }
}
