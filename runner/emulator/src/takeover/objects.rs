//! The executable and the shared libraries that the process has loaded.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub struct Object {
    pub path: PathBuf,
    /// What the loader has added to the addresses in the file.
    pub base: usize,
    /// The addresses of its executable segments.
    code: Vec<Range<usize>>,
}

impl Object {
    pub fn has_code_at(&self, addresses: Range<usize>) -> bool {
        self.code.iter().any(|segment| segment.start <= addresses.start && addresses.end <= segment.end)
    }

    pub fn map_file(&self) -> Option<memmap2::Mmap> {
        // SAFETY: the loader has mapped the same file, so a change to it would break the process anyway.
        unsafe { memmap2::Mmap::map(&std::fs::File::open(&self.path).ok()?) }.ok()
    }

    pub fn is_emulator(&self) -> bool {
        let here = loaded as *const () as usize;
        self.has_code_at(here..here + 1)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Counts {
    loads: u64,
    pub unloads: u64,
}

impl Counts {
    pub const NONE: Counts = Counts { loads: 0, unloads: 0 };
}

/// Shows the objects to `visit` for as long as it returns true.
fn visit_while(mut visit: &mut dyn FnMut(&libc::dl_phdr_info) -> bool) {
    unsafe extern "C" fn call(object: *mut libc::dl_phdr_info, _: usize, visit: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid object, and the pointer from below.
        let goes_on = unsafe { (*visit.cast::<&mut dyn FnMut(&libc::dl_phdr_info) -> bool>())(&*object) };
        (!goes_on).into()
    }
    // SAFETY: `visit` outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(call), (&raw mut visit).cast()) };
}

pub fn counts() -> Counts {
    let mut counts = Counts::NONE;
    visit_while(&mut |first| {
        counts = Counts { loads: first.dlpi_adds, unloads: first.dlpi_subs };
        false
    });
    counts
}

pub fn loaded() -> Vec<Object> {
    let mut objects = Vec::new();
    visit_while(&mut |object| {
        // SAFETY: the loader gives a C string, and this many headers.
        let (name, headers) = unsafe {
            (CStr::from_ptr(object.dlpi_name), std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()))
        };
        let path = if name.is_empty() { "/proc/self/exe".into() } else { OsStr::from_bytes(name.to_bytes()).into() };
        let base = object.dlpi_addr as usize;
        let executable = headers.iter().filter(|h| h.p_type == libc::PT_LOAD && h.p_flags & libc::PF_X != 0);
        let code = executable.map(|h| base + h.p_vaddr as usize..base + (h.p_vaddr + h.p_memsz) as usize).collect();
        objects.push(Object { path, base, code });
        true
    });
    objects
}
