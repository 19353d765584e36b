//! Contexts, what they own, and what a program must set up before it calls the driver.
//!
//! A context owns its memory, streams and events. All contexts share the default stream, the variables of modules and a
//! kernel's error.

use super::device::check;
use super::graphs::capture;
use super::{In, Out, Status, check_flags, events, modules, new_handle};
use crate::device::bus;
use crate::error::{Code, unimplemented};
use crate::queue;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::sync::{Mutex, MutexGuard};

pub const PRIMARY: usize = 0xc0de;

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

/// The starts of the names of the runtime calls that leave a thread without a current context as it is.
const LEAVE_CONTEXT: [&str; 15] = [
    "__cudaPopCallConfiguration",
    "__cudaPushCallConfiguration",
    "cudaDeviceCanAccessPeer",
    "cudaDeviceGetAttribute",
    "cudaDeviceGetDefaultMemPool",
    "cudaDeviceGetMemPool",
    "cudaDriverGetVersion",
    "cudaGetDevice",
    "cudaGetDriverEntryPoint",
    "cudaInitDevice",
    "cudaMemGetDefaultMemPool",
    "cudaMemPool",
    "cudaPointerGetAttributes",
    "cudaRuntimeGetVersion",
    "cudaThreadExchangeStreamCaptureMode",
];

/// What ends with its context, by its address or handle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Memory(u64),
    Stream(usize),
    Event(usize),
}

struct Contexts {
    is_initialized: bool,
    /// Of the primary context. The runtime holds one of them while `is_used_by_runtime`.
    retains: u32,
    is_used_by_runtime: bool,
    primary_flags: u32,
    /// The flags of the others, by their handles.
    created: BTreeMap<usize, u32>,
    /// The multiprocessors of those among them that are green.
    green: BTreeMap<usize, u32>,
    owners: BTreeMap<Resource, usize>,
}

fn contexts() -> MutexGuard<'static, Contexts> {
    static CONTEXTS: Mutex<Contexts> = Mutex::new(Contexts {
        is_initialized: false,
        retains: 0,
        is_used_by_runtime: false,
        primary_flags: 0,
        created: BTreeMap::new(),
        green: BTreeMap::new(),
        owners: BTreeMap::new(),
    });
    CONTEXTS.lock().unwrap()
}

impl Contexts {
    fn flags(&mut self, context: usize) -> Result<&mut u32, Code> {
        match context {
            PRIMARY => Ok(&mut self.primary_flags),
            _ => self.created.get_mut(&context).ok_or(Code::INVALID_CONTEXT),
        }
    }

    fn retain_for_runtime(&mut self) {
        self.retains += u32::from(!self.is_used_by_runtime);
        self.is_used_by_runtime = true;
    }
}

thread_local! {
    /// It is never dropped, since destructors that run after the thread's may make calls too.
    static STACK: RefCell<ManuallyDrop<Vec<usize>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

fn top() -> Option<usize> {
    STACK.with_borrow(|stack| stack.last().copied())
}

fn replace_top(context: Option<usize>) {
    STACK.with_borrow_mut(|stack| {
        stack.pop();
        stack.extend(context);
    });
}

fn current() -> Result<usize, Code> {
    let context = top().ok_or(Code::INVALID_CONTEXT)?;
    contexts().flags(context).map(|_| context).map_err(|_| Code::CONTEXT_IS_DESTROYED)
}

/// Checks a context parameter in which null stands for the current context.
pub fn given_or_current(context: usize) -> Result<usize, Code> {
    if context == 0 { current() } else { contexts().flags(context).map(|_| context) }
}

fn is_among(call: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| call.starts_with(start))
}

pub fn admit_driver_call(call: &str) -> Status {
    Code::NOT_INITIALIZED.unless(contexts().is_initialized || is_among(call, &WORK_UNINITIALIZED))?;
    if is_among(call, &NEED_CONTEXT) { current().map(drop) } else { Ok(()) }
}

