//! `printf` in a kernel. As on a GPU, the host's C library formats each value.

use super::builtins::Thread;
use crate::error::{Outcome, Stop};
use std::ffi::{c_char, c_int, c_void};

unsafe extern "C" {
    static stdout: *mut c_void;
    fn snprintf(buffer: *mut c_char, size: usize, format: *const c_char, ...) -> c_int;
    fn fwrite(data: *const u8, size: usize, count: usize, file: *mut c_void) -> usize;
    fn fflush(file: *mut c_void) -> c_int;
}

/// The buffer in which the compiler packs the values, each at its natural alignment.
struct Values {
    next: u64,
    count: u64,
}

impl Values {
    fn take(&mut self, thread: &mut Thread, size: u8) -> Outcome<u64> {
        let address = self.next.checked_next_multiple_of(size.into()).unwrap_or(0);
        self.next = address.wrapping_add(size.into());
        self.count += 1;
        thread.read(address, size)
    }
}

/// Returns the number of values, as CUDA's does.
pub fn printf(thread: &mut Thread, format: u64, values: u64) -> Outcome<u64> {
    if format == 0 {
        return Ok(u64::MAX);
    }
    let format = thread.read_string(format)?;
    let (mut rest, mut values, mut output) = (&format[..], Values { next: values, count: 0 }, Vec::new());
    while let Some((&byte, after)) = rest.split_first() {
        let length = after.iter().take_while(|byte| b"#0123456789-+ .*hljzt".contains(byte)).count();
        match after.get(length).filter(|_| byte == b'%') {
            Some(&conversion) => {
                output.extend(convert(thread, &after[..length], conversion, &mut values)?);
                rest = &after[length + 1..];
            }
            None => {
                output.push(byte);
                rest = after;
            }
        }
    }
    // SAFETY: the buffer has this length. Going through the C stream keeps the order with the host's output.
    unsafe {
        fwrite(output.as_ptr(), 1, output.len(), stdout);
        fflush(stdout);
    }
    Ok(values.count)
}

fn convert(thread: &mut Thread, options: &[u8], conversion: u8, values: &mut Values) -> Outcome<Vec<u8>> {
    let is_length = |byte: &u8| b"ljzt".contains(byte);
    let is_long = options.iter().any(is_length) && b"diouxX".contains(&conversion);
    let mut specification = vec![b'%'];
    for &byte in options.iter().filter(|byte| !is_length(byte)) {
        match byte {
            b'*' => specification.extend((values.take(thread, 4)? as i32).to_string().bytes()),
            _ => specification.push(byte),
        }
    }
    specification.extend(if is_long { &b"ll"[..] } else { b"" });
    specification.extend([conversion, 0]);
    macro_rules! format_one {
        ($value:expr) => {{
            let (value, specification) = ($value, specification.as_ptr().cast());
            // SAFETY: the specification has one conversion, of the value's type, and the buffer has the size given.
            unsafe {
                let length = snprintf(std::ptr::null_mut(), 0, specification, value).max(0) as usize;
                let mut text = vec![0u8; length + 1];
                snprintf(text.as_mut_ptr().cast(), text.len(), specification, value);
                text.truncate(length);
                text
            }
        }};
    }
    Ok(match conversion {
        b'%' => vec![b'%'],
        _ if is_long || conversion == b'p' => format_one!(values.take(thread, 8)?),
        b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'c' => format_one!(values.take(thread, 4)? as c_int),
        b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'a' | b'A' => format_one!(f64::from_bits(values.take(thread, 8)?)),
        b's' => {
            let mut text = match values.take(thread, 8)? {
                0 => b"(null)".to_vec(),
                address => thread.read_string(address)?,
            };
            text.push(0);
            format_one!(text.as_ptr())
        }
        _ => return Err(Stop::unimplemented(format!("printf conversion %{}", conversion.escape_ascii()))),
    })
}
