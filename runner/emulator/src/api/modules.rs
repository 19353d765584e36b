//! Modules: those that a program registers at its start, and those that it loads through the driver.

use super::kernels::Kernel;
use super::operation::Place;
use super::{In, Out, Status, fatbin, require_device};
use crate::code::{Global, Program};
use crate::device::memory;
use crate::error::{Code, unimplemented};
use crate::link::link;
use crate::queue::{self, LEGACY};
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// Its address is its handle. It is never freed, as kernels of it may still be running at exit.
pub struct Module {
    image: usize,
    loaded: OnceLock<Result<Loaded, Code>>,
    /// The host's pointers to managed variables, which are set when the module loads.
    managed: Mutex<Vec<(usize, String)>>,
    kernels: Mutex<BTreeMap<String, &'static Kernel>>,
}

pub struct Loaded {
    pub program: Arc<Program>,
    /// The compute capability that its PTX was compiled for.
    pub sm: u32,
    /// Why one of its translation units was left out.
    omission: Option<String>,
}

impl Loaded {
    /// The error for a kernel or variable that the program lacks.
    pub fn missing(&self, otherwise: Code) -> Code {
        self.omission.as_deref().map_or(otherwise, unimplemented)
    }
}

impl Module {
    fn new(image: In<u8>) -> &'static Module {
        let (loaded, managed, kernels) = Default::default();
        Box::leak(Box::new(Module { image: image.0 as usize, loaded, managed, kernels }))
    }

    /// Loads on first use.
    pub fn loaded(&self) -> Result<&Loaded, Code> {
        self.loaded.get_or_init(|| self.load()).as_ref().map_err(|&code| code)
    }

    fn load(&self) -> Result<Loaded, Code> {
        let found = fatbin::units(In(self.image as *const u8));
        // With relocatable device code, the toolkit's own unit has no PTX for most devices. Few programs need it.
        let omission = found.iter().find_map(|unit| unit.as_ref().err().cloned());
        let Some(sm) = found.iter().flatten().map(|unit| unit.target.sm).min() else {
            return Err(omission.as_deref().map_or(Code::INVALID_VALUE, unimplemented));
        };
        let units: Vec<&str> = found.iter().flatten().map(|unit| unit.text.as_str()).collect();
        let program = link(&units, &mut memory()).map_err(|what| unimplemented(&format!("PTX: {what}")))?;
        for (pointer, name) in self.managed.lock().unwrap().iter() {
            if let Some(global) = program.globals.iter().find(|global| global.name == *name) {
                Out(*pointer as *mut u64).set(global.address)?;
            }
        }
        Ok(Loaded { program: Arc::new(program), sm, omission })
    }

    /// There is one kernel for each name, so that the attributes which the program sets stay with it.
    pub fn kernel(&self, name: &str) -> &'static Kernel {
        // SAFETY: no module is ever freed.
        let module: &'static Module = unsafe { &*std::ptr::from_ref(self) };
        let mut kernels = self.kernels.lock().unwrap();
        kernels.entry(name.to_owned()).or_insert_with(|| Box::leak(Box::new(Kernel::new(module, name))))
    }

    fn kernel_names(&self) -> Result<impl Iterator<Item = &str>, Code> {
        let kernels = self.loaded()?.program.functions.iter().filter(|function| function.bounds.is_some());
        Ok(kernels.map(|kernel| kernel.name.as_str()))
    }

    fn global(&self, name: &str) -> Result<&Global, Code> {
        let loaded = self.loaded()?;
        loaded.program.globals.iter().find(|global| global.name == name).ok_or_else(|| loaded.missing(Code::NOT_FOUND))
    }
}

struct Registry {
    /// By the host's stub, and by the kernel's own address, which is its handle.
    kernels: BTreeMap<usize, &'static Kernel>,
    /// By the host's shadow of the variable.
    variables: BTreeMap<usize, (&'static Module, String)>,
    /// Those that were built into the program.
    registered: Vec<&'static Module>,
    /// Those that the program has loaded and not unloaded, by their handles.
    modules: BTreeMap<usize, &'static Module>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
        kernels: BTreeMap::new(),
        variables: BTreeMap::new(),
        registered: Vec::new(),
        modules: BTreeMap::new(),
    });
    REGISTRY.lock().unwrap()
}

/// Makes the kernel's address a valid handle.
fn publish(kernel: &'static Kernel) -> &'static Kernel {
    registry().kernels.insert(kernel as *const Kernel as usize, kernel);
    kernel
}

fn load(handle: Out<&Module>, image: In<u8>) -> Status {
    image.get()?;
    let module = Module::new(image);
    module.loaded()?;
    handle.set(module)?;
    registry().modules.insert(module as *const Module as usize, module);
    Ok(())
}

fn loaded_module(handle: usize) -> Result<&'static Module, Code> {
    registry().modules.get(&handle).copied().ok_or(Code::INVALID_HANDLE)
}

pub fn kernel(handle: usize) -> Result<&'static Kernel, Code> {
    registry().kernels.get(&handle).copied().ok_or(Code::INVALID_FUNCTION)
}

/// The variables of those of the program's own modules that have been loaded.
fn registered_globals() -> Vec<&'static Global> {
    let registry = registry();
    let loaded = registry.registered.iter().filter_map(|module| module.loaded.get()?.as_ref().ok());
    loaded.flat_map(|loaded| &loaded.program.globals).collect()
}

