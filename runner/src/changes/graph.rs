//! Follows includes from file to file, until it meets one that may have changed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Reason;
use super::checkout::Checkout;
use super::includes::{Include, Includes};

/// A file or folder, and whose it is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub path: PathBuf,
    /// It comes with a compiler or with cudatest, so git need not watch it.
    pub is_toolchains: bool,
}

/// The includes under one list of search folders.
pub struct Graph {
    folders: Vec<Place>,
    /// What each file includes, or why it counts as changed itself.
    edges: HashMap<Place, Result<Rc<[Place]>, Reason>>,
    /// Whether each path that was looked for is a file, or why it counts as changed.
    lookups: HashMap<Place, Result<bool, Reason>>,
    /// The files from which nothing that changed can be reached.
    unchanged: HashSet<Place>,
}

impl Graph {
    /// The toolchain's folders come last.
    pub fn new(folders: Vec<Place>) -> Self {
        Self { folders, edges: HashMap::new(), lookups: HashMap::new(), unchanged: HashSet::new() }
    }

    /// Succeeds if neither `files` nor anything that they include has changed.
    pub fn check(&mut self, checkout: &Checkout, files: Vec<Place>) -> Result<(), Reason> {
        let (mut waiting, mut seen) = (files, HashSet::new());
        while let Some(file) = waiting.pop() {
            if self.unchanged.contains(&file) || !seen.insert(file.clone()) {
                continue;
            }
            if !self.edges.contains_key(&file) {
                let edges = self.included_by(checkout, &file).map(Rc::from);
                self.edges.insert(file.clone(), edges);
            }
            waiting.extend(self.edges[&file].clone()?.iter().cloned());
        }
        self.unchanged.extend(seen);
        Ok(())
    }

    fn included_by(&mut self, checkout: &Checkout, file: &Place) -> Result<Vec<Place>, Reason> {
        if !self.is_file(checkout, file)? {
            return Ok(Vec::new());
        }
        let bytes = std::fs::read(&file.path).map_err(|_| Reason::Unreadable(file.path.clone()))?;
        let includes = Includes::read(&bytes);
        if includes.has_unnamed && !file.is_toolchains {
            return Err(Reason::UnnamedInclude(file.path.clone()));
        }
        let own_folder = Place { path: file.path.with_file_name(""), ..file.clone() };
        let mut files = Vec::new();
        for include in &includes.named {
            files.extend(self.find(checkout, include, &own_folder)?);
        }
        Ok(files)
    }

    /// Every file that an include may mean. It fails if one of that name has appeared in a search folder or left it.
    pub fn find(&mut self, checkout: &Checkout, include: &Include, own_folder: &Place) -> Result<Vec<Place>, Reason> {
        let mut found = Vec::new();
        let folders: Vec<_> =
            include.is_quoted.then_some(own_folder).into_iter().chain(&self.folders).cloned().collect();
        for folder in folders {
            // The order of the project's folders is not sure, so all of them count.
            if folder.is_toolchains && !found.is_empty() && !include.is_next {
                break;
            }
            let is_toolchains = folder.is_toolchains && Path::new(&include.name).is_relative();
            let candidate = Place { path: folder.path.join(&include.name), is_toolchains };
            if self.is_file(checkout, &candidate)? {
                // Files that include each other through `..` would otherwise get ever longer names.
                let name = candidate.path.file_name().unwrap_or_default();
                let is_roundabout = include.name.contains("..");
                let parent =
                    candidate.path.parent().filter(|_| is_roundabout).and_then(|path| path.canonicalize().ok());
                let path = parent.map_or_else(|| candidate.path.clone(), |parent| parent.join(name));
                found.push(Place { path, ..candidate });
            }
        }
        Ok(found)
    }

    fn is_file(&mut self, checkout: &Checkout, place: &Place) -> Result<bool, Reason> {
        if !self.lookups.contains_key(place) {
            self.lookups.insert(place.clone(), place.check(checkout).map(|()| place.path.is_file()));
        }
        self.lookups[place].clone()
    }
}

impl Place {
    pub fn of_project(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_toolchains: false }
    }

    /// Succeeds if the file is as it was at the revision, or is absent now as then.
    pub fn check(&self, checkout: &Checkout) -> Result<(), Reason> {
        if self.is_toolchains && !self.path.starts_with(&checkout.top) {
            return Ok(());
        }
        let destination = checkout.follow(&self.path);
        match destination.differing {
            Some(path) => Err(Reason::Changed(path)),
            None if self.is_toolchains || !destination.real.is_file() => Ok(()),
            None if !destination.real.starts_with(&checkout.top) => Err(Reason::Outside(destination.real)),
            None if !checkout.watches(&destination.real) => Err(Reason::Untracked(destination.real)),
            None => destination.unwatched_link.map_or(Ok(()), |link| Err(Reason::Untracked(link))),
        }
    }
}
