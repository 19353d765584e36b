//! Kernels, their attributes and their launches.

use super::attributes::{DEFAULT_SHARED, LARGEST_BLOCK, LARGEST_GRID, MOST_BLOCKS, MOST_THREADS, most_shared};
use super::device::check_cache_preference;
use super::modules::{Module, kernel};
use super::streams::Stream;
use super::{In, Out, Status, check_flags};
use crate::code::Function;
use crate::code::launch::{Dim, Entry, Launch, Parameters, Shape};
use crate::code::runtime::HostRuntime;
use crate::device::memory;
use crate::error::{Code, unimplemented};
use crate::link;
use crate::machine::{MULTIPROCESSORS, THREADS_PER_MULTIPROCESSOR};
use crate::memory::Origin;
use crate::process::SETTINGS;
use crate::queue::Work;
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// `CUfunction_attribute`
const MOST_DYNAMIC_SHARED: usize = 8;
const CARVEOUT: usize = 9;
const CLUSTER_WIDTH: usize = 11;
const CLUSTER_DEPTH: usize = 13;
const LARGE_CLUSTERS: usize = 14;
const CLUSTER_POLICY: usize = 15;
const ATTRIBUTES: usize = 16;

/// The bytes that cooperative groups use for a grid's barrier.
const WORKSPACE: u64 = 8;

pub struct Kernel {
    pub module: &'static Module,
    pub name: String,
    loaded: OnceLock<Option<Arc<Entry>>>,
    /// The attributes that the program has set; -1 where it has not.
    chosen: [AtomicI32; ATTRIBUTES],
}

#[derive(Clone, Copy)]
struct Configuration {
    grid: Dim,
    block: Dim,
    shared: u64,
    stream: Stream,
    cluster: Option<Dim>,
    cooperative: bool,
}

impl Configuration {
    fn new(grid: Dim, block: Dim, shared: u64, stream: Stream) -> Configuration {
        Configuration { grid, block, shared, stream, cluster: None, cooperative: false }
    }
}

impl Kernel {
    pub fn new(module: &'static Module, name: String) -> Kernel {
        Kernel { module, name, loaded: OnceLock::new(), chosen: [-1; ATTRIBUTES].map(AtomicI32::new) }
    }

    pub fn loaded(&self) -> Result<(&Arc<Entry>, &Function), Code> {
        let module = self.module.loaded()?;
        let program = &module.program;
        let found = self.loaded.get_or_init(|| {
            let index = program.functions.iter().position(|f| f.name == self.name && f.bounds.is_some())?;
            Some(Arc::new(link::entry(program, index)))
        });
        let entry = found.as_ref().ok_or_else(|| module.missing(Code::INVALID_FUNCTION))?;
        Ok((entry, &program.functions[entry.function]))
    }

    fn attributes(&self) -> Result<[i32; ATTRIBUTES], Code> {
        let (entry, function) = self.loaded()?;
        let bounds = function.bounds.unwrap_or_default();
        let threads = bounds.block.or(bounds.largest_block).map_or(MOST_THREADS, |block| Dim(block).volume() as u32);
        let [x, y, z] = bounds.cluster.unwrap_or_default();
        let (sm, shared, local) = (SETTINGS.sm, entry.static_shared as u32, function.frame_bytes as u32);
        let dynamic = DEFAULT_SHARED.saturating_sub(shared);
        // Libraries choose their tuning by the PTX's target, which has to be the one that their kernels saw.
        let ptx_sm = self.module.loaded()?.sm;
        let defaults = [threads, shared, 0, local, 32, ptx_sm, sm, 0, dynamic, u32::MAX, 0, x, y, z, 0, 0];
        Ok(std::array::from_fn(|index| match self.chosen[index].load(Relaxed) {
            -1 => defaults[index] as i32,
            chosen => chosen,
        }))
    }

    /// The bytes of a `cudaFuncAttributes`, without its reserved end.
    fn runtime_attributes(&self) -> Result<Vec<u8>, Code> {
        let attributes = self.attributes()?;
        let sizes = [1, 2, 3].map(|index| (attributes[index] as u64).to_ne_bytes());
        let numbers = [0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14].map(|index| attributes[index].to_ne_bytes());
        Ok([sizes.as_flattened(), numbers.as_flattened()].concat())
    }

