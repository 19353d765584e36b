//! Guesses what a source file is for, so that a test which no setting reaches can be named instead of left out unseen.

use std::path::Path;
use std::sync::LazyLock;

use cudatest_toolchain::Framework;
use regex::Regex;
use walkdir::DirEntry;

use super::source;

pub struct Looks {
    pub has_main: bool,
    /// It uses a macro of a framework's kind to define test cases.
    pub has_cases: bool,
    pub framework: Option<Framework>,
}

impl Looks {
    /// `None` for a file that is no source file.
    pub fn of(file: &Path) -> Option<Self> {
        static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u:\b)(?:int|auto)\s+main\s*\(").unwrap());
        // Projects wrap the frameworks' macros in their own, as in C2H_TEST and DECLARE_UNITTEST.
        static CASE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)(?:^|[{};])[ \t]*(?:[A-Z0-9_]*TEST(?:_[A-Z_]+)?|SCENARIO)[ \t]*\(").unwrap()
        });
        let extension = file.extension()?.to_ascii_lowercase();
        ["cpp", "cu", "cc", "cxx", "mm"].contains(&extension.to_str()?).then_some(())?;
        // A test in UTF-16, for one, must be named too. Its own error then says what is wrong with it.
        let Ok(text) = source::read(file) else {
            return Some(Self { has_main: true, has_cases: false, framework: None });
        };
        let code = source::without_comments(&text);
        Some(Self { has_main: MAIN.is_match(&code), has_cases: CASE.is_match(&code), framework: framework_of(&text) })
    }

    pub fn is_test_like(&self) -> bool {
        self.has_main || self.has_cases
    }
}

/// The framework whose header the text includes or, failing that, whose macros it uses.
pub fn framework_of(text: &str) -> Option<Framework> {
    static SIGNS: LazyLock<[(Regex, Framework); 4]> = LazyLock::new(|| {
        let signs = [
            (r#"#\s*include\s*[<"]catch2/"#, Framework::Catch2),
            (r#"#\s*include\s*[<"](?:gtest|gmock)/"#, Framework::Gtest),
            (r#"(?:[A-Z0-9_]*TEST(?:_CASE)?|SCENARIO)\s*\(\s*""#, Framework::Catch2),
            (r"(?:TEST|TEST_F|TEST_P|TYPED_TEST)\s*\(\s*\w+\s*,\s*\w+\s*\)\s*\{", Framework::Gtest),
        ];
        signs.map(|(sign, framework)| (Regex::new(&format!(r"(?m)(?:^|[{{}};])[ \t]*{sign}")).unwrap(), framework))
    });
    let code = source::without_comments(text);
    SIGNS.iter().find(|(sign, _)| sign.is_match(&code)).map(|(_, framework)| *framework)
}

pub fn is_a_build_folder(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_type().is_dir() && entry.path().join("CMakeCache.txt").exists()
}

pub fn is_cuda(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "cu")
}
