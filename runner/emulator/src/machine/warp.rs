//! A warp: its registers, its stacks, and where its lanes stand.

use crate::arithmetic::matrix::{FRAGMENT, Register};
use crate::code::op::{Slot, Step};
use crate::code::source::{Site, Trace};
use crate::code::{Field, Function, Program, Words};
use crate::lanes::{Row, WARP};
use crate::memory::stack::Stacks;
use std::rc::Rc;

/// One call of a function. Each lane has a column of the rows to itself, so frames of different paths may share rows.
pub struct Frame {
    pub function: u32,
    pub trace: Trace,
    pub depth: u32,
    pub first_row: usize,
    /// Its local address.
    pub base: u64,
    pub caller: Option<Caller>,
}

pub struct Caller {
    pub frame: Rc<Frame>,
    /// The step of the call.
    pub position: u32,
    pub stack_top: u64,
    /// Where it wants the result, by local address.
    pub result: Field,
}

impl Frame {
    /// Whether lanes in the two frames have made the same calls.
    #[inline]
    pub fn is_same(&self, other: &Frame) -> bool {
        let (mut first, mut second) = (self, other);
        while !std::ptr::eq(first, second) {
            match (&first.caller, &second.caller) {
                _ if (first.trace, first.depth, first.base) != (second.trace, second.depth, second.base) => {
                    return false;
                }
                (Some(one), Some(other)) if (one.position, one.stack_top) == (other.position, other.stack_top) => {
                    (first, second) = (&one.frame, &other.frame);
                }
                (one, _) => return one.is_none(),
            }
        }
        true
    }
}

impl Drop for Frame {
    /// Unwinds in a loop, since a kernel's recursion can be deeper than the emulator's own stack.
    fn drop(&mut self) {
        while let Some(mut frame) = self.caller.take().and_then(|caller| Rc::into_inner(caller.frame)) {
            self.caller = frame.caller.take();
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Ready,
    /// Until this time on the grid's clock.
    Sleeping(u64),
    /// Waits for other lanes, at a collective or at a barrier.
    Gathering,
    /// Waits in `activemask` for the lanes that may still be on their way.
    Converging,
    AtBarrier,
    AtClusterBarrier,
}

#[derive(Clone)]
pub struct Path {
    pub lanes: u32,
    pub frame: Rc<Frame>,
    /// The step that it is running or waiting at, or else the next.
    pub position: u32,
    /// The first local address that is not in use.
    pub stack_top: u64,
    pub state: State,
    /// Its last strong access found nothing new, so it is probably spinning.
    pub is_idle: bool,
}

impl Path {
    #[inline]
    pub fn function<'a>(&self, program: &'a Program) -> &'a Function {
        &program.functions[self.frame.function as usize]
    }

    #[inline]
    pub fn step<'a>(&self, program: &'a Program) -> &'a Step {
        &self.function(program).steps[self.position as usize]
    }

    #[inline]
    pub fn site(&self) -> Site {
        Site { trace: self.frame.trace, step: self.position }
    }

    /// Takes some of its lanes away, as a path of their own.
    pub fn split_off(&mut self, lanes: u32) -> Path {
        self.lanes &= !lanes;
        Path { lanes, ..self.clone() }
    }

    /// It is done with the step at which it waited.
    pub fn resumed(self) -> Path {
        Path { position: self.position + 1, state: State::Ready, is_idle: false, ..self }
    }
}

#[derive(Default)]
pub struct Warp {
    /// The lanes that have not exited.
    pub live: u32,
    /// All but the one that is running.
    pub paths: Vec<Path>,
    pub rows: Vec<Words>,
    pub stacks: Stacks,
    /// The operands of a matrix instruction, once there has been one.
    pub fragments: Option<Box<[Register; 3 * FRAGMENT]>>,
    /// Whether the schedule has it in line.
    pub is_queued: bool,
    /// Its latest strong accesses in which every lane found its own store.
    pub private_accesses: u32,
    /// The turns that it has had while some of its lanes were converging.
    pub turns_converging: u32,
    /// For each lane, the last phase of the cluster's barrier at which it arrived, counted from 1.
    pub cluster_phases: [u32; WARP],
}

