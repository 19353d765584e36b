//! Packs a build as its results arrive.

use std::collections::HashSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::{FILES, FORMAT, FORMAT_MEMBER, MANIFEST, Manifest, StoredCase, StoredFile, StoredSection};
use crate::cache::Packed;
use crate::compile::request::Artifact;
use crate::plan::selection::BuildSelection;
use crate::session::Section;
use crate::session::case::{Case, Prepared};
use crate::verdict::Finding;

pub struct Writer {
    path: PathBuf,
    jobs: Vec<String>,
    selection: BuildSelection,
    state: Mutex<State>,
}

struct State {
    tar: tar::Builder<NamedTempFile>,
    written: HashSet<blake3::Hash>,
    sections: Vec<StoredSection>,
    first_error: Option<io::Error>,
}

impl Writer {
    /// Removes an earlier archive first, so that one left by a failed build cannot pass for its result.
    pub fn clear(path: &Path) -> Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(error).context(format!("cannot replace {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    pub fn create(path: &Path, sections: &[Section], jobs: &[String], selection: BuildSelection) -> Result<Self> {
        let state = State::start(path, sections).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.into(), jobs: jobs.into(), selection, state: Mutex::new(state) })
    }

    /// `finding` is the last word of the build, in which a script runs too.
    pub fn add(&self, section: usize, prepared: &Prepared, finding: Finding) {
        let state = &mut *self.state.lock().unwrap();
        let stored = state.add_files(&prepared.artifacts).and_then(|artifacts| {
            Ok(StoredCase {
                case: Case { finding, ..prepared.case.clone() },
                artifacts,
                data: state.add_files(&prepared.data)?,
            })
        });
        match stored {
            Ok(stored) => state.sections[section].cases.push(stored),
            Err(error) => drop(state.first_error.get_or_insert(error)),
        }
    }

    pub fn add_blocked(&self, section: usize, test: &str) {
        self.state.lock().unwrap().sections[section].blocked.push(test.into());
    }

    /// An archive that lacks a test must not be written, since a run of it could pass.
    pub fn spoil(&self, cause: &str) {
        self.state.lock().unwrap().first_error.get_or_insert(io::Error::other(format!("a test is missing: {cause}")));
    }

    pub fn finish(self) -> Result<()> {
        self.state
            .into_inner()
            .unwrap()
            .finish(&self.path, self.jobs, self.selection)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl State {
    fn start(path: &Path, sections: &[Section]) -> io::Result<Self> {
        let folder = std::path::absolute(path)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let file = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
        let mut state =
            Self { tar: tar::Builder::new(file), written: HashSet::new(), sections: Vec::new(), first_error: None };
        state.append(FORMAT_MEMBER, format!("{FORMAT}\n").as_bytes())?;
        for section in sections {
            let read = |file: fs::DirEntry| {
                Ok(Artifact {
                    name: file.file_name().to_string_lossy().into(),
                    content: Packed::of_file(&file.path())?,
                })
            };
            let libraries =
                fs::read_dir(&section.runtime.libraries)?.map(|file| read(file?)).collect::<io::Result<Vec<_>>>()?;
            let libraries = state.add_files(&libraries)?;
            let Section { config, axes, suite, problem, .. } = section;
            let (config, axes, suite, problem) = (config.clone(), axes.clone(), suite.clone(), problem.clone());
            state.sections.push(StoredSection {
                config,
                axes,
                suite,
                root: section.locator.root(),
                toolkit: section.runtime.toolkit.map(|version| version.to_string()),
                is_sanitized: section.runtime.is_sanitized,
                libraries,
                problem,
                blocked: Vec::new(),
                cases: Vec::new(),
            });
        }
        Ok(state)
    }

    fn append(&mut self, name: &str, content: &[u8]) -> io::Result<()> {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        self.tar.append_data(&mut header, name, content)
    }

    fn add_files(&mut self, files: &[Artifact]) -> io::Result<Vec<StoredFile>> {
        let add = |file: &Artifact| {
            let hash = blake3::hash(&file.content.0);
            if self.written.insert(hash) {
                self.append(&format!("{FILES}{hash}"), &file.content.0)?;
            }
            Ok(StoredFile { name: file.name.clone(), hash: hash.to_string() })
        };
        files.iter().map(add).collect()
    }

    fn finish(mut self, path: &Path, jobs: Vec<String>, selection: BuildSelection) -> io::Result<()> {
        self.first_error.take().map_or(Ok(()), Err)?;
        let mut sections = std::mem::take(&mut self.sections);
        sections.iter_mut().for_each(|section| section.cases.sort_by(|a, b| a.case.test.cmp(&b.case.test)));
        let manifest = Packed::new(&serde_json::to_vec(&Manifest {
            arch: std::env::consts::ARCH.into(),
            jobs,
            selection,
            sections,
        })?)?;
        self.append(&format!("{MANIFEST}{}", blake3::hash(&manifest.0)), &manifest.0)?;
        self.tar.into_inner()?.persist(path).map(drop).map_err(|failed| failed.error)
    }
}
