//! Enters one event stream in the ledger, and checks that each planned test got a result.

use std::collections::{HashMap, HashSet};
use std::io;

use crate::event::{AxisValues, ConfigInfo, Device, Event, Plan, Start, Status, TestResult};
use crate::ledger::{Cell, ColumnKey, Ledger, Run};
use crate::logs::Log;
use crate::{cause, text};

const MESSAGE_LIMIT: usize = 400;

pub struct Stream {
    run: usize,
    has_a_plan: bool,
    /// How many of the results fail the run.
    pub bad: usize,
    /// By configuration. The last of each takes its results: a run may build a configuration, and then run it.
    configs: HashMap<String, Vec<Progress>>,
}

struct Progress {
    column: usize,
    planned: HashSet<usize>,
    answered: HashSet<usize>,
}

impl Stream {
    pub fn open(ledger: &mut Ledger, source: &str, start: Start) -> Self {
        ledger.runs.push(Run::new(source, start));
        Self { run: ledger.runs.len() - 1, bad: 0, has_a_plan: false, configs: HashMap::new() }
    }

    pub fn record(&mut self, ledger: &mut Ledger, event: Event) -> io::Result<()> {
        match event {
            Event::Start(_) => return Err(io::Error::other("a run cannot start twice")),
            Event::Config(ConfigInfo { config, axes, device, gpu, run_options }) => {
                let key = ColumnKey { device, gpu, run_options, ..self.plain_key(ledger, &config) };
                self.announce(ledger, key, Some(axes));
            }
            Event::Plan(plan) => self.plan(ledger, plan),
            Event::ConfigError(error) => {
                let run = &mut ledger.runs[self.run];
                run.has_config_error = true;
                let name = if run.start.jobs.is_empty() {
                    error.config
                } else {
                    format!("{} in {}", error.config, run.name())
                };
                ledger.problems.add(&name, &error.message, "").output = error.output;
            }
            Event::Result(result) => self.result(ledger, result)?,
            Event::End(end) => ledger.runs[self.run].end = Some(end),
            Event::Comparison(_) => {}
        }
        Ok(())
    }

    /// Marks every planned test without a result as cancelled, and notes a stream that stopped early.
    pub fn close(self, ledger: &mut Ledger) {
        let (mut missing, mut planned) = (0, 0);
        for progress in self.configs.values().flatten() {
            planned += progress.planned.len();
            for &test in progress.planned.difference(&progress.answered) {
                let message = ledger.phrases.intern("no result: the run ended first");
                let cell =
                    Cell { status: Status::Cancelled, bad: true, run: self.run as u32, message, ..Cell::default() };
                ledger.columns[progress.column].insert(test, cell);
                missing += 1;
            }
        }
        let run = &ledger.runs[self.run];
        let counted = run.end.as_ref().and_then(|end| end.results).unwrap_or(0);
        let what = match run.end.as_ref().map(|end| end.signal) {
            None => "cut off before its end".to_owned(),
            Some(Some(signal)) => format!("cut off by signal {signal}"),
            Some(None) if missing > 0 => "ended without all its planned results".to_owned(),
            Some(None) if !self.has_a_plan && !run.has_config_error || counted > run.results => {
                "damaged: lines are missing between its start and its end".to_owned()
            }
            Some(None) => return,
        };
        let note = if missing > 0 { format!("{missing} of {planned} results missing") } else { String::new() };
        ledger.problems.add(&run.name(), &what, &note);
    }

    fn plan(&mut self, ledger: &mut Ledger, plan: Plan) {
        self.has_a_plan = true;
        let progress = self.progress(ledger, &plan.config);
        progress.planned.extend(plan.tests.iter().map(|test| ledger.tests.intern(&plan.suite, test)));
        let run = &mut ledger.runs[self.run];
        ledger.baseline.iter_mut().for_each(|baseline| baseline.note_plan(&plan, &run.start.arguments));
        run.roots.extend(plan.root.map(|root| (plan.suite, root)));
        if !plan.sought.is_empty() {
            run.sought = plan.sought;
        }
    }

    /// The key of a configuration of which only the name is known.
    fn plain_key(&self, ledger: &Ledger, config: &str) -> ColumnKey {
        let Start { arch, mode, .. } = &ledger.runs[self.run].start;
        let (config, arch) = (config.to_owned(), arch.clone());
        ColumnKey { config, arch, mode: *mode, device: Device::None, gpu: None, run_options: String::new() }
    }

    fn announce(&mut self, ledger: &mut Ledger, key: ColumnKey, axes: Option<AxisValues>) {
        let config = key.config.clone();
        let column = ledger.column(key, axes);
        ledger.runs[self.run].columns.push(column);
        let progress = Progress { column, planned: HashSet::new(), answered: HashSet::new() };
        self.configs.entry(config).or_default().push(progress);
    }

    fn progress(&mut self, ledger: &mut Ledger, config: &str) -> &mut Progress {
        // In a damaged file the `config` line may be lost. The results of that configuration still count.
        if !self.configs.contains_key(config) {
            self.announce(ledger, self.plain_key(ledger, config), None);
        }
        self.configs.get_mut(config).and_then(|all| all.last_mut()).expect("announced above")
    }

    /// Whether the result is bad, and the baseline has the same failure.
    pub fn is_old_failure(&self, ledger: &Ledger, result: &TestResult) -> bool {
        let column = self.configs.get(&result.config).and_then(|all| all.last()).map(|progress| progress.column);
        let Some((baseline, column)) = ledger.baseline.as_ref().zip(column) else { return false };
        result.is_bad(ledger.runs[self.run].start.strict) && baseline.has_failure(&ledger.columns[column].key, result)
    }

    fn result(&mut self, ledger: &mut Ledger, result: TestResult) -> io::Result<()> {
        let is_old = self.is_old_failure(ledger, &result);
        let run = &mut ledger.runs[self.run];
        run.last_result = run.last_result.max(result.start + result.seconds);
        let bad = result.is_bad(run.start.strict) && !is_old;
        run.results += 1;
        self.bad += usize::from(bad);
        if let Some(id) = result.defect.as_ref().filter(|_| !result.defect_description.is_empty()) {
            let description = text::shorten(&result.defect_description, MESSAGE_LIMIT).into_owned();
            ledger.defect_descriptions.entry(id.clone()).or_insert(description);
        }
        let mut cell = Cell {
            status: result.status,
            bad,
            is_old,
            blocked: result.blocked,
            incomplete: result.incomplete && !is_old,
            cached: result.cached,
            ran: result.run_seconds > 0.0 || result.device != Device::None,
            device: result.device,
            seconds: result.seconds as f32,
            start: result.start as f32,
            run: self.run as u32,
            message: ledger.phrases.intern(&text::shorten(&result.message, MESSAGE_LIMIT)),
            defect: ledger.phrases.intern(result.defect.as_deref().unwrap_or_default()),
            signature: if bad { cause::signature(&result) } else { 0 },
            symptom: if bad { cause::symptom(&result) } else { 0 },
            log: None,
        };
        let TestResult { diagnostic, output, earlier, reproduce, .. } = result;
        if !matches!(cell.status, Status::Pass | Status::Built | Status::Unsupported) {
            cell.log = ledger.logs.store(Log { diagnostic, output, earlier, reproduce })?;
        }
        let test = ledger.tests.intern(&result.suite, &result.test);
        let progress = self.progress(ledger, &result.config);
        progress.answered.insert(test);
        ledger.columns[progress.column].insert(test, cell);
        Ok(())
    }
}
