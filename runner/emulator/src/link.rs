//! Makes one program out of units of PTX, and gives its variables their memory.

use crate::code::access::{FIRST_ADDRESS, RANK_SHIFT, function_address};
use crate::code::launch::{Entry, SharedArray};
use crate::code::{Global, Habits, Program, RESERVED_SHARED, Shared, Symbol};
use crate::decode::{self, Linker};
use crate::memory::{Memory, Origin};
use crate::ptx::{self, Linkage, Operand, Storage, Variable};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Copy)]
enum Item<'a> {
    Function(&'a ptx::Function<'a>),
    Variable(&'a Variable<'a>),
}

/// A name, with its unit if it is private to one.
type Key<'a> = (&'a str, Option<usize>);

struct Tables<'a> {
    memory: &'a mut Memory,
    program: Program,
    symbols: FxHashMap<Key<'a>, Symbol>,
    /// The unit whose names are being resolved.
    unit: usize,
}

/// An error says what the emulator could not handle.
pub fn link(texts: &[&str], memory: &mut Memory) -> Result<Program, String> {
    let units: Vec<_> = texts.iter().map(|text| ptx::parse(text)).collect::<Result<_, _>>()?;
    let items = definitions(&units);
    let mut tables = Tables { memory, program: Program::default(), symbols: FxHashMap::default(), unit: 0 };
    tables.program.shared.push(Shared { name: "reserved by the driver".into(), size: Some(1024), align: 16 });
    let mut functions = Vec::new();
    for &(key, unit, item) in &items {
        let symbol = match item {
            Item::Function(function) => {
                functions.push((unit, function));
                Symbol::Function(functions.len() - 1)
            }
            // Without a symbol, the instructions that use it are unimplemented.
            Item::Variable(variable) if variable.linkage == Linkage::Extern && variable.storage != Storage::Shared => {
                continue;
            }
            Item::Variable(variable) => tables.allocate(variable).ok_or_else(|| format!("variable {}", key.0))?,
        };
        tables.symbols.insert(key, symbol);
    }
    for (unit, source) in units.iter().enumerate() {
        tables.unit = unit;
        for &(alias, original) in &source.aliases {
            let symbol = tables.lookup(original).ok_or_else(|| format!("alias {alias}"))?;
            let is_private = tables.symbols.contains_key(&(alias, Some(unit)));
            tables.symbols.insert((alias, is_private.then_some(unit)), symbol);
        }
    }
    for &(key, unit, item) in &items {
        tables.unit = unit;
        if let (Item::Variable(variable), Some(&symbol)) = (item, tables.symbols.get(&key)) {
            tables.initialise(symbol, variable).ok_or_else(|| format!("initial value of {}", key.0))?;
        }
    }
    for (unit, source) in functions {
        tables.unit = unit;
        let function = decode::function(source, &units[unit].names, &mut tables);
        tables.program.functions.push(function);
    }
    Ok(tables.program)
}

/// The strongest definition of each name, with its unit, in order of first mention.
fn definitions<'a>(units: &'a [ptx::Unit<'a>]) -> Vec<(Key<'a>, usize, Item<'a>)> {
    let mut items = Vec::new();
    let mut known = FxHashMap::default();
    for (unit, source) in units.iter().enumerate() {
        let variables = source.variables.iter().map(|v| (v.name, v.linkage, true, Item::Variable(v)));
        let functions = source.functions.iter().map(|f| (f.name, f.linkage, f.body.is_some(), Item::Function(f)));
        for (name, linkage, is_defined, item) in variables.chain(functions) {
            let key = (name, (linkage == Linkage::Internal).then_some(unit));
            let (index, strength) = known.entry(key).or_insert((items.len(), (is_defined, linkage)));
            if *index == items.len() {
                items.push((key, unit, item));
            } else if (is_defined, linkage) > *strength {
                *strength = (is_defined, linkage);
                items[*index] = (key, unit, item);
            }
        }
    }
    items
}

impl Tables<'_> {
    fn allocate(&mut self, variable: &Variable) -> Option<Symbol> {
        let size = variable.size();
        let origin = match variable.storage {
            Storage::Shared => {
                let size = Some(size).filter(|_| variable.linkage != Linkage::Extern);
                self.program.shared.push(Shared { name: variable.name.into(), size, align: variable.align });
                return Some(Symbol::Shared(self.program.shared.len() - 1));
            }
            Storage::Global if variable.managed => Origin::ManagedVariable,
            Storage::Global => Origin::Variable,
            Storage::Constant => Origin::Constant,
            _ => return None,
        };
        let address = self.memory.allocate_variable(variable.name, size.max(1), variable.align, origin).ok()?.start;
        self.program.globals.push(Global {
            name: variable.name.to_owned(),
            address,
            size,
            initial: Vec::new(),
            uses: Vec::new(),
        });
        Some(Symbol::Global(self.program.globals.len() - 1))
    }

    fn initialise(&mut self, symbol: Symbol, variable: &Variable) -> Option<()> {
        let Symbol::Global(index) = symbol else { return variable.initial.is_empty().then_some(()) };
        let size = variable.element.bytes() as usize;
        let address = self.program.globals[index].address;
        let (mut initial, mut uses) = (Vec::new(), Vec::new());
        for operand in &variable.initial {
            initial.extend(&u128::from(self.evaluate(operand, variable.element, &mut uses)?).to_le_bytes()[..size]);
        }
        // SAFETY: the parser allows no more values than the variable has elements.
        unsafe { self.memory.find(address)?.bytes_at(address).copy_from(initial.as_ptr(), initial.len()) };
        let global = &mut self.program.globals[index];
        (global.initial, global.uses) = (initial, uses);
        Some(())
    }

    fn evaluate(&self, operand: &Operand, ty: ptx::Type, uses: &mut Vec<Symbol>) -> Option<u64> {
        match *operand {
            Operand::Masked(mask, ref whole) => {
                (self.evaluate(whole, ty, uses)? & mask).checked_shr(mask.trailing_zeros())
            }
            Operand::Name(name, offset) => {
                let symbol = self.lookup(name)?;
                uses.push(symbol);
                match symbol {
                    Symbol::Function(index) => Some(function_address(index)),
                    Symbol::Global(index) => Some(self.global(index).address.wrapping_add_signed(offset)),
                    Symbol::Shared(_) => None,
                }
            }
            _ => operand.literal(ty),
        }
    }
}

