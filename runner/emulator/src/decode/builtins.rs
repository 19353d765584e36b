//! The device functions that the driver supplies.

use super::Builder;
use super::printf::printf;
use crate::error::{Code, Stop};
use crate::machine::Outcome;
use crate::machine::address::Space;
use crate::machine::code::{Flow, Slot};
use crate::machine::thread::Cpu;
use crate::memory::Origin;

/// The first four arguments; those that a function lacks are 0.
type Arguments = [u64; 4];

/// A block has a header, as on a GPU: nvcc's `new[]` keeps the count in its last word. The first holds its length.
fn allocate(cpu: &mut Cpu, [size, align, ..]: Arguments) -> Outcome<u64> {
    let header = align.max(16);
    let Ok(start) = cpu.memory.allocate(size.max(1).saturating_add(header), align, Origin::Heap, 0) else {
        return Ok(0);
    };
    cpu.write(Space::Global, start, 8, header).map(|()| start + header)
}

fn free(cpu: &mut Cpu, [address, ..]: Arguments) -> Outcome<u64> {
    let start = cpu.memory.find(address).map(|block| block.start);
    let start = start.filter(|&start| cpu.read(Space::Global, start, 8).is_ok_and(|header| header == address - start));
    if address != 0 && start.is_none_or(|start| cpu.memory.free(start, &[Origin::Heap]).is_err()) {
        let text = format!("free of {address:#x}, which is no live block from malloc");
        return Err(Stop::fault(Code::ILLEGAL_ADDRESS, text));
    }
    Ok(0)
}

fn assertion_failed(cpu: &mut Cpu, [condition, file, line, function]: Arguments) -> Outcome<u64> {
    let mut text = |address| match address {
        0 => Ok(String::new()),
        _ => cpu.read_string(address).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
    };
    let (condition, file, function) = (text(condition)?, text(file)?, text(function)?);
    let (block, thread) = (cpu.thread.block(cpu.launch, cpu.cluster), cpu.launch.block.point(cpu.thread.index.into()));
    let text = format!("{file}:{line}: {function}: block: {block}, thread: {thread} Assertion `{condition}` failed.");
    Err(Stop::request(Code::ASSERT, text))
}

impl Builder<'_, '_> {
    /// Makes the body of a function that the program declares but does not define.
    pub fn builtin(&mut self, name: &str) {
        let run: fn(&mut Cpu, Arguments) -> Outcome<u64> = match name {
            "vprintf" => |cpu, [format, values, ..]| printf(cpu, format, values),
            "__assertfail" => assertion_failed,
            "malloc" | "__cuda_syscall_aligned_malloc" | "__nv_aligned_device_malloc_impl" => allocate,
            "free" => free,
            _ => return self.unimplemented(format!("device function {name}")),
        };
        self.function.listing.push_str(name);
        self.function.origins.push((0, 0));
        self.effect(move |cpu| {
            let (function, base) = (cpu.function(), cpu.get(Slot::FRAME));
            let size = |bytes: u64| if bytes < 8 { 4 } else { 8 };
            let mut arguments = Arguments::default();
            for (argument, field) in arguments.iter_mut().zip(&function.parameters) {
                *argument = cpu.read(Space::Local, base + field.offset, size(field.size))?;
            }
            let result = run(cpu, arguments)?;
            if function.result.size > 0 {
                cpu.write(Space::Local, base + function.result.offset, size(function.result.size), result)?;
            }
            Ok(Flow::Accessed)
        });
    }
}
