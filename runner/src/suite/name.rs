//! A test's name: its path as text, from which the path can be had again.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// A byte that is not UTF-8 is written `\xNN`, and so is a backslash that would look like one.
pub fn of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name += &chunk.valid().replace(r"\x", r"\x5cx");
        name.extend(chunk.invalid().iter().map(|byte| format!(r"\x{byte:02x}")));
    }
    name
}

pub fn to_path(name: &str) -> PathBuf {
    let mut parts = name.split(r"\x");
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(2)) {
        bytes.extend(u8::from_str_radix(digits, 16).into_iter().chain(rest.bytes()));
    }
    OsString::from_vec(bytes).into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_name_leads_back_to_its_path(bytes in prop::collection::vec(prop::sample::select(&b"\\xe9\xe9\xc3\xa9"[..]), 0..9)) {
            let path = PathBuf::from(OsString::from_vec(bytes));
            prop_assert_eq!(to_path(&of(&path)), path);
        }
    }
}
