//! Launches of kernels: their configuration and their arguments.

use super::kernels::Kernel;
use super::modules::kernel;
use super::operation::{Operation, Place};
use super::streams::Stream;
use super::{In, Out, Status, unchecked};
use crate::code::Function;
use crate::code::launch::{Dim, Launch, Parameters, Shape};
use crate::device::memory;
use crate::error::{Code, unimplemented};
use crate::memory::Origin;
use crate::queue::{Ticket, Work};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// `cudaLaunchAttributeID`
const COOPERATIVE: u32 = 2;
const CLUSTER: u32 = 4;

/// The bytes that cooperative groups use for a grid's barrier.
const WORKSPACE: u64 = 8;

/// `cudaLaunchAttributeValue`
pub type AttributeValue = [u32; 16];

#[derive(Clone)]
pub struct Configuration {
    pub grid: Dim,
    pub block: Dim,
    pub shared: u64,
    pub attributes: BTreeMap<u32, AttributeValue>,
}

impl Configuration {
    pub fn new(grid: Dim, block: Dim, shared: u64) -> Configuration {
        Configuration { grid, block, shared, attributes: BTreeMap::new() }
    }

    pub fn set(&mut self, attribute: u32, value: AttributeValue) -> Status {
        match attribute {
            // The others concern caches, priorities and placement, or allow an overlap that need not happen.
            COOPERATIVE | CLUSTER | 0 | 1 | 3 | 5 | 6 | 8..=11 | 14 | 16 => {
                _ = self.attributes.insert(attribute, value)
            }
            _ => return Err(unimplemented(&format!("launch attribute {attribute}"))),
        }
        Ok(())
    }

    pub fn get(&self, attribute: u32) -> AttributeValue {
        self.attributes.get(&attribute).copied().unwrap_or_default()
    }

    fn cooperative(mut self) -> Configuration {
        self.attributes.insert(COOPERATIVE, [1; 16]);
        self
    }

    pub fn is_cooperative(&self) -> bool {
        self.get(COOPERATIVE)[0] != 0
    }

    pub fn cluster(&self) -> Option<Dim> {
        let [x, y, z, ..] = self.get(CLUSTER);
        Some(Dim([x, y, z])).filter(|shape| shape.0 != [0; 3])
    }
}

/// A program gives the address of each argument, or a list of keys and values that leads to all of them in one buffer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arguments {
    pub each: In<In<u8>>,
    pub extra: In<usize>,
}

impl Arguments {
    pub fn new(each: In<In<u8>>) -> Arguments {
        Arguments { each, extra: In(std::ptr::null()) }
    }

    fn read(self, function: &Function) -> Result<Vec<u8>, Code> {
        let mut bytes = vec![0; function.parameter_bytes() as usize];
        if self.extra.0.is_null() {
            for (field, argument) in function.parameters.iter().zip(self.each.slice(function.parameters.len())?) {
                let size = field.size as usize;
                bytes[field.offset as usize..][..size].copy_from_slice(argument.slice(size)?);
            }
            return Ok(bytes);
        }
        let (buffer, size) = self.buffer()?;
        Code::INVALID_VALUE.unless(self.each.0.is_null() && size >= bytes.len())?;
        buffer.slice(bytes.len()).map(<[u8]>::to_vec)
    }

    fn buffer(self) -> Result<(In<u8>, usize), Code> {
        const END: usize = 0;
        const BUFFER: usize = 1;
        const SIZE: usize = 2;
        let item = |index: usize| self.extra.slice(index + 1).map(|items| items[index]);
        let (mut buffer, mut size) = (0, 0);
        for index in (0..).step_by(2) {
            match item(index)? {
                END => break,
                BUFFER => buffer = item(index + 1)?,
                SIZE => size = *In(item(index + 1)? as *const usize).get()?,
                _ => return Err(Code::INVALID_VALUE),
            }
        }
        Ok((In(buffer as *const u8), size))
    }
}

/// A launch that has been checked.
pub struct KernelCall {
    /// As the program named the kernel.
    pub handle: usize,
    kernel: &'static Kernel,
    pub configuration: Configuration,
    shape: Shape,
    parameters: Parameters,
    /// The address of each argument in `parameters`, for a program that reads a graph's node back.
    addresses: Vec<usize>,
}

impl KernelCall {
    pub fn checked(handle: usize, configuration: Configuration, arguments: Arguments) -> Result<Operation, Code> {
        let kernel = kernel(handle)?;
        let (shape, function) = (kernel.check(&configuration)?, kernel.loaded()?.1);
        let parameters = Parameters::new(&arguments.read(function)?);
        let addresses = function.parameters.iter().map(|field| parameters.start() as usize + field.offset as usize);
        let addresses = addresses.collect();
        Ok(Operation::Kernel(Arc::new(KernelCall { handle, kernel, configuration, shape, parameters, addresses })))
    }