    fn set_attribute(&self, attribute: usize, value: i32) -> Status {
        let (entry, function) = self.loaded()?;
        let allowed = match attribute {
            MOST_DYNAMIC_SHARED => 0..=most_shared() as i32 - entry.static_shared as i32,
            CARVEOUT => -1..=100,
            CLUSTER_WIDTH..=CLUSTER_DEPTH => {
                let is_compiled_in = function.bounds.unwrap_or_default().cluster.is_some();
                Code::NOT_PERMITTED.unless(!is_compiled_in)?;
                0..=i32::MAX
            }
            LARGE_CLUSTERS => 0..=i32::MAX,
            CLUSTER_POLICY => 0..=2,
            _ => return Err(unknown_attribute(attribute)),
        };
        Code::INVALID_VALUE.unless(allowed.contains(&value))?;
        self.chosen[attribute].store(value, Relaxed);
        Ok(())
    }

    /// How many of its blocks one multiprocessor holds at a time.
    fn occupancy(&self, threads: u32, dynamic_shared: u64) -> Result<u32, Code> {
        Code::INVALID_VALUE.unless((1..=MOST_THREADS).contains(&threads))?;
        let by_threads = THREADS_PER_MULTIPROCESSOR / threads.next_multiple_of(32);
        let by_memory = u64::from(most_shared()) / self.loaded()?.0.static_shared.saturating_add(dynamic_shared).max(1);
        Ok(by_threads.min(MOST_BLOCKS).min(by_memory as u32))
    }

    /// Returns the shape of the clusters, if there are any.
    fn check(&self, configuration: Configuration) -> Result<Option<Dim>, Code> {
        let Configuration { grid, block, shared, cluster, .. } = configuration;
        let (attributes, bounds) = (self.attributes()?, self.loaded()?.1.bounds.unwrap_or_default());
        let within = |dim: Dim, limit: Dim| dim.volume() > 0 && dim.zip(limit, u32::min) == dim;
        let fits = within(grid, LARGEST_GRID) && within(block, LARGEST_BLOCK) && block.volume() <= MOST_THREADS.into();
        Code::INVALID_CONFIGURATION.unless(fits)?;
        Code::INVALID_VALUE
            .unless(block.volume() <= attributes[0] as u64 && bounds.block.is_none_or(|b| b == block.0))?;
        Code::INVALID_VALUE.unless(shared <= attributes[MOST_DYNAMIC_SHARED] as u64)?;
        if configuration.cooperative {
            let resident_blocks = MULTIPROCESSORS * self.occupancy(block.volume() as u32, shared)?;
            Code::COOPERATIVE_LAUNCH_TOO_LARGE.unless(grid.volume() <= resident_blocks.into())?;
        }

        let required =
            Some(Dim([0, 1, 2].map(|axis| attributes[CLUSTER_WIDTH + axis] as u32))).filter(|d| d.volume() > 0);
        let Some(shape) = cluster.filter(|shape| shape.0 != [0; 3]).or(required) else { return Ok(None) };
        let most = if SETTINGS.sm < 90 { 1 } else { 8 << u32::from(attributes[LARGE_CLUSTERS] != 0) };
        let tiles = (1..=most).contains(&shape.volume()) && grid.zip(shape, |a, b| a % b).0 == [0; 3];
        Code::INVALID_CLUSTER_SIZE.unless(tiles && required.is_none_or(|required| required == shape))?;
        Ok(Some(shape))
    }

