//! Reads the tests that one file holds.

use std::path::{Path, PathBuf};

use super::directives::{Directives, Mistake, Style};
use super::variants::{self, Variant};
use super::{Kind, name, source};

pub struct Test {
    /// The path under the suite's root, as text, followed by the variant's labels.
    pub name: String,
    /// The same path as the file system spells it.
    pub path: PathBuf,
    pub kind: Kind,
    pub style: Style,
    pub variant: Variant,
    /// The error gives the place and the cause.
    pub directives: Result<Box<Directives>, String>,
}

impl Test {
    /// One test for each variant, or one that holds what is wrong with the file.
    pub fn read_all(root: &Path, path: PathBuf, kind: Kind, style: Style) -> Vec<Self> {
        let file = name::of(&path);
        let place = |mistake: Mistake| format!("{file}:{}: {}", mistake.line, mistake.cause);
        let test = |variant: Variant, directives| Self {
            name: variant.name(&file),
            path: path.clone(),
            kind,
            style,
            variant,
            directives,
        };
        let read = || {
            let text = source::read(&root.join(&path)).map_err(|cause| format!("{file}: {cause}"))?;
            let parse =
                |variant| Ok(test(variant, Ok(Box::new(Directives::parse(&text, kind, style).map_err(place)?))));
            variants::read(&text).map_err(place)?.into_iter().map(parse).collect::<Result<_, String>>()
        };
        read().unwrap_or_else(|mistake: String| vec![test(Variant::default(), Err(mistake))])
    }
}
