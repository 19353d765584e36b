//! Reports a `<<<>>>` launch that was refused, if its thread never asks for the last error. That syntax drops the result,
//! so the program would go on as if the kernel had run.

use crate::error::Code;
use crate::process::note;
use std::cell::Cell;
use std::sync::{Mutex, Once};
use std::thread::{self, ThreadId};

static REFUSALS: Mutex<Vec<(ThreadId, Code)>> = Mutex::new(Vec::new());

thread_local! {
    static DROPS_NEXT_RESULT: Cell<bool> = const { Cell::new(false) };
    static HAS_A_REFUSAL: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn expect_a_launch() {
    DROPS_NEXT_RESULT.set(true);
}

pub(super) fn launch_ended(status: super::Status) -> super::Status {
    static WATCH: Once = Once::new();
    if let (true, Err(code)) = (DROPS_NEXT_RESULT.replace(false), status)
        && !HAS_A_REFUSAL.replace(true)
    {
        REFUSALS.lock().unwrap().push((thread::current().id(), code));
        // SAFETY: the library is never unloaded.
        WATCH.call_once(|| _ = unsafe { libc::atexit(report) });
    }
    status
}

pub(super) fn thread_has_asked() {
    if HAS_A_REFUSAL.replace(false) {
        REFUSALS.lock().unwrap().retain(|(thread, _)| *thread != thread::current().id());
    }
}

extern "C" fn report() {
    if let Some(&(_, code)) = REFUSALS.lock().unwrap().first() {
        let [name, _, text] = code.words().unwrap_or_default().map(|word| word.to_string_lossy());
        note("unchecked-error", &format!("{} {name}: {text}, from a kernel launch", code.0));
    }
}
