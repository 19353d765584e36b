//! The notes that a test's processes append to the file named by `CUDATEST_REPORT`.
//!
//! A note is a line `KIND TEXT`, and each following line that starts with a space continues its text. The harness, the
//! kernel worker, a script, the emulator and the test itself all write them, in order of time.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    /// The program's libraries were found, and its code has started.
    Loaded,
    /// It is about to reach for the device.
    Setup,
    /// The test's own code starts.
    Begin,
    /// What `main` returned on the host.
    HostEnd(i32),
    /// The status with which an ordinary program ended.
    ProgramEnd(i32),
    DeviceSkipped,
    /// The harness launches its kernel, with this many threads in a block.
    DeviceBegin(u32),
    /// Each thread's result has been saved.
    DeviceEnd,
    /// Some of those results are not 0. A script's programs have only this to show for them.
    ThreadsFailed,
    CudaError(Call, CudaError),

    /// The emulator found the test at fault.
    Fault(Fault, Report),
    /// The emulator lacks this.
    Unimplemented(String),
    /// The next note comes from a process that has met such a gap.
    AfterGap,
    /// The emulator itself failed.
    Internal(Report),
    /// The program made this call, and there is no device.
    CudaCall(String),
    /// Where the threads of a long-running kernel are. An empty one withdraws the one before.
    Waiting(Report),
    /// The last report names no source line, because the PTX has none.
    Unlocated,

    /// A sanitizer found a fault in the host's code, and gave this summary.
    Sanitizer(String),
    /// The test found that the device lacks this.
    Unsupported(String),

    /// What a script asks of the programs that it starts from here on.
    Expect(Expect),
    /// The `RUN:` line that ended a script.
    FailedLine(String),
    /// The script has reached its last `RUN:` line.
    LastLine,

    /// A line that is none of these.
    Unreadable(String),
}

/// The harness's step that a CUDA error came from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Call {
    Setup,
    Launch,
    Synchronize,
    /// It asked for an error that the test had not looked at.
    Unchecked,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CudaError {
    pub code: u32,
    /// Its name and description.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    /// The kernel broke a rule that a GPU enforces too.
    Illegal,
    /// A trap or a failed assertion.
    Trap,
    Race,
    Deadlock,
    /// The program broke a rule that a GPU need not enforce.
    Undefined,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    pub message: String,
    /// Further lines, such as call stacks.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Expect {
    #[default]
    Success,
    /// The line looks at the exit status itself.
    AnyStatus,
    /// The program runs under `not` or `!`.
    Failure,
}

const CALLS: [(&str, Call); 4] = [
    ("setup-error", Call::Setup),
    ("launch-error", Call::Launch),
    ("device-error", Call::Synchronize),
    ("unchecked-error", Call::Unchecked),
];

/// A file that does not exist holds no notes.
pub fn read(file: &Path) -> Vec<Note> {
    parse(&String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()))
}

/// Adds the notes in `file` to those of the cudatest that started this one, if one did. It then judges the program on
/// the same evidence, and not on an exit status that its test might expect.
pub fn hand_on(file: &Path) -> io::Result<()> {
    let Some((outer, notes)) = std::env::var_os("CUDATEST_REPORT").zip(std::fs::read(file).ok()) else { return Ok(()) };
    std::fs::File::options().create(true).append(true).open(outer)?.write_all(&notes)
}

pub fn parse(text: &str) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut lines = text.lines().filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next() {
        let continued = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')));
        let detail = continued.map(|line| &line[1..]).collect::<Vec<_>>().join("\n");
        notes.push(Note::parse(line, detail).unwrap_or_else(|| Note::Unreadable(line.into())));
    }
    notes
}

impl Note {
    fn parse(line: &str, detail: String) -> Option<Self> {
        let (kind, text) = line.split_once(' ').unwrap_or((line, ""));
        let report = || Report { message: text.into(), detail };
        Some(match kind {
            "loaded" => Note::Loaded,
            "setup" => Note::Setup,
            "begin" => Note::Begin,
            "host-end" => Note::HostEnd(text.parse().ok()?),
            "program-end" => Note::ProgramEnd(text.parse().ok()?),
            "device-skipped" => Note::DeviceSkipped,
            // The harness prints whatever the test left in `cuda_thread_count`.
            "device-begin" => Note::DeviceBegin(text.parse::<i64>().ok()? as u32),
            "device-end" => Note::DeviceEnd,
            "threads-failed" => Note::ThreadsFailed,
            "fault" => Note::Fault(Fault::Illegal, report()),
            "trap" => Note::Fault(Fault::Trap, report()),
            "race" => Note::Fault(Fault::Race, report()),
            "deadlock" => Note::Fault(Fault::Deadlock, report()),
            "undefined" => Note::Fault(Fault::Undefined, report()),
            "unimplemented" => Note::Unimplemented(text.into()),
            "after-gap" => Note::AfterGap,
            "internal" => Note::Internal(report()),
            "cuda-call" => Note::CudaCall(text.into()),
            "waiting" => Note::Waiting(report()),
            "unlocated" => Note::Unlocated,
            "sanitizer" => Note::Sanitizer(text.trim_start_matches("SUMMARY: ").trim_end_matches(" in ").trim().into()),
            "unsupported" => Note::Unsupported(text.into()),
            "expect" => Note::Expect(Expect::ALL.into_iter().find(|expect| expect.name() == text)?),
            "failed-line" => Note::FailedLine(text.into()),
            "last-line" => Note::LastLine,
            _ => {
                let (_, call) = CALLS.into_iter().find(|(name, _)| *name == kind)?;
                let (code, text) = text.split_once(' ')?;
                Note::CudaError(call, CudaError { code: code.parse().ok()?, text: text.into() })
            }
        })
    }
}

impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        CALLS.iter().filter(|(_, call)| call == self).try_for_each(|(name, _)| out.write_str(name))
    }
}

impl CudaError {
    /// A failed assertion, a trap, a bad access, a bad instruction or leaked tensor memory.
    /// The runtime and the driver share these numbers.
    pub fn is_the_kernels_fault(&self) -> bool {
        matches!(self.code, 700 | 710 | 714..=719 | 721)
    }

    /// The driver stopped a kernel that ran for too long on a GPU that also drives a display.
    pub fn is_a_hang(&self) -> bool {
        self.code == 702
    }

    /// Out of memory, or in use by another process.
    pub fn is_busy(&self) -> bool {
        matches!(self.code, 2 | 46)
    }
}

impl Fault {
    pub fn stops_a_gpu(self) -> bool {
        matches!(self, Fault::Illegal | Fault::Trap)
    }
}

impl Expect {
    const ALL: [Expect; 3] = [Expect::Success, Expect::AnyStatus, Expect::Failure];

    pub fn name(self) -> &'static str {
        match self {
            Expect::Success => "success",
            Expect::AnyStatus => "any-status",
            Expect::Failure => "failure",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indented_lines_continue_a_note() {
        let report = Report { message: "data race".into(), detail: "write\n  at a.cpp:3".into() };
        assert_eq!(
            parse("race data race\n write\n   at a.cpp:3\nhost-end x\ndevice-end \n"),
            [Note::Fault(Fault::Race, report), Note::Unreadable("host-end x".into()), Note::DeviceEnd]
        );
    }
}