    pub fn arguments(&self) -> Arguments {
        Arguments::new(In(self.addresses.as_ptr().cast()))
    }

    pub fn submit(&self, place: Place) -> Result<Ticket, Code> {
        static LAUNCHES: AtomicU64 = AtomicU64::new(0);
        let workspace = match self.configuration.is_cooperative() {
            true => memory().allocate_variable("the grid's barrier", WORKSPACE, 1, Origin::Device)?.start,
            false => 0,
        };
        let launch = Launch {
            entry: self.kernel.loaded()?.0.clone(),
            shape: self.shape,
            dynamic_shared: self.configuration.shared,
            parameters: self.parameters.clone(),
            workspace,
            number: LAUNCHES.fetch_add(1, Relaxed),
            host: self.kernel.module,
        };
        let ticket = place.submit(Work::Launch(Box::new(launch)))?;
        if workspace == 0 { Ok(ticket) } else { Operation::Free(workspace).submit(place) }
    }
}

fn launch(handle: usize, configuration: Configuration, arguments: Arguments, stream: Stream) -> Status {
    stream.enqueue(KernelCall::checked(handle, configuration, arguments)?).map(drop)
}

#[repr(C)]
struct LaunchAttribute {
    id: u32,
    padding: u32,
    value: AttributeValue,
}

/// `cudaLaunchConfig_t` and `CUlaunchConfig` differ only in the width of `shared`.
#[repr(C)]
pub struct LaunchConfig<Size> {
    grid: Dim,
    block: Dim,
    shared: Size,
    stream: Stream,
    attributes: In<LaunchAttribute>,
    count: u32,
}

impl<Size: Copy + Into<u64>> LaunchConfig<Size> {
    pub fn read(&self) -> Result<Configuration, Code> {
        let mut configuration = Configuration::new(self.grid, self.block, self.shared.into());
        for attribute in self.attributes.slice(self.count as usize)? {
            configuration.set(attribute.id, attribute.value)?;
        }
        Ok(configuration)
    }
}

type Pushed = (Dim, Dim, u64, Stream);

thread_local! {
    /// What `<<<...>>>` has pushed. It is never dropped, since destructors that run after the thread's may launch too.
    static PUSHED: RefCell<ManuallyDrop<Vec<Pushed>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

calls! {
    __cudaPushCallConfiguration (grid: Dim, block: Dim, shared: u64, stream: Stream) {
        PUSHED.with_borrow_mut(|pushed| pushed.push((grid, block, shared, stream)));
    }
    __cudaPopCallConfiguration (grid: Out<Dim>, block: Out<Dim>, shared: Out<u64>, stream: Out<Stream>) {
        let pushed = PUSHED.with_borrow_mut(|pushed| pushed.pop()).ok_or(Code::MISSING_CONFIGURATION)?;
        grid.set(pushed.0).and(block.set(pushed.1)).and(shared.set(pushed.2)).and(stream.set(pushed.3))?;
        unchecked::expect_a_launch();
    }
    #[ptsz]
    cudaLaunchKernel | __cudaLaunchKernel
    (handle: usize, grid: Dim, block: Dim, each: In<In<u8>>, shared: u64, stream: Stream) {
        unchecked::launch_ended(launch(handle, Configuration::new(grid, block, shared), Arguments::new(each), stream))?;
    }
    #[ptsz]
    cudaLaunchCooperativeKernel (handle: usize, grid: Dim, block: Dim, each: In<In<u8>>, shared: u64, stream: Stream) {
        launch(handle, Configuration::new(grid, block, shared).cooperative(), Arguments::new(each), stream)?;
    }
    #[ptsz]
    cudaLaunchKernelExC (config: In<LaunchConfig<u64>>, handle: usize, each: In<In<u8>>) {
        launch(handle, config.get()?.read()?, Arguments::new(each), config.get()?.stream)?;
    }
    #[ptsz]
    cuLaunchKernel (
        handle: usize, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
        shared: u32, stream: Stream, each: In<In<u8>>, extra: In<usize>
    ) {
        let configuration = Configuration::new(Dim([grid_x, grid_y, grid_z]), Dim([x, y, z]), shared.into());
        launch(handle, configuration, Arguments { each, extra }, stream)?;
    }
    #[ptsz]
    cuLaunchCooperativeKernel (
        handle: usize, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
        shared: u32, stream: Stream, each: In<In<u8>>
    ) {
        let configuration = Configuration::new(Dim([grid_x, grid_y, grid_z]), Dim([x, y, z]), shared.into());
        launch(handle, configuration.cooperative(), Arguments::new(each), stream)?;
    }
    #[ptsz]
    cuLaunchKernelEx (config: In<LaunchConfig<u32>>, handle: usize, each: In<In<u8>>, extra: In<usize>) {
        launch(handle, config.get()?.read()?, Arguments { each, extra }, config.get()?.stream)?;
    }
}
