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
    pub case: Option<&'a Listed>,
}

/// One case of a program's listing.
#[derive(Clone)]
pub struct Listed {
    /// With a number after it if an earlier case has the same title.
    pub name: String,
    pub title: String,
    /// Counted from 0, among `count`.
    pub place: usize,
    pub count: usize,
}

/// The framework that an executable uses.
pub fn used_by(program: &[u8]) -> Option<Framework> {
    let holds = |sign: &str| memmem::find(program, sign.as_bytes()).is_some();
    // cudatest holds every sign, and is often a test's launcher.
    let is_candidate = program.starts_with(b"\x7fELF") && !holds(crate::cache::BUILD);
    SIGNS.iter().find(|(sign, _)| is_candidate && holds(sign)).map(|(_, framework)| *framework)
}

impl Question<'_> {
    /// The user's `own` arguments, followed by ours. They apply to the listing too, where they may leave out cases.
    pub fn arguments(self, own: &[OsString], answer: &Path, seed: u64) -> Vec<OsString> {
        let ours = match self.framework {
            Framework::Catch2 => for_catch2(self.case, own, answer, seed),
            Framework::Gtest => for_gtest(self.case, answer),
        };
        own.iter().cloned().chain(ours.into_iter().map(OsString::from)).collect()
    }
}

/// Catch2 matches names loosely, so that one can select several cases. A shard of its own picks exactly one.
fn for_catch2(case: Option<&Listed>, own: &[OsString], answer: &Path, seed: u64) -> Vec<String> {
    let mut ours = vec!["--reporter".into(), format!("xml::out={}", answer.display())];
    // Catch2 refuses an option that is given twice.
    let mut add_unless_given = |spellings: &[&str], value: Option<&str>| {
        if !own.iter().any(|word| spellings.iter().any(|option| is_option(word, option))) {
            ours.extend([spellings[0]].into_iter().chain(value).map(String::from));
        }
    };
    add_unless_given(&["--order"], Some("decl"));
    add_unless_given(&["--rng-seed"], Some(&(seed as u32).to_string()));
    match case {
        None => ours.push("--list-tests".into()),
        Some(Listed { place, count, .. }) => {
            add_unless_given(&["--reporter", "-r"], Some("console"));
            // A case that skips itself would otherwise end the program with a failure.
            add_unless_given(&["--allow-running-no-tests"], None);
            ours.extend(["--shard-count".into(), count.to_string(), "--shard-index".into(), place.to_string()]);
        }
    }
    ours
}

fn for_gtest(case: Option<&Listed>, answer: &Path) -> Vec<String> {
    // A filter cannot escape the characters that it is made of, but `?` matches them.
    let filter = case.map(|case| format!("--gtest_filter={}", case.title.replace(['-', ':', '*', ' '], "?")));
    vec![filter.unwrap_or("--gtest_list_tests".into()), format!("--gtest_output=xml:{}", answer.display())]
}

fn is_option(word: &OsString, option: &str) -> bool {
    word.to_string_lossy().split(['=', ':']).next() == Some(option)
}
