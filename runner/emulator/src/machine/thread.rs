//! One simulated thread: its registers, its stack and its calls.

use super::address::{Bytes, FIRST_ADDRESS, Parameters, SharedMemory, function_at};
use super::code::{Field, Flow, Function, Pause, Slot};
use super::collective::Collective;
use super::{Dim, Launch, Outcome};
use crate::error::{Code, Stop};
use crate::memory::Memory;

/// Far above what a GPU gives a thread, and low enough to stop endless recursion at once.
const MOST_STACK_BYTES: u64 = 16 << 20;
const MOST_SLOTS: usize = 8 << 20;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub function: u32,
    /// The next step.
    pub position: u32,
    first_slot: usize,
    /// The top of the stack before the call.
    caller_top: u64,
    /// Where the caller wants the result, by local address.
    result: Field,
}

#[derive(Default)]
pub struct Thread {
    pub frame: Frame,
    callers: Vec<Frame>,
    slots: Vec<u64>,
    pub stack: Bytes,
    /// The first local address that is not in use.
    pub stack_top: u64,
    /// The rank of its block in the cluster.
    pub rank: u32,
    /// Its number in the block.
    pub index: u32,
    pub collective: Option<Box<Collective>>,
    /// The number of the last phase of the cluster's barrier at which it arrived, counted from 1.
    pub cluster_phase: u32,
}

pub enum Argument {
    Parameter(Field),
    Value(Slot),
}

impl Thread {
    pub fn new(launch: &Launch, rank: u32, index: u32) -> Outcome<Thread> {
        let kernel = &launch.program.functions[launch.kernel];
        let slots = vec![0; kernel.slots as usize];
        let mut thread = Thread { rank, index, slots, stack_top: FIRST_ADDRESS, ..Thread::default() };
        thread.enter(kernel, Frame { function: launch.kernel as u32, ..Frame::default() })?;
        Ok(thread)
    }

    /// Returns the local address of the new frame.
    fn enter(&mut self, function: &Function, frame: Frame) -> Outcome<u64> {
        let slots = frame.first_slot + function.slots as usize;
        if slots > MOST_SLOTS {
            return Err(overflow());
        }
        let base = self.push(function.frame_bytes, function.frame_align)?;
        if slots > self.slots.len() {
            self.slots.resize(slots, 0);
        }
        self.frame = frame;
        self.set(Slot::FRAME, base);
        Ok(base)
    }

    /// Takes bytes from the stack, and returns their local address.
    pub fn push(&mut self, size: u64, align: u64) -> Outcome<u64> {
        let start = self.stack_top.next_multiple_of(align);
        if start.saturating_add(size) > MOST_STACK_BYTES {
            return Err(overflow());
        }
        self.stack_top = start + size;
        self.stack.grow_to(self.stack_top - FIRST_ADDRESS);
        Ok(start)
    }

    pub fn set(&mut self, slot: Slot, value: u64) {
        self.slots[self.frame.first_slot + slot.0 as usize] = value;
    }

    fn copy(&mut self, from: Field, to: Field) {
        let (start, size) = ((from.offset - FIRST_ADDRESS) as usize, from.size.min(to.size) as usize);
        if size > 0 {
            self.stack.as_mut().copy_within(start..start + size, (to.offset - FIRST_ADDRESS) as usize);
        }
    }

    pub fn lane(&self) -> u32 {
        self.index % 32
    }

    /// The coordinates of its block in the grid.
    pub fn block(&self, launch: &Launch, cluster: Dim) -> Dim {
        let shape = launch.cluster_shape();
        cluster.zip(shape, |a, b| a * b).zip(shape.point(self.rank.into()), |a, b| a + b)
    }

    /// Names the thread, its function and the instruction that it began last.
    pub fn describe(&self, launch: &Launch, cluster: Dim) -> String {
        let function = &launch.program.functions[self.frame.function as usize];
        let instruction = function.instruction_at(self.frame.position.saturating_sub(1));
        let (thread, block) = (launch.block.point(self.index.into()), self.block(launch, cluster));
        format!("at `{instruction}` in function {}, thread {thread} of block {block}", function.name)
    }
}

fn overflow() -> Box<Stop> {
    Stop::fault(Code::ILLEGAL_ADDRESS, "stack overflow")
}

