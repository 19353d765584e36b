//! What a run shows. A pass needs positive evidence: each half ran to its end, and every thread returned 0.

use cudatest_report::event::Device;
use nix::libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM, SIGXCPU};

use super::Finding;
use crate::execute::notes::Observed;
use crate::execute::script;
use crate::process::End;
use crate::suite::Kind;
use crate::suite::directives::Symptom;

/// The harness exits with this when it cannot write its notes.
const CANNOT_REPORT: i32 = 125;

/// Opens the message of an error that no test could have caused.
pub const UNUSABLE_DEVICE: &str = "the device cannot be used";

enum Course {
    Completed,
    /// The test's own code failed.
    Failed(String),
    /// It neither failed nor showed that it succeeded.
    Strayed(String),
    /// All went well up to a device half that did not run.
    HostOnly,
}

pub fn judge_run(kind: Kind, device: Device, timeout: f64, observed: &Observed) -> Finding {
    let notes = &observed.notes;
    let diagnostic = || decisive_lines(&observed.output);
    let unfinished = |message: String| Finding::Unfinished { message };
    if observed.end == End::Cancelled {
        return Finding::Cancelled;
    }
    if let Some(what) = notes.get("unimplemented").or(missing_call(observed).filter(|_| device != Device::Gpu)) {
        return unfinished(format!(
            "the {} does not implement {what}",
            if device == Device::Gpu { "GPU" } else { "emulator" }
        ));
    }
    if let Some(message) = breakdown(kind, observed) {
        return Finding::NoVerdict { message, diagnostic: diagnostic() };
    }
    let course = match observed.end {
        End::TimedOut => None,
        _ if kind == Kind::Shell => Some(course_of_script(observed)),
        _ => Some(course_of_program(device, observed)),
    };
    let lacked_a_device = notes.get("cuda-call").or(notes.get("device-skipped").filter(|_| kind == Kind::Shell));
    // A missing device cannot be why a later line fails to compile.
    let lacked_a_device = lacked_a_device.filter(|_| !failed_line(observed).is_some_and(script::only_compiles));
    match (course, lacked_a_device) {
        (_, Some("")) => unfinished("no device, so its device half did not run".into()),
        (None | Some(Course::Failed(_) | Course::Completed), Some(call)) => {
            unfinished(format!("no device, and it called {call}"))
        }
        (None, _) => {
            let half = if notes.has("device-begin") {
                "the device half"
            } else if kind == Kind::Shell {
                "the script"
            } else {
                "the host half"
            };
            Finding::failed(Symptom::Hang, format!("{half} was still running after {timeout} s"), diagnostic())
        }
        (Some(Course::HostOnly), _) => unfinished("the host half passed; no device ran the other".into()),
        (Some(Course::Failed(how)), _) if kind == Kind::RunFail && device == Device::None => {
            unfinished(format!("{how}; no device ran the other half"))
        }
        (Some(Course::Failed(how)), _) if kind == Kind::RunFail => Finding::Met { message: how },
        (Some(Course::Completed), _) if kind == Kind::RunFail => {
            Finding::failed(Symptom::Run, "it succeeded, but must fail", "")
        }
        (Some(Course::Completed), _) => Finding::met(),
        (Some(Course::Failed(how) | Course::Strayed(how)), _) => Finding::failed(Symptom::Run, how, diagnostic()),
    }
}

/// A CUDA function that the loader could not find in the emulator's library.
fn missing_call(observed: &Observed) -> Option<&str> {
    let line = observed.output.lines().find(|line| line.contains("symbol lookup error"))?;
    let name = line.split_once("undefined symbol: ")?.1.split(',').next()?;
    (observed.end == End::Exited(127) && name.trim_start_matches('_').starts_with("cu")).then_some(name)
}

/// A failure of the machine or the device, which says nothing about the test.
fn breakdown(kind: Kind, observed: &Observed) -> Option<String> {
    let notes = &observed.notes;
    if let Some(error) = notes.error("setup-error") {
        return Some(format!("{UNUSABLE_DEVICE}: {}", error.text));
    }
    for (note, what) in [("launch-error", "the kernel could not be run"), ("device-error", "the device failed")] {
        if let Some(error) = notes.error(note).filter(|error| !error.is_the_kernels_fault() && !notes.has("fault")) {
            return Some(format!("{what}: {}", error.text));
        }
    }
    let in_the_kernel =
        notes.has("device-begin") && !["device-end", "device-error", "launch-error"].iter().any(|note| notes.has(note));
    match observed.end {
        End::Signalled(SIGKILL) => Some("it was killed from outside, perhaps for memory".into()),
        end @ End::Signalled(SIGTERM | SIGINT | SIGHUP | SIGXCPU) => Some(format!("it {end} from outside")),
        _ if kind == Kind::Shell => None,
        end if notes.has("setup") && !notes.has("begin") => {
            Some(format!("{UNUSABLE_DEVICE}: the process {end} before the test began"))
        }
        end if !notes.has("loaded") => Some(format!("it did not start: the process {end}")),
        End::Exited(CANNOT_REPORT) if observed.output.contains("cudatest: cannot write") => {
            Some("the harness could not write its report".into())
        }
        End::TimedOut => None,
        end if in_the_kernel => Some(format!("the process {end} with no result from its kernel")),
        _ if notes.has("device-end") && observed.slots.is_empty() => Some("the threads' results were lost".into()),
        _ => None,
    }
}