    fn launch(&self, configuration: Configuration, arguments: In<In<u8>>) -> Status {
        static LAUNCHES: AtomicU64 = AtomicU64::new(0);
        let cluster = self.check(configuration)?;
        let (entry, function) = self.loaded()?;
        let mut parameters = vec![0; function.parameter_bytes() as usize];
        for (field, argument) in function.parameters.iter().zip(arguments.slice(function.parameters.len())?) {
            let size = field.size as usize;
            parameters[field.offset as usize..][..size].copy_from_slice(argument.slice(size)?);
        }
        let Configuration { grid, block, shared, cooperative, .. } = configuration;
        let workspace = match cooperative {
            true => memory().allocate_variable("the grid's barrier", WORKSPACE, 1, Origin::Device)?.start,
            false => 0,
        };
        let launch = Launch {
            entry: entry.clone(),
            shape: Shape { grid, block, cluster },
            dynamic_shared: shared,
            parameters: Parameters::new(&parameters),
            workspace,
            number: LAUNCHES.fetch_add(1, Relaxed),
            host: self.module,
        };
        configuration.stream.submit(Work::Launch(Box::new(launch)))?;
        if configuration.cooperative {
            configuration.stream.free(workspace)?;
        }
        Ok(())
    }
}

impl HostRuntime for Module {
    fn device_attribute(&self, attribute: u32, device: i32) -> Result<u32, Code> {
        super::attributes::of_device(attribute, device)
    }

    fn kernel_attributes(&self, kernel: &str) -> Result<Vec<u8>, Code> {
        self.kernel(kernel)?.runtime_attributes()
    }

    fn occupancy(&self, kernel: &str, threads: u32, dynamic_shared: u64) -> Result<u32, Code> {
        self.kernel(kernel)?.occupancy(threads, dynamic_shared)
    }

    fn prepare(&self, kernel: &str, grid: Dim, block: Dim, dynamic_shared: u64) -> Result<(Arc<Entry>, Shape), Code> {
        let kernel = self.kernel(kernel)?;
        let cluster = kernel.check(Configuration::new(grid, block, dynamic_shared, Stream::DEFAULT))?;
        Ok((kernel.loaded()?.0.clone(), Shape { grid, block, cluster }))
    }
}

/// The error for an attribute that cannot be read or set here. Newer toolkits add some after those that are known.
fn unknown_attribute(attribute: usize) -> Code {
    let may_exist = (ATTRIBUTES..2 * ATTRIBUTES).contains(&attribute);
    if may_exist { unimplemented(&format!("function attribute {attribute}")) } else { Code::INVALID_VALUE }
}

#[repr(C)]
struct LaunchAttribute {
    id: u32,
    padding: u32,
    value: [u32; 16],
}

/// `cudaLaunchConfig_t` and `CUlaunchConfig` differ only in the width of `shared`.
#[repr(C)]
struct LaunchConfig<Size> {
    grid: Dim,
    block: Dim,
    shared: Size,
    stream: Stream,
    attributes: In<LaunchAttribute>,
    count: u32,
}

impl<Size: Copy + Into<u64>> LaunchConfig<Size> {
    fn read(&self) -> Result<Configuration, Code> {
        let mut configuration = Configuration::new(self.grid, self.block, self.shared.into(), self.stream);
        for LaunchAttribute { id, value, .. } in self.attributes.slice(self.count as usize)? {
            match id {
                4 => configuration.cluster = Some(Dim([value[0], value[1], value[2]])),
                2 => configuration.cooperative = value[0] != 0,
                // These concern caches, priorities and placement, or allow an overlap that need not happen.
                0 | 1 | 3 | 5 | 6 | 8..=11 | 14 | 16 => {}
                _ => return Err(unimplemented(&format!("launch attribute {id}"))),
            }
        }
        Ok(configuration)
    }
}

fn refuse_packed_arguments(arguments: In<In<u8>>, extra: usize) -> Status {
    Code::INVALID_VALUE.unless(extra == 0 || arguments.0.is_null())?;
    if extra == 0 { Ok(()) } else { Err(unimplemented("kernel arguments in the `extra` buffer")) }
}

