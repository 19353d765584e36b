//! `--changed-since`: which tests read a file that has changed since a git revision.
//!
//! It starts no compiler and needs no cache. It reads the includes from the text, and each doubt selects the test.

mod checkout;
mod graph;
mod includes;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use checkout::Checkout;
use cudatest_toolchain::{Config, Version};
use graph::{Graph, Place};
use includes::Include;

use crate::compile::Builder;
use crate::compile::request::{Product, Request};
use crate::plan::Target;
use crate::session::from_here;
use crate::suite::{Kind, Origin, Suite, Test, manifest};

/// The options that take a path with no blank before it.
const JOINED_OPTIONS: [&str; 8] = ["-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-I", "-L", "-B"];

/// Why a test is selected.
#[derive(Clone)]
pub enum Reason {
    Changed(PathBuf),
    Untracked(PathBuf),
    Outside(PathBuf),
    Unreadable(PathBuf),
    UnnamedInclude(PathBuf),
    /// Nothing tells which files it reads.
    Unknown(&'static str),
}

pub struct Changes {
    checkout: Checkout,
    /// The files that every test depends on, such as `toolchains.toml`.
    common_files: Vec<PathBuf>,
    graphs: RefCell<HashMap<Vec<Place>, Graph>>,
    has_warned: Cell<bool>,
}

impl Changes {
    /// `command_files` are those that the command itself uses, such as a matrix file or a wrapper.
    pub fn since(revision: &str, suites: &[Suite], command_files: &[PathBuf], scratch: &Path) -> Result<Self> {
        let here = std::env::current_dir()?;
        let folders: Vec<_> =
            [&here].into_iter().chain(suites.iter().map(|suite| &suite.root)).map(PathBuf::as_path).collect();
        let checkout = Checkout::compare(&folders, revision, scratch)?;
        let catalogs = here.ancestors().map(|folder| folder.join("toolchains.toml"));
        let mut common_files: Vec<_> = catalogs.chain(command_files.iter().map(|file| here.join(file))).collect();
        // A program of the machine's, such as compute-sanitizer, is no more a change than a compiler is.
        common_files.retain(|file| checkout.follow(file).real.starts_with(&checkout.top));
        Ok(Self { checkout, common_files, graphs: RefCell::default(), has_warned: Cell::new(false) })
    }

    /// For each of the target's tests, why it is selected, or `None` if nothing that it reads has changed.
    pub fn reasons(&self, target: &Target, builder: &Builder) -> Vec<Option<Reason>> {
        let scan = Scan::new(self, target, builder);
        let shared = scan.check_what_all_tests_read();
        let reason = |test| shared.clone().and_then(|()| scan.check_test(test)).err();
        let reasons: Vec<_> = target.suite.tests.iter().map(reason).collect();
        if let Some(outside) = reasons.iter().flatten().find(|reason| matches!(reason, Reason::Outside(_)))
            && !self.has_warned.replace(true)
        {
            crate::warn(&format!("--changed-since selects every test that reads such a file: {outside}"));
        }
        reasons
    }
}

/// The search for changes in one suite and configuration.
struct Scan<'a> {
    changes: &'a Changes,
    target: &'a Target<'a>,
    /// Where the compiler looks for headers by itself. `None` if it would not say.
    system_folders: Option<Vec<PathBuf>>,
    /// What lies under these comes with a compiler or with cudatest.
    toolchain_roots: Vec<PathBuf>,
}

impl<'a> Scan<'a> {
    fn new(changes: &'a Changes, target: &'a Target<'a>, builder: &Builder) -> Self {
        let Target { suite, config, .. } = target;
        let system_folders = builder.system_folders(config).ok();
        let is_release = config.library.spec.as_ref().is_none_or(|spec| spec.parse::<Version>().is_ok());
        let mut toolchain_roots = system_folders.clone().unwrap_or_default();
        toolchain_roots.extend(config.library.includes.iter().filter(|_| is_release).cloned());
        toolchain_roots.extend(matches!(suite.origin, Origin::BuiltIn).then(|| suite.root.with_file_name("")));
        toolchain_roots.extend(config.framework.iter().filter_map(|framework| framework.prefix.clone()));
        toolchain_roots.retain(|root| !changes.checkout.top.starts_with(root));
        Self { changes, target, system_folders, toolchain_roots }
    }

    /// `path` may be relative to the suite's root, where the compiler works.
    fn place(&self, path: impl AsRef<Path>) -> Place {
        let path = self.target.suite.root.join(path);
        Place { is_toolchains: self.toolchain_roots.iter().any(|root| path.starts_with(root)), path }
    }

    fn check_file(&self, path: impl AsRef<Path>) -> Result<(), Reason> {
        self.place(path).check(&self.changes.checkout)
    }

