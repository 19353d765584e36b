//! Kernels, their attributes, and the launches that they allow.

use super::attributes::{DEFAULT_SHARED, LARGEST_BLOCK, LARGEST_GRID, MOST_BLOCKS, MOST_THREADS, most_shared};
use super::device::{self, check_cache_preference};
use super::launches::Configuration;
use super::modules::{Module, kernel};
use super::{Out, Status};
use crate::code::Function;
use crate::code::launch::{Dim, Entry, Shape};
use crate::code::runtime::HostRuntime;
use crate::error::{Code, unimplemented};
use crate::link;
use crate::machine::{MULTIPROCESSORS, THREADS_PER_MULTIPROCESSOR};
use crate::process::SETTINGS;
use std::ffi::{CString, c_char};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// `CUfunction_attribute`
const MOST_DYNAMIC_SHARED: usize = 8;
const CARVEOUT: usize = 9;
const CLUSTER_WIDTH: usize = 11;
const CLUSTER_DEPTH: usize = 13;
const LARGE_CLUSTERS: usize = 14;
const CLUSTER_POLICY: usize = 15;
const ATTRIBUTES: usize = 16;

pub struct Kernel {
    pub module: &'static Module,
    name: CString,
    loaded: OnceLock<Option<Arc<Entry>>>,
    /// The attributes that the program has set; -1 where it has not.
    chosen: [AtomicI32; ATTRIBUTES],
}

impl Kernel {
    pub fn new(module: &'static Module, name: &str) -> Kernel {
        let name = CString::new(name).expect("a name from C or PTX has no NUL");
        Kernel { module, name, loaded: OnceLock::new(), chosen: [-1; ATTRIBUTES].map(AtomicI32::new) }
    }

