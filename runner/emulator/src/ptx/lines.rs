//! Line information: `.loc`, `.file`, and the section that holds the names of inlined functions.

use super::lexer::{Lexer, Parsed, Token};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: u32,
    pub line: u32,
    column: u32,
}

#[derive(Debug)]
pub struct Line<'a> {
    pub position: Position,
    /// The label of the inlined function's name, and the position of its call.
    pub inlined: Option<(&'a str, Position)>,
}

#[derive(Debug, Default)]
pub struct SourceNames<'a> {
    pub files: HashMap<u32, Arc<str>>,
    /// By label.
    pub functions: HashMap<&'a str, Arc<str>>,
}

impl<'a> Lexer<'a> {
    fn position(&mut self) -> Parsed<Position> {
        Ok(Position { file: self.count()?, line: self.count()?, column: self.count()? })
    }

    /// What follows `.loc`.
    pub fn line(&mut self) -> Parsed<Line<'a>> {
        let position = self.position()?;
        let (mut name, mut call) = (None, None);
        while self.eat(b',') {
            match self.word()? {
                "function_name" => {
                    name = Some(self.dot().map_or_else(|| self.word(), Ok)?);
                    if self.eat(b'+') {
                        self.count()?;
                    }
                }
                "inlined_at" => call = Some(self.position()?),
                _ => return self.expected("function_name or inlined_at"),
            }
        }
        Ok(Line { position, inlined: name.zip(call) })
    }

    /// Reads one `.file` or `.section`, if that comes next.
    pub fn source_names(&mut self, names: &mut SourceNames<'a>) -> Parsed<bool> {
        if self.accept(Token::Dot("file")) {
            let number = self.count()?;
            let mut path = std::path::PathBuf::new();
            while let Token::Text(part) = self.token {
                path.push(part);
                self.advance();
            }
            names.files.insert(number, path.to_string_lossy().into());
            while self.eat(b',') {
                self.advance();
            }
        } else if self.accept(Token::Dot("section")) {
            if self.accept(Token::Dot("debug_str")) {
                self.strings(names)?;
            }
            self.skip_past("}")?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Each string is a label, and then its bytes as numbers up to a zero.
    fn strings(&mut self, names: &mut SourceNames<'a>) -> Parsed<()> {
        let (mut label, mut bytes) = ("", Vec::new());
        while self.token != Token::Mark(b'}') {
            match self.advance() {
                Token::Word(word) => (label, bytes) = (word, Vec::new()),
                Token::Number("0") => {
                    _ = names.functions.entry(label).or_insert(String::from_utf8_lossy(&bytes).into())
                }
                Token::Number(digits) => bytes.extend(digits.parse::<u8>()),
                Token::End => return self.expected("}"),
                _ => {}
            }
        }
        Ok(())
    }
}
