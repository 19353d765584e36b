//! The host compiler's sanitizers: which ones a set of flags asks for, and whether a compiler has their runtimes.

use crate::probe::{Watch, cached, command, output};
use crate::{Error, Family, Host};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizer {
    Thread,
    Address,
    Undefined,
}

impl Sanitizer {
    /// Those that `flags` turn on, directly or through nvcc's `-Xcompiler`.
    pub fn named_in<'a>(flags: impl IntoIterator<Item = &'a String>) -> Vec<Sanitizer> {
        let lists = flags.into_iter().flat_map(|flag| flag.split("-fsanitize=").skip(1));
        let names: Vec<&str> = lists.flat_map(|list| list.split([',', ' ', '\\', '"'])).collect();
        let all = [Sanitizer::Thread, Sanitizer::Address, Sanitizer::Undefined];
        all.into_iter().filter(|sanitizer| names.contains(&sanitizer.name())).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Sanitizer::Thread => "thread",
            Sanitizer::Address => "address",
            Sanitizer::Undefined => "undefined",
        }
    }

    fn gcc_library(self) -> &'static str {
        match self {
            Sanitizer::Thread => "libtsan",
            Sanitizer::Address => "libasan",
            Sanitizer::Undefined => "libubsan",
        }
    }

    /// The shared library that a program needs to run, and an error if `host` cannot link with this sanitizer.
    /// clang links its runtimes into the program.
    pub(crate) fn runtime(self, host: &Host, cache: Option<&Path>) -> Result<Option<PathBuf>, Error> {
        let probed = cached(cache, (self, &host.path, &host.flags), |watch| self.probe(host, watch));
        probed.map_err(|error| {
            let package = if host.family == Family::Gcc { self.gcc_library() } else { "compiler-rt" };
            Error::Unavailable(format!(
                "{} cannot link a program with -fsanitize={}; install its runtime ({package}), or name another \
                 compiler with --host\n{error}",
                host.spec,
                self.name()
            ))
        })
    }

    fn probe(self, host: &Host, watch: &mut Watch) -> Result<Option<PathBuf>, Error> {
        let folder = tempfile::tempdir().map_err(Error::io(&std::env::temp_dir()))?;
        let source = folder.path().join("empty.cpp");
        std::fs::write(&source, "int main() {}\n").map_err(Error::io(&source))?;
        let ask = |question: &[&str]| output(command(&host.path).current_dir(&folder).args(&host.flags).args(question));
        watch.exists(&host.path);
        ask(&[&format!("-fsanitize={}", self.name()), "empty.cpp"])?;
        if host.family == Family::Clang {
            return Ok(None);
        }
        let link = PathBuf::from(ask(&[&format!("-print-file-name={}.so", self.gcc_library())])?.trim());
        // A gcc that was built without shared libraries has only the static runtime.
        if !link.is_absolute() {
            return Ok(None);
        }
        watch.exists(&link);
        // Programs ask for libtsan.so.2.0.0 by the name of the link beside it, libtsan.so.2.
        let file = link.canonicalize().map_err(Error::io(&link))?;
        Ok(Some(file.with_extension("").with_extension("")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sanitize_flag_names_a_sanitizer() {
        let named = |flags: &str| Sanitizer::named_in(&flags.split(' ').map(String::from).collect::<Vec<_>>());
        assert_eq!(named("-O2 -Xcompiler=-g1,-fsanitize=thread"), [Sanitizer::Thread]);
        assert_eq!(named("-fsanitize=undefined,address"), [Sanitizer::Address, Sanitizer::Undefined]);
        assert_eq!(named("-pthread -fno-sanitize=thread -fsanitize=kernel-address -fsanitize-recover=address"), []);
    }
}
