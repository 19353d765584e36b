//! Follows a function's `.loc` directives.

use crate::code::source::Location;
use crate::ptx::{Line, Position, SourceNames};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Lines<'a> {
    names: &'a SourceNames<'a>,
    current: Option<Arc<Location>>,
    /// An inlined call is named by its position alone, and means the latest directive with that position.
    latest: HashMap<Position, Arc<Location>>,
}

impl<'a> Lines<'a> {
    pub fn new(names: &'a SourceNames<'a>) -> Lines<'a> {
        Lines { names, current: None, latest: HashMap::new() }
    }

    pub fn current(&self) -> Option<Arc<Location>> {
        self.current.clone()
    }

    fn location(&self, position: Position, inlined: Option<(Arc<str>, Arc<Location>)>) -> Option<Arc<Location>> {
        Some(Arc::new(Location { file: self.names.files.get(&position.file)?.clone(), line: position.line, inlined }))
    }

    pub fn advance(&mut self, line: &Line) {
        let inlined = line.inlined.and_then(|(label, call)| {
            let name = self.names.functions.get(label).cloned().unwrap_or_else(|| "an inlined function".into());
            Some((name, self.latest.get(&call).cloned().or_else(|| self.location(call, None))?))
        });
        // Line 0 marks code that belongs to no one line, for which the line before is the best guess.
        if let Some(location) = self.location(line.position, inlined).filter(|location| location.line != 0) {
            self.latest.insert(line.position, location.clone());
            self.current = Some(location);
        }
    }
}
