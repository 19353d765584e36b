//! Finds the static runtime in one object's symbol table, and redirects its functions.

use super::objects::Object;
use crate::error::{Code, unimplemented};
use crate::toolkit;
use memchr::memmem;
use object::read::elf::{ElfFile64, ElfSymbol64, Sym as _};
use object::{NativeEndian, Object as _, ObjectSection, ObjectSymbol, SectionIndex, SymbolKind};
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};
use std::ops::Range;

type Elf<'a> = ElfFile64<'a, NativeEndian>;
type Symbol<'a, 'file> = ElfSymbol64<'a, 'file, NativeEndian>;

/// Every static runtime defines this, and no program has a reason to.
const HALLMARK: &str = "cudaGetExportTable";

/// The runtime's functions start on multiples of this, so that even the shortest has room for a jump.
const ALIGNMENT: usize = 16;

struct Function<'a> {
    name: &'a str,
    /// In the process, with the padding after it.
    addresses: Range<usize>,
    /// The emulator's function of the same name.
    replacement: Option<usize>,
}

/// Does nothing to an object without a static runtime, or whose file cannot be read.
pub fn take_over(object: &Object, emulator: &Object) {
    let Some(bytes) = object.map_file() else { return };
    let Ok(file) = Elf::parse(&bytes) else { return };
    let dynamic_names = section_bytes(&file, ".dynstr");
    for (library, version) in [("libcudart.so.12", 12000), ("libcudart.so.13", 13000)] {
        if memmem::find(dynamic_names, library.as_bytes()).is_some() {
            toolkit::found(version);
        }
    }
    if !cfg!(target_arch = "x86_64") {
        return;
    }
    let Some((functions, section)) = runtime_functions(&file, object, emulator) else { return };
    let (Some(first), Some(last)) = (functions.first(), functions.last()) else { return };
    let span = first.addresses.start..last.addresses.end;
    let on_disk = file
        .section_by_index(section)
        .ok()
        .and_then(|section| section.data_range((span.start - object.base) as u64, span.len() as u64).ok().flatten());
    // SAFETY: the span lies in a loaded segment.
    let in_memory = || unsafe { std::slice::from_raw_parts(span.start as *const u8, span.len()) };
    // They differ if the runtime is taken over already, or the file has been replaced.
    if !object.has_code_at(span.clone()) || on_disk != Some(in_memory()) {
        return;
    }
    toolkit::found(version(&functions, file.section_by_index(section).and_then(|s| s.data()).unwrap_or_default()));
    if let Err(error) = redirect(&functions, span) {
        let path = object.path.display();
        unimplemented(&format!("the static CUDA runtime in {path} ({error}); link with `-cudart shared`"));
    }
}

/// The runtime's public functions by address, and their section.
///
/// A name alone does not tell: the program may have functions like `cudaCheck`, the toolkit's headers define a static
/// `cudaLaunchKernel`, and a later toolkit has functions that the emulator has not heard of. But the runtime is one
/// stretch of code, which starts and ends with a private function.
fn runtime_functions<'a>(
    file: &Elf<'a>,
    object: &Object,
    emulator: &Object,
) -> Option<(Vec<Function<'a>>, SectionIndex)> {
    // Every process pays for this, and a C++ program has megabytes of names. So only their first bytes are looked at.
    let names = section_bytes(file, ".strtab");
    let name_onwards =
        |symbol: &Symbol| names.get(symbol.elf_symbol().st_name(NativeEndian) as usize..).unwrap_or_default();
    let code = file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.is_definition());
    let (mut alike, mut other_addresses) = (Vec::new(), Vec::new());
    for symbol in code {
        match name_onwards(&symbol) {
            name if looks_public(name) || looks_private(name) => alike.push(symbol),
            _ => other_addresses.push(symbol.address()),
        }
    }
    let hallmark = alike.iter().find(|symbol| symbol.name() == Ok(HALLMARK))?.address();
    let below = other_addresses.iter().filter(|address| **address < hallmark).max().map_or(0, |address| address + 1);
    let above = other_addresses.iter().filter(|address| **address > hallmark).min().copied().unwrap_or(u64::MAX);
    alike.retain(|symbol| (below..above).contains(&symbol.address()));
    alike.sort_unstable_by_key(Symbol::address);
    let is_private = |symbol: &Symbol| looks_private(name_onwards(symbol));
    let stretch = &alike[alike.iter().position(is_private)?..=alike.iter().rposition(is_private)?];

    let emulator_bytes = emulator.map_file()?;
    let exports = exports(&Elf::parse(&emulator_bytes).ok()?, emulator.base);
    let function = |symbol: &Symbol<'a, '_>| {
        let (name, start) = (symbol.name().ok()?, object.base + symbol.address() as usize);
        let addresses = start..(start + symbol.size() as usize).next_multiple_of(ALIGNMENT);
        Some(Function { name, addresses, replacement: exports.get(name.as_bytes()).copied() })
    };
    let functions = stretch.iter().filter(|symbol| !is_private(symbol)).filter_map(function).collect();
    Some((functions, stretch[0].section_index()?))
}

