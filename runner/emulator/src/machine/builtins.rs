//! The device functions that the driver supplies.

use super::device_runtime::Caller;
use super::printf::printf;
use super::turn::Turn;
use crate::bus::Port;
use crate::code::access::Space;
use crate::code::op::Builtin;
use crate::code::runtime::RuntimeCall;
use crate::error::{Cause, Code, Outcome, Stop};
use crate::lanes::WARP;
use crate::memory::Origin;

/// A `dim3` counts as three. Those that a function lacks are 0.
pub type Arguments = [u64; 10];

/// One thread's way to memory.
pub struct Thread<'a> {
    pub port: Port<'a>,
    pub lane: usize,
}

impl Thread<'_> {
    pub fn read(&mut self, address: u64, size: u8) -> Outcome<u64> {
        self.port.read(self.lane, Space::Generic, address, size)
    }

    pub fn write(&mut self, address: u64, size: u8, value: u64) -> Outcome<()> {
        self.port.write(self.lane, Space::Generic, address, size, value)
    }

    pub fn read_string(&mut self, address: u64) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            match self.read(address.wrapping_add(text.len() as u64), 1)? {
                0 => return Ok(text),
                byte => text.push(byte as u8),
            }
        }
    }

    /// A block has a header, as on a GPU: nvcc's `new[]` keeps the count in its last word. The first holds its length.
    pub fn allocate(&mut self, size: u64, align: u64) -> Outcome<u64> {
        let header = align.max(16);
        let Ok(block) = self.port.bus.memory.allocate(size.max(1).saturating_add(header), align, Origin::Heap, 0)
        else {
            return Ok(0);
        };
        self.port.write(self.lane, Space::Global, block.start, 8, header).map(|()| block.start + header)
    }

    pub fn free(&mut self, address: u64) -> Outcome<()> {
        match self.port.bus.memory.find(address).filter(|block| block.origin == Origin::Heap) {
            _ if address == 0 => Ok(()),
            Some(block) if self.read(block.start, 8)? == address - block.start => self.port.free(block, self.lane),
            _ => Err(Stop::fault(
                Code::ILLEGAL_ADDRESS,
                format!("free of {address:#x}, which is no live block from malloc"),
            )),
        }
    }

    fn assertion_failed(&mut self, [condition, file, line, function, ..]: Arguments, place: String) -> Outcome<u64> {
        let mut text = |address| match address {
            0 => Ok(String::new()),
            _ => self.read_string(address).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        };
        let (condition, file, function) = (text(condition)?, text(file)?, text(function)?);
        let text = format!("{file}:{line}: {function}: {place} Assertion `{condition}` failed.");
        Err(Stop::new(Cause::Request, Code::ASSERT, text))
    }
}

impl Turn<'_> {
    pub fn builtin(&mut self, builtin: Builtin, lane: usize) -> Outcome<()> {
        let (function, base, shape) = (self.path.function(self.program), self.path.frame.base, self.launch.shape);
        let (block, index) = (self.cluster.first_block + self.rank as u64, (self.number * WARP + lane) as u64);
        self.activity.changed = true;
        // It is taken out for the call, since the port borrows the whole turn.
        let (launch, mut runtime) = (self.launch, std::mem::take(self.runtime));
        let mut thread = Thread { port: self.port(), lane };
        let size = |bytes: u64| if bytes == 8 { 8 } else { 4 };
        let words = function.parameters.iter().flat_map(|field| {
            (0..field.size).step_by(size(field.size).into()).map(move |start| (field.offset + start, size(field.size)))
        });
        let mut arguments = Arguments::default();
        for (argument, (offset, size)) in arguments.iter_mut().zip(words) {
            *argument = thread.port.read(lane, Space::Local, base + offset, size)?;
        }
        let result = match builtin {
            Builtin::Printf => printf(&mut thread, arguments[0], arguments[1]),
            Builtin::Allocate => thread.allocate(arguments[0], arguments[1]),
            Builtin::Free => thread.free(arguments[0]).map(|()| 0),
            Builtin::Runtime(call) => {
                let has_own_default_stream = function.name.ends_with(RuntimeCall::PER_THREAD);
                let (runtime, thread) = (&mut runtime, &mut thread);
                Caller { runtime, thread, launch, place: (block, index), has_own_default_stream }.call(call, arguments)
            }
            Builtin::AssertionFailed => {
                let place = format!("block: {}, thread: {}", shape.block_at(block), shape.block.point(index));
                thread.assertion_failed(arguments, place)
            }
        }?;
        if function.result.size > 0 {
            thread.port.write(lane, Space::Local, base + function.result.offset, size(function.result.size), result)?;
        }
        *self.runtime = runtime;
        Ok(())
    }
}
