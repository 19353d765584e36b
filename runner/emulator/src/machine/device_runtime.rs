//! The CUDA calls that a kernel makes. `family` runs the work that they submit.

use super::builtins::{Arguments, Thread};
use super::family::{Job, Line, Submitted};
use crate::code::access::{Space, function_at};
use crate::code::launch::{Dim, Launch, Parameters};
use crate::code::runtime::RuntimeCall;
use crate::code::{Function, Program};
use crate::error::{Code, Outcome, Stop};
use crate::memory::{Allocation, Origin};
use rustc_hash::{FxHashMap, FxHashSet};

/// The values of `cudaStreamPerThread`, `cudaStreamTailLaunch` and `cudaStreamFireAndForget`.
const PER_THREAD: u64 = 2;
const TAIL_LAUNCH: u64 = 3;
const FIRE_AND_FORGET: u64 = 4;
const NON_BLOCKING: u64 = 1;
const DISABLE_TIMING: u64 = 2;

/// A kernel's address, its grid, its block and its bytes of dynamic shared memory.
type Configuration = (u64, Dim, Dim, u64);

/// What one grid's calls have left behind.
#[derive(Default)]
pub struct DeviceRuntime {
    pub submitted: Submitted,
    /// By block and thread.
    last_errors: FxHashMap<(u64, u64), Code>,
    /// The buffers of parameters that have yet to be launched, by address.
    buffers: FxHashMap<u64, (Allocation, Option<Configuration>)>,
    streams: FxHashSet<u64>,
    events: FxHashSet<u64>,
    handles: u64,
}

/// A call fails with an error for the program, or stops the kernel.
enum Failure {
    Error(Code),
    Stop(Box<Stop>),
}

impl From<Code> for Failure {
    fn from(code: Code) -> Failure {
        match code {
            Code::NOT_SUPPORTED => Failure::Stop(Stop::unimplemented("this use of the device runtime")),
            _ => Failure::Error(code),
        }
    }
}

impl From<Box<Stop>> for Failure {
    fn from(stop: Box<Stop>) -> Failure {
        Failure::Stop(stop)
    }
}

type Answer<T = ()> = Result<T, Failure>;

fn kernel_at(program: &Program, address: u64) -> Result<&Function, Code> {
    let function = function_at(address).and_then(|index| program.functions.get(index));
    function.filter(|function| function.bounds.is_some()).ok_or(Code::INVALID_FUNCTION)
}

fn configuration(kernel: u64, rest: &[u64]) -> Configuration {
    let dim = |first: usize| Dim([0, 1, 2].map(|axis| rest[first + axis] as u32));
    (kernel, dim(0), dim(3), rest[6])
}

/// One thread's call.
pub struct Caller<'a, 't> {
    pub runtime: &'a mut DeviceRuntime,
    pub thread: &'a mut Thread<'t>,
    pub launch: &'a Launch,
    /// The number of its block, and its own there.
    pub place: (u64, u64),
    pub has_own_default_stream: bool,
}

impl Caller<'_, '_> {
    pub fn call(&mut self, call: RuntimeCall, arguments: Arguments) -> Outcome<u64> {
        match self.answer(call, arguments) {
            Ok(result) => Ok(result),
            Err(Failure::Stop(stop)) => Err(stop),
            Err(Failure::Error(code)) => {
                self.runtime.last_errors.insert(self.place, code);
                let gives_pointer = matches!(call, RuntimeCall::GetParameterBuffer | RuntimeCall::Configure);
                Ok(if gives_pointer { 0 } else { code.0 as u64 })
            }
        }
    }

