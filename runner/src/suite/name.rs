//! A test's name: its path as text, which no other path shares.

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

#[test]
fn a_byte_and_its_spelling_give_different_names() {
    use std::os::unix::ffi::OsStrExt;
    let name = |bytes: &[u8]| of(std::ffi::OsStr::from_bytes(bytes).as_ref());
    assert_eq!([name(b"\xe9"), name(br"\xe9"), name("é".as_bytes())], [r"\xe9", r"\x5cxe9", "é"]);
}
