//! PTX text as a syntax tree. What an instruction means is left to `decode`.

mod lexer;
mod lines;
mod operand;
mod parser;
mod types;

pub use lines::{Line, Position, SourceNames};
pub use operand::Operand;
pub use parser::parse;
pub use types::{Kind, Type};

#[derive(Debug, Default)]
pub struct Unit<'a> {
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// Each alias and the function that it stands for.
    pub aliases: Vec<(&'a str, &'a str)>,
    pub names: SourceNames<'a>,
}

/// In rising order of precedence when units define the same name.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Linkage {
    Extern,
    Weak,
    Visible,
    Internal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Register,
    Parameter,
    Local,
    Shared,
    Constant,
    Global,
}

#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub linkage: Linkage,
    pub storage: Storage,
    pub managed: bool,
    pub element: Type,
    pub elements: u64,
    pub align: u64,
    /// The N of `%r<N>`, which declares `%r0` and its successors.
    pub family: Option<u32>,
    pub initial: Vec<Operand<'a>>,
}

impl Variable<'_> {
    pub fn size(&self) -> u64 {
        self.elements * self.element.bytes()
    }
}

#[derive(Debug)]
pub struct Function<'a> {
    pub name: &'a str,
    pub linkage: Linkage,
    pub is_kernel: bool,
    pub results: Vec<Variable<'a>>,
    pub parameters: Vec<Variable<'a>>,
    pub bounds: Bounds,
    pub body: Option<Vec<Statement<'a>>>,
}

/// What a kernel demands of its launches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub largest_block: Option<[u32; 3]>,
    pub block: Option<[u32; 3]>,
    pub cluster: Option<[u32; 3]>,
}

#[derive(Debug)]
pub enum Statement<'a> {
    Open,
    Close,
    Label(&'a str),
    /// The source line of the instructions that follow.
    Line(Line<'a>),
    /// The label of a `.branchtargets` list, and the list.
    Targets(&'a str, Vec<Operand<'a>>),
    Declare(Box<Variable<'a>>),
    Instruction(Instruction<'a>),
}

#[derive(Debug)]
pub struct Instruction<'a> {
    pub guard: Option<Operand<'a>>,
    pub opcode: &'a str,
    pub modifiers: Vec<&'a str>,
    /// None if they are in a form that the parser does not know, which matters only if the instruction is executed.
    pub operands: Option<Vec<Operand<'a>>>,
    pub text: &'a str,
}