/// The slots and the constants of the running function.
#[derive(Clone, Copy)]
pub struct Registers([*mut u64; 2]);

impl Registers {
    pub const NONE: Registers = Registers([std::ptr::null_mut(); 2]);

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> u64 {
        // SAFETY: the decoder hands out only slots within the frame and the constants, and `bind` follows every call.
        unsafe { *self.0[(slot.0 >> 31) as usize].wrapping_add(slot.0 as usize) }
    }

    #[inline(always)]
    pub fn set(&self, slot: Slot, value: u64) {
        // SAFETY: as in `get`; the decoder never makes a constant a destination.
        unsafe { *self.0[0].add(slot.0 as usize) = value }
    }
}

/// What the threads of a grid have done lately.
#[derive(Default)]
pub struct Activity {
    /// Nanoseconds since the launch. It advances with the work done, so that timeouts and backoff follow the seed.
    pub clock: u64,
    /// Something happened that another thread could be waiting for.
    pub changed: bool,
    pub polled: bool,
}

/// A thread while it runs, and all that it can reach.
pub struct Cpu<'a> {
    pub launch: &'a Launch,
    pub memory: &'a Memory,
    pub thread: &'a mut Thread,
    pub activity: &'a mut Activity,
    pub registers: Registers,
    pub parameters: Parameters,
    pub shared: SharedMemory,
    pub cluster: Dim,
    /// The wall clock at the launch, in nanoseconds.
    pub epoch: u64,
    pub in_convoy: bool,
}

impl<'a> Cpu<'a> {
    pub fn function(&self) -> &'a Function {
        &self.launch.program.functions[self.thread.frame.function as usize]
    }

    pub fn bind(&mut self) {
        let constants = self.function().constants.as_ptr().cast_mut().wrapping_sub(Slot::CONSTANT as usize);
        self.registers =
            Registers([self.thread.slots.as_mut_ptr().wrapping_add(self.thread.frame.first_slot), constants]);
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> u64 {
        self.registers.get(slot)
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: u64) {
        self.registers.set(slot, value);
    }

    pub fn call(&mut self, target: u64, arguments: &[Argument], result: Field) -> Outcome<Flow> {
        let functions = &self.launch.program.functions;
        let Some(index) = function_at(target).filter(|&index| functions.get(index).is_some_and(|f| f.bounds.is_none()))
        else {
            return Err(Stop::fault(Code::INVALID_PC, format!("call to {target:#x}, which is not a device function")));
        };
        let (caller, callee) = (self.thread.frame, &functions[index]);
        let caller_base = self.get(Slot::FRAME);
        let frame = Frame {
            function: index as u32,
            position: 0,
            first_slot: caller.first_slot + self.function().slots as usize,
            caller_top: self.thread.stack_top,
            result: result.after(caller_base),
        };
        let caller_constants = &self.function().constants;
        let base = self.thread.enter(callee, frame)?;
        self.thread.callers.push(caller);
        for (argument, parameter) in arguments.iter().zip(&callee.parameters) {
            let to = parameter.after(base);
            match *argument {
                Argument::Parameter(field) => self.thread.copy(field.after(caller_base), to),
                Argument::Value(Slot(slot)) => {
                    let value = match slot.checked_sub(Slot::CONSTANT) {
                        Some(constant) => caller_constants[constant as usize],
                        None => self.thread.slots[caller.first_slot + slot as usize],
                    };
                    let (start, size) = ((to.offset - FIRST_ADDRESS) as usize, to.size.min(8) as usize);
                    self.thread.stack.as_mut()[start..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
                }
            }
        }
        Ok(Flow::Moved)
    }

    pub fn leave(&mut self) -> Flow {
        let Some(caller) = self.thread.callers.pop() else { return Flow::Pause(Pause::Exit) };
        let result = self.function().result.after(self.get(Slot::FRAME));
        self.thread.copy(result, self.thread.frame.result);
        self.thread.stack_top = self.thread.frame.caller_top;
        self.thread.frame = caller;
        Flow::Moved
    }
}

impl Field {
    pub fn after(self, base: u64) -> Field {
        Field { offset: base + self.offset, ..self }
    }
}
