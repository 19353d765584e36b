//! Green contexts, which are views of the primary context on some of the multiprocessors.
//!
//! They keep count of their share, but their kernels run on the whole device like any other.

use super::context::{self, Resource};
use super::streams::{self, Stream};
use super::{In, Out, Status, check_flags, device, new_handle};
use crate::error::{Code, unimplemented};
use crate::machine::MULTIPROCESSORS;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// `CUdevResourceType`
const OF_MULTIPROCESSORS: u32 = 1;

/// `CUdevResource`
#[derive(Clone, Copy)]
#[repr(C)]
struct Share {
    kind: u32,
    reserved: [u32; 23],
    count: u32,
    least_part: u32,
    alignment: u32,
    rest: [u32; 9],
}

impl Share {
    fn new(count: u32) -> Share {
        let kind = if count == 0 { 0 } else { OF_MULTIPROCESSORS };
        Share { kind, reserved: [0; 23], count, least_part: 1, alignment: 1, rest: [0; 9] }
    }

    fn count(&self) -> Result<u32, Code> {
        check_kind(self.kind).map(|()| self.count)
    }
}

fn check_kind(kind: u32) -> Status {
    match kind {
        OF_MULTIPROCESSORS => Ok(()),
        0 => Err(Code::INVALID_VALUE),
        _ => Err(unimplemented(&format!("a device resource of type {kind}"))),
    }
}

/// The multiprocessors of each descriptor, by its handle.
static DESCRIPTORS: Mutex<BTreeMap<usize, u32>> = Mutex::new(BTreeMap::new());

fn check_green(handle: usize) -> Result<u32, Code> {
    context::green_share(handle).ok_or(Code::INVALID_CONTEXT)
}

/// The stream's context, if that is a green one.
fn green_of(stream: Stream) -> Result<Option<usize>, Code> {
    Ok(Some(stream.context()?).filter(|&context| check_green(context).is_ok()))
}

calls! {
    cuDeviceGetDevResource (device: i32, share: Out<Share>, kind: u32) {
        device::check(device).and(check_kind(kind))?;
        share.set(Share::new(MULTIPROCESSORS))?;
    }
    cuCtxGetDevResource | cuGreenCtxGetDevResource (context: usize, share: Out<Share>, kind: u32) {
        let context = check_kind(kind).and(context::given_or_current(context))?;
        share.set(Share::new(context::green_share(context).unwrap_or(MULTIPROCESSORS)))?;
    }
    cuDevSmResourceSplitByCount
    (parts: Out<Share>, count: Out<u32>, whole: In<Share>, rest: Out<Share>, flags: u32, least: u32) {
        check_flags(flags, 0b11)?;
        if least > MULTIPROCESSORS {
            return Err(unimplemented(&format!("a part of {least} multiprocessors, of the device's {MULTIPROCESSORS}")));
        }
        let (whole, each) = (whole.get()?.count()?, least.max(1));
        Code::INVALID_VALUE.unless(each <= whole)?;
        let made = if parts.is_wanted() { (whole / each).min(*count.given()?) } else { whole / each };
        (0..made).for_each(|index| parts.at(index as usize).set_if_wanted(Share::new(each)));
        rest.set_if_wanted(Share::new(whole - made * each));
        count.set(made)?;
    }
    cuDevResourceGenerateDesc (result: Out<usize>, parts: In<Share>, count: u32) {
        let counts = parts.slice(count as usize)?.iter().map(|part| part.count().map(u64::from));
        let total = counts.sum::<Result<u64, Code>>()?;
        Code::INVALID_VALUE.unless((1..=MULTIPROCESSORS.into()).contains(&total))?;
        let handle = new_handle();
        DESCRIPTORS.lock().unwrap().insert(handle, total as u32);
        result.set(handle)?;
    }
    // No descriptor stands for the whole device.
    cuGreenCtxCreate (result: Out<usize>, descriptor: usize, device: i32, flags: u32) {
        device::check(device).and(check_flags(flags, 1))?;
        let described = DESCRIPTORS.lock().unwrap().get(&descriptor).copied();
        let share = if descriptor == 0 { Some(MULTIPROCESSORS) } else { described };
        result.set(context::create_green(share.ok_or(Code::INVALID_VALUE)?))?;
    }
    cuGreenCtxDestroy (green: usize) {
        context::destroy_green(green)?;
    }
    // One handle serves as the green context, as its ordinary form and as its id.
    cuCtxFromGreenCtx (context: Out<usize>, green: usize) {
        check_green(green).and_then(|_| context.set(green))?;
    }
    cuGreenCtxGetId (green: usize, id: Out<usize>) {
        let green = context::given_or_current(green)?;
        check_green(green).and_then(|_| id.set(green))?;
    }
    cuGreenCtxStreamCreate (stream: Out<usize>, green: usize, flags: u32, priority: i32) {
        const NON_BLOCKING: u32 = 1;
        check_green(green).and(Code::INVALID_VALUE.unless(flags == NON_BLOCKING))?;
        streams::create(stream, flags, priority)?;
        context::give(Resource::Stream(*stream.given()?), green);
    }
    cuStreamGetGreenCtx (stream: Stream, green: Out<usize>) {
        green.set(green_of(stream)?.unwrap_or(0))?;
    }
    #[ptsz]
    cuStreamGetCtx_v2 (stream: Stream, context: Out<usize>, green: Out<usize>) {
        let found = green_of(stream)?;
        context.set_if_wanted(if found.is_some() { context::PRIMARY } else { stream.context()? });
        green.set_if_wanted(found.unwrap_or(0));
    }
}
