//! Calls, returns and the stack.

use super::turn::{Flow, Turn};
use super::warp::{Caller, Frame, Path, State, Warp};
use crate::bus::Bus;
use crate::code::access::{FIRST_ADDRESS, function_at};
use crate::code::launch::Entry;
use crate::code::op::{Slot, Step};
use crate::code::source::Site;
use crate::code::{Field, Program};
use crate::error::{Code, Outcome, Stop};
use crate::lanes;
use crate::random::Random;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::rc::Rc;

/// Far above what a GPU gives a thread, and low enough to stop endless recursion at once.
const MOST_STACK_BYTES: u64 = 16 << 20;
const MOST_ROWS: usize = 1 << 19;

fn overflow() -> Box<Stop> {
    Stop::fault(Code::ILLEGAL_ADDRESS, "stack overflow")
}

/// Takes bytes full of garbage from above `top` on the lanes' stacks.
#[inline(always)]
fn push(
    bus: &Bus,
    random: &mut Random,
    warp: &mut Warp,
    lanes: u32,
    top: u64,
    [size, align]: [u64; 2],
) -> Outcome<Field> {
    let field = Field { offset: top.next_multiple_of(align), size };
    if field.offset.saturating_add(size) > MOST_STACK_BYTES {
        return Err(overflow());
    }
    warp.stacks.grow_to(field.offset + size);
    if size > 0 {
        lanes::each(lanes).for_each(|lane| bus.memory.garbage().fill(warp.stacks.bytes(lane, field), random));
    }
    Ok(field)
}

/// Where the function's registers and local variables lie if it is called from there, or else is the kernel.
fn new_frame(bus: &mut Bus, program: &Program, index: usize, caller: Option<Caller>) -> Rc<Frame> {
    let (first_row, depth, top) =
        caller.as_ref().map_or((0, 0, FIRST_ADDRESS), |Caller { frame, stack_top, .. }| {
            (frame.first_row + program.functions[frame.function as usize].slots as usize, frame.depth + 1, *stack_top)
        });
    let base = top.next_multiple_of(program.functions[index].frame_align);
    let site = caller.as_ref().map(|caller| Site { trace: caller.frame.trace, step: caller.position });
    let trace = bus.checks.traces.enter(index as u32, site);
    Rc::new(Frame { function: index as u32, trace, depth, first_row, base, caller })
}

/// The frames of a launch. A frame only says where things lie, so all warps that make the same calls can share it.
pub struct Frames {
    pub kernel: Rc<Frame>,
    /// By a hash of the call.
    recent: Vec<Option<Rc<Frame>>>,
}

impl Frames {
    const RECENT: usize = 1024;

    pub fn new(bus: &mut Bus, entry: &Entry) -> Frames {
        Frames { kernel: new_frame(bus, &entry.program, entry.function, None), recent: Vec::new() }
    }

    fn of_call(&mut self, bus: &mut Bus, program: &Program, index: usize, caller: Caller) -> Rc<Frame> {
        self.recent.resize(Frames::RECENT, None);
        let hash = FxBuildHasher.hash_one((caller.frame.trace, caller.position, index));
        let recent = &mut self.recent[hash as usize % Frames::RECENT];
        let is_same = |known: &Caller| {
            Rc::ptr_eq(&known.frame, &caller.frame)
                && (known.position, known.stack_top) == (caller.position, caller.stack_top)
        };
        recent.take_if(|frame| frame.function as usize != index || !frame.caller.as_ref().is_some_and(is_same));
        recent.get_or_insert_with(|| new_frame(bus, program, index, Some(caller))).clone()
    }
}

