//! Takes over a program that was linked with the static CUDA runtime, as nvcc and CMake do by default.
//!
//! That runtime cannot run on the emulator, since it needs undocumented parts of the driver. So when this library is
//! preloaded, it overwrites the start of each of the runtime's functions with a jump to its own function of that name.
//! A runtime that is missed here, as a stripped one is, ends up in `cuGetExportTable`, which reports the gap.

mod exit;
mod objects;
mod runtime;

use objects::Object;
use std::collections::BTreeSet;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Mutex;

struct Progress {
    is_preloaded: bool,
    /// The loader's counts of loads and unloads at the last look.
    counts: objects::Counts,
    /// The addresses of the objects that have been examined.
    examined: BTreeSet<usize>,
}

/// The start-up code of every executable and shared library calls this profiling hook, if anything defines it, just
/// before the object's constructors register their kernels. That includes libraries opened with `dlopen`. Wrapping
/// `dlopen` instead would come too late, and would change whose run path it searches.
#[unsafe(no_mangle)]
extern "C" fn __gmon_start__() {
    // SAFETY: every thread has an `errno`. A program may count on its being 0 at the start.
    let errno = unsafe { libc::__errno_location().read() };
    exit::find_successor();
    examine_new_objects();
    // SAFETY: as above.
    unsafe { libc::__errno_location().write(errno) };
}

fn examine_new_objects() {
    static PROGRESS: Mutex<Progress> =
        Mutex::new(Progress { is_preloaded: false, counts: objects::Counts::NONE, examined: BTreeSet::new() });
    let mut progress = PROGRESS.lock().unwrap();
    let counts = objects::counts();
    if counts == progress.counts {
        return;
    }
    let (own, others): (Vec<Object>, _) = objects::loaded().into_iter().partition(Object::is_emulator);
    let [emulator] = &own[..] else { return };
    // Loaded any other way, the library may come after kernels have been registered with the static runtime.
    progress.is_preloaded = progress.is_preloaded || is_in_preload_list(&emulator.path);
    if !progress.is_preloaded {
        return;
    }
    if counts.unloads != progress.counts.unloads {
        // A new library may lie where an old one did.
        progress.examined.clear();
    }
    progress.counts = counts;
    for object in others.iter().filter(|object| progress.examined.insert(object.base)) {
        runtime::take_over(object, emulator);
    }
}

fn is_in_preload_list(library: &Path) -> bool {
    let list = std::env::var_os("LD_PRELOAD").unwrap_or_default();
    let mut entries = list.as_bytes().split(|byte| b": ".contains(byte));
    entries.any(|entry| Path::new(std::ffi::OsStr::from_bytes(entry)).file_name() == library.file_name())
}