thread_local! {
    /// What `<<<...>>>` has pushed. It is never dropped, since destructors that run after the thread's may launch too.
    static PUSHED: RefCell<ManuallyDrop<Vec<Configuration>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

calls! {
    __cudaPushCallConfiguration (grid: Dim, block: Dim, shared: u64, stream: Stream) {
        PUSHED.with_borrow_mut(|pushed| pushed.push(Configuration::new(grid, block, shared, stream)));
    }
    __cudaPopCallConfiguration (grid: Out<Dim>, block: Out<Dim>, shared: Out<u64>, stream: Out<Stream>) {
        let pushed = PUSHED.with_borrow_mut(|pushed| pushed.pop()).ok_or(Code::MISSING_CONFIGURATION)?;
        grid.set(pushed.grid).and(block.set(pushed.block))?;
        shared.set(pushed.shared).and(stream.set(pushed.stream))?;
        super::unchecked::expect_a_launch();
    }
    #[ptsz]
    cudaLaunchKernel | __cudaLaunchKernel
    (handle: usize, grid: Dim, block: Dim, arguments: In<In<u8>>, shared: u64, stream: Stream) {
        let launch = || kernel(handle)?.launch(Configuration::new(grid, block, shared, stream), arguments);
        super::unchecked::launch_ended(launch())?;
    }
    #[ptsz]
    cudaLaunchCooperativeKernel
    (handle: usize, grid: Dim, block: Dim, arguments: In<In<u8>>, shared: u64, stream: Stream) {
        let configuration = Configuration { cooperative: true, ..Configuration::new(grid, block, shared, stream) };
        kernel(handle)?.launch(configuration, arguments)?;
    }
    #[ptsz]
    cudaLaunchKernelExC (config: In<LaunchConfig<u64>>, handle: usize, arguments: In<In<u8>>) {
        kernel(handle)?.launch(config.get()?.read()?, arguments)?;
    }
    #[ptsz]
    cuLaunchKernel (
        handle: usize, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
        shared: u32, stream: Stream, arguments: In<In<u8>>, extra: usize
    ) {
        refuse_packed_arguments(arguments, extra)?;
        let configuration = Configuration::new(Dim([grid_x, grid_y, grid_z]), Dim([x, y, z]), shared.into(), stream);
        kernel(handle)?.launch(configuration, arguments)?;
    }
    #[ptsz]
    cuLaunchCooperativeKernel (
        handle: usize, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
        shared: u32, stream: Stream, arguments: In<In<u8>>
    ) {
        let configuration = Configuration::new(Dim([grid_x, grid_y, grid_z]), Dim([x, y, z]), shared.into(), stream);
        kernel(handle)?.launch(Configuration { cooperative: true, ..configuration }, arguments)?;
    }
    #[ptsz]
    cuLaunchKernelEx (config: In<LaunchConfig<u32>>, handle: usize, arguments: In<In<u8>>, extra: usize) {
        refuse_packed_arguments(arguments, extra)?;
        kernel(handle)?.launch(config.get()?.read()?, arguments)?;
    }
    cudaFuncSetAttribute | cuFuncSetAttribute (handle: usize, attribute: u32, value: i32) {
        kernel(handle)?.set_attribute(attribute as usize, value)?;
    }
    cuFuncGetAttribute | cuKernelGetAttribute (value: Out<i32>, attribute: u32, handle: usize) {
        let (attributes, attribute) = (kernel(handle)?.attributes()?, attribute as usize);
        value.set(*attributes.get(attribute).ok_or_else(|| unknown_attribute(attribute))?)?;
    }
    cudaFuncGetAttributes (result: Out<u8>, handle: usize) {
        let bytes = kernel(handle)?.runtime_attributes()?;
        bytes.into_iter().enumerate().try_for_each(|(index, byte)| result.at(index).set(byte))?;
    }
    cudaFuncSetCacheConfig | cuFuncSetCacheConfig (handle: usize, preference: u32) {
        kernel(handle)?.loaded()?;
        check_cache_preference(preference)?;
    }
    cuFuncLoad (handle: usize) {
        kernel(handle)?.loaded()?;
    }
    cudaOccupancyMaxActiveBlocksPerMultiprocessor | cuOccupancyMaxActiveBlocksPerMultiprocessor
    (blocks: Out<u32>, handle: usize, threads: u32, shared: u64) {
        blocks.set(kernel(handle)?.occupancy(threads, shared)?)?;
    }
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags | cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
    (blocks: Out<u32>, handle: usize, threads: u32, shared: u64, flags: u32) {
        check_flags(flags, 1)?;
        blocks.set(kernel(handle)?.occupancy(threads, shared)?)?;
    }
}
