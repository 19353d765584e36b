//! The device functions that the driver supplies.

use super::printf::printf;
use super::turn::Turn;
use crate::bus::Port;
use crate::code::access::Space;
use crate::code::op::Builtin;
use crate::error::{Cause, Code, Outcome, Stop};
use crate::lanes::WARP;
use crate::memory::Origin;

/// The first four arguments; those that a function lacks are 0.
type Arguments = [u64; 4];

/// One thread's way to memory.
pub struct Thread<'a> {
    port: Port<'a>,
    lane: usize,
}

impl Thread<'_> {
    pub fn read(&mut self, address: u64, size: u8) -> Outcome<u64> {
        self.port.read(self.lane, Space::Generic, address, size)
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
    fn allocate(&mut self, [size, align, ..]: Arguments) -> Outcome<u64> {
        let header = align.max(16);
        let Ok(block) = self.port.bus.memory.allocate(size.max(1).saturating_add(header), align, Origin::Heap, 0)
        else {
            return Ok(0);
        };
        self.port.write(self.lane, Space::Global, block.start, 8, header).map(|()| block.start + header)
    }

    fn free(&mut self, [address, ..]: Arguments) -> Outcome<u64> {
        match self.port.bus.memory.find(address).filter(|block| block.origin == Origin::Heap) {
            _ if address == 0 => Ok(0),
            Some(block) if self.read(block.start, 8)? == address - block.start => {
                self.port.free(block, self.lane).map(|()| 0)
            }
            _ => Err(Stop::fault(
                Code::ILLEGAL_ADDRESS,
                format!("free of {address:#x}, which is no live block from malloc"),
            )),
        }
    }

    fn assertion_failed(&mut self, [condition, file, line, function]: Arguments, place: String) -> Outcome<u64> {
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
        let mut thread = Thread { port: self.port(), lane };
        let size = |bytes: u64| if bytes < 8 { 4 } else { 8 };
        let mut arguments = Arguments::default();
        for (argument, field) in arguments.iter_mut().zip(&function.parameters) {
            *argument = thread.port.read(lane, Space::Local, base + field.offset, size(field.size))?;
        }
        let result = match builtin {
            Builtin::Printf => printf(&mut thread, arguments[0], arguments[1]),
            Builtin::Allocate => thread.allocate(arguments),
            Builtin::Free => thread.free(arguments),
            Builtin::AssertionFailed => {
                let place = format!("block: {}, thread: {}", shape.block_at(block), shape.block.point(index));
                thread.assertion_failed(arguments, place)
            }
        }?;
        if function.result.size > 0 {
            thread.port.write(lane, Space::Local, base + function.result.offset, size(function.result.size), result)?;
        }
        Ok(())
    }
}
