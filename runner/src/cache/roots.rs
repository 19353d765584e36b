//! The folders that differ between machines and checkouts.

/// Replaces each such folder with a token, and back.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Roots(Vec<(String, String)>);

impl Roots {
    pub fn new<'a>(folders: impl IntoIterator<Item = &'a std::path::Path>) -> Self {
        let named = folders.into_iter().enumerate().filter(|(_, folder)| folder.components().count() > 2);
        let mut roots: Vec<_> =
            named.map(|(index, folder)| (folder.to_string_lossy().into_owned(), format!("\0{index}\0"))).collect();
        roots.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        Self(roots)
    }

    pub fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, (folder, token)| text.replace(folder, token))
    }

    pub fn restore(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, (folder, token)| text.replace(token, folder))
    }
}
