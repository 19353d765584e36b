//! Finds the ordinary programs in a tree, their framework, and the sources that they may share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cudatest_toolchain::Framework;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::array;
use crate::suite::Kind;
use crate::suite::survey::{Looks, is_a_build_folder, is_cuda};

#[derive(Default)]
pub struct Found {
    /// How many files are tests, by a suffix or as programs.
    pub tests: usize,
    programs: Vec<PathBuf>,
    framework: Option<Framework>,
    /// The `.cu` files that are no tests.
    other_cuda_files: Vec<PathBuf>,
    /// Files that look like tests and will not run, each with the reason.
    pub left_out: Vec<(PathBuf, String)>,
}

impl Found {
    pub fn under(root: &Path) -> Self {
        // A CMake build folder holds small programs with which CMake tried the compilers.
        let is_own = |entry: &DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");

            entry.depth() == 0 || !is_hidden && !is_a_build_folder(entry)
        };
        let entries =
            WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_own).flatten();
        let files = entries.filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_path_buf()));
        let (by_suffix, others): (Vec<_>, Vec<_>) = files.partition(|file| Kind::of(&file.to_string_lossy()).is_some());
        let sources: Vec<_> =
            others.into_par_iter().filter_map(|file| Some((Looks::of(&root.join(&file))?, file))).collect();

        let users = |framework| {
            sources.iter().filter(|(looks, _)| looks.has_cases && looks.framework == Some(framework)).count()
        };
        let framework = Framework::ALL
            .into_iter()
            .filter(|framework| users(*framework) > 0)
            .max_by_key(|framework| users(*framework));
        let mut found = Self { framework, ..Self::default() };
        for (looks, file) in sources {
            let uses_the_framework =
                looks.has_cases && framework.is_some() && looks.framework.is_none_or(|own| Some(own) == framework);
            match looks.framework {
                _ if uses_the_framework => found.programs.push(file),
                Some(other) if looks.has_cases => {
                    found.left_out.push((file, format!("it uses {}, and a suite has one framework", other.name())));
                }
                // It only supplies main to the files that hold the cases.
                Some(_) if looks.has_main => found.left_out.push((file, "it has a main and no case".into())),
                _ if is_cuda(&file) && looks.has_main => found.programs.push(file),
                _ if looks.has_main => {
                    found.left_out.push((file, "its name ends in neither .cu nor a test suffix".into()))
                }
                _ if looks.has_cases => {
                    found.left_out.push((file, "it has no main, and no framework that cudatest knows".into()))
                }
                _ if is_cuda(&file) => found.other_cuda_files.push(file),
                _ => {}
            }
        }
        Self { tests: by_suffix.len() + found.programs.len(), ..found }
    }

    /// The lines of `suite.toml`.
    pub fn settings(&self) -> String {
        let mut text = String::from("\n# Further files (globs) that are tests. Each is an ordinary CUDA program.\n");
        text += &format!("tests = {}\n", array(self.patterns()));
        text += "\n# It supplies main to those, and each of their cases is a result: \"catch2\" or \"gtest\".\n";
        match self.framework {
            Some(framework) => text += &format!("framework = \"{}\"\n", framework.name()),
            None => text += "# framework = \"gtest\"\n",
        }
        text += "\n# Files that are compiled once and linked into every test.\n";
        // Among lit-style tests such a file is more likely to be something else.
        let are_shared = !self.programs.is_empty() && self.programs.len() == self.tests;
        text + &format!("sources = {}\n", array(self.other_cuda_files.iter().filter(|_| are_shared)))
    }

    /// One pattern for all `.cu` files if that takes in nothing else, so that new tests are found too.
    fn patterns(&self) -> BTreeSet<String> {
        let has_strays = self.left_out.iter().any(|(file, _)| is_cuda(file))
            || !self.other_cuda_files.is_empty() && self.programs.len() != self.tests;
        let pattern = |file: &PathBuf| match is_cuda(file) && !has_strays {
            true => "**/*.cu".into(),
            false => globset::escape(&file.to_string_lossy()),
        };
        self.programs.iter().map(pattern).collect()
    }
}
