//! The supply that takes tests from an archive. It is checked whole before anything runs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cudatest_report::event::{Device, Mode};

use super::{FILES, FORMAT, FORMAT_MEMBER, MANIFEST, Manifest, StoredFile, StoredSection};
use crate::cache::Packed;
use crate::compile::request::Artifact;
use crate::execute::Runtime;
use crate::plan::selection::{BuildSelection, Filter};
use crate::process::interrupt;
use crate::scratch::Scratch;
use crate::session::case::Prepared;
use crate::session::{Locator, Section, Supply, TestJob};
use crate::suite::directives::seconds;
use crate::verdict::Finding;

pub struct Reader {
    file: File,
    /// The offset and size of each member, by its hash.
    members: HashMap<String, (u64, usize)>,
    stored: Vec<StoredSection>,
    build_filter: Filter,
    selection: BuildSelection,
    sections: Vec<Section>,
    /// The matrix jobs that wrote it, if any.
    pub built_by: Vec<String>,
}

impl Reader {
    pub fn open(path: &Path, scratch: &Scratch) -> Result<Self> {
        Self::read(path, scratch).with_context(|| format!("cannot use the archive {}", path.display()))
    }

    fn read(path: &Path, scratch: &Scratch) -> Result<Self> {
        let mut reader = Self {
            file: File::open(path)?,
            members: HashMap::new(),
            stored: Vec::new(),
            build_filter: Filter::default(),
            selection: BuildSelection::default(),
            sections: Vec::new(),
            built_by: Vec::new(),
        };
        let manifest = reader.check_members()?;
        let Manifest { arch, jobs, selection, sections } =
            serde_json::from_slice(&manifest.unpack()?).context("its manifest is damaged")?;
        ensure!(
            arch == std::env::consts::ARCH,
            "it was built for {arch}, and this machine is {}",
            std::env::consts::ARCH
        );
        for stored in &sections {
            let files = stored.cases.iter().flat_map(|case| case.artifacts.iter().chain(&case.data));
            for StoredFile { name, hash } in files.chain(&stored.libraries) {
                ensure!(
                    Path::new(name).file_name().is_some_and(|last| last == name.as_str()),
                    "it holds the unsafe path {name:?}"
                );
                ensure!(reader.members.contains_key(hash), "it is damaged: {name} is missing");
            }
            let timeouts =
                stored.cases.iter().flat_map(|stored| [stored.case.timeout, stored.case.suite_timeout]).flatten();
            ensure!(
                timeouts.into_iter().all(|timeout| seconds(&timeout.to_string()).is_ok()),
                "its manifest is damaged"
            );
            let libraries = scratch.lasting_folder("libraries")?;
            for library in reader.files(&stored.libraries)? {
                fs::write(libraries.join(library.name), library.content.unpack()?)?;
            }
            let sms = stored
                .axes
                .sm
                .split(';')
                .map(str::parse)
                .collect::<Result<_, _>>()
                .ok()
                .context("its manifest is damaged")?;
            let toolkit = stored.toolkit.as_ref().unwrap_or(&stored.axes.ctk).parse().ok();
            reader.sections.push(Section {
                config: stored.config.clone(),
                axes: stored.axes.clone(),
                suite: stored.suite.clone(),
                locator: Locator::Archive { file: std::path::absolute(path)?, root: stored.root.clone() },
                mode: Mode::Run,
                runtime: Arc::new(Runtime {
                    sms: cudatest_toolchain::SmSet(sms),
                    toolkit,
                    libraries,
                    is_sanitized: stored.is_sanitized,
                }),
                problem: stored.problem.clone(),
            });
        }
        reader.build_filter = selection.filter().context("its manifest is damaged")?;
        (reader.stored, reader.built_by, reader.selection) = (sections, jobs, selection);
        Ok(reader)
    }

    /// Verifies each member against its name, and returns the manifest.
    fn check_members(&mut self) -> Result<Packed> {
        let mut tar = tar::Archive::new(io::BufReader::new(&self.file));
        let mut members = tar.entries()?;
        let first =
            members.next().and_then(Result::ok).filter(|first| *first.path_bytes() == *FORMAT_MEMBER.as_bytes());
        let version = io::read_to_string(first.context("it is not a cudatest archive")?.take(16)).unwrap_or_default();
        ensure!(
            version.trim().parse().is_ok_and(|version| (1..=FORMAT).contains(&version)),
            "it has format {:?}, and this cudatest reads 1 to {FORMAT}; upgrade cudatest",
            version.trim()
        );
        let mut manifest = None;
        for member in members {
            let mut member = member.context("it is damaged")?;
            let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            let hash = name
                .strip_prefix(FILES)
                .or(name.strip_prefix(MANIFEST))
                .filter(|hash| blake3::Hash::from_hex(hash).is_ok());
            let Some(hash) = hash.filter(|_| member.header().entry_type().is_file()) else {
                bail!("it holds the unsafe path {name:?}")
            };
            let mut content = Vec::new();
            member.read_to_end(&mut content).context("it is damaged")?;
            ensure!(
                blake3::hash(&content).to_hex().as_str() == hash,
                "it is damaged: a member does not match its checksum"
            );
            self.members.insert(hash.into(), (member.raw_file_position(), content.len()));
            manifest = name.starts_with(MANIFEST).then_some(Packed(content));
        }
        manifest.context("it is damaged: it ends before its manifest")
    }

    fn files(&self, files: &[StoredFile]) -> io::Result<Vec<Artifact>> {
        let read = |StoredFile { name, hash }: &StoredFile| {
            let (offset, size) = self.members[hash];
            let mut content = vec![0; size];
            self.file.read_exact_at(&mut content, offset)?;
            if blake3::hash(&content).to_hex().as_str() != hash {
                return Err(io::Error::other("the archive changed during the run"));
            }
            Ok(Artifact { name: name.clone(), content: Packed(content) })
        };
        files.iter().map(read).collect()
    }
}

impl Supply for Reader {
    fn sections(&self) -> &[Section] {
        &self.sections
    }

    fn tests(&self, section: usize) -> Vec<&str> {
        let stored = &self.stored[section];
        let blocked = stored.blocked.iter().filter(|_| stored.problem.is_some());
        stored.cases.iter().map(|stored| &stored.case.test).chain(blocked).map(String::as_str).collect()
    }

    fn build_filter(&self) -> Option<&Filter> {
        Some(&self.build_filter)
    }

    fn build_selection(&self) -> Option<&BuildSelection> {
        Some(&self.selection)
    }

    fn may_have_cases(&self, job: TestJob) -> bool {
        self.stored[job.section].cases.get(job.test).is_some_and(|stored| stored.case.may_have_cases)
    }

    fn prepare(&self, job: TestJob, _: Option<Device>) -> Prepared {
        let stored = &self.stored[job.section].cases[job.test];
        let mut prepared = Prepared::from(stored.case.clone());
        match self.files(&stored.artifacts).and_then(|artifacts| Ok((artifacts, self.files(&stored.data)?))) {
            _ if interrupt::cancelled() => prepared.case.finding = Finding::Cancelled,
            _ if stored.case.finding == Finding::Cancelled => {
                prepared.case.finding = Finding::no_verdict("its build was cut off")
            }
            Ok(files) => (prepared.artifacts, prepared.data) = files,
            Err(error) => prepared.case.finding = Finding::no_verdict(error.to_string()),
        }
        prepared
    }
}
