//! What a run left behind.

use super::cases::CaseReport;
use crate::execute::frameworks::Question;
use crate::execute::notes::{Expect, Fault, Note, Report};
use crate::execute::{OUTPUT_BYTES, Observed, RETURNED};
use crate::process::End;

/// The loader exits with this when a library lacks a function.
const NOT_FOUND: i32 = 127;

pub struct RunEvidence {
    pub end: End,
    pub output: String,
    /// One, unless a script started them.
    pub programs: Vec<Program>,
    /// `None` when the harness's kernel left no results.
    pub threads: Option<Threads>,
    /// A libcu++ header that a script's compiler read from outside the library under test.
    pub foreign_header: Option<String>,
    /// What the framework says of the one case that was run.
    pub case: Option<CaseReport>,
}

/// The notes of one program, in order of time.
#[derive(Default)]
pub struct Program {
    pub notes: Vec<Note>,
    pub expect: Expect,
}

pub struct Threads {
    pub count: usize,
    pub failed: usize,
    pub first_failure: Option<ThreadFailure>,
}

pub struct ThreadFailure {
    pub block: usize,
    pub thread: usize,
    /// `None` when the thread ended without returning from main.
    pub value: Option<i32>,
}

impl RunEvidence {
    pub fn of_program(observed: Observed, question: Option<Question>) -> Self {
        let case = question
            .and_then(|Question { framework, case }| Some(CaseReport::read(framework, case?, &observed.answer)));
        Self { case, ..Self::read(observed, |notes| vec![Program { notes, expect: Expect::Success }]) }
    }

    pub fn of_script(observed: Observed, foreign_header: Option<String>) -> Self {
        Self { foreign_header, ..Self::read(observed, split_into_programs) }
    }

    fn read(observed: Observed, split: fn(Vec<Note>) -> Vec<Program>) -> Self {
        let Observed { end, output, notes, slots, .. } = observed;
        let threads = Threads::read(&notes, &slots);
        Self { end, output, programs: split(notes), threads, foreign_header: None, case: None }
    }

    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> {
        self.programs.iter().flat_map(|program| &program.notes)
    }

    pub fn has(&self, note: &Note) -> bool {
        self.notes().any(|found| found == note)
    }

    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.notes().filter_map(|note| if let Note::Fault(fault, _) = note { Some(*fault) } else { None })
    }

    /// Where the threads were when the run ended.
    pub fn waiting(&self) -> Option<&Report> {
        let last =
            self.notes().rev().find_map(|note| if let Note::Waiting(report) = note { Some(report) } else { None });
        last.filter(|report| !report.message.is_empty())
    }

    pub fn emulator_failure(&self) -> Option<&Report> {
        self.notes().find_map(|note| if let Note::Internal(report) = note { Some(report) } else { None })
    }

    pub fn failed_line(&self) -> Option<&str> {
        self.notes().find_map(|note| if let Note::FailedLine(line) = note { Some(line.as_str()) } else { None })
    }

    /// The call that found no device.
    pub fn call_without_device(&self) -> Option<&str> {
        self.notes().find_map(|note| if let Note::CudaCall(call) = note { Some(call.as_str()) } else { None })
    }

    /// A CUDA function that the loader could not find, which ended the process.
    pub fn missing_function(&self) -> Option<&str> {
        let line = self.output.lines().find(|line| line.contains("symbol lookup error"))?;
        let name = line.split_once("undefined symbol: ")?.1.split(',').next()?;
        (self.end == End::Exited(NOT_FOUND) && name.trim_start_matches('_').starts_with("cu")).then_some(name)
    }

    /// Why the loader could not start the program.
    pub fn loader_failure(&self) -> Option<&str> {
        let complaints = ["error while loading shared libraries", "symbol lookup error", "' not found (required by "];
        let has_failed = matches!(self.end, End::Exited(NOT_FOUND | 1));
        self.output.lines().take(5).find(|line| has_failed && complaints.iter().any(|words| line.contains(words)))
    }

    /// A failed assertion that Catch2 or GoogleTest had printed when the emulator announced its first gap.
    pub fn failure_before_a_gap(&self) -> Option<Report> {
        // Of a long output only the head is sure to hold the first announcement, if it holds any.
        let head = if self.output.len() > OUTPUT_BYTES {
            self.output.floor_char_boundary(OUTPUT_BYTES / 2)
        } else {
            self.output.len()
        };
        let (earlier, _) = self.output[..head].split_once("emulator: unimplemented ")?;
        let place =
            earlier.lines().find_map(|line| line.strip_suffix(": FAILED:").or(line.strip_suffix(": Failure")))?;
        match &self.case {
            Some(CaseReport::Failed(report)) => Some(report.clone()),
            None | Some(CaseReport::Missing) if self.end != End::Exited(0) => {
                Some(Report { message: format!("{place:.300}: an assertion failed"), detail: String::new() })
            }
            _ => None,
        }
    }

    pub fn failed_assertion(&self) -> Option<&str> {
        self.output.lines().find(|line| line.contains("Assertion"))
    }

    /// The first lines of what a sanitizer printed, which hold the accesses and their stacks.
    pub fn sanitizer_report(&self) -> String {
        let opens_it = |line: &str| line.contains("Sanitizer: ") || line.contains("runtime error: ");
        let report = self.output.lines().skip_while(|line| !opens_it(line));
        let body = report.take_while(|line| !line.starts_with("SUMMARY: ")).take(30);
        body.map(|line| format!("{line:.400}")).collect::<Vec<_>>().join("\n")
    }

    /// What Catch2 or GoogleTest printed of each failure, in a program that ran whole. A baseline compares these lines.
    fn framework_failures(&self) -> Vec<String> {
        let next_lines = self.output.lines().skip(1).chain([""]);
        let failure = |(line, next): (&str, &str)| match line {
            _ if line.ends_with(": FAILED:") => Some(format!("{line:.300} {:.300}", next.trim())),
            // GoogleTest names each failed case twice, first with its time.
            _ if line.starts_with("[  FAILED  ] ") && !line.ends_with(" ms)") => Some(format!("{line:.300}")),
            _ => None,
        };
        self.output.lines().zip(next_lines).filter_map(failure).collect()
    }

    /// A failed assertion if there is one, else the last lines.
    pub fn decisive_lines(&self) -> String {
        if let Some(CaseReport::Failed(report)) = &self.case {
            return report.detail.clone();
        }
        if let failures @ [_, ..] = &self.framework_failures()[..] {
            return failures.join("\n");
        }
        let is_the_tests = |line: &&str| !line.trim().is_empty() && !line.starts_with("cudatest: ");
        let mut last: Vec<_> = self.output.lines().rev().filter(is_the_tests).take(5).collect();
        last.reverse();
        let chosen = self.failed_assertion().map_or(last, |line| vec![line]);
        chosen.iter().map(|line| format!("{line:.400}")).collect::<Vec<_>>().join("\n")
    }
}

