//! The look-up of driver functions by name.
//!
//! A function that the emulator lacks is found too (see `absent`), because libraries ask for many that they never call.

use super::device::DRIVER_VERSION;
use super::{In, Out, Status};
use crate::error::Code;
use crate::process::SETTINGS;
use std::ffi::{c_char, c_void};

/// `CUdriverProcAddress_flags`
const PER_THREAD_STREAM: u64 = 2;

unsafe extern "C" {
    fn dlsym(library: *mut c_void, name: *const u8) -> usize;
}

/// The suffixes under which the form of a function for this toolkit version may be exported, the likeliest first.
fn forms(name: &str, version: i32) -> &'static [&'static str] {
    // Most second forms are older than toolkit 12. These came later, with other parameters than the first.
    let second_form_since = match name {
        "cuGetProcAddress" => 12000,
        "cuStreamGetCtx" => 12050,
        "cuCtxGetDevice" | "cuCtxSynchronize" => 13000,
        "cuLaunchHostFunc" => 13010,
        _ => 0,
    };
    if version < second_form_since { &[""] } else { &["_v2", ""] }
}

fn look_up(name: In<c_char>, result: &Out<usize>, version: i32, flags: u64, missing: &Out<i32>) -> Status {
    Code::INVALID_VALUE.unless(version <= DRIVER_VERSION && flags <= PER_THREAD_STREAM)?;
    let name = name.text()?;
    let is_driver_name = name.strip_prefix("cu").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let stream_suffixes: &[&str] = if flags == PER_THREAD_STREAM { &["_ptsz", "_ptds", ""] } else { &[""] };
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

calls! {
    cuGetProcAddress (name: In<c_char>, result: Out<usize>, version: i32, flags: u64) {
        look_up(name, &result, version, flags, &Out(std::ptr::null_mut()))?;
    }
    cuGetProcAddress_v2 | cudaGetDriverEntryPointByVersion
    (name: In<c_char>, result: Out<usize>, version: i32, flags: u64, missing: Out<i32>) {
        look_up(name, &result, version, flags, &missing)?;
    }
    cudaGetDriverEntryPoint (name: In<c_char>, result: Out<usize>, flags: u64, missing: Out<i32>) {
        look_up(name, &result, SETTINGS.runtime_version.unwrap_or(12000), flags, &missing)?;
    }
}
