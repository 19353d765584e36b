//! The device's one context, and what a program must set up before it calls the driver.

use super::device::check;
use super::{Out, Status};
use crate::error::Code;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const CONTEXT: usize = 0xc0de;

/// The starts of the names of the driver calls that work before `cuInit`.
const WORK_UNINITIALIZED: [&str; 3] = ["cuInit", "cuDriverGetVersion", "cuGetProcAddress"];

/// The starts of the names of the driver calls that act on the thread's current context. Others find their context
/// through a stream, an event or a pointer, or need none.
const NEED_CONTEXT: [&str; 16] = [
    "cuCtxGetLimit",
    "cuCtxGetStreamPriorityRange",
    "cuCtxSetLimit",
    "cuEventCreate",
    "cuMemAlloc_v2",
    "cuMemAllocHost",
    "cuMemAllocManaged",
    "cuMemAllocPitch",
    "cuMemGetInfo",
    "cuMemHostAlloc",
    "cuMemHostRegister",
    "cuMemcpyDtoD_v2",
    "cuMemcpyDtoH_v2",
    "cuMemcpyHtoD_v2",
    "cuModuleLoad",
    "cuStreamCreate",
];

static INITIALIZED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Every entry of the thread's context stack is `CONTEXT`, so only its depth is kept.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// A runtime call initialises the driver and makes the primary context current.
pub fn adopt() {
    INITIALIZED.store(true, Relaxed);
    DEPTH.set(DEPTH.get().max(1));
}

pub fn require_current() -> Status {
    Code::INVALID_CONTEXT.unless(DEPTH.get() > 0)
}

/// Checks a context parameter in which null stands for the current context.
pub fn check_or_current(context: usize) -> Status {
    if context == 0 { require_current() } else { Code::INVALID_CONTEXT.unless(context == CONTEXT) }
}

pub fn admit_driver_call(call: &str) -> Status {
    let is_among = |starts: &[&str]| starts.iter().any(|start| call.starts_with(start));
    Code::NOT_INITIALIZED.unless(INITIALIZED.load(Relaxed) || is_among(&WORK_UNINITIALIZED))?;
    Code::INVALID_CONTEXT.unless(DEPTH.get() > 0 || !is_among(&NEED_CONTEXT))
}

calls! {
    cuInit (flags: u32) {
        Code::INVALID_VALUE.unless(flags == 0)?;
        INITIALIZED.store(true, Relaxed);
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
        require_current().and_then(|()| device.set(0))?;
    }
    cuCtxGetDevice_v2 (device: Out<i32>, context: usize) {
        check_or_current(context).and_then(|()| device.set(0))?;
    }
}
