//! Turns a function's statements into steps.
//!
//! Decoders return `None` for a form they do not know, and so does a modifier that none of them took. Such an
//! instruction becomes a step that stops the kernel as unimplemented, so it matters only if a thread reaches it.

mod atomic;
mod bits;
mod builtins;
mod compare;
mod control;
mod convert;
mod copy;
mod float;
mod hints;
mod integer;
mod mbarrier;
mod modifiers;
mod names;
mod operands;
mod printf;
mod special;
mod transfer;
mod warp;

pub use copy::TensorMap;

use crate::error::Stop;
use crate::machine::Outcome;
use crate::machine::address::PARAMETERS;
use crate::machine::code::{Field, Flow, Function, Global, Op, Slot, Step, Symbol, Test};
use crate::machine::thread::Cpu;
use crate::ptx::{self, Instruction, Operand, Statement, Storage, Type, Variable};
use modifiers::Modifiers;
use names::{Binding, Names};
use std::collections::BTreeMap;

/// What lies outside the function.
pub trait Linker<'a> {
    fn lookup(&self, name: &str) -> Option<Symbol>;
    fn global(&self, index: usize) -> &Global;
    /// Makes room for a shared, global or constant variable that is declared inside the function.
    fn define(&mut self, variable: &Variable<'a>) -> Option<Symbol>;
}

struct Builder<'a, 'l> {
    linker: &'l mut dyn Linker<'a>,
    function: Function,
    names: Names<'a>,
    constants: BTreeMap<u64, Slot>,
    /// Scratch slots, and how many of them the current instruction has taken.
    temporaries: Vec<Slot>,
    taken: usize,
    /// The step of each label. Until `finish`, jumps hold an index into this.
    labels: Vec<u32>,
    last_label: u32,
    last_approximation: Option<u32>,
}

pub fn function<'a>(source: &'a ptx::Function<'a>, linker: &mut dyn Linker<'a>) -> Function {
    let bounds = source.is_kernel.then_some(source.bounds);
    let name = source.name.to_owned();
    let mut builder = Builder {
        linker,
        function: Function { name, slots: Slot::RESERVED, frame_align: 16, bounds, ..Function::default() },
        names: Names::default(),
        constants: BTreeMap::new(),
        temporaries: Vec::new(),
        taken: 0,
        labels: Vec::new(),
        last_label: 0,
        last_approximation: None,
    };
    builder.signature(source);
    match &source.body {
        Some(body) => builder.body(body),
        None => builder.builtin(source.name),
    }
    builder.finish()
}