/// A runtime call initialises the driver, and makes the primary context current where no other is.
pub fn admit_runtime_call(call: &str) -> Status {
    let mut contexts = contexts();
    contexts.is_initialized = true;
    match top() {
        Some(PRIMARY) if contexts.is_used_by_runtime => {}
        _ if is_among(call, &LEAVE_CONTEXT) => {}
        Some(created) if created != PRIMARY && call != "cudaSetDevice" => {
            Code::CONTEXT_IS_DESTROYED.unless(contexts.created.contains_key(&created))?;
        }
        _ => {
            contexts.retain_for_runtime();
            replace_top(Some(PRIMARY));
        }
    }
    Ok(())
}

pub fn give(resource: Resource, context: usize) {
    let mut contexts = contexts();
    let is_shared = matches!(resource, Resource::Memory(_)) && contexts.green.contains_key(&context);
    contexts.owners.insert(resource, if is_shared { PRIMARY } else { context });
}

/// Gives it to the current context.
pub fn own(resource: Resource) {
    give(resource, top().unwrap_or(PRIMARY));
}

pub fn disown(resource: Resource) {
    contexts().owners.remove(&resource);
}

/// What no context owns, such as a default stream, counts as the current one's.
pub fn owner(resource: Resource) -> usize {
    contexts().owners.get(&resource).copied().or(top()).unwrap_or(PRIMARY)
}

/// Ends all that the context owns, and forgets a kernel's error.
fn clear(context: usize) {
    let _ = queue::wait_for_device();
    queue::clear_error();
    let owned: Vec<_> = contexts().owners.extract_if(.., |_, owner| *owner == context).collect();
    for (resource, _) in owned {
        match resource {
            Resource::Memory(start) => {
                let mut bus = bus();
                bus.memory.find(start).into_iter().for_each(|allocation| bus.free(allocation));
            }
            Resource::Stream(handle) => _ = queue::destroy_stream(handle),
            Resource::Event(handle) => _ = events::destroy(handle),
        }
    }
    if context == PRIMARY {
        let _ = modules::reset_variables();
    }
}

fn release_primary() -> Status {
    let mut contexts = contexts();
    contexts.retains = contexts.retains.checked_sub(1).ok_or(Code::INVALID_CONTEXT)?;
    if contexts.retains == 0 {
        contexts.is_used_by_runtime = false;
        drop(contexts);
        clear(PRIMARY);
    }
    Ok(())
}

pub fn create_green(multiprocessors: u32) -> usize {
    let (mut contexts, handle) = (contexts(), new_handle());
    contexts.created.insert(handle, 0);
    contexts.green.insert(handle, multiprocessors);
    contexts.retains += 1;
    handle
}

/// The multiprocessors of a green context.
pub fn green_share(context: usize) -> Option<u32> {
    contexts().green.get(&context).copied()
}

/// Its streams are left for the program to destroy.
pub fn destroy_green(context: usize) -> Status {
    contexts().green.remove(&context).ok_or(Code::INVALID_CONTEXT)?;
    contexts().created.remove(&context);
    release_primary()
}

fn check_context_flags(flags: u32) -> Status {
    const SCHEDULES: u32 = 7;
    check_flags(flags, 0xff).and(Code::INVALID_VALUE.unless((flags & SCHEDULES).count_ones() <= 1))
}

/// The flags choose how the host waits, which makes no difference here.
fn set_flags(context: usize, flags: u32) -> Status {
    check_context_flags(flags)?;
    *contexts().flags(context)? = flags;
    Ok(())
}

fn create(result: Out<usize>, has_options: bool, flags: u32, device: i32) -> Status {
    check(device).and(check_context_flags(flags))?;
    if has_options {
        return Err(unimplemented("a context for a part of the device, or for graphics"));
    }
    let context = new_handle();
    result.set(context)?;
    contexts().created.insert(context, flags);
    STACK.with_borrow_mut(|stack| stack.push(context));
    Ok(())
}

fn synchronize(context: usize) -> Status {
    given_or_current(context)?;
    capture::admit_wait_for_device()?;
    queue::wait_for_device()
}

/// `CUctxCreateParams`
#[repr(C)]
struct Options {
    affinities: usize,
    affinity_count: i32,
    graphics: usize,
}

