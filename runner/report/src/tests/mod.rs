//! Tests of whole reports, and what they share.

mod baseline;
mod browser;
mod hostile;
mod junit;
mod live;
mod merge;
mod page;

use std::cell::RefCell;
use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempDir;

use crate::event::*;
use crate::{Color, Expected, Outputs, Reporter, Verbosity};

thread_local!(static PRINTED: RefCell<String> = const { RefCell::new(String::new()) });

/// Takes the place of standard output.
pub fn print(text: &str) -> io::Result<()> {
    PRINTED.with_borrow_mut(|printed| printed.push_str(text));
    Ok(())
}

/// A run under construction. Each result that it is given is planned too.
#[derive(Clone)]
struct Script {
    start: Start,
    events: Vec<Event>,
    end: Option<End>,
    config: String,
}

impl Script {
    fn new() -> Self {
        let start = Start {
            format: FORMAT,
            cudatest: "0.1.0".into(),
            mode: Mode::Run,
            arch: "x86_64".into(),
            jobs: Vec::new(),
            shard: None,
            arguments: Vec::new(),
            strict: false,
            started: 1.8e9,
        };
        Self { start, events: Vec::new(), end: Some(End { seconds: 2.0, ..End::default() }), config: String::new() }
    }

    fn job(id: &str, mode: Mode) -> Self {
        let mut script = Self::new();
        (script.start.jobs, script.start.mode) = (vec![id.into()], mode);
        script
    }

    fn config(self, ctk: &str, host: &str) -> Self {
        let device = if self.start.mode == Mode::Build { Device::None } else { Device::Emulator };
        self.config_on(ctk, host, device)
    }

    fn config_on(mut self, ctk: &str, host: &str, device: Device) -> Self {
        self.config = format!("nvcc-{ctk}_{host}");
        let [compiler, ctk, host, std, sm, profile] = ["nvcc", ctk, host, "17", "90", "release"].map(String::from);
        let axes = AxisValues { compiler, ctk, host: Some(host), std, sm, library: None, profile };
        self.events.push(Event::Config(ConfigInfo {
            config: self.config.clone(),
            axes,
            device,
            gpu: None,
            run_options: String::new(),
        }));
        self
    }

    fn plan(mut self, test: &str) -> Self {
        self.events.push(Event::Plan(Plan {
            config: self.config.clone(),
            suite: "s".into(),
            tests: vec![test.into()],
            ..Plan::default()
        }));
        self
    }

    fn result(self, test: &str, status: Status) -> Self {
        self.with(test, status, |_| {})
    }

    fn with(mut self, test: &str, status: Status, edit: impl FnOnce(&mut TestResult)) -> Self {
        self = self.plan(test);
        let (test, suite, config) = (test.into(), "s".into(), self.config.clone());
        let mut result = TestResult { test, suite, config, status, seconds: 1.0, ..TestResult::default() };
        edit(&mut result);
        self.events.push(Event::Result(result));
        self
    }

    fn compile_error(self, test: &str, error: &str) -> Self {
        self.with(test, Status::Fail, |result| {
            result.message = "it does not compile".into();
            result.diagnostic = format!("{test}(3): error: {error}");
            result.output = format!("the whole log of {test}");
            result.reproduce = format!("cudatest run {test}");
        })
    }

    fn broken(mut self, message: &str) -> Self {
        let (config, message, output) = (self.config.clone(), message.to_owned(), format!("log: {message}"));
        self.events.push(Event::ConfigError(ConfigError { config, message, output }));
        self
    }

    fn cut_off(self) -> Self {
        Self { end: None, ..self }
    }

    fn into_events(self) -> impl Iterator<Item = Event> {
        let results = Some(self.events.iter().filter(|event| matches!(event, Event::Result(_))).count());
        let end = self.end.map(|end| Event::End(End { results, ..end }));
        [Event::Start(self.start)].into_iter().chain(self.events).chain(end)
    }

    fn stored(self) -> Vec<u8> {
        self.into_events().flat_map(|event| event.to_line().unwrap()).collect()
    }

    fn report(self, verbosity: Verbosity) -> Written {
        Written::by(|_, outputs| {
            let mut reporter = Reporter::new(Outputs { verbosity, ..outputs }).unwrap();
            self.into_events().for_each(|event| reporter.event(event).unwrap());
            reporter.finish().unwrap()
        })
    }
}

/// Every output of one report.
struct Written {
    folder: TempDir,
    code: u8,
    printed: String,
}

impl Written {
    fn by(report: impl FnOnce(&TempDir, Outputs) -> u8) -> Self {
        let folder = TempDir::new().unwrap();
        let [json, junit, markdown, html] =
            ["all.jsonl", "junit.xml", "summary.md", "page.html"].map(|name| Some(folder.path().join(name)));
        let code = report(&folder, Outputs { json, junit, markdown, html, color: Color::Never, ..Outputs::default() });
        Self { folder, code, printed: PRINTED.take() }
    }

    fn merging(files: impl IntoIterator<Item = Vec<u8>>, expected: Option<&Expected>) -> Self {
        Self::by(|folder, outputs| {
            let inputs = folder.path().join("in");
            fs::create_dir(&inputs).unwrap();
            for (index, bytes) in files.into_iter().enumerate() {
                fs::write(inputs.join(format!("{index:03}.jsonl")), bytes).unwrap();
            }
            let annotate = |publisher: &mut crate::outputs::Publisher| publisher.annotations = true;
            crate::merge::merge_with(&[inputs], expected, outputs, annotate).unwrap()
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.printed.contains(words), "no `{words}` in:\n{}", self.printed);
        self
    }

    #[track_caller]
    fn omits(&self, words: &str) -> &Self {
        assert!(!self.printed.contains(words), "`{words}` in:\n{}", self.printed);
        self
    }

    #[track_caller]
    fn exits(&self, code: u8) -> &Self {
        assert_eq!(self.code, code, "{}", self.printed);
        self
    }

    fn cases(&self, file: &str) -> Vec<Case> {
        let xml = self.read(file);
        let document = roxmltree::Document::parse(&xml).unwrap();
        let cases = document.descendants().filter(|node| node.has_tag_name("testcase")).map(|case| {
            let (output, outcome): (Vec<_>, Vec<_>) = case.children().partition(|node| node.has_tag_name("system-out"));
            Case {
                class: case.attribute("classname").unwrap().into(),
                name: case.attribute("name").unwrap().into(),
                outcome: outcome.first().map_or("passed", |node| node.tag_name().name()).into(),
                message: outcome.first().and_then(|node| node.attribute("message")).unwrap_or_default().into(),
                output: output.first().and_then(|node| node.text()).unwrap_or_default().into(),
            }
        });
        cases.collect()
    }
}

#[derive(Debug)]
struct Case {
    class: String,
    name: String,
    outcome: String,
    message: String,
    output: String,
}
