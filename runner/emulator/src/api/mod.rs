//! The functions that the library exports. Where the runtime and the driver agree, one body serves both names.
//!
//! They trust the program's pointers as far as NVIDIA's libraries do: null is an error, and the rest must be valid.

/// Defines calls that return a CUDA error. The body may use `?`.
///
/// `#[ptsz]` or `#[ptds]` also exports each name with that suffix. Those are the forms that a program built with
/// `--default-stream per-thread` calls.
macro_rules! calls {
    ($($(#[$suffix:ident])? $($name:ident)|+ ($($parameters:tt)*) $body:block)*) => {$(
        const _: () = {
            #[allow(clippy::too_many_arguments)]
            fn body($($parameters)*) -> crate::api::Status {
                $body
                Ok(())
            }
            calls!(@names [$($name)+] ($($parameters)*) "");
            calls!(@suffixed [$($name)+] ($($parameters)*) $($suffix)?);
        };
    )*};
    (@suffixed $names:tt $parameters:tt) => {};
    (@suffixed $names:tt $parameters:tt $suffix:ident) => {
        calls!(@names $names $parameters concat!("_", stringify!($suffix)));
    };
    (@names [$($name:ident)+] $parameters:tt $suffix:expr) => {
        $(calls!(@export $parameters concat!(stringify!($name), $suffix));)+
    };
    (@export ($($parameter:ident: $type:ty),*) $name:expr) => {
        const _: () = {
            #[unsafe(export_name = $name)]
            extern "C" fn call($($parameter: $type),*) -> crate::error::Code {
                crate::api::enter($name, &mut || body($($parameter),*))
            }
        };
    };
}

/// Defines two forms of a copy or fill, which the body gives: one for the default stream, and one that takes a stream.
macro_rules! transfer_calls {
    ($($($plain:ident)|+, $($in_stream:ident)|+ ($($parameters:tt)*) $work:block)*) => {$(
        calls! {
            #[ptds]
            $($plain)|+ ($($parameters)*) {
                $work.run()?;
            }
            #[ptsz]
            $($in_stream)|+ ($($parameters)*, stream: crate::api::streams::Stream) {
                $work.enqueue(stream)?;
            }
        }
    )*};
}

mod absent;
mod attributes;
mod batches;
mod boxes;
mod context;
mod copies;
mod device;
mod entry_points;
mod events;
mod fatbin;
mod fills;
mod graphs;
mod kernels;
mod launches;
mod memory;
mod modules;
mod occupancy;
mod operation;
mod partitions;
mod pointers;
mod pools;
mod streams;
mod tensor_maps;
mod transfer;
mod unchecked;
mod virtual_memory;

#[cfg(not(test))]
pub use absent::gap;

use crate::error::Code;
use crate::process::{SETTINGS, note};
use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type Status = Result<(), Code>;

thread_local! {
    static LAST_ERROR: Cell<Code> = const { Cell::new(Code::SUCCESS) };
    /// Whether the call under way takes the null stream to be the thread's own.
    static IS_PER_THREAD: Cell<bool> = const { Cell::new(false) };
}

fn require_device(call: &str) -> Status {
    static FIRST: Once = Once::new();
    if !SETTINGS.has_device {
        FIRST.call_once(|| note("cuda-call", call));
    }
    Code::NO_DEVICE.unless(SETTINGS.has_device)?;
    Code::NOT_INITIALIZED.unless(!crate::queue::is_fork())
}

fn enter(call: &str, body: &mut dyn FnMut() -> Status) -> Code {
    IS_PER_THREAD.set(call.ends_with("_ptsz") || call.ends_with("_ptds"));
    if !call.trim_start_matches('_').starts_with("cuda") {
        let status = require_device(call).and_then(|()| context::admit_driver_call(call)).and_then(|()| body());
        return status.err().map_or(Code::SUCCESS, Code::for_driver);
    }
    let status = require_device(call).and_then(|()| context::admit_runtime_call(call)).and_then(|()| body());
    let code = status.err().unwrap_or(Code::SUCCESS);
    if code != Code::SUCCESS && code != Code::NOT_READY {
        LAST_ERROR.set(code);
    }
    code
}

/// A handle that nothing has had yet. It is far from those of streams, so that one is never taken for the other.
fn new_handle() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1 << 46);
    // Programs take handles for pointers, and some keep flags in their low bits.
    NEXT.fetch_add(16, Relaxed)
}

/// Refuses flags other than the `known` bits.
fn check_flags(flags: u32, known: u32) -> Status {
    Code::INVALID_VALUE.unless(flags & !known == 0)
}

/// Where the program wants a result.
#[repr(transparent)]
struct Out<T>(*mut T);

impl<T> Clone for Out<T> {
    fn clone(&self) -> Out<T> {
        *self
    }
}

impl<T> Copy for Out<T> {}

impl<T> Out<T> {
    fn set(&self, value: T) -> Status {
        Code::INVALID_VALUE.unless(!self.0.is_null())?;
        // SAFETY: the program gives room for a `T`.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }

    fn set_if_wanted(&self, value: T) {
        let _ = self.set(value);
    }

    fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    /// The value that the program has put there.
    fn given(&self) -> Result<&T, Code> {
        // SAFETY: the program gives a `T`.
        unsafe { self.0.as_ref() }.ok_or(Code::INVALID_VALUE)
    }

    fn set_all(&self, values: impl IntoIterator<Item = T>) -> Status {
        values.into_iter().enumerate().try_for_each(|(index, value)| self.at(index).set(value))
    }

    fn cast<U>(&self) -> Out<U> {
        Out(self.0.cast())
    }

    fn at(&self, index: usize) -> Out<T> {
        Out(if self.0.is_null() { self.0 } else { self.0.wrapping_add(index) })
    }
}

/// A value or an array that the program passes by address.
#[repr(transparent)]
struct In<T>(*const T);

impl<T> Clone for In<T> {
    fn clone(&self) -> In<T> {
        *self
    }
}

impl<T> Copy for In<T> {}

impl<T> In<T> {
    fn slice(&self, length: usize) -> Result<&[T], Code> {
        if length == 0 {
            return Ok(&[]);
        }
        Code::INVALID_VALUE.unless(!self.0.is_null())?;
        // SAFETY: the program gives this many values.
        Ok(unsafe { std::slice::from_raw_parts(self.0, length) })
    }

    fn get(&self) -> Result<&T, Code> {
        Ok(&self.slice(1)?[0])
    }

    fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }
}

impl In<c_char> {
    fn text(&self) -> Result<String, Code> {
        // SAFETY: the program gives a C string.
        Ok(unsafe { CStr::from_ptr(self.get().map(|_| self.0)?) }.to_string_lossy().into_owned())
    }
}
