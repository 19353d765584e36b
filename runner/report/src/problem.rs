//! What went wrong outside any test: a broken toolchain, a lost job, a damaged file.

use crate::text;

/// One kind of trouble, with everything that it affected, so that 200 jobs that never ran are one entry.
pub struct Problem {
    pub what: String,
    pub output: String,
    pub subjects: Vec<Subject>,
}

/// A job, a file or a configuration.
pub struct Subject {
    pub name: String,
    pub note: String,
}

impl Subject {
    pub fn describe(&self) -> String {
        if self.note.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.note) }
    }
}

#[derive(Default)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn add(&mut self, name: &str, what: &str, note: &str) -> &mut Problem {
        let index = self.0.iter().position(|problem| problem.what == what).unwrap_or_else(|| {
            self.0.push(Problem { what: what.to_owned(), output: String::new(), subjects: Vec::new() });
            self.0.len() - 1
        });
        let problem = &mut self.0[index];
        if !problem.subjects.iter().any(|subject| subject.name == name) {
            problem.subjects.push(Subject { name: name.to_owned(), note: text::shorten(note, 500).into_owned() });
        }
        problem
    }
}