/// Gives the lanes room for the frame, and returns their path at its start.
#[inline(always)]
pub fn enter(
    (bus, program, random): (&Bus, &Program, &mut Random),
    warp: &mut Warp,
    lanes: u32,
    frame: Rc<Frame>,
) -> Outcome<Path> {
    let (function, base) = (&program.functions[frame.function as usize], frame.base);
    let rows = frame.first_row + function.slots as usize;
    if rows > MOST_ROWS {
        return Err(overflow());
    }
    if rows > warp.rows.len() {
        warp.rows.resize(rows, crate::code::Words([0; lanes::WARP]));
    }
    push(bus, random, warp, lanes, base, [function.frame_bytes, 1])?;
    let registers = warp.registers(&frame, program);
    registers.broadcast(Slot::FRAME, lanes, base);
    registers.broadcast(Slot::CARRY, lanes, 0);
    for &slot in &function.unwritten {
        let garbage = random.garbage();
        lanes::each(lanes).for_each(|lane| registers.row(slot)[lane].set(garbage.rotate_left(8 * lane as u32)));
    }
    Ok(Path { lanes, frame, position: 0, stack_top: base + function.frame_bytes, state: State::Ready, is_idle: false })
}

impl Turn<'_> {
    pub fn call(&mut self, step: &Step, number: u32) -> Outcome<Flow> {
        let (program, registers) = (self.program, self.registers());
        let targets = registers.row(step.a);
        let target = targets[lanes::first(self.path.lanes)].get();
        let others = lanes::those(self.path.lanes, |lane| targets[lane].get() != target);
        if others != 0 {
            let others = self.path.split_off(others);
            self.warp().park(others);
        }
        let is_callable = |&index: &usize| program.functions.get(index).is_some_and(|callee| callee.bounds.is_none());
        let Some(index) = function_at(target).filter(is_callable) else {
            return Err(Stop::fault(Code::INVALID_PC, format!("call to {target:#x}, which is not a device function")));
        };
        let call = &self.path.function(program).calls[number as usize];
        let Path { lanes, position, stack_top, ref frame, .. } = self.path;
        let (caller_base, warp) = (frame.base, &mut self.cluster.warps[self.index]);
        let caller = Caller { frame: frame.clone(), position, stack_top, result: call.result.after(caller_base) };
        let frame = self.frames.of_call(self.bus, program, index, caller);
        self.path = enter((self.bus, program, self.random), warp, lanes, frame)?;
        for (argument, parameter) in call.arguments.iter().zip(&program.functions[index].parameters) {
            warp.stacks.copy(lanes, argument.after(caller_base), parameter.after(self.path.frame.base));
        }
        Ok(self.spend_jump())
    }

    pub fn leave(&mut self) -> Outcome<Flow> {
        let frame = self.path.frame.clone();
        let Some(caller) = &frame.caller else { return self.exit() };
        let (lanes, result) = (self.path.lanes, self.path.function(self.program).result.after(frame.base));
        self.warp().stacks.copy(lanes, result, caller.result);
        (self.path.frame, self.path.position) = (caller.frame.clone(), caller.position + 1);
        self.path.stack_top = caller.stack_top;
        // Lanes that are still inside get the chance to catch up.
        let is_behind = |path: &Path| !path.is_idle && path.frame.depth >= frame.depth;
        if self.warp().in_state(State::Ready).any(is_behind) {
            return Ok(self.park(State::Ready));
        }
        Ok(Flow::Go)
    }

    /// `alloca`. Every lane takes as much as the one that asks for most, so that they keep one top.
    pub fn reserve(&mut self, step: &Step, align: u32) -> Outcome<()> {
        let (registers, lanes, top) = (self.registers(), self.path.lanes, self.path.stack_top);
        let size = self.greatest(step.a);
        let field = push(self.bus, self.random, &mut self.cluster.warps[self.index], lanes, top, [size, align.into()])?;
        self.path.stack_top = field.offset + field.size;
        registers.broadcast(step.d, lanes, field.offset);
        Ok(())
    }

    pub fn restore_stack(&mut self, step: &Step) {
        let frame_end = self.path.frame.base + self.path.function(self.program).frame_bytes;
        self.path.stack_top = self.greatest(step.a).clamp(frame_end, self.path.stack_top);
    }
}