pub fn variable(symbol: usize) -> Result<&'static Global, Code> {
    let registered = registry().variables.get(&symbol).cloned();
    if let Some((module, name)) = registered {
        return module.global(&name).map_err(|code| if code == Code::NOT_FOUND { Code::INVALID_SYMBOL } else { code });
    }
    // The host knows a managed variable by its real address.
    registered_globals().into_iter().find(|global| global.address == symbol as u64).ok_or(Code::INVALID_SYMBOL)
}

/// Gives the variables of the program's own modules the values that they started with.
pub fn reset_variables() -> Status {
    let globals = registered_globals();
    if globals.is_empty() {
        return Ok(());
    }
    let ticket = Place { stream: LEGACY, after: &[] }.access("a reset of the device", false, |bus, task| {
        globals.into_iter().try_for_each(|Global { address, size, initial, .. }| {
            let length = initial.len() as u64;
            // SAFETY: both lie within the variable.
            unsafe {
                bus.copy(task, *address, initial.as_ptr() as u64, length)?;
                bus.fill(task, address + length, 0u8, size - length)
            }
        })
    })?;
    queue::wait(&[ticket])
}

#[unsafe(no_mangle)]
extern "C" fn __cudaRegisterFatBinary(image: In<u8>) -> &'static Module {
    let module = Module::new(image);
    registry().registered.push(module);
    module
}

#[unsafe(no_mangle)]
extern "C" fn __cudaRegisterFatBinaryEnd(_: &Module) {}

#[unsafe(no_mangle)]
extern "C" fn __cudaUnregisterFatBinary(_: &Module) {}

#[unsafe(no_mangle)]
extern "C" fn __cudaRegisterFunction(module: &'static Module, stub: usize, _: usize, name: In<c_char>) {
    let kernel = publish(module.kernel(&name.text().unwrap_or_default()));
    registry().kernels.insert(stub, kernel);
}

#[unsafe(no_mangle)]
extern "C" fn __cudaRegisterVar(module: &'static Module, shadow: usize, _: usize, name: In<c_char>) {
    registry().variables.insert(shadow, (module, name.text().unwrap_or_default()));
}

#[unsafe(no_mangle)]
extern "C" fn __cudaRegisterManagedVar(module: &'static Module, pointer: usize, _: usize, name: In<c_char>) {
    module.managed.lock().unwrap().push((pointer, name.text().unwrap_or_default()));
    __cudaRegisterVar(module, pointer, 0, name);
}

/// Runs before the host's first use of a managed variable, which needs an address even without a device.
#[unsafe(no_mangle)]
extern "C" fn __cudaInitModule(module: &Module) -> c_char {
    let _ = require_device("__cudaInitModule");
    module.loaded().is_ok().into()
}

calls! {
    cuModuleLoadData | cuModuleLoadDataEx | cuModuleLoadFatBinary | cuLibraryLoadData | cudaLibraryLoadData
    (handle: Out<&Module>, image: In<u8>) {
        load(handle, image)?;
    }
    cuModuleLoad | cuLibraryLoadFromFile | cudaLibraryLoadFromFile (handle: Out<&Module>, path: In<c_char>) {
        let mut image = std::fs::read(path.text()?).map_err(|_| Code::FILE_NOT_FOUND)?;
        Code::INVALID_VALUE.unless(fatbin::is_whole(&image))?;
        // Ends PTX, and gives even an empty file the bytes of a magic number.
        image.extend([0; 4]);
        load(handle, In(image.as_ptr()))?;
    }
    cuLibraryGetModule (module: Out<&Module>, library: usize) {
        module.set(loaded_module(library)?)?;
    }
    cuModuleGetFunctionCount | cuLibraryGetKernelCount | cudaLibraryGetKernelCount (count: Out<u32>, module: usize) {
        count.set(loaded_module(module)?.kernel_names()?.count() as u32)?;
    }
    cuModuleEnumerateFunctions | cuLibraryEnumerateKernels | cudaLibraryEnumerateKernels
    (kernels: Out<&Kernel>, room: u32, module: usize) {
        let module = loaded_module(module)?;
        kernels.set_all(module.kernel_names()?.take(room as usize).map(|name| publish(module.kernel(name))))?;
    }
    cuModuleUnload | cuLibraryUnload | cudaLibraryUnload (handle: usize) {
        let mut registry = registry();
        let module = registry.modules.remove(&handle).ok_or(Code::INVALID_HANDLE)?;
        registry.kernels.retain(|_, kernel| !std::ptr::eq(kernel.module, module));
    }
    cuModuleGetFunction | cuLibraryGetKernel | cudaLibraryGetKernel
    (handle: Out<&Kernel>, module: usize, name: In<c_char>) {
        let kernel = loaded_module(module)?.kernel(&name.text()?);
        kernel.loaded().map_err(|_| Code::NOT_FOUND)?;
        handle.set(publish(kernel))?;
    }
    cuModuleGetGlobal_v2 | cuLibraryGetGlobal | cuLibraryGetManaged | cudaLibraryGetGlobal | cudaLibraryGetManaged
    (address: Out<u64>, size: Out<u64>, module: usize, name: In<c_char>) {
        let global = loaded_module(module)?.global(&name.text()?)?;
        address.set_if_wanted(global.address);
        size.set_if_wanted(global.size);
    }
    __cudaGetKernel | cudaGetKernel | cudaGetFuncBySymbol | cuKernelGetFunction (handle: Out<&Kernel>, stub: usize) {
        handle.set(kernel(stub)?)?;
    }
    cudaGetSymbolAddress (address: Out<u64>, symbol: usize) {
        address.set(variable(symbol)?.address)?;
    }
    cudaGetSymbolSize (size: Out<u64>, symbol: usize) {
        size.set(variable(symbol)?.size)?;
    }
}