fn failed_line(observed: &Observed) -> Option<&str> {
    observed.output.lines().rev().find_map(|line| line.strip_prefix(script::FAILED))
}

fn course_of_script(observed: &Observed) -> Course {
    match failed_line(observed) {
        _ if observed.end == End::Exited(0) => Course::Completed,
        Some(line) => Course::Failed(format!("`{line:.200}` {}", observed.end)),
        None => Course::Failed(format!("the script {}", observed.end)),
    }
}

fn course_of_program(device: Device, observed: &Observed) -> Course {
    let (notes, end) = (&observed.notes, observed.end);
    if let Some(fault) = notes.get("fault") {
        return Course::Failed(format!("the device half failed: {fault}"));
    }
    if let Some(error) = notes.error("device-error").or(notes.error("launch-error")) {
        return Course::Failed(format!("the device half failed: {}", error.text));
    }
    match (notes.number("host-end"), notes.number("program-end")) {
        (Some(value), _) if value != 0 => return Course::Failed(format!("the host half returned {value}")),
        (_, Some(value)) if value != 0 => return Course::Failed(format!("the program ended with {value}")),
        (None, None) if end == End::Exited(0) => {
            return Course::Strayed("the host half exited before its main returned".into());
        }
        (None, None) => return Course::Failed(format!("the host half {end}")),
        _ => {}
    }
    if let Some(failure) = observed.thread_failure() {
        let place = format!("thread {} of block {}", failure.thread, failure.block);
        let share = format!("{} of {} threads failed", failure.count, observed.slots.len());
        return match failure.value {
            Some(value) => Course::Failed(format!("the device half returned {value} in {place}; {share}")),
            None => Course::Strayed(format!("{place} ended without returning from main; {share}")),
        };
    }
    match notes.error("unchecked-error") {
        Some(error) => Course::Strayed(format!("the program left a CUDA error unchecked: {}", error.text)),
        None if end != End::Exited(0) => Course::Strayed(format!("both halves succeeded, but then the process {end}")),
        None if device == Device::None => Course::HostOnly,
        None if notes.has("device-end") || notes.has("program-end") => Course::Completed,
        None => Course::Strayed("the process ended before its device half".into()),
    }
}

/// A failed assertion if there is one, else the last lines.
fn decisive_lines(output: &str) -> String {
    let lines: Vec<_> =
        output.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("cudatest: ")).collect();
    let assertion = lines.iter().position(|line| line.contains("Assertion"));
    let chosen = assertion.map_or(&lines[lines.len().saturating_sub(5)..], |at| &lines[at..=at]);
    chosen.iter().map(|line| format!("{line:.400}")).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::notes::Notes;

    fn judge(kind: Kind, end: End, notes: &str) -> Finding {
        let observed =
            Observed { end, output: String::new(), notes: Notes(notes.replace(';', "\n")), slots: Vec::new() };
        judge_run(kind, Device::Gpu, 1.0, &observed)
    }

    #[test]
    fn a_lost_device_is_never_the_failure_that_a_test_expects() {
        for (end, notes) in [
            (End::Exited(1), "loaded;setup-error 46 busy"),
            (End::Exited(1), "loaded;begin;host-end 0;device-begin 1;launch-error 209 no image"),
            (End::Exited(1), "loaded;begin;host-end 0;device-begin 1;device-error 214 ECC"),
            (End::Signalled(11), "loaded;begin;host-end 0;device-begin 1"),
            (End::Signalled(9), "loaded;begin"),
            (End::Signalled(15), "loaded;begin"),
            (End::Signalled(6), "loaded;setup"),
            (End::TimedOut, "loaded;setup"),
            (End::Exited(127), ""),
            (End::Exited(0), "loaded;begin;host-end 0;device-begin 1;device-end"),
        ] {
            for kind in [Kind::Pass, Kind::RunFail] {
                assert!(matches!(judge(kind, end, notes), Finding::NoVerdict { .. }), "{notes}");
            }
        }
    }

    #[test]
    fn exit_status_0_is_not_evidence() {
        for notes in ["loaded;begin", "loaded;begin;host-end 0"] {
            assert!(matches!(judge(Kind::Pass, End::Exited(0), notes), Finding::Failed { .. }), "{notes}");
        }
    }
}
