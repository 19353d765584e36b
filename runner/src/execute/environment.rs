//! The variables that lead a program to its device, and tell the emulator what to do.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, io};

use cudatest_report::event::Device;
use cudatest_toolchain::{Sm, Version};

use super::device::DRIVER_VARIABLES;
use super::{Code, Run, Slot};
use crate::process;

pub type Environment = Vec<(OsString, OsString)>;

/// The emulator's library, within its folder.
pub const EMULATOR: &str = "libcuda.so.1";

/// `emulator` is the folder of its libraries, unless the device is a GPU. A later entry wins over an earlier one.
pub fn of(run: &Run, device: Device, slot: &Slot, sm: &Sm, emulator: Option<&Path>) -> io::Result<Environment> {
    let mut env = match run.code {
        Code::Foreign(command) => for_foreign(&command.env, emulator)?,
        _ => for_own(&run.runtime.libraries, emulator)?,
    };
    let settings = [
        ("CUDA_VISIBLE_DEVICES", slot.gpu.as_ref().map(|gpu| gpu.selector.clone())),
        ("CUDATEST_DEVICE", Some(device.name().into())),
        ("CUDATEST_EMULATOR_SM", (device != Device::Gpu).then(|| sm.name())),
        ("CUDATEST_CASE", run.question.and_then(|question| question.case).map(|case| case.name.clone())),
        ("CUDATEST_SEED", Some(run.seed.to_string())),
        ("CUDATEST_ALLOW", run.allows_races.then(|| "race".into())),
        ("CUDATEST_RUNTIME_VERSION", run.runtime.toolkit.map(|toolkit| runtime_version(toolkit).to_string())),
        ("CUDATEST_BLOCKS", run.launch.blocks.map(|blocks| blocks.to_string())),
        ("CUDATEST_THREADS", run.launch.threads.map(|threads| threads.to_string())),
    ];
    env.extend(settings.into_iter().filter_map(|(name, value)| Some((name.into(), value?.into()))));
    // Lazy loading deadlocks kernels that wait for each other.
    env.insert(0, ("CUDA_MODULE_LOADING".into(), "EAGER".into()));
    Ok(env)
}

/// A test that cudatest built gets only the variables that it needs.
fn for_own(libraries: &Path, emulator: Option<&Path>) -> io::Result<Environment> {
    let own = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let own = env::split_paths(&own).filter(|folder| folder.is_absolute());
    let folders = emulator.into_iter().chain([libraries]).map(PathBuf::from).chain(own);
    let mut env = process::inherited(&DRIVER_VARIABLES);
    env.push(("LD_LIBRARY_PATH".into(), env::join_paths(folders).map_err(io::Error::other)?));
    env.push(("CUDA_VISIBLE_DEVICES".into(), OsString::new()));
    Ok(env)
}

/// A program that others built keeps its variables. Its CUDA runtime may be linked in, so the emulator is loaded first.
fn for_foreign(own: &Environment, emulator: Option<&Path>) -> io::Result<Environment> {
    let mut env = own.clone();
    // What an outer cudatest allowed is not allowed here.
    env.retain(|(name, _)| name != "CUDATEST_ALLOW");
    let Some(emulator) = emulator else { return Ok(env) };
    let value = |wanted: &str| {
        own.iter().find(|(name, value)| name == wanted && !value.is_empty()).map(|(_, value)| value.as_os_str())
    };
    let prefixed = |name: &str, first: &OsStr| {
        (name.into(), Vec::from_iter([first].into_iter().chain(value(name))).join(OsStr::new(":")))
    };
    env.push(prefixed("LD_LIBRARY_PATH", emulator.as_os_str()));
    // AddressSanitizer otherwise insists on being the first library.
    env.push(prefixed("ASAN_OPTIONS", "verify_asan_link_order=0".as_ref()));
    // An outer cudatest's emulator gives way to this one.
    let others =
        value("LD_PRELOAD").into_iter().flat_map(env::split_paths).filter(|library| !library.ends_with(EMULATOR));
    let preloaded = env::join_paths([emulator.join(EMULATOR)].into_iter().chain(others));
    env.push(("LD_PRELOAD".into(), preloaded.map_err(io::Error::other)?));
    Ok(env)
}

/// As `cudaRuntimeGetVersion` gives it.
fn runtime_version(toolkit: Version) -> u32 {
    toolkit.major * 1000 + toolkit.minor * 10
}
