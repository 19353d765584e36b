//! Ties a request to the build cache: its key, the folders that it searches, and the roots that may move.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::attempt::{Attempt, Outcome};
use super::request::{Built, Product, Request};
use super::{Builder, HARNESS_HEADER, HARNESS_HOST, backend};
use crate::cache::builds::{Builds, Roots};
use crate::cache::inputs::{Files, SearchPath};
use crate::cache::{self, Key, Store};
use crate::memo::Memo;

/// The result that a command was found to have among these roots, so that its inputs are checked once.
type Found = Mutex<HashMap<(Key, Roots), Key>>;

#[derive(Default)]
pub struct Searches {
    files: Arc<Files>,
    paths: Memo<(PathBuf, Vec<PathBuf>), Arc<SearchPath>>,
    toolchains: Memo<String, Key>,
    found: Found,
}

pub struct Entry<'a> {
    store: &'a Store,
    command: Key,
    search: Arc<SearchPath>,
    roots: Roots,
    scratch: &'a Path,
    found: &'a Found,
}

/// Each part of the user's flags that could be a path, whichever option it follows.
fn possible_paths<'a>(request: &'a Request) -> impl Iterator<Item = &'a str> {
    let parts = request.free_flags().flat_map(|flag| flag.split([',', '=']));
    let prefixes = ["-I", "-isystem", "-iquote", "-idirafter", "-L", "@"];
    let paths = parts.map(move |part| prefixes.iter().find_map(|prefix| part.strip_prefix(prefix)).unwrap_or(part));
    paths.filter(|part| !part.is_empty() && !part.starts_with('-'))
}

/// The files that flags name: response files, objects, and libraries.
pub fn files_in_flags(request: &Request) -> Vec<String> {
    let parts: Vec<_> = request.free_flags().flat_map(|flag| flag.split([',', '='])).collect();
    let named = |(index, part): (usize, &&str)| match part.strip_prefix("-l")? {
        "" => parts.get(index + 1).map(|name| name.to_string()),
        name => Some(name.into()),
    };
    let files = |name: String| match name.strip_prefix(':') {
        Some(file) => vec![file.into()],
        None => vec![format!("lib{name}.a"), format!("lib{name}.so")],
    };
    let libraries: Vec<String> = parts.iter().enumerate().filter_map(named).flat_map(files).collect();
    let within =
        |path: &str| libraries.iter().map(|file| format!("{path}/{file}")).chain([path.into()]).collect::<Vec<_>>();
    let system =
        ["/usr/local/lib", "/usr/lib", "/usr/lib64", &format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH)]
            .map(within);
    possible_paths(request)
        .flat_map(within)
        .chain(system.concat())
        .filter(|path| request.root.join(path).is_file())
        .collect()
}

impl Builder<'_> {
    pub(super) fn search_path(&self, request: &Request) -> Outcome<Arc<SearchPath>> {
        let (config, toolkit) = (request.config, &request.config.toolkit);
        let mut folders: Vec<_> = request.include_folders().cloned().collect();
        folders.extend(possible_paths(request).map(PathBuf::from));
        folders.extend([toolkit.include.clone(), toolkit.include.join("cccl")]);
        if config.host.is_some() {
            folders.extend(self.host_facts(config)?.search_folders.iter().cloned());
        }
        let place = (request.root.to_path_buf(), folders);
        Ok(self
            .searches
            .paths
            .get(&place, || Arc::new(SearchPath::new(self.searches.files.clone(), &place.0, &place.1))))
    }

    /// Whether one of the files could tell that a shortcut included it from somewhere other than the test.
    pub(super) fn sees_nesting(&self, request: &Request, files: &[String]) -> bool {
        let Ok(search) = self.search_path(request) else { return true };
        files.iter().any(|file| search.state(file).is_none_or(|state| state.sees_nesting))
    }

    pub(super) fn entry(&self, request: &Request) -> Outcome<Option<Entry<'_>>> {
        let Some(store) = self.store else { return Ok(None) };
        let (config, toolkit, search) = (request.config, &request.config.toolkit, self.search_path(request)?);
        let host_prefix = config.host.as_ref().and_then(|host| host.path.ancestors().nth(2)).unwrap_or(Path::new("/"));
        let movable = [self.scratch.path(), request.root, &toolkit.root, host_prefix];
        let optional = toolkit.clang_path.iter().chain(&config.library.includes).map(PathBuf::as_path);
        let roots = Roots::new(movable.into_iter().chain(optional));

        let toolchain = self.searches.toolchains.get(&config.id, || {
            let libraries = std::env::var("LD_LIBRARY_PATH").unwrap_or_default();
            cache::key(&(config.portable_identity(), libraries))
        });
        let arguments = backend(config).arguments(self, request);
        let forced = search.look_up_arguments(&arguments, &request.options.force_includes);
        let words = [&arguments[..], &request.options.link_flags, &files_in_flags(request)].concat();
        // A folder in a definition or a run-time path ends up in the program, so there it must match exactly.
        let reaches_the_program = |word: &str| word.starts_with("-D") || word.contains("=-D") || word.contains("rpath");
        let words: Vec<_> =
            words.into_iter().map(|word| if reaches_the_program(&word) { word } else { roots.hide(&word) }).collect();
        if cache::is_unpredictable(words.join(" ").as_bytes()) {
            return Ok(None);
        }
        let harness = (
            request.options.harnessed.then_some(HARNESS_HEADER),
            Some(HARNESS_HOST).filter(|_| config.host.is_some() && request.product == Product::Program),
        );
        let source = roots.hide(&request.source.to_string_lossy());
        let shape = (config.compiler.to_string(), config.sms.to_string(), request.product, request.options.harnessed);
        let command = cache::key(&("build", toolchain, shape, harness, words, source, forced));
        Ok(Some(Entry { store, command, search, roots, scratch: self.scratch.path(), found: &self.searches.found }))
    }
}

impl Entry<'_> {
    fn builds(&self) -> Builds<'_> {
        Builds { store: self.store, command: self.command, search: &self.search, roots: &self.roots }
    }

    pub fn exists(&self) -> bool {
        let Ok((result, _)) = self.builds().find::<Built>() else { return false };
        self.found.lock().unwrap().insert((self.command, self.roots.clone()), result);
        true
    }

    /// The stored build, or the reason that there is none.
    pub fn find(&self) -> Result<Built, String> {
        let place = (self.command, self.roots.clone());
        let known = self.found.lock().unwrap().remove(&place);
        let built: Built = match known.and_then(|result| self.store.get_local(&result)) {
            Some(built) => built,
            None => self.builds().find()?.1,
        };
        Ok(Built { output: self.roots.restore(&built.output), ..built })
    }

    pub fn add(&self, request: &Request, attempt: &Attempt, built: &mut Built) {
        let inputs = [&attempt.inputs[..], &files_in_flags(request)].concat();
        // Diagnostics quote comments.
        let comments_matter = request.depends_on_layout() || !built.output.is_empty();
        let output = std::mem::take(&mut built.output);
        built.output = self.roots.hide(&output.replace('\0', ""));
        self.builds().add(built, &inputs, comments_matter, attempt.start, |path| {
            request.root.join(path).starts_with(self.scratch)
        });
        built.output = output;
    }
}
