//! The look-up of driver functions by name.
//!
//! A function that the emulator lacks is found too (see `absent`), because libraries ask for many that they never call.

use super::device::DRIVER_VERSION;
use super::{IS_PER_THREAD, In, Out, Status};
use crate::error::{Code, unimplemented};
use crate::toolkit;
use std::ffi::{CStr, c_char, c_void};
use std::sync::Once;

/// `CUdriverProcAddress_flags`
const PER_THREAD_STREAM: u64 = 2;

unsafe extern "C" {
    fn dlsym(library: *mut c_void, name: *const u8) -> usize;
}

/// The suffixes under which the form of a function for this toolkit version may be exported, the likeliest first.
fn forms(name: &str, version: i32) -> &'static [&'static str] {
    // Most later forms are older than toolkit 12. These came since, with other parameters than the one before.
    let second_form_since = match name {
        "cuCtxCreate" if version >= 12050 => return &["_v4"],
        "cuCtxCreate" if version >= 11040 => return &["_v3"],
        "cuStreamGetCaptureInfo" if version >= 12030 => return &["_v3"],
        "cuGetProcAddress" => 12000,
        "cuMemAdvise" | "cuMemPrefetchAsync" => 12020,
        "cuGraphAddDependencies"
        | "cuGraphAddNode"
        | "cuGraphGetEdges"
        | "cuGraphNodeGetDependencies"
        | "cuGraphNodeGetDependentNodes"
        | "cuGraphRemoveDependencies"
        | "cuStreamUpdateCaptureDependencies" => 12030,
        "cuStreamGetCtx" => 12050,
        "cuCtxGetDevice" | "cuCtxSynchronize" | "cuMemcpyBatchAsync" | "cuMemcpy3DBatchAsync" => 13000,
        "cuLaunchHostFunc" => 13010,
        _ => 0,
    };
    if version < second_form_since { &[""] } else { &["_v2", ""] }
}

fn look_up(name: In<c_char>, result: &Out<usize>, version: i32, flags: u64, missing: &Out<i32>) -> Status {
    Code::INVALID_VALUE.unless(version <= DRIVER_VERSION && flags <= PER_THREAD_STREAM)?;
    let name = name.text()?;
    let is_driver_name = name.strip_prefix("cu").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let is_per_thread = flags == PER_THREAD_STREAM || (flags == 0 && IS_PER_THREAD.get());
    let stream_suffixes: &[&str] = if is_per_thread { &["_ptsz", "_ptds", ""] } else { &[""] };
    let address = forms(&name, version)
        .iter()
        .flat_map(|form| stream_suffixes.iter().map(move |stream| (form, stream)))
        .map(|(form, stream)| format!("{name}{form}{stream}\0"))
        // SAFETY: the symbol ends in a NUL. The default scope of a library includes itself.
        .map(|symbol| unsafe { dlsym(std::ptr::null_mut(), symbol.as_ptr()) })
        .find(|&address| address != 0 && is_driver_name);
    missing.set_if_wanted(address.is_none().into());
    result.set(address.unwrap_or(0))
}

/// The file whose code called into the emulator.
fn caller() -> Option<String> {
    let mut frames = [std::ptr::null_mut(); 16];
    // SAFETY: the array has room for this many addresses.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as i32) };
    let file_at = |address: *mut c_void| {
        // SAFETY: zeroes make a `Dl_info`, and a successful call fills in a C string.
        unsafe {
            let mut found: libc::Dl_info = std::mem::zeroed();
            (libc::dladdr(address, &mut found) != 0).then(|| CStr::from_ptr(found.dli_fname).to_string_lossy())
        }
    };
    let own = file_at(caller as *mut c_void)?;
    let files = frames[..count as usize].iter().filter_map(|&frame| file_at(frame));
    files.skip_while(|file| *file != own).find(|file| *file != own).map(String::from)
}

/// NVIDIA's own libraries, and above all its runtime, get the driver's undocumented functions through this.
#[unsafe(no_mangle)]
extern "C" fn cuGetExportTable() -> Code {
    static REPORTED: Once = Once::new();
    let file = caller().unwrap_or_else(|| "the program".into());
    let name = file.rsplit('/').next().unwrap_or_default();
    // NVRTC only wants the driver's cache of compiled code, and does without it.
    if !name.starts_with("libnvrtc") && super::require_device("cuGetExportTable").is_ok() {
        let advice = "do not strip that file (`-s`), or link it with `-cudart shared` (CMake: \
                      `-DCMAKE_CUDA_RUNTIME_LIBRARY=Shared`)";
        let gap = format!("the static CUDA runtime in {name}, which could not be taken over; {advice}");
        // The runtime asks again at every call.
        REPORTED.call_once(|| _ = unimplemented(&gap));
    }
    Code::NOT_SUPPORTED
}

calls! {
    cuGetProcAddress (name: In<c_char>, result: Out<usize>, version: i32, flags: u64) {
        look_up(name, &result, version, flags, &Out(std::ptr::null_mut()))?;
    }
    cuGetProcAddress_v2 (name: In<c_char>, result: Out<usize>, version: i32, flags: u64, missing: Out<i32>) {
        look_up(name, &result, version, flags, &missing)?;
    }
    #[ptsz]
    cudaGetDriverEntryPointByVersion
    (name: In<c_char>, result: Out<usize>, version: i32, flags: u64, missing: Out<i32>) {
        look_up(name, &result, version, flags, &missing)?;
    }
    #[ptsz]
    cudaGetDriverEntryPoint (name: In<c_char>, result: Out<usize>, flags: u64, missing: Out<i32>) {
        look_up(name, &result, toolkit::version(), flags, &missing)?;
    }
}