calls! {
    cuInit (flags: u32) {
        Code::INVALID_VALUE.unless(flags == 0)?;
        contexts().is_initialized = true;
    }
    cudaSetDevice (device: i32) {
        check(device)?;
    }
    cudaInitDevice (device: i32, device_flags: u32, flags: u32) {
        const DEVICE_FLAGS_ARE_VALID: u32 = 1;
        check(device).and(check_flags(flags, DEVICE_FLAGS_ARE_VALID))?;
        if flags == DEVICE_FLAGS_ARE_VALID {
            set_flags(PRIMARY, device_flags)?;
        }
        contexts().retain_for_runtime();
    }
    cudaSetDeviceFlags | cuCtxSetFlags (flags: u32) {
        set_flags(current()?, flags)?;
    }
    cudaGetDeviceFlags (flags: Out<u32>) {
        const MAPS_HOST_MEMORY: u32 = 8;
        flags.set(*contexts().flags(top().unwrap_or(PRIMARY))? | MAPS_HOST_MEMORY)?;
    }
    cudaDeviceReset | cudaThreadExit () {
        clear(PRIMARY);
    }
    cudaDeviceSynchronize | cudaThreadSynchronize | cuCtxSynchronize () {
        synchronize(0)?;
    }
    cuCtxSynchronize_v2 (context: usize) {
        synchronize(context)?;
    }

    cuDevicePrimaryCtxRetain (context: Out<usize>, device: i32) {
        check(device).and_then(|()| context.set(PRIMARY))?;
        contexts().retains += 1;
    }
    cuDevicePrimaryCtxRelease_v2 (device: i32) {
        check(device).and_then(|()| release_primary())?;
    }
    cuDevicePrimaryCtxReset_v2 (device: i32) {
        check(device)?;
        clear(PRIMARY);
    }
    cuDevicePrimaryCtxSetFlags_v2 (device: i32, flags: u32) {
        check(device).and_then(|()| set_flags(PRIMARY, flags))?;
    }
    cuDevicePrimaryCtxGetState (device: i32, flags: Out<u32>, is_active: Out<i32>) {
        check(device)?;
        let contexts = contexts();
        flags.set(contexts.primary_flags).and(is_active.set((contexts.retains > 0).into()))?;
    }

    cuCtxCreate_v2 (context: Out<usize>, flags: u32, device: i32) {
        create(context, false, flags, device)?;
    }
    cuCtxCreate_v3 (context: Out<usize>, _affinities: usize, count: i32, flags: u32, device: i32) {
        create(context, count != 0, flags, device)?;
    }
    cuCtxCreate_v4 (context: Out<usize>, options: In<Options>, flags: u32, device: i32) {
        let has_options = options.get().is_ok_and(|options| options.affinity_count != 0 || options.graphics != 0);
        create(context, has_options, flags, device)?;
    }
    cuCtxDestroy_v2 (context: usize) {
        Code::INVALID_VALUE.unless(context != 0).and(Code::INVALID_CONTEXT.unless(green_share(context).is_none()))?;
        contexts().created.remove(&context).ok_or(Code::INVALID_CONTEXT)?;
        clear(context);
        STACK.with_borrow_mut(|stack| stack.pop_if(|top| *top == context));
    }
    cuCtxGetCurrent (context: Out<usize>) {
        context.set(top().unwrap_or(0))?;
    }
    cuCtxSetCurrent (context: usize) {
        replace_top((context != 0).then(|| given_or_current(context)).transpose()?);
    }
    cuCtxPushCurrent_v2 (context: usize) {
        contexts().flags(context)?;
        STACK.with_borrow_mut(|stack| stack.push(context));
    }
    cuCtxPopCurrent_v2 (context: Out<usize>) {
        context.set_if_wanted(STACK.with_borrow_mut(|stack| stack.pop()).ok_or(Code::INVALID_CONTEXT)?);
    }
    cuCtxGetFlags (flags: Out<u32>) {
        let context = current()?;
        flags.set(*contexts().flags(context)?)?;
    }
    cuCtxGetId (context: usize, id: Out<usize>) {
        id.set(given_or_current(context)?)?;
    }
    cuCtxGetApiVersion (context: usize, version: Out<u32>) {
        // The interface of contexts last changed in toolkit 3.2.
        given_or_current(context).and_then(|_| version.set(3020))?;
    }
    cuCtxGetDevice (device: Out<i32>) {
        current().and_then(|_| device.set(0))?;
    }
    cuCtxGetDevice_v2 (device: Out<i32>, context: usize) {
        given_or_current(context).and_then(|_| device.set(0))?;
    }
}