    fn answer(&mut self, call: RuntimeCall, arguments: Arguments) -> Answer<u64> {
        let [first, second, third, fourth, fifth, ..] = arguments;
        let (host, program) = (self.launch.host, &*self.launch.entry.program);
        let last_error = self.runtime.last_errors.get(&self.place).map_or(0, |code| code.0 as u64);
        match call {
            RuntimeCall::PeekAtLastError => return Ok(last_error),
            RuntimeCall::GetLastError => {
                self.runtime.last_errors.remove(&self.place);
                return Ok(last_error);
            }
            RuntimeCall::GetErrorName => return self.error_text(first, 0),
            RuntimeCall::GetErrorString => return self.error_text(first, 2),
            RuntimeCall::GetParameterBuffer => return self.new_buffer(second, None),
            RuntimeCall::Configure => {
                let size = kernel_at(program, first)?.parameter_bytes();
                return self.new_buffer(size, Some(configuration(first, &arguments[1..])));
            }

            RuntimeCall::GetDevice => self.set(first, 4, 0)?,
            RuntimeCall::GetDeviceCount => self.set(first, 4, 1)?,
            RuntimeCall::DeviceGetAttribute => {
                self.set(first, 4, host.device_attribute(second as u32, third as i32)?.into())?
            }
            RuntimeCall::FuncGetAttributes => {
                let bytes = host.kernel_attributes(&kernel_at(program, second)?.name)?;
                (first..).zip(bytes).try_for_each(|(address, byte)| self.set(address, 1, byte.into()))?;
            }
            RuntimeCall::Occupancy => {
                self.set(first, 4, host.occupancy(&kernel_at(program, second)?.name, third as u32, fourth)?.into())?
            }
            RuntimeCall::Malloc => {
                let block = self.thread.allocate(second, 0)?;
                Code::OUT_OF_MEMORY.unless(block != 0)?;
                self.set(first, 8, block)?;
            }
            RuntimeCall::Free => self.thread.free(first)?,

            RuntimeCall::StreamCreate => {
                let handle = self.new_handle(first, second == NON_BLOCKING)?;
                self.runtime.streams.insert(handle);
            }
            RuntimeCall::EventCreate => {
                let handle = self.new_handle(first, second & DISABLE_TIMING != 0)?;
                self.runtime.events.insert(handle);
            }
            RuntimeCall::StreamDestroy => Code::INVALID_HANDLE.unless(self.runtime.streams.remove(&first))?,
            RuntimeCall::EventDestroy => Code::INVALID_HANDLE.unless(self.runtime.events.remove(&first))?,
            RuntimeCall::EventRecord => {
                let (event, stream) = self.event_and_stream(first, second)?;
                self.submit(stream, Job::Record(event));
            }
            RuntimeCall::StreamWaitEvent => {
                let (event, stream) = self.event_and_stream(second, first)?;
                self.runtime.submitted.push(stream, Default::default(), Job::Await(event));
            }

            RuntimeCall::Memcpy => {
                const DEVICE_TO_DEVICE: u64 = 3;
                const BY_POINTERS: u64 = 4;
                Code::INVALID_COPY_DIRECTION.unless(matches!(fourth, DEVICE_TO_DEVICE | BY_POINTERS))?;
                self.check_global(first, third, true)?;
                self.check_global(second, third, false)?;
                self.submit(self.stream(fifth)?, Job::Copy { to: first, from: second, size: third });
            }
            RuntimeCall::Memset => {
                self.check_global(first, third, true)?;
                self.submit(self.stream(fourth)?, Job::Fill { start: first, value: second as u8, size: third });
            }
            RuntimeCall::Launch => self.launch(second, Some(configuration(first, &arguments[2..])), arguments[9])?,
            RuntimeCall::LaunchConfigured => self.launch(first, None, second)?,
        }
        Ok(0)
    }

    /// Gives the program a result.
    fn set(&mut self, address: u64, size: u8, value: u64) -> Answer {
        Code::INVALID_VALUE.unless(address != 0)?;
        Ok(self.thread.write(address, size, value)?)
    }

    fn error_text(&mut self, code: u64, index: usize) -> Answer<u64> {
        let text = Code(code as i32).words().map_or(c"unrecognized error code", |words| words[index]);
        let (bytes, memory) = (text.to_bytes_with_nul(), &mut self.thread.port.bus.memory);
        let copy = memory.allocate(bytes.len() as u64, 1, Origin::Constant, 0)?;
        // SAFETY: the allocation has this size.
        unsafe { copy.bytes_at(copy.start).copy_from(bytes.as_ptr(), bytes.len()) };
        Ok(copy.start)
    }