/// Empty if the file has no such section.
fn section_bytes<'a>(file: &Elf<'a>, name: &str) -> &'a [u8] {
    file.section_by_name(name).and_then(|section| section.data().ok()).unwrap_or_default()
}

fn looks_private(name: &[u8]) -> bool {
    name.starts_with(b"__cudart") || name.starts_with(b"libcudart_static_")
}

fn looks_public(name: &[u8]) -> bool {
    let rest = name.strip_prefix(b"__").unwrap_or(name).strip_prefix(b"cuda");
    rest.and_then(<[u8]>::first).is_some_and(u8::is_ascii_uppercase)
}

/// The addresses of the emulator's functions. Asking the loader could give another object's, and would take its lock.
fn exports<'a>(emulator: &Elf<'a>, base: usize) -> HashMap<&'a [u8], usize> {
    let defined = emulator.dynamic_symbols().filter(ObjectSymbol::is_definition);
    defined.filter_map(|symbol| Some((symbol.name_bytes().ok()?, base + symbol.address() as usize))).collect()
}

/// The runtime cannot be asked for its version without its starting the driver.
fn version(functions: &[Function], code: &[u8]) -> i32 {
    /// `movl $VERSION, (%rdi)`, the core of `cudaRuntimeGetVersion`.
    const STORE: [u8; 2] = [0xc7, 0x07];
    let is_toolkit_12 = functions.iter().any(|function| function.name == "cudaGetDeviceProperties_v2");
    let major: i32 = if is_toolkit_12 { 12000 } else { 13000 };
    let stored = |at: usize| Some(i32::from_le_bytes(*code[at + STORE.len()..].first_chunk()?));
    let is_release = |version: &i32| (major..major + 100).contains(version) && version % 10 == 0;
    memmem::rfind_iter(code, &STORE).filter_map(stored).find(is_release).unwrap_or(major)
}

extern "C" fn unknown_call(name: *const c_char) -> Code {
    // SAFETY: `jump` passes a C string that is never freed.
    crate::api::gap(&unsafe { CStr::from_ptr(name) }.to_string_lossy())
}

/// The x86-64 code that replaces the function's start.
fn jump(function: &Function) -> Vec<u8> {
    const LOAD_FIRST_ARGUMENT: &[u8] = &[0x48, 0xbf];
    const LOAD_R11: &[u8] = &[0x49, 0xbb];
    const JUMP_TO_R11: &[u8] = &[0x41, 0xff, 0xe3];
    let jump_to = |target: usize| [LOAD_R11, &target.to_le_bytes(), JUMP_TO_R11].concat();
    function.replacement.map(jump_to).unwrap_or_else(|| {
        let name = CString::new(function.name).unwrap_or_default().into_raw() as usize;
        [LOAD_FIRST_ARGUMENT, &name.to_le_bytes(), &jump_to(unknown_call as *const () as usize)].concat()
    })
}

fn redirect(functions: &[Function], span: Range<usize>) -> std::io::Result<()> {
    // SAFETY: the call has no preconditions.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    let start = span.start / page * page;
    // Other code shares the first and last pages and may be running, so they stay executable.
    let protect = |extra| {
        let protection = libc::PROT_READ | libc::PROT_EXEC | extra;
        // SAFETY: the pages hold the object's code.
        let status = unsafe { libc::mprotect(start as _, span.end - start, protection) };
        if status == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
    };
    protect(libc::PROT_WRITE)?;
    for function in functions {
        let code = jump(function);
        if code.len() <= function.addresses.len() {
            // SAFETY: the function has room, and no thread has called it yet.
            unsafe { (function.addresses.start as *mut u8).copy_from(code.as_ptr(), code.len()) };
        }
    }
    protect(0)
}
