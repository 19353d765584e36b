//! Turns a function's statements into steps.
//!
//! Decoders return `None` for a form they do not know, and so does a modifier that none of them took. Such an
//! instruction becomes a step that stops the kernel as unimplemented, so it matters only if a thread reaches it.

mod atomic;
mod bits;
mod compare;
mod control;
mod convert;
mod copy;
mod float;
mod hints;
mod integer;
mod lines;
mod matrix;
mod mbarrier;
mod modifiers;
mod names;
mod operands;
mod passes;
mod special;
mod transfer;
mod warp;

use crate::code::access::PARAMETERS;
use crate::code::op::{Builtin, Op, Slot, Step};
use crate::code::runtime::RuntimeCall;
use crate::code::{Field, Function, Global, Symbol};
use crate::ptx::{self, Instruction, Operand, SourceNames, Statement, Storage, Type, Variable};
use lines::Lines;
use modifiers::Modifiers;
use names::{Binding, Names};
use rustc_hash::FxHashMap;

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
    lines: Lines<'a>,
    constants: FxHashMap<u64, Slot>,
    /// The step of each label. Until `finish`, jumps hold an index into this.
    labels: Vec<u32>,
    last_approximation: Option<u32>,
}

pub fn function<'a>(
    source: &'a ptx::Function<'a>,
    names: &'a SourceNames<'a>,
    linker: &mut dyn Linker<'a>,
) -> Function {
    let mut function = Function::default();
    (function.name, function.bounds) = (source.name.to_owned(), source.is_kernel.then_some(source.bounds));
    (function.slots, function.frame_align) = (Slot::RESERVED, 16);
    let mut builder = Builder {
        linker,
        function,
        names: Names::default(),
        lines: Lines::new(names),
        constants: FxHashMap::default(),
        labels: Vec::new(),
        last_approximation: None,
    };
    builder.signature(source);
    match &source.body {
        // The device runtime's own code would call into NVIDIA's driver.
        Some(body) if !source.name.starts_with(RuntimeCall::PREFIX) => builder.body(body),
        _ => builder.builtin(source.name),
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
                Statement::Line(line) => self.lines.advance(line),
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

    /// Makes the body of a function that the program declares but does not define.
    fn builtin(&mut self, name: &str) {
        self.function.listing.push(0, name, None);
        let builtin = match name {
            "vprintf" => Builtin::Printf,
            "__assertfail" => Builtin::AssertionFailed,
            "malloc" | "__cuda_syscall_aligned_malloc" | "__nv_aligned_device_malloc_impl" => Builtin::Allocate,
            "free" => Builtin::Free,
            _ => match RuntimeCall::named(name) {
                Some(call) => Builtin::Runtime(call),
                None => return self.unimplemented(format!("device function {name}")),
            },
        };
        self.act(Op::Builtin(builtin), &[]);
    }

    fn instruction(&mut self, instruction: &Instruction<'a>) {
        let start = self.here();
        self.function.listing.push(start, instruction.text, self.lines.current());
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
        let skip = self.new_label();
        self.branch(predicate, !when, skip);
        self.unguarded(instruction);
        self.place_label(skip);
    }

    fn new_label(&mut self) -> u32 {
        self.labels.push(0);
        self.labels.len() as u32 - 1
    }

    fn place_label(&mut self, label: u32) {
        self.labels[label as usize] = self.here();
    }

    fn branch(&mut self, predicate: Slot, when: bool, target: u32) {
        self.act(Op::Branch { target, when, skips_plain_steps: false }, &[predicate]);
    }

    fn unguarded(&mut self, instruction: &Instruction<'a>) {
        let start = self.function.steps.len();
        let mut modifiers = Modifiers::new(&instruction.modifiers);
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
            "fence" | "membar" => self.fence(opcode, modifiers),
            "bar" | "barrier" => self.barrier(modifiers, operands),
            "shfl" | "vote" | "match" | "redux" | "elect" | "activemask" => self.warp(opcode, modifiers, operands),
            "mma" | "wmma" | "ldmatrix" | "stmatrix" | "movmatrix" => self.matrix(opcode, modifiers, operands),
            "mbarrier" => self.mbarrier(modifiers, operands),
            "cp" => self.copy(modifiers, operands),
            "clusterlaunchcontrol" => self.cluster_launch_control(modifiers, operands),
            "bra" | "brx" | "call" | "ret" | "exit" | "trap" | "brkpt" | "nanosleep" | "alloca" | "stacksave"
            | "stackrestore" => self.control(opcode, modifiers, operands),
            "createpolicy" => self.create_policy(modifiers, operands),
            "discard" => self.discard(modifiers, operands),
            "prefetch" | "prefetchu" | "applypriority" | "pmevent" | "setmaxnreg" | "griddepcontrol" => {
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

    fn emit(&mut self, op: impl Into<Op>, d: Slot, sources: &[Slot]) -> Option<()> {
        self.function.steps.push(Step::new(op, d, sources));
        Some(())
    }

    /// Emits a step without a result.
    fn act(&mut self, op: Op, sources: &[Slot]) -> Option<()> {
        self.emit(op, Slot::SINK, sources)
    }

    /// Emits a step whose result goes to a new slot.
    fn intermediate(&mut self, op: impl Into<Op>, sources: &[Slot]) -> Slot {
        let d = self.temporary();
        self.emit(op, d, sources);
        d
    }

    /// Emits the usual form, `d, a, b, c`, where the sources have these types.
    fn simple(&mut self, op: impl Into<Op>, operands: &[Operand], types: &[Type]) -> Option<()> {
        let (d, sources) = self.signature_of(operands, types)?;
        self.emit(op, d, &sources)
    }

    fn unimplemented(&mut self, what: String) {
        self.function.gaps.push(what);
        self.act(Op::Gap(self.function.gaps.len() as u32 - 1), &[]);
    }

    fn finish(mut self) -> Function {
        self.act(Op::Return, &[]);
        for target in self.function.steps.iter_mut().filter_map(|step| step.op.target()) {
            *target = self.labels[*target as usize];
        }
        self.function.uses.sort_unstable();
        self.function.uses.dedup();
        passes::run(&mut self.function);
        self.function
    }
}

/// How many high bits of a slot lie outside the type.
fn spare(ty: Type) -> Option<u8> {
    (ty.lanes == 1 && ty.bits <= 64).then(|| (64 - ty.bits) as u8)
}
