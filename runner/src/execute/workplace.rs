//! The folder of one run of a test, and the files through which the test answers.

use std::path::PathBuf;
use std::{fs, io};

use super::{Code, Run};
use crate::scratch::{Folder, Scratch};

pub struct Workplace<'a> {
    scratch: &'a Scratch,
    own_folder: Option<Folder>,
    pub notes: PathBuf,
    pub slots: PathBuf,
    pub answer: PathBuf,
}

impl<'a> Workplace<'a> {
    pub fn new(scratch: &'a Scratch, run: &Run) -> io::Result<Self> {
        // A program that others built works elsewhere and mostly writes none of the files, so a folder is wasted on it.
        let needs_a_folder = !matches!(run.code, Code::Foreign(_)) || scratch.root().kept;
        let own_folder = needs_a_folder.then(|| scratch.folder(&format!("run-{}", run.name))).transpose()?;
        let path = |name| own_folder.as_ref().map_or_else(|| scratch.unused_path(name), |folder| folder.join(name));
        // The test may write files of its own beside them.
        let [notes, slots, answer] = ["cudatest-notes", "cudatest-slots", "cudatest-answer.xml"].map(path);
        Ok(Self { scratch, own_folder, notes, slots, answer })
    }

    pub fn folder(&self) -> &Folder {
        self.own_folder.as_ref().unwrap_or(self.scratch.root())
    }
}

impl Drop for Workplace<'_> {
    fn drop(&mut self) {
        if self.own_folder.is_none() {
            for file in [&self.notes, &self.slots, &self.answer] {
                let _ = fs::remove_file(file);
            }
        }
    }
}
