//! A child's output, cut to its head and tail.

pub struct Capture {
    half: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
    dropped: usize,
}

impl Capture {
    pub fn new(limit: usize) -> Self {
        Self { half: limit / 2, head: Vec::new(), tail: Vec::new(), dropped: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(self.half - self.head.len()));
        self.head.extend(first);
        self.tail.extend(rest);
        if self.tail.len() > 8 * self.half {
            self.trim_tail();
        }
    }

    fn trim_tail(&mut self) {
        let excess = self.tail.len().saturating_sub(self.half);
        self.tail.drain(..excess);
        self.dropped += excess;
    }

    /// Removes `ending` if the output so far ends with it.
    pub fn strip_ending(&mut self, ending: &[u8]) -> bool {
        let last = self.head.iter().chain(&self.tail).rev().take(ending.len());
        let found = last.eq(ending.iter().rev());
        if found {
            let in_tail = ending.len().min(self.tail.len());
            self.tail.truncate(self.tail.len() - in_tail);
            self.head.truncate(self.head.len() - (ending.len() - in_tail));
        }
        found
    }

    pub fn into_text(mut self) -> String {
        self.trim_tail();
        if self.dropped > 0 {
            self.head.extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        self.head.append(&mut self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}

/// `text`, cut to about `limit` bytes of head and tail.
pub fn shorten(text: &str, limit: usize) -> String {
    let mut capture = Capture::new(limit);
    capture.push(text.as_bytes());
    capture.into_text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_head_and_the_tail() {
        assert_eq!(shorten("abcdef", 6), "abcdef");
        assert_eq!(shorten("abcdefghij", 4), "ab\n[6 bytes left out]\nij");
    }

    #[test]
    fn an_ending_may_straddle_head_and_tail() {
        let mut capture = Capture::new(8);
        capture.push(b"abcEND");
        assert!(capture.strip_ending(b"END"));
        assert_eq!(capture.into_text(), "abc");
    }
}
