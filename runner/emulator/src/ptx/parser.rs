//! Directives, declarations and function bodies. An unknown directive is an error.

use super::lexer::{Lexer, Parsed, Token};
use super::{Bounds, Function, Instruction, Linkage, Operand, Statement, Storage, Type, Unit, Variable};

/// No variable of a real program is larger, and sums of such sizes cannot overflow.
const MOST_ELEMENTS: u64 = 1 << 34;

pub fn parse(text: &str) -> Result<Unit<'_>, String> {
    Lexer::new(text).unit().map_err(|expected| expected.describe(text))
}

fn storage(token: Token) -> Option<Storage> {
    match token {
        Token::Dot("reg") => Some(Storage::Register),
        Token::Dot("param") => Some(Storage::Parameter),
        Token::Dot("local") => Some(Storage::Local),
        Token::Dot("shared") => Some(Storage::Shared),
        Token::Dot("const") => Some(Storage::Constant),
        Token::Dot("global") => Some(Storage::Global),
        _ => None,
    }
}

fn flatten<'a>(operand: Operand<'a>, values: &mut Vec<Operand<'a>>) {
    match operand {
        Operand::Vector(inner) => inner.into_iter().for_each(|operand| flatten(operand, values)),
        value => values.push(value),
    }
}

impl<'a> Lexer<'a> {
    fn unit(&mut self) -> Parsed<Unit<'a>> {
        let mut unit = Unit::default();
        if self.token != Token::Dot("version") {
            return self.expected(".version");
        }
        while self.token != Token::End {
            if self.annotation()? || self.source_names(&mut unit.names)? {
                continue;
            }
            if self.accept(Token::Dot("address_size")) {
                if !self.accept(Token::Number("64")) {
                    return self.expected("64-bit addresses");
                }
            } else if self.accept(Token::Dot("alias")) {
                let alias = self.word()?;
                self.require(",")?;
                unit.aliases.push((alias, self.word()?));
                self.require(";")?;
            } else {
                let linkage = self.linkage();
                match self.token {
                    Token::Dot("entry" | "func") => unit.functions.push(self.function(linkage)?),
                    _ => unit.variables.extend(self.declaration(linkage)?),
                }
            }
        }
        Ok(unit)
    }

    /// Passes over one directive that has no effect on execution, if one comes next.
    fn annotation(&mut self) -> Parsed<bool> {
        match self.token {
            Token::Dot("pragma") => self.skip_past(";")?,
            Token::Dot("version") => drop([self.advance(), self.advance()]),
            Token::Dot("target") => {
                self.advance();
                self.word()?;
                while self.eat(b',') {
                    self.word()?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn linkage(&mut self) -> Linkage {
        let linkage = match self.token {
            Token::Dot("extern") => Linkage::Extern,
            Token::Dot("weak" | "common") => Linkage::Weak,
            Token::Dot("visible") => Linkage::Visible,
            _ => return Linkage::Internal,
        };
        self.advance();
        linkage
    }

    /// Everything in a declaration that precedes the first name.
    fn specifiers(&mut self, linkage: Linkage) -> Parsed<Variable<'a>> {
        let Some(storage) = storage(self.token) else { return self.expected("a declaration") };
        self.advance();
        let (mut element, mut align, mut elements, mut managed, mut pointee) = (None, None, 1, false, false);
        while let Token::Dot(word) = self.token {
            let before = self.clone();
            self.advance();
            match word {
                "align" => match self.count()? {
                    _ if pointee => {}
                    bytes if bytes.is_power_of_two() => align = Some(bytes.into()),
                    _ => return before.expected("a power of two"),
                },
                "attribute" => {
                    self.require("(")?;
                    managed = self.accept(Token::Dot("managed"));
                    self.require(")")?;
                }
                "v2" => elements = 2,
                "v4" => elements = 4,
                "ptr" => pointee = true,
                "global" | "shared" | "const" | "local" if pointee => {}
                _ if element.is_none() && Type::named(word).is_some() => element = Type::named(word),
                _ => return before.expected("a type"),
            }
        }
        let Some(element) = element else { return self.expected("a type") };
        let align = align.unwrap_or(element.bytes() * elements);
        Ok(Variable { name: "", linkage, storage, managed, element, elements, align, family: None, initial: vec![] })
    }

    fn declarator(&mut self, mut variable: Variable<'a>) -> Parsed<Variable<'a>> {
        variable.name = self.word()?;
        if self.eat(b'<') {
            variable.family = Some(self.count()?);
            self.require(">")?;
        }
        while self.eat(b'[') {
            let extent = if self.token == Token::Mark(b']') { 0 } else { self.count()? };
            variable.elements = variable.elements.saturating_mul(extent.into());
            if variable.elements > MOST_ELEMENTS {
                return self.expected("a smaller array");
            }
            self.require("]")?;
        }
        if self.eat(b'=') {
            flatten(self.operand(0)?, &mut variable.initial);
            if variable.elements == 0 {
                variable.elements = variable.initial.len() as u64;
            } else if variable.elements < variable.initial.len() as u64 {
                return self.expected("fewer initial values");
            }
        }
        Ok(variable)
    }

    fn declaration(&mut self, linkage: Linkage) -> Parsed<Vec<Variable<'a>>> {
        let specifiers = self.specifiers(linkage)?;
        let mut variables = vec![self.declarator(specifiers.clone())?];
        while self.eat(b',') {
            variables.push(self.declarator(specifiers.clone())?);
        }
        self.require(";")?;
        Ok(variables)
    }

    fn parameters(&mut self) -> Parsed<Vec<Variable<'a>>> {
        let mut parameters = Vec::new();
        if self.eat(b'(') {
            while !self.eat(b')') {
                if !parameters.is_empty() {
                    self.require(",")?;
                }
                if self.token != Token::Dot("param") {
                    return self.expected(".param");
                }
                let specifiers = self.specifiers(Linkage::Internal)?;
                parameters.push(self.declarator(specifiers)?);
            }
        }
        Ok(parameters)
    }

    fn extents(&mut self) -> Parsed<[u32; 3]> {
        let mut extents = [self.count()?, 1, 1];
        for extent in &mut extents[1..] {
            if self.eat(b',') {
                *extent = self.count()?;
            }
        }
        Ok(extents)
    }

    fn function(&mut self, linkage: Linkage) -> Parsed<Function<'a>> {
        let is_kernel = self.advance() == Token::Dot("entry");
        let results = self.parameters()?;
        let name = self.word()?;
        let parameters = self.parameters()?;
        let mut bounds = Bounds::default();
        while let Token::Dot(word) = self.token {
            if self.annotation()? {
                continue;
            }
            let before = self.clone();
            self.advance();
            match word {
                "maxntid" => bounds.largest_block = Some(self.extents()?),
                "reqntid" => bounds.block = Some(self.extents()?),
                "reqnctapercluster" => bounds.cluster = Some(self.extents()?),
                "minnctapersm" | "maxnctapersm" | "maxnreg" | "maxclusterrank" => drop(self.count()?),
                "noreturn" | "explicitcluster" => {}
                _ => return before.expected("a body"),
            }
        }
        let body = if self.eat(b';') { None } else { Some(self.body()?) };
        Ok(Function { name, linkage, is_kernel, results, parameters, bounds, body })
    }

    fn body(&mut self) -> Parsed<Vec<Statement<'a>>> {
        self.require("{")?;
        let mut statements = vec![Statement::Open];
        let mut depth = 1;
        while depth > 0 {
            if self.eat(b'{') {
                depth += 1;
                statements.push(Statement::Open);
            } else if self.eat(b'}') {
                depth -= 1;
                statements.push(Statement::Close);
            } else if self.accept(Token::Dot("loc")) {
                statements.push(Statement::Line(self.line()?));
            } else if storage(self.token).is_some() {
                let variables = self.declaration(Linkage::Internal)?;
                statements.extend(variables.into_iter().map(|variable| Statement::Declare(Box::new(variable))));
            } else if !self.eat(b';') && !self.annotation()? {
                statements.extend(self.label_or_instruction()?);
            }
        }
        Ok(statements)
    }

    fn label_or_instruction(&mut self) -> Parsed<Option<Statement<'a>>> {
        let start = self.start;
        let guard = if self.eat(b'@') { Some(self.operand(0)?) } else { None };
        let word = self.word()?;
        if guard.is_none() && self.eat(b':') {
            return Ok(if self.accept(Token::Dot("branchtargets")) {
                Some(Statement::Targets(word, self.operands(";", 0)?))
            } else if matches!(self.token, Token::Dot("callprototype" | "calltargets")) {
                self.skip_past(";")?;
                None
            } else {
                Some(Statement::Label(word))
            });
        }
        let modifiers = std::iter::from_fn(|| self.dot()).collect();
        let before = self.clone();
        let operands = self.operands(";", 0).ok();
        if operands.is_none() {
            *self = before;
            self.seek(";")?;
        }
        Ok(Some(Statement::Instruction(Instruction {
            guard,
            opcode: word,
            modifiers,
            operands,
            text: self.since(start),
        })))
    }
}