    pub fn loaded(&self) -> Result<(&Arc<Entry>, &Function), Code> {
        let module = self.module.loaded()?;
        let program = &module.program;
        let found = self.loaded.get_or_init(|| {
            let index = program
                .functions
                .iter()
                .position(|f| f.name.as_bytes() == self.name.as_bytes() && f.bounds.is_some())?;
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
    pub fn occupancy(&self, threads: u32, dynamic_shared: u64) -> Result<u32, Code> {
        Code::INVALID_VALUE.unless((1..=MOST_THREADS).contains(&threads))?;
        let by_threads = THREADS_PER_MULTIPROCESSOR / threads.next_multiple_of(32);
        let by_memory = u64::from(most_shared()) / self.loaded()?.0.static_shared.saturating_add(dynamic_shared).max(1);
        Ok(by_threads.min(MOST_BLOCKS).min(by_memory as u32))
    }

    pub fn most_threads(&self) -> Result<u32, Code> {
        Ok(self.attributes()?[0] as u32)
    }

    pub fn most_dynamic_shared(&self) -> Result<u64, Code> {
        Ok(self.attributes()?[MOST_DYNAMIC_SHARED] as u64)
    }

    pub fn required_cluster(&self) -> Result<Option<Dim>, Code> {
        let attributes = self.attributes()?;
        Ok(Some(Dim([0, 1, 2].map(|axis| attributes[CLUSTER_WIDTH + axis] as u32))).filter(|shape| shape.volume() > 0))
    }

    pub fn most_blocks_in_cluster(&self) -> Result<u64, Code> {
        Ok(if SETTINGS.sm < 90 { 1 } else { 8 << u32::from(self.attributes()?[LARGE_CLUSTERS] != 0) })
    }

    /// The shape of the launch's clusters, if it has any.
    pub fn cluster(&self, configuration: &Configuration) -> Result<Option<Dim>, Code> {
        let required = self.required_cluster()?;
        let Some(shape) = configuration.cluster().or(required) else { return Ok(None) };
        let is_allowed = (1..=self.most_blocks_in_cluster()?).contains(&shape.volume());
        Code::INVALID_CLUSTER_SIZE.unless(is_allowed && required.is_none_or(|required| required == shape))?;
        Ok(Some(shape))
    }

    pub fn check(&self, configuration: &Configuration) -> Result<Shape, Code> {
        let Configuration { grid, block, shared, .. } = *configuration;
        let (attributes, bounds) = (self.attributes()?, self.loaded()?.1.bounds.unwrap_or_default());
        let within = |dim: Dim, limit: Dim| dim.volume() > 0 && dim.zip(limit, u32::min) == dim;
        let fits = within(grid, LARGEST_GRID) && within(block, LARGEST_BLOCK) && block.volume() <= MOST_THREADS.into();
        Code::INVALID_CONFIGURATION.unless(fits)?;
        Code::INVALID_VALUE
            .unless(block.volume() <= attributes[0] as u64 && bounds.block.is_none_or(|b| b == block.0))?;
        Code::INVALID_VALUE.unless(shared <= attributes[MOST_DYNAMIC_SHARED] as u64)?;
        if configuration.is_cooperative() {
            let resident_blocks = MULTIPROCESSORS * self.occupancy(block.volume() as u32, shared)?;
            Code::COOPERATIVE_LAUNCH_TOO_LARGE.unless(grid.volume() <= resident_blocks.into())?;
        }
        let cluster = self.cluster(configuration)?;
        Code::INVALID_CLUSTER_SIZE.unless(cluster.is_none_or(|shape| grid.zip(shape, |a, b| a % b).0 == [0; 3]))?;
        Ok(Shape { grid, block, cluster })
    }
}

impl HostRuntime for Module {
    fn device_attribute(&self, attribute: u32, device: i32) -> Result<u32, Code> {
        super::attributes::of_device(attribute, device)
    }

    fn kernel_attributes(&self, kernel: &str) -> Result<Vec<u8>, Code> {
        self.kernel(kernel).runtime_attributes()
    }

    fn occupancy(&self, kernel: &str, threads: u32, dynamic_shared: u64) -> Result<u32, Code> {
        self.kernel(kernel).occupancy(threads, dynamic_shared)
    }

    fn prepare(&self, kernel: &str, grid: Dim, block: Dim, dynamic_shared: u64) -> Result<(Arc<Entry>, Shape), Code> {
        let kernel = self.kernel(kernel);
        Ok((kernel.loaded()?.0.clone(), kernel.check(&Configuration::new(grid, block, dynamic_shared))?))
    }
}

/// The error for an attribute that cannot be read or set here. Newer toolkits add some after those that are known.
fn unknown_attribute(attribute: usize) -> Code {
    let may_exist = (ATTRIBUTES..2 * ATTRIBUTES).contains(&attribute);
    if may_exist { unimplemented(&format!("function attribute {attribute}")) } else { Code::INVALID_VALUE }
}

calls! {
    cudaFuncSetAttribute | cuFuncSetAttribute (handle: usize, attribute: u32, value: i32) {
        kernel(handle)?.set_attribute(attribute as usize, value)?;
    }
    cuFuncGetAttribute | cuKernelGetAttribute (value: Out<i32>, attribute: u32, handle: usize) {
        let (attributes, attribute) = (kernel(handle)?.attributes()?, attribute as usize);
        value.set(*attributes.get(attribute).ok_or_else(|| unknown_attribute(attribute))?)?;
    }
    cudaFuncGetAttributes (result: Out<u8>, handle: usize) {
        result.set_all(kernel(handle)?.runtime_attributes()?)?;
    }
    cudaFuncSetCacheConfig | cuFuncSetCacheConfig | cuKernelSetCacheConfig (handle: usize, preference: u32) {
        kernel(handle)?.loaded()?;
        check_cache_preference(preference)?;
    }
    cuFuncLoad (handle: usize) {
        kernel(handle)?.loaded()?;
    }
    cudaKernelSetAttributeForDevice (handle: usize, attribute: u32, value: i32, device: i32) {
        device::check(device)?;
        kernel(handle)?.set_attribute(attribute as usize, value)?;
    }
    cuKernelSetAttribute (attribute: u32, value: i32, handle: usize, device: i32) {
        device::check(device)?;
        kernel(handle)?.set_attribute(attribute as usize, value)?;
    }
    cudaFuncGetName | cuFuncGetName | cuKernelGetName (name: Out<*const c_char>, handle: usize) {
        name.set(kernel(handle)?.name.as_ptr())?;
    }
    cuFuncGetModule | cuKernelGetLibrary (module: Out<&Module>, handle: usize) {
        module.set(kernel(handle)?.module)?;
    }
    cudaFuncGetParamInfo | cuFuncGetParamInfo | cuKernelGetParamInfo
    (handle: usize, index: usize, offset: Out<u64>, size: Out<u64>) {
        let parameter = kernel(handle)?.loaded()?.1.parameters.get(index).ok_or(Code::INVALID_VALUE)?;
        offset.set(parameter.offset)?;
        size.set_if_wanted(parameter.size);
    }
    cudaFuncGetParamCount | cuFuncGetParamCount | cuKernelGetParamCount (handle: usize, count: Out<usize>) {
        count.set(kernel(handle)?.loaded()?.1.parameters.len())?;
    }
}
