//! Text for standard output, gathered so that each piece is one write.

use std::io;

use console::Style;

use crate::event::Status;
use crate::outputs::Color;
use crate::text;

pub const BAD: Style = Style::new().red().bold();
pub const GOOD: Style = Style::new().green().bold();
pub const DOUBTFUL: Style = Style::new().yellow().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();

pub struct Screen {
    pub colored: bool,
    pending: String,
}

impl Screen {
    pub fn new(color: Color) -> Self {
        let colored = color == Color::Always || (color == Color::Auto && console::colors_enabled());
        Self { colored, pending: String::new() }
    }

    /// Adds to the current line. Whatever `words` holds, it stays text.
    pub fn put(&mut self, style: Style, words: &str) -> &mut Self {
        let words = text::inert(words).replace('\n', "\\n");
        self.pending += &style.force_styling(self.colored).apply_to(words).to_string();
        self
    }

    pub fn plain(&mut self, words: &str) -> &mut Self {
        self.put(Style::new(), words)
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.pending.push('\n');
        self
    }

    pub fn status(&mut self, status: Status, bad: bool, width: usize) -> &mut Self {
        let style = match status {
            _ if bad => BAD,
            Status::Pass | Status::Built => GOOD,
            Status::Unsupported => FAINT,
            _ => DOUBTFUL,
        };
        self.put(style, &format!("{:>width$}", status.name().to_uppercase()))
    }

    /// Prints a test's output behind a margin, so that it cannot be mistaken for cudatest's own.
    pub fn quote(&mut self, output: &str) {
        for line in output.trim_end().lines() {
            self.put(FAINT, "    | ").plain(line).end_line();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        print(&std::mem::take(&mut self.pending))
    }
}

/// A closed pipe, as after `| head`, is no error: the run must still write its files and give its exit code.
#[cfg(not(test))]
pub fn print(text: &str) -> io::Result<()> {
    /// What a write to a terminal gives after it hangs up.
    const EIO: i32 = 5;
    match io::Write::write_all(&mut io::stdout(), text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe || error.raw_os_error() == Some(EIO) => Ok(()),
        other => other,
    }
}

#[cfg(test)]
pub use crate::tests::print;