impl Warp {
    /// Adds a path, or joins it to one that stands at the same place.
    pub fn park(&mut self, path: Path) {
        let is_alike = |other: &&mut Path| {
            other.position == path.position && other.state == path.state && other.frame.is_same(&path.frame)
        };
        match self.paths.iter_mut().find(is_alike) {
            Some(other) => {
                other.lanes |= path.lanes;
                other.stack_top = other.stack_top.max(path.stack_top);
                other.is_idle &= path.is_idle;
            }
            None => self.paths.push(path),
        }
    }

    pub fn fragments(&mut self) -> &mut [Register; 3 * FRAGMENT] {
        self.fragments.get_or_insert_default()
    }

    pub fn in_state(&self, state: State) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(move |path| path.state == state)
    }

    pub fn take_all(&mut self, is_wanted: impl Fn(&Path) -> bool) -> Vec<Path> {
        self.paths.extract_if(.., |path| is_wanted(path)).collect()
    }

    /// Takes the ready path that is furthest behind, so that it may catch up with the others.
    pub fn take_hindmost(&mut self, is_wanted: impl Fn(&Path) -> bool) -> Option<Path> {
        let wanted = self.paths.iter().enumerate().filter(|(_, path)| path.state == State::Ready && is_wanted(path));
        let (index, _) = wanted.min_by_key(|(_, path)| (std::cmp::Reverse(path.frame.depth), path.position))?;
        Some(self.paths.swap_remove(index))
    }

    /// The first step from `position` on at which another path is ready in the same frame.
    #[inline]
    pub fn horizon(&self, frame: &Frame, position: u32) -> u32 {
        let ahead = self.in_state(State::Ready).filter(|path| path.position >= position && path.frame.is_same(frame));
        ahead.map(|path| path.position).min().unwrap_or(u32::MAX)
    }

    #[inline]
    pub fn registers(&mut self, frame: &Frame, program: &Program) -> Registers {
        let constants = program.functions[frame.function as usize].constant_words().as_ptr();
        let rows = self.rows.as_mut_ptr().wrapping_add(frame.first_row);
        Registers([rows.cast_const(), constants.wrapping_sub(Slot::CONSTANT as usize)])
    }
}

/// The slots and the constants of a frame. They are valid until the warp's next call.
#[derive(Clone, Copy)]
pub struct Registers([*const Words; 2]);

impl Registers {
    #[inline(always)]
    pub fn row(&self, slot: Slot) -> &Row {
        // SAFETY: the decoder hands out only slots within the frame and the constants, and never makes a constant a
        // destination. A cell has the layout of its value.
        unsafe { &*self.0[(slot.0 >> 31) as usize].wrapping_add(slot.0 as usize).cast() }
    }

    /// The same for a destination, which is never a constant.
    #[inline(always)]
    pub fn result(&self, slot: Slot) -> &Row {
        // SAFETY: as for `row`.
        unsafe { &*self.0[0].add(slot.0 as usize).cast() }
    }

    #[inline(always)]
    pub fn stages(&self) -> &[Row; Slot::STAGES] {
        // SAFETY: every frame has the stages, one after another.
        unsafe { &*self.0[0].add(Slot::stage(0).0 as usize).cast() }
    }

    /// The rows that hold data of this size: the slot's own, or else the stages from `first_stage` on.
    #[inline(always)]
    pub fn data(&self, slot: Slot, size: u8, first_stage: usize) -> &[Row] {
        if size <= 8 {
            std::slice::from_ref(self.row(slot))
        } else {
            &self.stages()[first_stage..][..usize::from(size / 8)]
        }
    }

    pub fn broadcast(&self, slot: Slot, lanes: u32, value: u64) {
        crate::lanes::write(self.row(slot), lanes, |_| value);
    }
}
