//! `cudatest toolchain doctor`: what the machine has, and whether it works.

use crate::command::say;
use crate::machine::toolkit_places;
use crate::probe::{command, output};
use crate::{Axes, Catalog, Compiler, Config, Error, Options, Toolkit, resolve, store};
use std::collections::HashSet;
use std::ffi::c_int;
use std::path::Path;

/// Goes through both passes, libcu++, the C++ library and the CUDA runtime, and needs no GPU.
const PROGRAM: &str = include_str!("doctor.cu");

pub(crate) fn run(catalog: &Catalog, axes: &Axes, options: &Options) -> Result<(), Error> {
    say(format_args!("install folder  {}", store::home()?.display()));
    say(format_args!("GPU             {}", options.gpu.map_or("none".into(), |gpu| format!("sm_{}", gpu.sm))));
    if let Some(driver) = options.gpu.and_then(|gpu| gpu.driver) {
        say(format_args!("driver          supports CUDA {}", driver.major_minor()));
    }
    let mut roots = HashSet::new();
    for place in toolkit_places() {
        match Toolkit::at(&place, Compiler::Nvcc, None) {
            Ok(toolkit) if !roots.insert(toolkit.root.clone()) => {}
            Ok(toolkit) => say(format_args!("found           toolkit {} at {}", toolkit.version, place.display())),
            Err(error) => say(format_args!("passed over     {error}")),
        }
    }
    let options = Options { offline: true, probe_cache: None, ..options.clone() };
    let resolved = resolve(catalog, axes, &options).map_err(|error| match error {
        Error::Unavailable(text) => {
            Error::Unavailable(text.replace("--offline forbids fetching it", "doctor installs nothing"))
        }
        usage => usage,
    })?;
    resolved.dropped.iter().for_each(|dropped| say(format_args!("dropped         {dropped}")));
    let mut broken = 0;
    for config in &resolved.configs {
        let fits_the_driver = options.gpu.map_or(Ok(()), |gpu| gpu.check_toolkit(config.toolkit.version, &config.sms));
        match fits_the_driver.map_err(Error::Unavailable).and_then(|()| check(config)) {
            Ok(()) => say(format_args!("works           {}", tools(config))),
            Err(error) => {
                broken += 1;
                say(format_args!("BROKEN          {}: {error}", tools(config)));
            }
        }
    }
    match broken {
        0 => Ok(()),
        _ => Err(Error::Unavailable(format!(
            "{broken} of {} toolchains do not work; choose others with --ctk and --host",
            resolved.configs.len()
        ))),
    }
}

/// The programs of a configuration, in words.
pub(crate) fn tools(config: &Config) -> String {
    let host = config.host.iter().map(|host| format!(", {} {} ({})", host.family, host.version, host.path.display()));
    format!(
        "{}, toolkit {} ({}){}, libcu++ {}",
        config.compiler,
        config.toolkit.version,
        config.toolkit.root.display(),
        host.collect::<String>(),
        config.library.version
    )
}

fn check(config: &Config) -> Result<(), Error> {
    let toolkit = &config.toolkit;
    let Some(host) = &config.host else {
        return load_nvrtc(toolkit.nvrtc.as_ref().expect("probed for NVRTC"));
    };
    let folder = tempfile::tempdir().map_err(Error::io(&std::env::temp_dir()))?;
    let (source, program) = (folder.path().join("doctor.cu"), folder.path().join("doctor"));
    std::fs::write(&source, PROGRAM).map_err(Error::io(&source))?;
    let sm = config.sms.0[0].name();
    let mut build;
    if let Some(cuda_path) = &toolkit.clang_path {
        build = command(&host.path);
        build.args(&host.flags).arg(format!("--cuda-path={}", cuda_path.display()));
        build.arg(format!("--cuda-gpu-arch=sm_{sm}")).arg("-lcudart");
        build.args(["-Xclang", "-fcuda-allow-variadic-functions"]);
    } else {
        build = command(toolkit.nvcc.as_ref().expect("probed for nvcc"));
        build.arg("-ccbin").arg(&host.path).args(host.flags.iter().flat_map(|flag| ["-Xcompiler", flag]));
        build.arg(format!("-arch=sm_{sm}")).arg("-cudart=shared");
    }
    build.arg(format!("-std=c++{}", config.std)).arg("-I").arg(&config.library.includes[0]);
    output(build.arg("-L").arg(&toolkit.lib).arg(&source).arg("-o").arg(&program))?;
    let libraries = std::env::join_paths(host.runtime.iter().chain([&toolkit.lib]));
    let libraries = libraries.map_err(|error| Error::Unavailable(error.to_string()))?;
    output(command(&program).env("LD_LIBRARY_PATH", libraries)).map(drop)
}

fn load_nvrtc(path: &Path) -> Result<(), Error> {
    type GetVersion = unsafe extern "C" fn(*mut c_int, *mut c_int) -> c_int;
    // SAFETY: this is NVIDIA's library, and the signature is that of nvrtc.h.
    let status = unsafe {
        libloading::Library::new(path)
            .and_then(|library| Ok(library.get::<GetVersion>(b"nvrtcVersion")?(&mut 0, &mut 0)))
    };
    match status {
        Ok(0) => Ok(()),
        Ok(status) => Err(Error::Unavailable(format!("nvrtcVersion returned {status}"))),
        Err(error) => Err(Error::Unavailable(error.to_string())),
    }
}