impl Program {
    pub fn has(&self, note: &Note) -> bool {
        self.notes.contains(note)
    }

    /// The faults of the processes that had met no gap.
    pub fn independent_faults(&self) -> impl Iterator<Item = (Fault, &Report)> {
        let earlier = [None].into_iter().chain(self.notes.iter().map(Some));
        self.notes.iter().zip(earlier).filter_map(|pair| match pair {
            (Note::Fault(fault, report), earlier) if earlier != Some(&Note::AfterGap) => Some((*fault, report)),
            _ => None,
        })
    }

    pub fn began_its_kernel(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::DeviceBegin(_)))
    }

    /// The note that says how the host's `main` ended. Earlier ones come from copies of itself that the program ran.
    pub fn host_end(&self) -> Option<&Note> {
        self.notes.iter().rfind(|note| matches!(note, Note::HostEnd(_) | Note::ProgramEnd(_)))
    }
}

impl Threads {
    fn read(notes: &[Note], slots: &[u64]) -> Option<Self> {
        let in_block =
            notes.iter().find_map(|note| if let Note::DeviceBegin(count) = note { Some(*count) } else { None });
        let in_block = in_block.filter(|_| !slots.is_empty())?.max(1) as usize;
        let failures = || slots.iter().enumerate().filter(|(_, slot)| **slot != RETURNED);
        let first_failure = failures().next().map(|(index, slot)| ThreadFailure {
            block: index / in_block,
            thread: index % in_block,
            value: (slot >> 32 == 1).then_some(*slot as i32),
        });
        Some(Self { count: slots.len(), failed: failures().count(), first_failure })
    }
}

/// A program's notes open with `Loaded`. Those of a program that lacks the harness follow the script's own.
fn split_into_programs(notes: Vec<Note>) -> Vec<Program> {
    let mut programs = vec![Program::default()];
    let mut expect = Expect::Success;
    for note in notes {
        if let Note::Expect(next) = note {
            expect = next;
        }
        match programs.last_mut() {
            Some(program) if !matches!(note, Note::Loaded | Note::Expect(_)) => program.notes.push(note),
            _ => programs.push(Program { notes: vec![note], expect }),
        }
    }
    programs
}
