//! Ties a request to the build cache: its key, and the rule for what may be stored.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use regex::Regex;

use super::context::Context;
use super::request::{Built, Ending, Options, Request};
use super::{diagnostics, flags};
use crate::cache::builds::{Builds, Miss};
use crate::cache::inputs::View;
use crate::cache::reads::{Access, Reads};
use crate::cache::roots::Roots;
use crate::cache::{self, Key, Store};

/// The result that a command was found to have among these roots, so that its inputs are checked once.
type Found = Mutex<HashMap<(Key, Roots), Key>>;

#[derive(Default)]
pub struct BuildCache {
    found: Found,
}

/// The place of one request in the cache.
pub struct Entry<'a> {
    store: &'a Store,
    command: Key,
    view: Arc<View>,
    found: &'a Found,
}

impl BuildCache {
    /// `None` when the cache is off. `arguments` gives those of the plain command.
    pub fn entry<'a>(
        &'a self,
        context: &'a Context,
        request: &Request,
        arguments: impl FnOnce() -> Vec<String>,
    ) -> Option<Entry<'a>> {
        let (store, config) = (context.store?, request.config);
        let view = context.view(request);
        let toolchain = context.portable_identity(config);
        // A folder in a definition or a run-time path ends up in the program, so there it must match exactly.
        let reaches_the_program = |word: &str| word.starts_with("-D") || word.contains("=-D") || word.contains("rpath");
        let portable = |word: &String| if reaches_the_program(word) { word.clone() } else { view.roots.hide(word) };
        let words = [&arguments(), &request.options.link_flags].map(|words| Vec::from_iter(words.iter().map(portable)));
        let source = view.roots.hide(&request.source.to_string_lossy());
        let Options { harnessed, links_a_main, objects, .. } = &request.options;
        let shape = (config.compiler.to_string(), config.sms.to_string(), request.product, harnessed, links_a_main);
        let objects = Vec::from_iter(objects.iter().map(|object| view.roots.hide(&object.to_string_lossy())));
        let command = cache::key(&("build", toolchain, shape, words, source, objects));
        Some(Entry { store, command, view, found: &self.found })
    }
}

impl Entry<'_> {
    fn builds(&self) -> Builds<'_> {
        Builds { store: self.store, command: self.command, view: &self.view }
    }

    pub fn look_up(&self) -> Result<(), Miss> {
        let (result, _) = self.builds().find::<Built>()?;
        self.found.lock().unwrap().insert((self.command, self.view.roots.clone()), result);
        Ok(())
    }

    /// The stored build, or the reason that there is none.
    pub fn find(&self) -> Result<Built, String> {
        let known = self.found.lock().unwrap().remove(&(self.command, self.view.roots.clone()));
        let built: Built = match known.and_then(|result| self.store.get_local(&result)) {
            Some(built) => built,
            None => self.builds().find().map_err(|miss| miss.reason)?.1,
        };
        Ok(Built { output: self.view.roots.restore(&built.output), ..built })
    }

    /// Stores the build, or says why not.
    pub fn add(&self, request: &Request, mut reads: Reads, built: &mut Built) -> Result<(), String> {
        if built.foreign_header.is_some() {
            return Err("it read another libcu++".into());
        }
        if !is_repeatable(built) {
            return Err("the failure may not be the code's".into());
        }
        // A shortcut reads the test for the compiler, and so does NVRTC's worker.
        reads.paths.extend(reads.headers.iter().map(|header| (header.clone(), Access::Read)));
        // Diagnostics quote comments.
        let comments_matter = flags::first_unknown(request).is_some() || !built.output.is_empty();
        let inputs = self.view.record(&reads, comments_matter)?;
        let portable_output = self.view.roots.hide(&built.output.replace('\0', ""));
        let output = std::mem::replace(&mut built.output, portable_output);
        self.builds().add(built, inputs, built.seconds);
        built.output = output;
        Ok(())
    }
}

/// Whether the same inputs would end the same way again.
fn is_repeatable(built: &Built) -> bool {
    static MISSING_HEADER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:.+: No such file or directory|'.+' file not found|cannot open source file ".+")$"#).unwrap()
    });
    let lacks_a_header = || {
        let last = diagnostics::parse(&built.output).pop();
        last.is_some_and(|error| error.place.is_some() && MISSING_HEADER.is_match(error.message))
    };
    match built.ending {
        Ending::Accepted => true,
        Ending::Failed { .. } => built.ending.is_rejection(&built.output) || lacks_a_header(),
        Ending::Broken(_) | Ending::Cancelled => false,
    }
}
