//! Catch2 and GoogleTest: the host compiler's own copy, or else one that is installed like a toolchain.

use crate::probe::{Watch, cached, command, output};
use crate::store::Recipe;
use crate::{Catalog, Error, Host, Options};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Framework {
    Catch2,
    Gtest,
}

/// What a program needs in order to be built with a framework, and to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FrameworkFiles {
    /// Where it was installed. `None` when the host compiler finds it unaided.
    pub prefix: Option<PathBuf>,
    /// As `-l` takes them, in the order for the linker.
    pub libraries: Vec<String>,
}

impl FrameworkFiles {
    /// An installed framework was built against the newest C++ library, so that comes with it. Code from an older
    /// compiler runs on it too.
    pub fn run_time_libraries(&self) -> std::io::Result<Vec<PathBuf>> {
        let Some(prefix) = &self.prefix else { return Ok(Vec::new()) };
        let is_needed = |name: &str| {
            let is_own = self.libraries.iter().any(|library| name.starts_with(&format!("lib{library}.so.")));
            is_own || ["libstdc++.so.6", "libgcc_s.so.1"].contains(&name)
        };
        let files = std::fs::read_dir(prefix.join("lib"))?.collect::<Result<Vec<_>, _>>()?;
        Ok(files
            .iter()
            .filter(|file| file.file_name().to_str().is_some_and(is_needed))
            .map(|file| file.path())
            .collect())
    }
}

impl Framework {
    pub const ALL: [Framework; 2] = [Framework::Catch2, Framework::Gtest];

    pub fn name(self) -> &'static str {
        match self {
            Framework::Catch2 => "catch2",
            Framework::Gtest => "gtest",
        }
    }

    /// Catch2 has this header from version 3 on.
    fn header(self) -> &'static str {
        match self {
            Framework::Catch2 => "catch2/catch_session.hpp",
            Framework::Gtest => "gtest/gtest.h",
        }
    }

    /// Each library, and whether a copy of the framework is of no use without it.
    fn libraries(self) -> &'static [(&'static str, bool)] {
        match self {
            Framework::Catch2 => &[("Catch2Main", true), ("Catch2", true)],
            Framework::Gtest => &[("gtest_main", true), ("gmock", false), ("gtest", true)],
        }
    }

    pub fn provide(self, catalog: &Catalog, host: &Host, options: &Options) -> Result<FrameworkFiles, Error> {
        let question = (self, &host.path, &host.flags);
        match cached(options.probe_cache.as_deref(), question, |watch| self.known_to(host, watch))? {
            Some(libraries) => Ok(FrameworkFiles { prefix: None, libraries }),
            None => {
                let libraries = self.libraries().iter().map(|(name, _)| name.to_string()).collect();
                Ok(FrameworkFiles { prefix: Some(self.install(catalog, options)?), libraries })
            }
        }
    }

    /// The prefix, which is installed first if need be.
    pub(crate) fn install(self, catalog: &Catalog, options: &Options) -> Result<PathBuf, Error> {
        Recipe { name: self.name().into(), ..Recipe::new(catalog, self.name(), "", None) }.provide(options)
    }

    /// The libraries of the copy that `host` finds by itself, if it finds a whole one.
    fn known_to(self, host: &Host, watch: &mut Watch) -> Result<Option<Vec<String>>, Error> {
        let ask = |question: &[&str]| output(command(&host.path).args(&host.flags).args(question));
        // The answer changes when a package manager adds or removes the framework.
        for usual_folder in ["/usr/include", "/usr/local/include"] {
            watch.exists(&Path::new(usual_folder).join(self.header()));
        }
        watch.exists(&host.path);
        let mut found = Vec::new();
        for (library, is_needed) in self.libraries() {
            let mut is_there = false;
            for extension in ["a", "so"] {
                let file = PathBuf::from(ask(&[&format!("-print-file-name=lib{library}.{extension}")])?.trim());
                is_there |= file.is_absolute() && watch.exists(&file);
            }
            if is_there {
                found.push(library.to_string());
            } else if *is_needed {
                return Ok(None);
            }
        }
        let has_headers = ask(&["-M", "-x", "c++", "-include", self.header(), "/dev/null"]).is_ok();
        Ok(has_headers.then_some(found))
    }
}
