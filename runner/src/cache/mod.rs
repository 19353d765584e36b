//! What is remembered between runs: builds, compiler steps, probes and each test's last result.

pub mod builds;
pub mod history;
pub mod inputs;
mod scan;
mod store;

pub use scan::{is_unpredictable, raw_string_starts};
use serde::{Deserialize, Serialize};
pub use store::{Reach, Store, Usage};

pub type Key = blake3::Hash;

/// The key of a value. Each kind of entry starts its value with a word of its own.
pub fn key(value: &impl Serialize) -> Key {
    blake3::hash(&postcard::to_stdvec(&(env!("CARGO_PKG_VERSION"), value)).expect("a key holds plain data"))
}

/// A file's content, compressed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Packed {
    pub fn new(content: &[u8]) -> std::io::Result<Self> {
        zstd::bulk::compress(content, 1).map(Self)
    }

    pub fn of_file(path: &std::path::Path) -> std::io::Result<Self> {
        Self::new(&std::fs::read(path)?)
    }

    pub fn unpack(&self) -> std::io::Result<Vec<u8>> {
        zstd::decode_all(&self.0[..])
    }
}