    /// A handle holds its grid's number, so that no other grid can use it by luck.
    fn new_handle(&mut self, result: u64, has_right_flags: bool) -> Answer<u64> {
        Code::INVALID_VALUE.unless(has_right_flags)?;
        self.runtime.handles += 1;
        let handle = u64::from(self.thread.port.task.id.0) << 32 | self.runtime.handles;
        self.set(result, 8, handle).map(|()| handle)
    }

    fn stream(&self, handle: u64) -> Result<Line, Code> {
        let (block, thread) = self.place;
        match handle {
            0 if !self.has_own_default_stream => Ok(Line::OfBlock(block)),
            0 | PER_THREAD => Ok(Line::OfThread(block, thread)),
            TAIL_LAUNCH => Ok(Line::Tail),
            FIRE_AND_FORGET => Ok(Line::FireAndForget),
            _ => Code::INVALID_HANDLE.unless(self.runtime.streams.contains(&handle)).map(|()| Line::Named(handle)),
        }
    }

    fn event_and_stream(&self, event: u64, stream: u64) -> Result<(Line, Line), Code> {
        Code::INVALID_HANDLE.unless(self.runtime.events.contains(&event))?;
        Code::INVALID_VALUE.unless(!matches!(stream, TAIL_LAUNCH | FIRE_AND_FORGET))?;
        Ok((Line::Named(event), self.stream(stream)?))
    }

    fn check_global(&mut self, start: u64, size: u64, writes: bool) -> Outcome<()> {
        match Space::of(start) {
            _ if size == 0 => Ok(()),
            Space::Global => self.thread.port.allocation_of(start, size, 1, writes).map(drop),
            _ => Err(Stop::undefined("a kernel's cudaMemcpyAsync or cudaMemsetAsync of local or shared memory")),
        }
    }

    fn submit(&mut self, stream: Line, job: Job) {
        let before = self.thread.port.release_to_child(self.thread.lane);
        self.runtime.submitted.push(stream, before, job);
    }

    fn new_buffer(&mut self, size: u64, configuration: Option<Configuration>) -> Answer<u64> {
        let buffer = self.thread.port.bus.memory.allocate(size.max(1), 1, Origin::Device, 0)?;
        self.runtime.buffers.insert(buffer.start, (buffer, configuration));
        Ok(buffer.start)
    }

    /// A kernel without parameters may come without a buffer.
    fn launch(&mut self, buffer: u64, configuration: Option<Configuration>, stream: u64) -> Answer {
        let (mut bytes, mut configuration) = (Vec::new(), configuration);
        if buffer != 0 {
            let (buffer, configured) = self.runtime.buffers.remove(&buffer).ok_or(Code::INVALID_VALUE)?;
            // SAFETY: the allocation has this size.
            bytes.extend(unsafe { std::slice::from_raw_parts(buffer.bytes_at(buffer.start), buffer.size as usize) });
            self.thread.port.free(buffer, self.thread.lane)?;
            configuration = configuration.or(configured);
        }
        let (kernel, grid, block, dynamic_shared) = configuration.ok_or(Code::MISSING_CONFIGURATION)?;
        let (kernel, host) = (kernel_at(&self.launch.entry.program, kernel)?, self.launch.host);
        let (entry, shape) = host.prepare(&kernel.name, grid, block, dynamic_shared)?;
        let parameters = Parameters::new(bytes.get(..kernel.parameter_bytes() as usize).ok_or(Code::INVALID_VALUE)?);
        let launch = Launch { entry, shape, dynamic_shared, parameters, workspace: 0, number: 0, host };
        self.submit(self.stream(stream)?, Job::Launch(Box::new(launch)));
        Ok(())
    }
}