impl<'a> Builder<'a, '_> {
    fn signature(&mut self, source: &ptx::Function<'a>) {
        let mut end = 0u64;
        for parameter in &source.parameters {
            let field = if source.is_kernel {
                let field = Field { offset: end.next_multiple_of(parameter.align), size: parameter.size() };
                end = field.offset + field.size;
                self.names.bind(parameter.name, Binding::Fixed(PARAMETERS + field.offset));
                field
            } else {
                self.place_in_frame(parameter)
            };
            self.function.parameters.push(field);
        }
        if let [result] = &source.results[..] {
            self.function.result = self.place_in_frame(result);
        }
    }

    fn place_in_frame(&mut self, variable: &Variable<'a>) -> Field {
        let field = self.names.place(variable);
        self.function.frame_bytes = self.function.frame_bytes.max(field.offset + field.size);
        self.function.frame_align = self.function.frame_align.max(variable.align);
        field
    }

    fn body(&mut self, statements: &'a [Statement<'a>]) {
        self.labels = vec![0; self.names.number_labels(statements)];
        for statement in statements {
            match statement {
                Statement::Open => self.names.open(),
                Statement::Close => self.names.close(),
                Statement::Label(name) => {
                    if let Some(label) = self.names.label(name) {
                        self.place_label(label);
                    }
                }
                Statement::Targets(name, targets) => self.names.bind(name, Binding::Targets(targets)),
                Statement::Declare(variable) => match variable.storage {
                    Storage::Register => self.names.declare_registers(variable),
                    Storage::Local | Storage::Parameter => drop(self.place_in_frame(variable)),
                    _ => {
                        let binding = self.linker.define(variable).map_or(Binding::Unsupported, Binding::Symbol);
                        self.names.bind(variable.name, binding);
                    }
                },
                Statement::Instruction(instruction) => self.instruction(instruction),
            }
        }
    }

    fn instruction(&mut self, instruction: &Instruction<'a>) {
        let start = self.here();
        self.function.origins.push((start, self.function.listing.len() as u32));
        self.function.listing.push_str(instruction.text);
        self.taken = 0;

        let guard = match &instruction.guard {
            None => None,
            Some(Operand::Not(predicate)) => Some((self.source(predicate, Type::PREDICATE), false)),
            Some(predicate) => Some((self.source(predicate, Type::PREDICATE), true)),
        };
        let Some((predicate, when)) = guard else { return self.unguarded(instruction) };
        let Some(predicate) = predicate else { return self.unimplemented("guard".into()) };
        if let ("bra", Some([label])) = (instruction.opcode, instruction.operands.as_deref())
            && let Some(target) = self.target(label)
        {
            return self.branch(predicate, when, target);
        }
        let skip = self.labels.len() as u32;
        self.labels.push(0);
        self.branch(predicate, !when, skip);
        self.unguarded(instruction);
        self.place_label(skip);
    }

    fn place_label(&mut self, label: u32) {
        self.last_label = self.here();
        self.labels[label as usize] = self.last_label;
    }

    /// Joins the comparison just before it, unless a jump can land between the two.
    fn branch(&mut self, predicate: Slot, when: bool, target: u32) {
        if self.last_label < self.here()
            && let Some(step) = self.function.steps.last_mut().filter(|step| step.d == predicate)
            && let Some(test @ Test { jump_on: None, .. }) = step.op.test()
        {
            *test = Test { jump_on: Some(when), target, ..*test };
        } else {
            self.emit(Op::Branch { target, when }, Slot::SINK, &[predicate]);
        }
    }

    fn unguarded(&mut self, instruction: &Instruction<'a>) {
        let start = self.function.steps.len();
        let mut modifiers = Modifiers::new(&instruction.modifiers);
        if matches!(instruction.opcode, "atom" | "red" | "mbarrier")
            || Modifiers::new(&instruction.modifiers).ordering()
        {
            self.emit(Op::Scatter, Slot::SINK, &[]);
        }
        let operands = instruction.operands.as_deref();
        let decoded = operands.and_then(|operands| self.dispatch(instruction.opcode, &mut modifiers, operands));
        if decoded.is_none() || !modifiers.is_spent() {
            self.function.steps.truncate(start);
            let name = [&[instruction.opcode], &instruction.modifiers[..]].concat().join(".");
            self.unimplemented(format!("instruction {name}"));
        }
    }

    fn dispatch(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        match opcode {
            "mov" => self.mov(modifiers, operands),
            "ld" | "ldu" => self.load(modifiers, operands),
            "st" if modifiers.take("async") => self.store_async(modifiers, operands),
            "st" => self.store(modifiers, operands),
            "cvta" | "isspacep" | "mapa" | "getctarank" => self.address_space(opcode, modifiers, operands),
            "cvt" => self.convert(modifiers, operands),
            "setp" | "set" => self.compare(opcode, modifiers, operands),
            "selp" | "slct" => self.select(opcode, modifiers, operands),
            "atom" | "red" => self.atomic(opcode, modifiers, operands),
            "fence" | "membar" => self.fence(modifiers),
            "bar" | "barrier" => self.barrier(modifiers, operands),
            "shfl" | "vote" | "match" | "redux" | "elect" | "activemask" => self.warp(opcode, modifiers, operands),
            "mbarrier" => self.mbarrier(modifiers, operands),
            "cp" => self.copy(modifiers, operands),
            "clusterlaunchcontrol" => self.cluster_launch_control(modifiers, operands),
            "bra" | "brx" | "call" | "ret" | "exit" | "trap" | "brkpt" | "nanosleep" | "alloca" | "stacksave"
            | "stackrestore" => self.control(opcode, modifiers, operands),
            "createpolicy" => self.create_policy(modifiers, operands),
            "prefetch" | "prefetchu" | "discard" | "applypriority" | "pmevent" | "setmaxnreg" | "griddepcontrol" => {
                self.hint(modifiers)
            }
            "and" | "or" | "xor" | "not" | "cnot" | "shl" | "shr" | "shf" | "lop3" | "popc" | "clz" | "brev"
            | "bfind" | "bfe" | "bfi" | "bmsk" | "szext" | "prmt" | "fns" => self.bits(opcode, modifiers, operands),
            _ => match modifiers.ty()? {
                ty if ty.format().is_some() => self.float(opcode, ty, modifiers, operands),
                ty => self.integer(opcode, ty, modifiers, operands),
            },
        }
    }

    fn here(&self) -> u32 {
        self.function.steps.len() as u32
    }

    fn emit(&mut self, op: Op, d: Slot, sources: &[Slot]) {
        let [a, b, c] = [0, 1, 2].map(|index| sources.get(index).copied().unwrap_or(Slot::SINK));
        self.function.steps.push(Step { op, d, a, b, c });
    }

    /// Emits a step whose result goes to a scratch slot.
    fn intermediate(&mut self, op: Op, sources: &[Slot]) -> Slot {
        let d = self.temporary();
        self.emit(op, d, sources);
        d
    }

    /// Emits the usual form, `d, a, b, c`, where the sources have these types.
    fn simple(&mut self, op: Op, operands: &[Operand], types: &[Type]) -> Option<()> {
        let (d, sources) = self.signature_of(operands, types)?;
        self.emit(op, d, &sources);
        Some(())
    }

    fn effect(&mut self, effect: impl Fn(&mut Cpu) -> Outcome<Flow> + Send + Sync + 'static) -> Option<()> {
        self.emit(Op::Effect(Box::new(effect)), Slot::SINK, &[]);
        Some(())
    }

    fn unimplemented(&mut self, what: String) {
        self.effect(move |_| Err(Stop::unimplemented(&what)));
    }

    fn finish(mut self) -> Function {
        self.effect(|cpu| Ok(cpu.leave()));
        for target in self.function.steps.iter_mut().filter_map(|step| step.op.target()) {
            *target = self.labels[*target as usize];
        }
        self.function.uses.sort_unstable();
        self.function.uses.dedup();
        self.function
    }
}

fn compute(function: impl Fn(u64, u64, u64) -> u64 + Send + Sync + 'static) -> Op {
    Op::Compute(Box::new(function))
}

/// Applies the function to each lane of a packed type.
fn lanewise(ty: Type, function: crate::machine::code::Compute) -> Op {
    if ty.lanes == 1 {
        return Op::Compute(function);
    }
    compute(move |a, b, c| {
        let lane = |shift: u32| (function(a >> shift, b >> shift, c >> shift) & ty.mask()) << shift;
        lane(0) | lane(ty.bits)
    })
}

/// How many high bits of a slot lie outside the type.
fn spare(ty: Type) -> Option<u8> {
    (ty.lanes == 1 && ty.bits <= 64).then(|| (64 - ty.bits) as u8)
}

/// Takes `bits` bits from `position`, and extends them as the type's sign demands.
fn field(ty: Type, position: u32, bits: u32) -> Op {
    let (left, right) = ((64 - position - bits) as u8, (64 - bits) as u8);
    if ty.is_signed() { Op::FieldSigned { left, right } } else { Op::FieldUnsigned { left, right } }
}
