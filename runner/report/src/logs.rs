//! The long texts of results. They move to a temporary file once they are many, so memory does not grow with them.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use crate::text;

const IN_MEMORY: usize = 16 << 20;
/// With more logs than this, no report has room for more than `SHORT_LOG` bytes of each, so no more is kept.
const CROWDED: u64 = 256 << 20;
const SHORT_LOG: usize = 4000;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub diagnostic: String,
    pub output: String,
    pub earlier: Vec<String>,
    pub reproduce: String,
}

impl Log {
    /// The printable output of every attempt, in about `limit` bytes.
    pub fn attempts(&self, limit: usize) -> String {
        let mut all = String::new();
        for (index, output) in self.earlier.iter().enumerate() {
            all += &format!("Attempt {}:\n{}\n\n", index + 1, output.trim_end());
        }
        if !self.earlier.is_empty() && !self.output.is_empty() {
            all += "Last attempt:\n";
        }
        all += &self.output;
        text::clip(&text::printable(&all), limit).into_owned()
    }
}

#[derive(Debug, Clone, Copy)]
pub struct LogId {
    offset: u64,
    length: usize,
}

pub struct Logs(RefCell<SpooledTempFile>);

impl Default for Logs {
    fn default() -> Self {
        Self(RefCell::new(SpooledTempFile::new(IN_MEMORY)))
    }
}

impl Logs {
    pub fn store(&mut self, mut log: Log) -> io::Result<Option<LogId>> {
        if log == Log::default() {
            return Ok(None);
        }
        let file = self.0.get_mut();
        let offset = file.seek(SeekFrom::End(0))?;
        if offset > CROWDED {
            for output in log.earlier.iter_mut().chain([&mut log.output]) {
                *output = text::clip(output, SHORT_LOG).into_owned();
            }
        }
        let bytes = serde_json::to_vec(&log)?;
        file.write_all(&bytes).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot keep logs in a temporary file: {error}; set TMPDIR"))
        })?;
        Ok(Some(LogId { offset, length: bytes.len() }))
    }

    pub fn load(&self, id: Option<LogId>) -> io::Result<Log> {
        let Some(LogId { offset, length }) = id else { return Ok(Log::default()) };
        let mut file = self.0.borrow_mut();
        let mut bytes = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(serde_json::from_slice(&bytes)?)
    }
}
