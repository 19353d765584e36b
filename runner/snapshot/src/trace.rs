//! The list of the paths that a process and its children looked at.
//!
//! They append to the file that [`VARIABLE`] names. Each record is one byte for the [`Access`], the path as the process
//! spelled it, and a NUL.

use std::ffi::CStr;

pub const VARIABLE: &CStr = c"CUDATEST_TRACE";
/// The name of the list in a continuation's folder. A continuation's list starts with what its snapshot had looked at.
pub const FILE_NAME: &str = "paths-looked-at";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Access {
    /// It was opened for reading.
    Read = b'r',
    /// It was found to exist.
    Found = b'f',
    /// It was looked for in vain.
    Missed = b'm',
    /// The names in this folder were read.
    Listed = b'l',
}

/// `None` for a list that is damaged, or that has a path which is not UTF-8.
pub fn parse(list: &[u8]) -> Option<Vec<(&str, Access)>> {
    let records = str::from_utf8(list).ok()?.split_terminator('\0');
    let parsed = records.map(|record| {
        let (kind, path) = record.split_at_checked(1)?;
        let mut kinds = [Access::Read, Access::Found, Access::Missed, Access::Listed].into_iter();
        Some((path, kinds.find(|access| kind.as_bytes() == [*access as u8])?))
    });
    parsed.collect()
}
