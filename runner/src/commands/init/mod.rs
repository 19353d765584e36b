//! `cudatest init`: a `suite.toml` for a tree of tests, from what lies in and around it.

mod programs;

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use regex::{Captures, Regex};

use crate::cli::Init;
use crate::exit::{Stop, refuse};
use crate::session::from_here;
use crate::suite::{manifest, source};

/// How many folders above the tests are searched for their library and support headers.
const LEVELS: usize = 6;

const OTHER_SETTINGS: &str = r#"
# Feature names that hold everywhere, and paths (globs) that are not tests.
features = []
exclude = []

# Seconds that a test may run.
# timeout = 200

# Make warnings errors, except in tests that expect a diagnostic.
# warnings_as_errors = true

# A rule applies where its feature expression holds, to the tests in its folder; both are optional.
# `flags` go to the CUDA compiler, `host_flags` to the host compiler and `link_flags` to the linker.
# [[rule]]
# when = "gcc || clang"
# host_flags = ["-Wall", "-Wextra"]
"#;

/// What lit's harness for libcu++ passes to every compile.
const LIBCUDACXX_RULES: &str = r#"
# The feature libcpp-no-rtti promises this.
[[rule]]
host_flags = ["-fno-rtti"]

[[rule]]
when = "nvcc"
flags = ["--extended-lambda"]
"#;

pub fn init(args: &Init) -> Result<()> {
    let existing =
        |path: &Path| path.canonicalize().map_err(|error| Stop::Usage(format!("{}: {error}", path.display())));
    let root = existing(&args.folder)?;
    if !root.is_dir() {
        refuse!("{} is not a folder", args.folder.display());
    }
    let file = std::path::absolute(args.suite_file.clone().unwrap_or(root.join(manifest::FILE_NAME)))?;
    if file.exists() {
        refuse!("{} exists; edit it, or remove it first", file.display());
    }
    let around: Vec<_> = root
        .ancestors()
        .take(LEVELS)
        .scan(false, |past_checkout, folder| {
            (!std::mem::replace(past_checkout, folder.join(".git").exists())).then_some(folder)
        })
        .collect();
    let nearest = |names: &[&str], fits: &dyn Fn(&Path) -> bool| {
        around.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).find(|path| fits(path))
    };
    let library = nearest(&["include", "libcudacxx/include"], &|folder| folder.join("cuda/std").is_dir());
    let support = nearest(&["support"], &Path::is_dir);
    let own_headers = nearest(&["include"], &Path::is_dir).filter(|_| library.is_none());
    let mut includes = args.include_folders.iter().map(|folder| existing(folder)).collect::<Result<Vec<_>, _>>()?;
    includes
        .extend(support.into_iter().chain(own_headers).filter(|found| !includes.contains(found)).collect::<Vec<_>>());

    let relative = |path: &Path| {
        pathdiff::diff_paths(path, &root).filter(|path| !path.as_os_str().is_empty()).unwrap_or(".".into())
    };
    // A name that is no file here is left for the compiler to search for.
    let given = args.force_includes.iter().map(|header| header.canonicalize().unwrap_or(header.clone()));
    let (mut harnesses, forced): (Vec<_>, Vec<_>) = given.partition(|header| rule_for_harness(header).is_some());
    let forced: Vec<_> =
        forced.into_iter().map(|header| if header.is_absolute() { relative(&header) } else { header }).collect();
    if harnesses.is_empty() {
        harnesses.extend(
            fs::read_dir(&root)?
                .flatten()
                .map(|file| file.path())
                .filter(|file| file.extension().is_some_and(|end| end == "h")),
        );
    }

    let mut text = String::from("# A cudatest suite. Paths are relative to the tests' root folder.\n");
    writeln!(text, "name = {}", string(root.file_name().unwrap_or("tests".as_ref())))?;
    if args.suite_file.is_some() {
        writeln!(text, "\n# The tests' root folder.\nroot = {}", string(&root))?;
    }
    text += "\n# The libcu++ under test, unless --library names another. Without it, the toolkit's own is tested.\n";
    match &library {
        Some(library) => writeln!(text, "library = {}", string(relative(library)))?,
        None => text += "# library = \"../include\"\n",
    }
    writeln!(text, "\n# Include folders, definitions, and headers that are included before each test.")?;
    writeln!(text, "include = {}", array(includes.iter().map(|folder| relative(folder))))?;
    writeln!(text, "define = {}\nforce_include = {}", array(&args.definitions), array(&forced))?;
    let found = programs::Found::under(&root);
    text += &found.settings();
    text += OTHER_SETTINGS;
    if library.is_some() {
        text += LIBCUDACXX_RULES;
    }
    text.extend(harnesses.iter().filter_map(|header| rule_for_harness(header)));
    file.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&file, text))
        .with_context(|| format!("cannot write {} (--suite-file puts it elsewhere)", file.display()))?;

    for (file, reason) in &found.left_out {
        writeln!(
            io::stdout(),
            "left out: {} ({reason})",
            from_here(&root.join(file)).display().to_string().replace(char::is_control, "?")
        )?;
    }
    let count = if found.tests == 1 { "1 test".into() } else { format!("{} tests", found.tests) };
    let next = match &args.suite_file {
        Some(file) => format!("--suite-file {}", crate::process::quote(file)),
        None => crate::process::quote(from_here(&root)),
    };
    Ok(writeln!(io::stdout(), "wrote {} for {count}; next: cudatest list {next}", from_here(&file).display())?)
}

/// A header that redefines main is a harness, and cudatest's own takes its place. Tests may still rely on the system
/// headers that it includes and the other macros that it defines, so a rule carries those over.
fn rule_for_harness(header: &Path) -> Option<String> {
    let code = source::without_comments(&source::read(header).ok()?).replace("\\\n", " ");
    let definition = Regex::new(r"(?m)^\s*#\s*define +(\w+)(\([^)]*\))?[ \t]+(\S.*)").ok()?;
    let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (mains, others): (Vec<_>, Vec<_>) = definition.captures_iter(&code).partition(|found| &found[1] == "main");
    mains.first()?;
    let spell = |found: &Captures| {
        format!(
            "{}{}={}",
            &found[1],
            found.get(2).map_or("", |list| list.as_str()).replace(' ', ""),
            squeeze(&found[3])
        )
    };
    let include = Regex::new(r"(?m)^\s*#\s*include *<([^>]+)>").ok()?;
    Some(format!(
        "\n# cudatest's harness replaces {}. This is what else that header gave the tests.\n[[rule]]\nwhen = \"!nvrtc\"\nforce_include = {}\ndefine = {}\n",
        string(header.file_name()?),
        array(include.captures_iter(&code).map(|found| found[1].to_string())),
        array(others.iter().map(spell)),
    ))
}

/// JSON's strings are TOML's too.
fn string(text: impl Into<PathBuf>) -> String {
    serde_json::Value::from(text.into().to_string_lossy()).to_string()
}

fn array(items: impl IntoIterator<Item = impl Into<PathBuf>>) -> String {
    format!("[{}]", items.into_iter().map(string).collect::<Vec<_>>().join(", "))
}
