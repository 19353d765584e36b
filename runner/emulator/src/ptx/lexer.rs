//! Splits PTX into tokens, with one token of lookahead.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A directive or a modifier, without its dot.
    Dot(&'a str),
    Number(&'a str),
    /// A string, without its quotes.
    Text(&'a str),
    Mark(u8),
    End,
}

pub type Parsed<T> = Result<T, Expected>;

/// What should have stood at an offset of the text.
pub struct Expected(&'static str, usize);

impl Expected {
    pub fn describe(&self, text: &str) -> String {
        let (before, after) = text.as_bytes().split_at(self.1);
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let found = String::from_utf8_lossy(&after[..after.len().min(40)]);
        format!("line {line}: expected {} at `{}`", self.0, found.lines().next().unwrap_or(""))
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    pub token: Token<'a>,
    /// Where `token` starts and ends.
    pub start: usize,
    end: usize,
}

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        let mut lexer = Lexer { text, token: Token::End, start: 0, end: 0 };
        lexer.advance();
        lexer
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.end..]
    }

    fn pass(&mut self, wanted: impl Fn(u8) -> bool) {
        self.end += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn pass_blanks(&mut self) {
        loop {
            self.pass(|byte| byte.is_ascii_whitespace());
            match self.rest() {
                [b'/', b'/', ..] => self.pass(|byte| byte != b'\n'),
                [b'/', b'*', inside @ ..] => match inside.windows(2).position(|pair| pair == b"*/") {
                    Some(length) => self.end += length + 4,
                    None => return,
                },
                _ => return,
            }
        }
    }

    /// Moves on, and returns the token that was current.
    pub fn advance(&mut self) -> Token<'a> {
        self.pass_blanks();
        self.start = self.end;
        let next = self.rest().first().map_or(Token::End, |&first| self.scan(first));
        std::mem::replace(&mut self.token, next)
    }

    fn scan(&mut self, first: u8) -> Token<'a> {
        self.end += 1;
        match first {
            b'.' => {
                self.pass(in_name);
                while self.rest().starts_with(b"::") {
                    self.end += 2;
                    self.pass(in_name);
                }
                Token::Dot(&self.text[self.start + 1..self.end])
            }
            b'0'..=b'9' => {
                self.pass(|byte| in_name(byte) || byte == b'.');
                let digits = &self.text[self.start..self.end];
                if digits.contains('.') && digits.ends_with(['e', 'E']) && matches!(self.rest(), [b'+' | b'-', ..]) {
                    self.end += 1;
                    self.pass(in_name);
                }
                Token::Number(&self.text[self.start..self.end])
            }
            b'"' => loop {
                self.pass(|byte| byte != b'"' && byte != b'\\');
                match self.rest() {
                    [b'\\', _, ..] => self.end += 2,
                    [b'"', ..] => {
                        self.end += 1;
                        break Token::Text(&self.text[self.start + 1..self.end - 1]);
                    }
                    _ => break Token::Mark(first),
                }
            },
            _ if first == b'%' || in_name(first) => {
                self.pass(in_name);
                Token::Word(&self.text[self.start..self.end])
            }
            _ => Token::Mark(first),
        }
    }

    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.start).unwrap_or_default()
    }

    pub fn expected<T>(&self, what: &'static str) -> Parsed<T> {
        Err(Expected(what, self.start))
    }

    pub fn accept(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn eat(&mut self, mark: u8) -> bool {
        self.accept(Token::Mark(mark))
    }

    pub fn require(&mut self, mark: &'static str) -> Parsed<()> {
        if self.eat(mark.as_bytes()[0]) { Ok(()) } else { self.expected(mark) }
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        let Token::Word(word) = self.token else { return self.expected("a name") };
        self.advance();
        Ok(word)
    }

    pub fn dot(&mut self) -> Option<&'a str> {
        let Token::Dot(word) = self.token else { return None };
        self.advance();
        Some(word)
    }

    /// Moves to the next `mark`.
    pub fn seek(&mut self, mark: &'static str) -> Parsed<()> {
        while self.token != Token::Mark(mark.as_bytes()[0]) {
            if self.advance() == Token::End {
                return self.expected(mark);
            }
        }
        Ok(())
    }

    pub fn skip_past(&mut self, mark: &'static str) -> Parsed<()> {
        self.seek(mark)?;
        self.require(mark)
    }
}