impl<'a> Linker<'a> for Tables<'a> {
    fn lookup(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(&(name, Some(self.unit))).or_else(|| self.symbols.get(&(name, None))).copied()
    }

    fn global(&self, index: usize) -> &Global {
        &self.program.globals[index]
    }

    fn define(&mut self, variable: &Variable<'a>) -> Option<Symbol> {
        let symbol = self.allocate(variable)?;
        self.initialise(symbol, variable).map(|()| symbol)
    }
}

/// The functions and variables that a kernel can reach.
fn reach(program: &Program, kernel: usize) -> BTreeSet<Symbol> {
    let mut reached = BTreeSet::from([Symbol::Function(kernel)]);
    let mut pending = vec![Symbol::Function(kernel)];
    while let Some(symbol) = pending.pop() {
        let uses = match symbol {
            Symbol::Function(index) => &program.functions[index].uses,
            Symbol::Global(index) => &program.globals[index].uses,
            Symbol::Shared(_) => continue,
        };
        // A kernel that this one launches has shared memory and habits of its own.
        let is_kernel =
            |used: Symbol| matches!(used, Symbol::Function(index) if program.functions[index].bounds.is_some());
        pending.extend(uses.iter().filter(|&&used| !is_kernel(used) && reached.insert(used)));
    }
    // Another kernel may have stored a pointer to a function that this one calls without naming it.
    let calls_pointers = program
        .functions
        .iter()
        .enumerate()
        .any(|(index, function)| function.calls_pointers && reached.contains(&Symbol::Function(index)));
    if calls_pointers {
        for (index, function) in program.functions.iter().enumerate().filter(|(_, function)| function.bounds.is_none())
        {
            reached.extend(function.uses.iter().chain(&[Symbol::Function(index)]));
        }
    }
    reached
}

/// Lays out the shared variables that the kernel can reach, so that a block pays for no others.
pub fn entry(program: &Arc<Program>, kernel: usize) -> Entry {
    /// The addresses left empty after each variable, where there is room for so many.
    const GAP: u64 = 32 << 10;
    let reached = reach(program, kernel);
    let habits_of = |symbol: &Symbol| {
        if let Symbol::Function(index) = *symbol { program.functions[index].habits } else { Habits::default() }
    };
    let habits = reached.iter().map(habits_of).fold(Habits::default(), Habits::with);

    let mut variables: Vec<_> = program.shared.iter().enumerate().collect();
    variables.retain(|&(index, _)| reached.contains(&Symbol::Shared(index)));
    variables.sort_by_key(|(_, variable)| variable.size.is_none());
    let dynamic_align = variables.iter().filter(|(_, v)| v.size.is_none()).fold(16, |align, (_, v)| v.align.max(align));
    let gap = GAP.min((1 << (RANK_SHIFT - 1)) / (variables.len() as u64 + 1));
    let (arrays, shared_addresses) = (Vec::new(), vec![0; program.shared.len()]);
    let mut entry =
        Entry { program: program.clone(), function: kernel, arrays, shared_addresses, static_shared: 0, habits };
    // An atomic on a byte uses the word around it, which must not start before the byte's array.
    let least_align = if habits.has_updates || habits.polls_shared { 4 } else { 1 };
    let mut free_address = FIRST_ADDRESS;
    for (index, Shared { name, size, align }) in variables {
        // All `extern` arrays are the one dynamic part.
        if entry.arrays.last().is_none_or(|last: &SharedArray| last.size.is_some()) {
            let align = if size.is_some() { *align } else { dynamic_align };
            let packed_offset = entry.static_shared.next_multiple_of(align);
            // Each lies as it would beside the others, since code may count on more alignment than it has asked for.
            let skew = (packed_offset % FIRST_ADDRESS).next_multiple_of(least_align);
            let address = free_address.next_multiple_of(align.max(FIRST_ADDRESS)) + skew;
            entry.arrays.push(SharedArray { name: name.clone(), address, size: *size, packed_offset });
            entry.static_shared = packed_offset + size.filter(|_| index != RESERVED_SHARED).unwrap_or(0);
            free_address = address + size.unwrap_or(0) + gap;
        }
        entry.shared_addresses[index] = entry.arrays.last().map_or(0, |array| array.address);
    }
    entry
}
