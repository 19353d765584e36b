//! The arguments that make a Catch2 or GoogleTest program list its cases, or run one, and write its answer as XML.

use std::ffi::OsString;
use std::path::Path;

use cudatest_toolchain::Framework;
use memchr::memmem;

/// Texts of which a program holds one if it is linked to the framework, statically or not. Catch2 counts from version 3.
const SIGNS: [(&str, Framework); 6] = [
    ("--list-listeners", Framework::Catch2),
    ("libCatch2.so", Framework::Catch2),
    ("libCatch2Main.so", Framework::Catch2),
    ("This program contains tests written using Google Test", Framework::Gtest),
    ("libgtest.so", Framework::Gtest),
    ("libgtest_main.so", Framework::Gtest),
];

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub framework: Framework,
    /// The case to run. With none, the program lists them.
    pub case: Option<&'a str>,
}

/// The framework that an executable uses.
pub fn used_by(program: &[u8]) -> Option<Framework> {
    let holds = |sign: &str| memmem::find(program, sign.as_bytes()).is_some();
    // cudatest holds every sign, and is often a test's launcher.
    let is_candidate = program.starts_with(b"\x7fELF") && !holds(crate::cache::BUILD);
    SIGNS.iter().find(|(sign, _)| is_candidate && holds(sign)).map(|(_, framework)| *framework)
}

impl Question<'_> {
    /// The user's `own` arguments with ours around them. They apply to the listing too, where they may leave out cases.
    pub fn arguments(self, own: &[OsString], answer: &Path, seed: u64) -> Vec<OsString> {
        let answer = answer.display();
        let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
        let (before, after) = match (self.framework, self.case) {
            (Framework::Catch2, None) => {
                (vec![], words(&["--list-tests", "--reporter", &format!("xml::out={answer}")]))
            }
            (Framework::Catch2, Some(case)) => {
                let mut after = words(&["--reporter", &format!("xml::out={answer}")]);
                // Catch2 refuses an option that is given twice, and would otherwise draw a new seed for each run.
                let defaults = [
                    (&["--reporter", "-r"][..], &["--reporter", "console"][..]),
                    (&["--rng-seed"], &["--rng-seed", &(seed as u32).to_string()]),
                    (&["--allow-running-no-tests"], &["--allow-running-no-tests"]),
                ];
                for (spellings, default) in defaults {
                    if !own.iter().any(|word| spellings.iter().any(|option| is_option(word, option))) {
                        after.extend(words(default));
                    }
                }
                let escaped = case.replace('\\', r"\\").replace(',', r"\,").replace('"', r#"\""#);
                (words(&[&format!("\"{escaped}\"")]), after)
            }
            (Framework::Gtest, case) => {
                // A filter cannot escape the characters that it is made of, but `?` matches them.
                let choice = case.map(|case| format!("--gtest_filter={}", case.replace(['-', ':', '*'], "?")));
                (
                    vec![],
                    words(&[
                        choice.as_deref().unwrap_or("--gtest_list_tests"),
                        &format!("--gtest_output=xml:{answer}"),
                    ]),
                )
            }
        };
        [before, own.to_vec(), after].concat()
    }
}

fn is_option(word: &OsString, option: &str) -> bool {
    word.to_string_lossy().split(['=', ':']).next() == Some(option)
}
