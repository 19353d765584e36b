//! The keys of a row that choose its tests and say how they run, and their part in a job's id.

use serde::Serialize;

/// Which tests a job builds or runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scope {
    /// As the PATH of `cudatest run`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// Part K of N, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<(u32, u32)>,
}

/// How a test job runs its tests.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RunOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrapper: Option<String>,
}

impl Scope {
    pub(crate) fn id_parts(&self) -> String {
        let shard = self.shard.map(|(index, count)| format!("{index}of{count}"));
        [("suite", &self.suite), ("filter", &self.filter), ("shard", &shard)].map(id_part).concat()
    }

    /// Whether the rest of an id begins with one of [`Self::id_parts`].
    pub(crate) fn starts(rest_of_id: &str) -> bool {
        ["_suite-", "_filter-", "_shard-"].iter().any(|start| rest_of_id.starts_with(start))
    }
}

impl RunOptions {
    pub fn id_parts(&self) -> String {
        [("repeat", &self.repeat.map(|count| count.to_string())), ("wrapper", &self.wrapper)].map(id_part).concat()
    }

    /// Whether the job with this id has any, so that running its archive needs the matrix file.
    pub fn are_in(job_id: &str) -> bool {
        job_id.contains("_repeat-") || job_id.contains("_wrapper-")
    }
}

/// `_key-value`. A value that is not fit for a file's name is shortened, and a hash keeps it apart from others.
fn id_part((key, value): (&str, &Option<String>)) -> String {
    const LONGEST: usize = 24;
    let Some(value) = value else { return String::new() };
    let words: Vec<_> = value.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let readable = format!("{:.LONGEST$}", words.join("-"));
    if readable == *value {
        return format!("_{key}-{value}");
    }
    format!("_{key}-{readable}.{}", &blake3::hash(value.as_bytes()).to_hex()[..6])
}
