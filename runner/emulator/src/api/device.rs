//! The one device and its one context, errors, and the look-up of driver functions by name.

use super::{In, LAST_ERROR, Out, Status, require_device};
use crate::error::{Code, unimplemented};
use crate::memory::MEMORY;
use crate::queue;
use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const CONTEXT: usize = 0xc0de;
/// Newer than any toolkit that the emulator serves, so that none finds its driver too old.
const VERSION: i32 = 13090;

thread_local! {
    /// Every entry of the thread's context stack is `CONTEXT`, so only its depth is kept.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// A runtime call makes the primary context current.
pub fn adopt_context() {
    DEPTH.set(DEPTH.get().max(1));
}

pub fn check(device: i32) -> Status {
    Code::INVALID_DEVICE.unless(device == 0)
}

/// By `cudaLimit`. Only the size of the heap has an effect.
static LIMITS: [AtomicU64; 7] = {
    const fn limit(value: u64) -> AtomicU64 {
        AtomicU64::new(value)
    }
    [limit(1024), limit(1 << 20), limit(0), limit(2), limit(2048), limit(64), limit(0)]
};
const HEAP_LIMIT: u32 = 2;

unsafe extern "C" {
    fn dlsym(library: *mut c_void, name: *const u8) -> usize;
}

fn driver_function(name: In<c_char>, result: &Out<usize>, version: i32, found: &Out<i32>) -> Status {
    let name = name.text()?;
    // Callers ask by the plain name and get the newest form. Only these two have an old form that is still asked for.
    let suffixes: &[&str] = match name.as_str() {
        "cuStreamGetCtx" if version < 12050 => &[""],
        "cuCtxGetDevice" | "cuCtxSynchronize" => &[""],
        _ => &["_v2", ""],
    };
    // SAFETY: the name ends in a NUL. The default scope of a library includes itself.
    let look_up = |suffix| unsafe { dlsym(std::ptr::null_mut(), format!("{name}{suffix}\0").as_ptr()) };
    let address = suffixes.iter().map(look_up).find(|&address| address != 0);
    found.set_if_wanted(address.is_none().into());
    result.set(address.unwrap_or(0))?;
    address.map(drop).ok_or_else(|| unimplemented(&format!("driver call {name}")))
}

fn word(code: Code, index: usize) -> *const c_char {
    code.words().map_or(c"unrecognized error code", |words| words[index]).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorName(code: Code) -> *const c_char {
    word(code, 0)
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorString(code: Code) -> *const c_char {
    word(code, 2)
}

#[unsafe(no_mangle)]
extern "C" fn cuGetErrorName(code: Code, name: Out<*const c_char>) -> Code {
    name.set(word(code, 1)).err().unwrap_or(Code::SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn cuGetErrorString(code: Code, text: Out<*const c_char>) -> Code {
    text.set(word(code, 2)).err().unwrap_or(Code::SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetLastError() -> Code {
    require_device("cudaGetLastError").err().unwrap_or(LAST_ERROR.replace(Code::SUCCESS))
}

#[unsafe(no_mangle)]
extern "C" fn cudaPeekAtLastError() -> Code {
    require_device("cudaPeekAtLastError").err().unwrap_or(LAST_ERROR.get())
}

calls! {
    cuInit (flags: u32) {
        Code::INVALID_VALUE.unless(flags == 0)?;
    }
    cudaDriverGetVersion | cudaRuntimeGetVersion | cuDriverGetVersion (version: Out<i32>) {
        version.set(VERSION)?;
    }
    cudaGetDeviceCount | cuDeviceGetCount (count: Out<i32>) {
        count.set(1)?;
    }
    cudaGetDevice (device: Out<i32>) {
        device.set(0)?;
    }
    cuDeviceGet (device: Out<i32>, ordinal: i32) {
        check(ordinal).and_then(|()| device.set(0))?;
    }
    cudaSetDevice | cudaInitDevice | cuDevicePrimaryCtxRelease_v2 (device: i32) {
        check(device)?;
    }
    // These choose how the host waits, and how the caches are split.
    cudaSetDeviceFlags | cudaDeviceSetCacheConfig | cudaCtxResetPersistingL2Cache () {}
    cudaDeviceCanAccessPeer | cuDeviceCanAccessPeer (can: Out<i32>, device: i32, peer: i32) {
        check(device).and(check(peer)).and_then(|()| can.set(0))?;
    }
    cudaDeviceSynchronize | cudaThreadSynchronize | cuCtxSynchronize () {
        queue::wait_for_device()?;
    }
    cudaDeviceReset () {
        let _ = queue::wait_for_device();
        queue::clear_error();
    }
    cudaDeviceSetLimit | cuCtxSetLimit (limit: u32, value: u64) {
        LIMITS.get(limit as usize).ok_or(Code::INVALID_VALUE)?.store(value, Relaxed);
        if limit == HEAP_LIMIT {
            MEMORY.book().heap_limit = value;
        }
    }
    cudaDeviceGetLimit | cuCtxGetLimit (value: Out<u64>, limit: u32) {
        let stored = LIMITS.get(limit as usize).ok_or(Code::INVALID_VALUE)?.load(Relaxed);
        value.set(if limit == HEAP_LIMIT { MEMORY.book().heap_limit } else { stored })?;
    }

    cuDevicePrimaryCtxRetain (context: Out<usize>, device: i32) {
        check(device).and_then(|()| context.set(CONTEXT))?;
    }
    cuDevicePrimaryCtxGetState (device: i32, flags: Out<u32>, active: Out<i32>) {
        check(device).and_then(|()| flags.set(0).and(active.set(1)))?;
    }
    cuCtxGetCurrent (context: Out<usize>) {
        context.set(if DEPTH.get() > 0 { CONTEXT } else { 0 })?;
    }
    cuCtxSetCurrent (context: usize) {
        Code::INVALID_CONTEXT.unless(context == CONTEXT || context == 0)?;
        DEPTH.set(DEPTH.get().saturating_sub(1) + u32::from(context != 0));
    }
    cuCtxPushCurrent_v2 (context: usize) {
        Code::INVALID_CONTEXT.unless(context == CONTEXT)?;
        DEPTH.set(DEPTH.get() + 1);
    }
    cuCtxPopCurrent_v2 (context: Out<usize>) {
        DEPTH.set(DEPTH.get().checked_sub(1).ok_or(Code::INVALID_CONTEXT)?);
        context.set_if_wanted(CONTEXT);
    }
    cuCtxGetDevice (device: Out<i32>) {
        Code::INVALID_CONTEXT.unless(DEPTH.get() > 0).and_then(|()| device.set(0))?;
    }

    cuGetProcAddress_v2 (name: In<c_char>, result: Out<usize>, version: i32, _flags: u64, found: Out<i32>) {
        driver_function(name, &result, version, &found)?;
    }
    cudaGetDriverEntryPointByVersion (name: In<c_char>, result: Out<usize>, version: i32, _flags: u64, found: Out<i32>) {
        driver_function(name, &result, version, &found)?;
    }
    cudaGetDriverEntryPoint (name: In<c_char>, result: Out<usize>, _flags: u64, found: Out<i32>) {
        driver_function(name, &result, 12000, &found)?;
    }
}
