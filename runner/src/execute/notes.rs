//! What a test's process reported as it ran. The harness, the kernel worker and the emulator append the lines.

use std::path::Path;

use crate::process::End;

/// Set in the upper word of a thread's slot when its main returned.
const RETURNED: u64 = 1 << 32;

pub struct Observed {
    pub end: End,
    pub output: String,
    pub notes: Notes,
    /// One for each thread, when the kernel ended without an error.
    pub slots: Vec<u64>,
}

#[derive(Default)]
pub struct Notes(pub String);

pub struct CudaError<'a> {
    pub code: u32,
    /// Its name and description.
    pub text: &'a str,
}

pub struct ThreadFailure {
    pub block: usize,
    pub thread: usize,
    /// `None` when the thread ended without returning from main.
    pub value: Option<i32>,
    pub count: usize,
}

impl Notes {
    pub fn read(file: &Path) -> Self {
        Self(String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()).into_owned())
    }

    /// The detail of the first note of this kind.
    pub fn get(&self, kind: &str) -> Option<&str> {
        let split = |line| str::split_once(line, ' ').unwrap_or((line, ""));
        self.0.lines().map(split).find(|(found, _)| *found == kind).map(|(_, detail)| detail)
    }

    pub fn has(&self, kind: &str) -> bool {
        self.get(kind).is_some()
    }

    pub fn number(&self, kind: &str) -> Option<i32> {
        self.get(kind)?.parse().ok()
    }

    pub fn error(&self, kind: &str) -> Option<CudaError<'_>> {
        let (code, text) = self.get(kind)?.split_once(' ')?;
        Some(CudaError { code: code.parse().ok()?, text })
    }
}

impl CudaError<'_> {
    /// A failed assertion, a trap, a bad access or a bad instruction. The runtime and the driver share these numbers.
    pub fn is_the_kernels_fault(&self) -> bool {
        matches!(self.code, 700 | 710 | 714..=719)
    }

    /// Out of memory, or in use by another process.
    pub fn is_busy(&self) -> bool {
        matches!(self.code, 2 | 46)
    }
}

impl Observed {
    pub fn thread_failure(&self) -> Option<ThreadFailure> {
        let threads = self.notes.number("device-begin").unwrap_or(1).max(1) as usize;
        let (index, slot) = self.slots.iter().enumerate().find(|(_, slot)| **slot != RETURNED)?;
        Some(ThreadFailure {
            block: index / threads,
            thread: index % threads,
            value: (slot >> 32 == 1).then_some(*slot as i32),
            count: self.slots.iter().filter(|slot| **slot != RETURNED).count(),
        })
    }
}
