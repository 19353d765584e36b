//! The one device: its versions, limits and errors.

use super::{In, LAST_ERROR, Out, Status, require_device};
use crate::device::memory;
use crate::error::{Code, unimplemented};
use crate::process::SETTINGS;
use crate::toolkit;
use std::ffi::c_char;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// Newer than any toolkit that the emulator serves, so that none finds its driver too old.
pub const DRIVER_VERSION: i32 = 13090;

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
const SYNC_DEPTH_LIMIT: u32 = 3;
const FETCH_GRANULARITY_LIMIT: u32 = 5;

fn stored_limit(limit: u32) -> Result<&'static AtomicU64, Code> {
    match limit {
        SYNC_DEPTH_LIMIT if SETTINGS.sm >= 90 => Err(Code::UNSUPPORTED_LIMIT),
        7..=10 => Err(unimplemented(&format!("device limit {limit}"))),
        _ => LIMITS.get(limit as usize).ok_or(Code::INVALID_VALUE),
    }
}

static CACHE_PREFERENCE: AtomicU32 = AtomicU32::new(0);

/// Checks a `cudaFuncCache`.
pub fn check_cache_preference(preference: u32) -> Status {
    Code::INVALID_VALUE.unless(preference <= 3)
}

/// Gives the name or the description of a `CUresult`, or null and an error for any other number.
fn driver_word(code: Code, index: usize, result: &Out<*const c_char>) -> Code {
    let words = code.words().filter(|_| code.for_driver() == code);
    let stored = result.set(words.map_or(std::ptr::null(), |words| words[index].as_ptr()));
    if stored.is_ok() && words.is_some() { Code::SUCCESS } else { Code::INVALID_VALUE }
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
    driver_word(code, 1, &name)
}

#[unsafe(no_mangle)]
extern "C" fn cuGetErrorString(code: Code, text: Out<*const c_char>) -> Code {
    driver_word(code, 2, &text)
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetLastError() -> Code {
    super::unchecked::thread_has_asked();
    require_device("cudaGetLastError").err().unwrap_or(LAST_ERROR.replace(Code::SUCCESS))
}

#[unsafe(no_mangle)]
extern "C" fn cudaPeekAtLastError() -> Code {
    super::unchecked::thread_has_asked();
    require_device("cudaPeekAtLastError").err().unwrap_or(LAST_ERROR.get())
}

calls! {
    cudaDriverGetVersion | cuDriverGetVersion (version: Out<i32>) {
        version.set(DRIVER_VERSION)?;
    }
    cudaRuntimeGetVersion (version: Out<i32>) {
        version.set(toolkit::version())?;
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
    cudaChooseDevice (device: Out<i32>, properties: In<u8>) {
        properties.get().and_then(|_| device.set(0))?;
    }
    cudaDeviceSetCacheConfig | cuCtxSetCacheConfig (preference: u32) {
        check_cache_preference(preference)?;
        CACHE_PREFERENCE.store(preference, Relaxed);
    }
    cudaDeviceGetCacheConfig | cuCtxGetCacheConfig (preference: Out<u32>) {
        preference.set(CACHE_PREFERENCE.load(Relaxed))?;
    }
    // There is no cache to reset, and no profiler to tell.
    cudaCtxResetPersistingL2Cache | cuCtxResetPersistingL2Cache
    | cudaProfilerStart | cudaProfilerStop | cuProfilerStart | cuProfilerStop () {}
    // The only device is not its own peer.
    cudaDeviceEnablePeerAccess () {
        Err(Code::INVALID_DEVICE)?;
    }
    cudaDeviceDisablePeerAccess (peer: i32) {
        check(peer).and(Err(Code::PEER_ACCESS_NOT_ENABLED))?;
    }
    cudaDeviceCanAccessPeer | cuDeviceCanAccessPeer (can: Out<i32>, device: i32, peer: i32) {
        check(device).and(check(peer)).and_then(|()| can.set(0))?;
    }
    cudaDeviceSetLimit | cuCtxSetLimit (limit: u32, value: u64) {
        Code::INVALID_VALUE.unless(limit != FETCH_GRANULARITY_LIMIT || value <= 128)?;
        stored_limit(limit)?.store(value, Relaxed);
        if limit == HEAP_LIMIT {
            memory().heap_limit = value;
        }
    }
    cudaDeviceGetLimit | cuCtxGetLimit (value: Out<u64>, limit: u32) {
        let stored = stored_limit(limit)?.load(Relaxed);
        value.set(if limit == HEAP_LIMIT { memory().heap_limit } else { stored })?;
    }
}
