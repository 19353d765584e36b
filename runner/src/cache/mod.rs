//! What is remembered between runs: builds, compiler steps, probes and each test's last result.

pub mod builds;
pub mod files;
pub mod history;
pub mod inputs;
pub mod reads;
pub mod roots;
mod scan;
mod store;

use cudatest_toolchain::sealed;
pub use scan::raw_string_starts;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use store::{Reach, Store, Usage};

/// A digest of the code that decides what an entry holds.
pub const BUILD: &str = env!("CUDATEST_BUILD");

pub type Key = blake3::Hash;

/// The key of a value. Each kind of entry starts its value with a word of its own.
pub fn key(value: &impl Serialize) -> Key {
    blake3::hash(&postcard::to_stdvec(value).expect("a key holds plain data"))
}

fn encode(key: &Key, value: &impl Serialize) -> Vec<u8> {
    sealed::seal(key, &postcard::to_stdvec(value).expect("an entry holds plain data"))
}

/// `None` for an entry that is damaged, or that was stored under another key.
fn decode<T: DeserializeOwned>(key: &Key, entry: &[u8]) -> Option<T> {
    postcard::from_bytes(sealed::open(key, entry)?).ok()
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
