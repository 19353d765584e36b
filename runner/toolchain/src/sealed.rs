//! Cache files that carry a checksum, so that a damaged one is noticed and not believed.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// `body` after its checksum. The checksum covers `key`, so the bytes are of no use under another key.
pub fn seal(key: &blake3::Hash, body: &[u8]) -> Vec<u8> {
    [blake3::keyed_hash(key.as_bytes(), body).as_bytes(), body].concat()
}

/// The body that was sealed with `key`, unless a byte has changed.
pub fn open<'a>(key: &blake3::Hash, sealed: &'a [u8]) -> Option<&'a [u8]> {
    let (checksum, body) = sealed.split_first_chunk::<32>()?;
    (blake3::keyed_hash(key.as_bytes(), body) == *checksum).then_some(body)
}

/// Readers see the old file or the new one, never a part.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(content)?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
