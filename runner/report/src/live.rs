//! What a run shows while it goes: a line for each result and, on a terminal, a progress bar.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::event::{Device, Event, Status, TestResult};
use crate::ledger::Tests;
use crate::outputs::{Outputs, Verbosity};
use crate::screen::{BAD, FAINT, Screen};
use crate::text;

const STATUS_WIDTH: usize = "unsupported".len();

pub struct Live {
    screen: Screen,
    verbosity: Verbosity,
    bar: Option<ProgressBar>,
    strict: bool,
    configs: usize,
    config_width: usize,
    device_width: usize,
    bad: usize,
}

impl Live {
    pub fn new(outputs: &Outputs) -> Self {
        let (screen, verbosity) = (Screen::new(outputs.color), outputs.verbosity);
        Self { screen, verbosity, bar: None, strict: false, configs: 0, config_width: 0, device_width: 0, bad: 0 }
    }

    pub fn show(&mut self, event: &Event, is_old_failure: bool, tests: &Tests) -> io::Result<()> {
        match event {
            Event::Start(start) => self.strict = start.strict,
            Event::Config(info) => {
                self.configs += 1;
                self.config_width = self.config_width.max(info.config.len());
                if info.device != Device::None {
                    self.device_width = self.device_width.max(info.device.name().len());
                }
            }
            Event::Plan(plan) => self.extend_bar(plan.tests.len()),
            Event::ConfigError(error) if self.verbosity > Verbosity::Quiet => {
                self.screen.put(BAD, "error: ").plain(&format!("{}: {}", error.config, error.message)).end_line();
            }
            Event::Result(result) => self.result(result, is_old_failure, tests),
            Event::ConfigError(_) | Event::End(_) | Event::Comparison(_) => {}
        }
        match &self.bar {
            _ if self.screen.is_empty() => Ok(()),
            Some(bar) => bar.suspend(|| self.screen.flush()),
            None => self.screen.flush(),
        }
    }

    fn extend_bar(&mut self, tests: usize) {
        if self.bar.is_none() && self.verbosity > Verbosity::Quiet && io::stdout().is_terminal() {
            let color = if self.screen.colored { ":.cyan" } else { "" };
            let template = format!("{{elapsed_precise:>11}} [{{wide_bar{color}}}] {{pos}}/{{len}} {{msg}}");
            let style = ProgressStyle::with_template(&template).expect("a fixed template").progress_chars("=> ");
            let bar = ProgressBar::new(0).with_style(style);
            bar.enable_steady_tick(Duration::from_millis(250));
            self.bar = Some(bar);
        }
        if let Some(bar) = &self.bar {
            bar.inc_length(tests as u64);
        }
    }

    fn result(&mut self, result: &TestResult, is_old_failure: bool, tests: &Tests) {
        let bad = result.is_bad(self.strict) && !is_old_failure;
        self.bad += usize::from(bad);
        if let Some(bar) = &self.bar {
            bar.inc(1);
            if bad {
                bar.set_message(format!("({} bad)", self.bad));
            }
        }
        // A broken toolchain or a signal can leave thousands of these, and has been reported once already.
        let untried = result.blocked || result.status == Status::Cancelled;
        let shown = match self.verbosity {
            Verbosity::Quiet => false,
            Verbosity::Succinct => bad && !untried,
            Verbosity::Normal | Verbosity::Verbose => !untried,
            Verbosity::All => true,
        };
        if !shown {
            return;
        }
        self.line(result, bad, tests);
        if is_old_failure {
            self.screen.put(FAINT, "  as in the baseline");
        }
        self.screen.end_line();
        if self.verbosity >= Verbosity::Verbose && !result.rebuilt.is_empty() {
            self.screen.put(FAINT, "    rebuilt: ").plain(&result.rebuilt).end_line();
            for answer in &result.shortcuts {
                self.screen.put(FAINT, "    shortcut: ").plain(answer).end_line();
            }
        }
        if self.verbosity == Verbosity::All || (self.verbosity == Verbosity::Verbose && bad) {
            for (index, output) in result.earlier.iter().enumerate() {
                self.screen.put(FAINT, &format!("    attempt {}:", index + 1)).end_line().quote(output);
            }
            if !result.earlier.is_empty() && !result.output.is_empty() {
                self.screen.put(FAINT, "    last attempt:").end_line();
            }
            self.screen.quote(&result.output);
        }
    }

    fn line(&mut self, result: &TestResult, bad: bool, tests: &Tests) {
        self.screen.status(result.status, bad, STATUS_WIDTH);
        self.screen.put(FAINT, &format!(" [{:>7}] ", text::duration(result.seconds)));
        if self.device_width > 0 {
            let device = if result.device == Device::None { "" } else { result.device.name() };
            self.screen.put(FAINT, &format!("{device:0$} ", self.device_width));
        }
        if self.configs > 1 {
            self.screen.put(FAINT, &format!("{:1$} ", result.config, self.config_width));
        }
        self.screen.plain(&tests.name(&result.suite, &result.test));
        if !result.message.is_empty() {
            self.screen.put(FAINT, &format!("  ({})", text::shorten(&result.message, 200)));
        }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
