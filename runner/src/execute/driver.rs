//! The CUDA driver, loaded at run time in a worker process. The emulator answers under the same name.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr;

use cudatest_toolchain::Version;
use libloading::Library;

pub type Handle = *mut c_void;

/// The error's code, name and description, in the form that the harness writes too.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DriverError(String);

pub struct Driver(Library);

/// Calls a driver function with arguments of the given types, which must be those in cuda.h.
macro_rules! call {
    ($driver:expr, $name:literal, $($argument:expr => $type:ty),*) => {
        match $driver.symbol::<unsafe extern "C" fn($($type),*) -> c_int>($name) {
            // SAFETY: the caller spells out cuda.h's signature and passes live pointers.
            Ok(function) => $driver.check(unsafe { function($($argument),*) }),
            Err(error) => Err(error),
        }
    };
}

const COMPUTE_CAPABILITY_MAJOR: c_int = 75;
const COMPUTE_CAPABILITY_MINOR: c_int = 76;
const COMPUTE_MODE: c_int = 20;
const MAX_DYNAMIC_SHARED_SIZE: c_int = 8;
const CLUSTER_DIMENSION: c_uint = 4;

/// `CUlaunchAttribute`.
#[repr(C, align(8))]
struct LaunchAttribute {
    id: c_uint,
    padding: c_uint,
    value: [c_uint; 16],
}

/// `CUlaunchConfig`.
#[repr(C)]
struct LaunchConfig {
    grid: [c_uint; 3],
    block: [c_uint; 3],
    shared_bytes: c_uint,
    stream: Handle,
    attributes: *const LaunchAttribute,
    attribute_count: c_uint,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Shape {
    pub blocks: u32,
    pub threads: u32,
    pub cluster: u32,
    pub shared_bytes: u32,
}

type Result<T = ()> = std::result::Result<T, DriverError>;

impl Driver {
    pub fn load() -> Result<Self> {
        // SAFETY: the driver's initialisers ask nothing of the process.
        let library = unsafe { Library::new("libcuda.so.1") };
        let driver =
            Self(library.map_err(|error| DriverError(format!("34 the CUDA driver cannot be loaded: {error}")))?);
        call!(driver, "cuInit", 0 => c_uint)?;
        Ok(driver)
    }

    fn symbol<T: Copy>(&self, name: &str) -> Result<T> {
        // SAFETY: only function pointers are asked for, and they are used while the library is loaded.
        let found = unsafe { self.0.get::<T>(name.as_bytes()) };
        found.map(|symbol| *symbol).map_err(|_| DriverError(format!("500 the CUDA driver has no {name}")))
    }

    fn check(&self, status: c_int) -> Result {
        let describe = |function| {
            let mut text = ptr::null();
            let function = self.symbol::<unsafe extern "C" fn(c_int, *mut *const c_char) -> c_int>(function).ok()?;
            // SAFETY: on success the driver points `text` at a static string.
            unsafe {
                (function(status, &mut text) == 0 && !text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy())
            }
        };
        if status == 0 {
            return Ok(());
        }
        let [name, description] =
            ["cuGetErrorName", "cuGetErrorString"].map(|function| describe(function).unwrap_or_default());
        Err(DriverError(format!("{status} {name}: {description}")))
    }

    /// The newest CUDA release that the driver knows.
    pub fn version(&self) -> Result<Version> {
        let mut number = 0;
        call!(self, "cuDriverGetVersion", &mut number => *mut c_uint)?;
        Ok(Version::new(number / 1000, number % 1000 / 10, 0))
    }

    pub fn device_count(&self) -> Result<c_int> {
        let mut count = 0;
        call!(self, "cuDeviceGetCount", &mut count => *mut c_int).map(|()| count)
    }

    fn device(&self, index: c_int) -> Result<c_int> {
        let mut device = 0;
        call!(self, "cuDeviceGet", &mut device => *mut c_int, index => c_int).map(|()| device)
    }

    /// The device's name and SM, and whether it takes only one process at a time.
    pub fn describe(&self, index: c_int) -> Result<(String, u32, bool)> {
        let (device, mut name) = (self.device(index)?, [0u8; 256]);
        call!(self, "cuDeviceGetName", name.as_mut_ptr() => *mut u8, 255 => c_int, device => c_int)?;
        let get = |attribute| {
            let mut value = 0;
            call!(self, "cuDeviceGetAttribute", &mut value => *mut c_uint, attribute => c_int, device => c_int)
                .map(|()| value)
        };
        let sm = get(COMPUTE_CAPABILITY_MAJOR)? * 10 + get(COMPUTE_CAPABILITY_MINOR)?;
        Ok((
            CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into(),
            sm,
            get(COMPUTE_MODE)? != 0,
        ))
    }

    pub fn use_first_device(&self) -> Result {
        let (device, mut context) = (self.device(0)?, ptr::null_mut());
        call!(self, "cuDevicePrimaryCtxRetain", &mut context => *mut Handle, device => c_int)?;
        call!(self, "cuCtxSetCurrent", context => Handle)
    }

    /// `image` is a cubin, or PTX that ends in a NUL.
    pub fn load_module(&self, image: &[u8]) -> Result<Handle> {
        let mut module = ptr::null_mut();
        call!(self, "cuModuleLoadData", &mut module => *mut Handle, image.as_ptr() => *const u8).map(|()| module)
    }

    pub fn zeroed(&self, bytes: usize) -> Result<u64> {
        let mut address = 0;
        call!(self, "cuMemAlloc_v2", &mut address => *mut u64, bytes => usize)?;
        call!(self, "cuMemsetD8_v2", address => u64, 0 => u8, bytes => usize).map(|()| address)
    }

    pub fn launch(&self, module: Handle, name: &CStr, shape: &Shape, arguments: &mut [Handle]) -> Result {
        let mut kernel = ptr::null_mut();
        call!(self, "cuModuleGetFunction", &mut kernel => *mut Handle, module => Handle, name.as_ptr() => *const c_char)?;
        if shape.shared_bytes > 0 {
            call!(self, "cuFuncSetAttribute", kernel => Handle, MAX_DYNAMIC_SHARED_SIZE => c_int, shape.shared_bytes => c_uint)?;
        }
        let mut cluster = LaunchAttribute { id: CLUSTER_DIMENSION, padding: 0, value: [0; 16] };
        cluster.value[..3].copy_from_slice(&[shape.cluster, 1, 1]);
        let config = LaunchConfig {
            grid: [shape.blocks, 1, 1],
            block: [shape.threads, 1, 1],
            shared_bytes: shape.shared_bytes,
            stream: ptr::null_mut(),
            attributes: &cluster,
            attribute_count: (shape.cluster > 1).into(),
        };
        call!(self, "cuLaunchKernelEx", &config => *const LaunchConfig, kernel => Handle, arguments.as_mut_ptr() => *mut Handle, ptr::null_mut() => Handle)
    }

    pub fn synchronize(&self) -> Result {
        call!(self, "cuCtxSynchronize",)
    }

    pub fn read(&self, address: u64, into: &mut [u8]) -> Result {
        call!(self, "cuMemcpyDtoH_v2", into.as_mut_ptr() => *mut u8, address => u64, into.len() => usize)
    }

    pub fn release(&self, module: Handle, address: u64) -> Result {
        call!(self, "cuMemFree_v2", address => u64)?;
        call!(self, "cuModuleUnload", module => Handle)
    }
}