    fn check_what_all_tests_read(&self) -> Result<(), Reason> {
        let (Target { suite, config, .. }, checkout) = (self.target, &self.changes.checkout);
        self.changes.common_files.iter().try_for_each(|file| Place::of_project(file).check(checkout))?;
        if let Origin::SuiteFile(file) = &suite.origin {
            self.check_file(file)?;
        }
        // The compiler may be a script that the project keeps.
        config
            .program_files()
            .try_for_each(|path| Place { path: path.clone(), is_toolchains: true }.check(checkout))?;
        for source in &suite.manifest.sources {
            self.check_compile(&self.target.request(source, source, Product::Object))?;
        }
        let root = Path::new("");
        let mut probes = suite.manifest.probes.values();
        probes.try_for_each(|probe| self.check_compile(&self.target.request(probe, root, Product::Diagnostics)))
    }

    fn check_test(&self, test: &'a Test) -> Result<(), Reason> {
        let (suite, folder) = (self.target.suite, test.path.parent().unwrap_or(Path::new("")));
        self.check_file(&test.path)?;
        // A suite.toml that was deleted below the root had kept the test in another suite.
        folder.ancestors().try_for_each(|folder| self.check_file(folder.join(manifest::FILE_NAME)))?;
        if test.kind == Kind::Shell {
            return Err(Reason::Unknown("a script may read any file"));
        }
        let folder = suite.root.join(folder);
        let is_its_data =
            |file: &&PathBuf| file.parent() == Some(&folder) && file.extension().is_some_and(|end| end == "dat");
        let data = suite.data_files(&folder);
        self.changes
            .checkout
            .differing()
            .filter(is_its_data)
            .chain(data.iter())
            .try_for_each(|file| self.check_file(file))?;
        let order = self.target.order(test).map_err(|_| Reason::Unknown("it has a mistake"))?;
        self.check_compile(&order.request)
    }

    fn check_compile(&self, request: &Request) -> Result<(), Reason> {
        let checkout = &self.changes.checkout;
        let system_folders = self.system_folders.as_ref().ok_or(Reason::Unknown("the host compiler does not work"))?;
        let mut folders: Vec<_> = request.include_folders().map(|folder| self.place(folder)).collect();
        let mut names = vec!["cuda_runtime.h".to_owned()];
        names.extend(request.options.force_includes.iter().map(|header| header.to_string_lossy().into_owned()));
        for flag in flags(request.config, request) {
            if flag.starts_with('@') || ["=@", "options-file", "-optf"].iter().any(|mark| flag.contains(mark)) {
                return Err(Reason::Unknown("it takes its options from a file"));
            }
            self.sort_words(flag, &mut folders, &mut names);
        }
        for definition in &request.options.defines {
            let (_, value) = definition.split_once('=').unwrap_or_default();
            let value = value.trim_matches(['"', '<', '>']);
            if value.contains('/') && self.place(value).path.is_dir() {
                return Err(Reason::Unknown("a definition gives it a folder, in which it may read any file"));
            }
            names.extend(value.contains(['.', '/']).then(|| value.to_owned()));
        }
        folders.extend(system_folders.iter().map(|folder| self.place(folder)));
        folders.sort_by_key(|folder| folder.is_toolchains);

        let mut graphs = self.changes.graphs.borrow_mut();
        let graph = graphs.entry(folders.clone()).or_insert_with(|| Graph::new(folders));
        let mut files = vec![self.place(&request.source)];
        for name in names {
            files.extend(graph.find(checkout, &Include { name, is_quoted: true, is_next: false }, &self.place(""))?);
        }
        graph.check(checkout, files)
    }

    /// Takes each word of a flag for a search folder if it names one, and else for the name of a file that is read.
    fn sort_words(&self, flag: &str, folders: &mut Vec<Place>, names: &mut Vec<String>) {
        for word in [flag].into_iter().chain(flag.split(['=', ',', ' '])) {
            let path = JOINED_OPTIONS.iter().find_map(|option| word.strip_prefix(option));
            if let Some(library) = word.strip_prefix("-l") {
                let file = library.strip_prefix(':').map(String::from);
                names.extend(file.into_iter().chain(["a", "so"].map(|kind| format!("lib{library}.{kind}"))));
            } else if let Some(word) =
                path.or(Some(word).filter(|word| !word.starts_with('-'))).filter(|word| !word.is_empty())
            {
                // A folder that is gone may have held a header.
                let place = self.place(word);
                folders.extend((!place.path.is_file() && !folders.contains(&place)).then_some(place));
                names.push(word.to_owned());
            }
        }
    }
}

fn flags<'a>(config: &'a Config, request: &'a Request) -> impl Iterator<Item = &'a String> {
    // An installed clang's own flags name only its prefix.
    let of_host = config
        .host
        .iter()
        .flat_map(|host| &host.flags)
        .filter(|flag| !flag.starts_with("--") && !flag.starts_with("-B"));
    request.free_flags().chain(of_host)
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (path, what) = match self {
            Reason::Changed(path) => (path, "has changed"),
            Reason::Untracked(path) => (path, "is not tracked by git"),
            Reason::Outside(path) => (path, "is outside the checkout"),
            Reason::Unreadable(path) => (path, "cannot be read"),
            Reason::UnnamedInclude(path) => (path, "includes a file whose name is not written out"),
            Reason::Unknown(why) => return out.write_str(why),
        };
        write!(out, "{} {what}", from_here(path).display())
    }
}
