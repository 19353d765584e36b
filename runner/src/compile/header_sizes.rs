//! Estimates how much code a header brings in, to choose what is worth sharing and what to build first.
//! No result depends on it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cudatest_toolchain::Config;

use super::attempt::Outcome;
use super::host::Hosts;
use super::preprocessed::{directive, lines};
use super::request::Request;
use crate::memo::Memo;

#[derive(Default)]
pub struct SearchPaths(Memo<Vec<PathBuf>, Arc<SearchPath>>);

/// The folders in which one set of flags looks for headers.
pub struct SearchPath {
    folders: Vec<PathBuf>,
    headers: Memo<String, Option<Arc<Header>>>,
}

#[derive(Default)]
struct Header {
    includes: Vec<String>,
    /// About how much of it is C++, which is what takes time, and not directives or comments.
    code_bytes: usize,
}

/// Where the compiler looks for headers by itself.
pub fn system_folders(hosts: &Hosts, config: &Config) -> Outcome<Vec<PathBuf>> {
    let mut folders = vec![config.toolkit.include.clone(), config.toolkit.include.join("cccl")];
    if config.host.is_some() {
        folders.extend(hosts.facts(config)?.search_folders.iter().cloned());
    }
    Ok(folders)
}

/// How much code a test has, with the headers that it includes from beside it.
pub fn own_code_bytes(test: &Path) -> usize {
    let parse = |file: &Path| Header::parse(&std::fs::read(file).unwrap_or_default());
    let Header { includes, code_bytes } = parse(test);
    code_bytes + includes.iter().map(|name| parse(&test.with_file_name(name)).code_bytes).sum::<usize>()
}

impl SearchPaths {
    pub fn search_path(&self, hosts: &Hosts, request: &Request) -> Outcome<Arc<SearchPath>> {
        let mut folders: Vec<_> = request.include_folders().map(|folder| request.root.join(folder)).collect();
        folders.extend(system_folders(hosts, request.config)?);
        Ok(self.0.get(&folders, || Arc::new(SearchPath::new(folders.clone()))))
    }
}

impl SearchPath {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, headers: Memo::default() }
    }

    /// About how much code including `name` brings in, beyond the headers in `seen`. Conditions count as true.
    pub fn bytes_behind(&self, name: &str, seen: &mut HashSet<String>) -> usize {
        let (mut bytes, mut waiting) = (0, vec![name.to_string()]);
        while let Some(name) = waiting.pop() {
            let read = || self.folders.iter().find_map(|folder| std::fs::read(folder.join(&name)).ok());
            let header = self.headers.get(&name, || read().map(|text| Arc::new(Header::parse(&text))));
            if let Some(header) = header.filter(|_| seen.insert(name)) {
                bytes += header.code_bytes;
                waiting.extend(header.includes.iter().filter(|name| !seen.contains(*name)).cloned());
            }
        }
        bytes
    }
}

impl Header {
    fn parse(text: &[u8]) -> Self {
        let (mut header, mut continues_a_directive) = (Self::default(), false);
        for line in lines(text).map(<[u8]>::trim_ascii) {
            let found = directive(line);
            if let Some((b"include" | b"include_next", operand)) = found {
                let name = operand.split(|byte| b"<>\"".contains(byte)).nth(1);
                header.includes.extend(name.map(|name| String::from_utf8_lossy(name).into_owned()));
            }
            let in_directive = continues_a_directive || found.is_some();
            if !in_directive && !line.starts_with(b"/") && !line.starts_with(b"*") {
                header.code_bytes += line.len();
            }
            continues_a_directive = in_directive && line.ends_with(b"\\");
        }
        header
    }
}
