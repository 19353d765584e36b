//! One host compiler on disk.

use crate::probe::{Watch, cached, command, defined_number, output};
use crate::programs::Programs;
use crate::toolkit::parent;
use crate::{Error, Family, Version};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Host {
    /// What `--host` takes to name it again.
    pub spec: String,
    pub family: Family,
    pub version: Version,
    pub path: PathBuf,
    /// Flags that this compiler always needs, to compile and to link.
    pub flags: Vec<String>,
    /// The folders of the `libstdc++.so.6` and `libgcc_s.so.1` that it links against, unless they
    /// are the system's.
    pub runtime: Vec<PathBuf>,
    pub(crate) glibc: Option<(u32, u32)>,
    /// lit's features for the flags that clang accepts.
    pub(crate) flag_features: Vec<String>,
    pub(crate) programs: Programs,
}

pub(crate) const FLAG_FEATURES: [(&str, &str); 5] = [
    ("-faligned-allocation", "-faligned-allocation"),
    ("-fsized-deallocation", "-fsized-deallocation"),
    ("-fdelayed-template-parsing", "fdelayed-template-parsing"),
    ("-fmodules", "modules-support"),
    ("-Wuser-defined-warnings", "diagnose-if-support"),
];

impl Host {
    pub(crate) fn at(path: &Path, flags: &[String], cache: Option<&Path>) -> Result<Host, Error> {
        // Links stay: clang and ccache act by the name that they are run by.
        let path = std::path::absolute(path).map_err(Error::io(path))?;
        let mut host = cached(cache, ("host", &path, flags), |watch| probe(&path, flags, watch))?;
        host.programs.cache = cache.map(Path::to_owned);
        Ok(host)
    }
}

fn probe(path: &Path, flags: &[String], watch: &mut Watch) -> Result<Host, Error> {
    let unusable =
        |why: &str| Error::Unavailable(format!("{} {why}; name a gcc or a clang with --host", path.display()));
    let ask = |question: &[&str]| output(command(path).args(flags).args(question));
    let mut programs = Programs::default();
    programs.add(path, watch);

    let macros = ask(&["-x", "c++", "-dM", "-E", "-include", "limits.h", "/dev/null"])?;
    let number = |name: &str| defined_number(&macros, name);
    if ["__INTEL_COMPILER", "__INTEL_LLVM_COMPILER", "__NVCOMPILER"].into_iter().any(|name| number(name).is_some()) {
        return Err(unusable("is not supported"));
    }
    let scratch = tempfile::tempdir().map_err(Error::io(&std::env::temp_dir()))?;
    let build = cc_build(path, scratch.path());
    let tool = build.try_get_compiler().map_err(|error| unusable(&format!("cannot be identified ({error})")))?;
    let (family, version_macros) = if tool.is_like_clang() {
        (Family::Clang, ["__clang_major__", "__clang_minor__", "__clang_patchlevel__"])
    } else {
        (Family::Gcc, ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"])
    };
    let [Some(major), Some(minor), Some(patch)] = version_macros.map(number) else {
        return Err(unusable("is not a C++ compiler"));
    };
    let flag_features = FLAG_FEATURES
        .into_iter()
        .filter(|(flag, _)| family == Family::Clang && build.is_flag_supported(flag).unwrap_or(false))
        .map(|(_, feature)| feature.to_owned())
        .collect();

    let steps = ask(&["-###", "-x", "c++", "/dev/null"])?;
    let linker = ask(&["-print-prog-name=ld"])?;
    for name in steps.lines().filter_map(named_file).chain([linker.trim()]) {
        if let Some(program) = watch.program(name) {
            programs.add(&program, watch);
            add_shared_libraries(&program, &mut programs, watch);
        }
    }
    if family == Family::Clang {
        // A configuration file beside clang, or a newer gcc for it to borrow from, changes what it does.
        watch.exists(&parent(&path.canonicalize().map_err(Error::io(path))?));
    }

    let mut runtime = Vec::new();
    for library in ["libstdc++.so", "libgcc_s.so.1"] {
        let file = PathBuf::from(ask(&[&format!("-print-file-name={library}")])?.trim());
        if !file.is_absolute() {
            continue;
        }
        programs.add(&file, watch);
        watch.exists(&parent(&parent(&file)));
        let folder = parent(&file.canonicalize().map_err(Error::io(&file))?);
        let is_system = ["/usr/lib", "/usr/lib64", "/lib", "/lib64"].iter().any(|system| folder.starts_with(system));
        if !is_system && !runtime.contains(&folder) {
            runtime.push(folder);
        }
    }
    Ok(Host {
        spec: path.to_string_lossy().into_owned(),
        family,
        version: Version::new(major, minor, patch),
        path: path.to_owned(),
        flags: flags.to_vec(),
        runtime,
        glibc: number("__GLIBC__").zip(number("__GLIBC_MINOR__")),
        flag_features,
        programs,
    })
}

/// Outside a build script `cc` must be told what Cargo would tell it.
fn cc_build(path: &Path, scratch: &Path) -> cc::Build {
    let target = format!("{}-unknown-linux-gnu", std::env::consts::ARCH);
    let mut build = cc::Build::new();
    // The probes' own environment, so that the user's CXXFLAGS cannot change an answer.
    build.set_envs_snapshot(command(path).get_envs().filter_map(|(name, value)| Some((name, value?))));
    build.compiler(path).cpp(true).target(&target).host(&target).out_dir(scratch);
    build.opt_level(0).debug(false).cargo_metadata(false).cargo_warnings(false).emit_rerun_if_env_changed(false);
    build
}

/// The program or the settings file that a line of a driver's `-###` output names.
fn named_file(line: &str) -> Option<&str> {
    if let Some(step) = line.strip_prefix(' ') {
        return match step.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => step.split(' ').next(),
        };
    }
    ["COLLECT_GCC=", "Reading specs from ", "Configuration file: "]
        .into_iter()
        .find_map(|label| line.strip_prefix(label))
}

/// clang and binutils keep most of their code in shared libraries.
fn add_shared_libraries(program: &Path, programs: &mut Programs, watch: &mut Watch) {
    // ldd fails on scripts and static programs, which have none.
    let listing = output(command(Path::new("ldd")).arg(program)).unwrap_or_default();
    for (name, rest) in listing.lines().filter_map(|line| line.trim().split_once(" => ")) {
        if ["libclang", "libLLVM", "libbfd", "libopcodes"].iter().any(|part| name.starts_with(part))
            && let Some((file, _address)) = rest.rsplit_once(" (")
        {
            programs.add(Path::new(file), watch);
        }
    }
}
