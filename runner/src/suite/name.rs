//! A test's name: its path as text, which no other path shares.

use std::collections::HashSet;
use std::path::Path;

/// A byte that is not UTF-8 is written `\xNN`, and so is a backslash that would look like one.
pub fn of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name += &chunk.valid().replace(r"\x", r"\x5cx");
        name.extend(chunk.invalid().iter().map(|byte| format!(r"\x{byte:02x}")));
    }
    name
}

/// Gives out names of which no two are equal.
#[derive(Default)]
pub struct Unique(HashSet<String>);

impl Unique {
    /// The name itself if it is free, else `NAME (2)` and so on.
    pub fn take(&mut self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let free = std::iter::once(name.to_string()).chain(numbered).find(|name| self.0.insert(name.clone()));
        free.expect("the numbers do not end")
    }
}

#[test]
fn a_byte_and_its_spelling_give_different_names() {
    use std::os::unix::ffi::OsStrExt;
    let name = |bytes: &[u8]| of(std::ffi::OsStr::from_bytes(bytes).as_ref());
    assert_eq!([name(b"\xe9"), name(br"\xe9"), name("é".as_bytes())], [r"\xe9", r"\x5cxe9", "é"]);
}
