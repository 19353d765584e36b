//! The names that are in scope at a point of a function.

use crate::code::op::Slot;
use crate::code::{Field, Symbol};
use crate::ptx::{Operand, Statement, Storage, Variable};
use rustc_hash::FxHashMap;

/// Far more than compilers declare, and few enough to keep a table of.
const LARGEST_FAMILY: u32 = 1 << 24;

#[derive(Clone, Copy)]
pub enum Binding<'a> {
    /// A register of 128 bits has the next slot too.
    Register {
        slot: Slot,
        bits: u32,
    },
    Frame(Field),
    /// A kernel's parameter, by its local address.
    Fixed(u64),
    Symbol(Symbol),
    Targets(&'a [Operand<'a>]),
    Unsupported,
}

enum Entry<'a> {
    Bound(Binding<'a>),
    /// Registers get a slot when they are first used; 0 is none.
    Registers {
        slots: Vec<u32>,
        numbered: bool,
        bits: u32,
    },
}

struct Scope {
    number: u32,
    first_entry: usize,
    frame_top: u64,
}

#[derive(Default)]
pub struct Names<'a> {
    entries: Vec<(&'a str, Entry<'a>)>,
    scopes: Vec<Scope>,
    opened: u32,
    labels: FxHashMap<(u32, &'a str), u32>,
    frame_top: u64,
    /// The end of the last local variable. Only the parameters of calls give their room back.
    frame_floor: u64,
}

impl<'a> Names<'a> {
    /// A label may be used before it stands, so all are numbered first. Returns their count.
    pub fn number_labels(&mut self, statements: &[Statement<'a>]) -> usize {
        let (mut scopes, mut opened) = (Vec::new(), 0);
        for statement in statements {
            match (statement, scopes.last()) {
                (Statement::Open, _) => {
                    scopes.push(opened);
                    opened += 1;
                }
                (Statement::Close, _) => drop(scopes.pop()),
                (Statement::Label(name), Some(&scope)) => {
                    let number = self.labels.len() as u32;
                    self.labels.entry((scope, name)).or_insert(number);
                }
                _ => {}
            }
        }
        self.labels.len()
    }

    pub fn label(&self, name: &str) -> Option<u32> {
        self.scopes.iter().rev().find_map(|scope| self.labels.get(&(scope.number, name)).copied())
    }

    pub fn open(&mut self) {
        self.scopes.push(Scope { number: self.opened, first_entry: self.entries.len(), frame_top: self.frame_top });
        self.opened += 1;
    }

    pub fn close(&mut self) {
        if let Some(scope) = self.scopes.pop() {
            self.entries.truncate(scope.first_entry);
            self.frame_top = scope.frame_top.max(self.frame_floor);
        }
    }

    pub fn bind(&mut self, name: &'a str, binding: Binding<'a>) {
        self.entries.push((name, Entry::Bound(binding)));
    }

    pub fn place(&mut self, variable: &Variable<'a>) -> Field {
        let field = Field { offset: self.frame_top.next_multiple_of(variable.align), size: variable.size() };
        self.frame_top = field.offset + field.size;
        if variable.storage == Storage::Local {
            self.frame_floor = self.frame_top;
        }
        self.bind(variable.name, Binding::Frame(field));
        field
    }

    /// Room in the frame that is free until the current scope closes.
    pub fn place_unnamed(&mut self, size: u64) -> Field {
        let field = Field { offset: self.frame_top.next_multiple_of(size), size };
        self.frame_top = field.offset + size;
        field
    }

    pub fn declare_registers(&mut self, variable: &Variable<'a>) {
        let count = variable.family.unwrap_or(1);
        if variable.elements != 1 || count > LARGEST_FAMILY {
            return self.bind(variable.name, Binding::Unsupported);
        }
        let (numbered, bits) = (variable.family.is_some(), variable.element.width());
        self.entries.push((variable.name, Entry::Registers { slots: vec![0; count as usize], numbered, bits }));
    }

    /// A register that is new takes its slots from `used`.
    pub fn lookup(&mut self, name: &str, used: &mut u32) -> Option<Binding<'a>> {
        self.entries.iter_mut().rev().find_map(|(declared, entry)| match entry {
            Entry::Bound(binding) => (*declared == name).then_some(*binding),
            Entry::Registers { slots, numbered, bits } => {
                let suffix = name.strip_prefix(*declared)?;
                let index = if *numbered { suffix.parse().ok() } else { suffix.is_empty().then_some(0usize) };
                let slot = slots.get_mut(index?)?;
                if *slot == 0 {
                    *slot = *used;
                    *used += bits.div_ceil(64);
                }
                Some(Binding::Register { slot: Slot(*slot), bits: *bits })
            }
        })
    }
}
