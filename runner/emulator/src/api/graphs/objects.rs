//! User objects: resources of the program that live for as long as it, a graph or a launch refers to them.

use super::graphs;
use crate::api::operation::HostCall;
use crate::api::{Out, Status, check_flags, new_handle};
use crate::error::Code;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

struct Object(HostCall);

impl Drop for Object {
    /// The destructor gets a thread of its own, as the last reference may go while the emulator holds its locks.
    fn drop(&mut self) {
        let HostCall { function, data } = self.0;
        std::thread::spawn(move || function.map(|destroy| destroy(data)));
    }
}

/// The references of one owner: each object and their count, by its handle.
#[derive(Clone, Default)]
pub struct References(BTreeMap<usize, (Arc<Object>, u64)>);

static OF_PROGRAM: Mutex<References> = Mutex::new(References(BTreeMap::new()));
static OBJECTS: Mutex<BTreeMap<usize, Weak<Object>>> = Mutex::new(BTreeMap::new());

fn check_count(count: u32) -> Status {
    Code::INVALID_VALUE.unless((1..=i32::MAX as u32).contains(&count))
}

impl References {
    fn retain(&mut self, handle: usize, count: u32) -> Status {
        check_count(count)?;
        let object = OBJECTS.lock().unwrap().get(&handle).and_then(Weak::upgrade).ok_or(Code::INVALID_VALUE)?;
        self.0.entry(handle).or_insert((object, 0)).1 += u64::from(count);
        Ok(())
    }

    fn release(&mut self, handle: usize, count: u32) -> Status {
        check_count(count)?;
        let (_, held) = self.0.get_mut(&handle).ok_or(Code::INVALID_VALUE)?;
        *held = held.checked_sub(count.into()).ok_or(Code::INVALID_VALUE)?;
        if *held == 0 {
            self.0.remove(&handle);
        }
        Ok(())
    }

    /// Keeps the other owner's objects alive too.
    pub fn share(&mut self, other: &References) {
        self.0.extend(other.0.clone());
    }
}

calls! {
    cudaUserObjectCreate | cuUserObjectCreate
    (result: Out<usize>, data: usize, function: Option<extern "C" fn(usize)>, count: u32, flags: u32) {
        const DESTRUCTOR_IS_NOT_AWAITED: u32 = 1;
        check_count(count).and(Code::INVALID_VALUE.unless(function.is_some() && flags == DESTRUCTOR_IS_NOT_AWAITED))?;
        let handle = new_handle();
        result.set(handle)?;
        let object = Arc::new(Object(HostCall { function, data }));
        OBJECTS.lock().unwrap().insert(handle, Arc::downgrade(&object));
        OF_PROGRAM.lock().unwrap().retain(handle, count)?;
    }
    cudaUserObjectRetain | cuUserObjectRetain (handle: usize, count: u32) {
        OF_PROGRAM.lock().unwrap().retain(handle, count)?;
    }
    cudaUserObjectRelease | cuUserObjectRelease (handle: usize, count: u32) {
        OF_PROGRAM.lock().unwrap().release(handle, count)?;
    }
    cudaGraphRetainUserObject | cuGraphRetainUserObject (graph: usize, handle: usize, count: u32, flags: u32) {
        const MOVE: u32 = 1;
        check_flags(flags, MOVE)?;
        graphs().graph(graph)?.objects.retain(handle, count)?;
        if flags == MOVE {
            OF_PROGRAM.lock().unwrap().release(handle, count)?;
        }
    }
    cudaGraphReleaseUserObject | cuGraphReleaseUserObject (graph: usize, handle: usize, count: u32) {
        graphs().graph(graph)?.objects.release(handle, count)?;
    }
}
