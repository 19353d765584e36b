//! A Catch2 or GoogleTest program whose cases each run in a process of their own, so that one cannot harm another.

use std::path::PathBuf;
use std::{fs, io};

use cudatest_toolchain::Framework;

use super::case::Prepared;
use crate::compile::request::PROGRAM;
use crate::execute::{self, frameworks};
use crate::scratch::{Folder, Scratch};

pub struct WithCases {
    pub framework: Framework,
    /// A program that cudatest built is unpacked once for all its cases.
    pub unpacked: Option<(PathBuf, Folder)>,
}

impl WithCases {
    /// `None` for a test that does not use a framework after all.
    pub fn of(prepared: &Prepared, scratch: &Scratch) -> io::Result<Option<Self>> {
        let (file, folder) = match (&prepared.foreign, &prepared.artifacts[..]) {
            (Some(foreign), _) => (foreign.command.program.clone(), None),
            (None, [program]) if program.name == PROGRAM => {
                let folder = scratch.folder(&prepared.case.test)?;
                (execute::write(&folder, program)?, Some(folder))
            }
            _ => return Ok(None),
        };
        let framework = frameworks::used_by(&fs::read(&file)?);
        Ok(framework.map(|framework| Self { framework, unpacked: folder.map(|folder| (file, folder)) }))
    }
}
