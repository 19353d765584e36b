//! One CUDA toolkit on disk, laid out by NVIDIA's installer, conda or Debian.

use crate::probe::{Watch, cached, command, defined_number, output, read_lossy};
use crate::programs::{Programs, is_script};
use crate::{Compiler, Error, Version};
use serde::{Deserialize, Serialize};
use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Toolkit {
    /// What `--ctk` takes to name it again.
    pub spec: String,
    /// That of nvcc, or under NVRTC of that library.
    pub version: Version,
    pub root: PathBuf,
    pub nvcc: Option<PathBuf>,
    /// The shared library.
    pub nvrtc: Option<PathBuf>,
    /// Holds `cuda_runtime.h`.
    pub include: PathBuf,
    /// Holds `libcudart.so`.
    pub lib: PathBuf,
    /// The real file behind `libcudart.so`.
    pub cudart: PathBuf,
    /// Holds a `libcuda.so` to link against.
    pub stubs: Option<PathBuf>,
    /// For clang's `--cuda-path`; set under clang-cuda.
    pub clang_path: Option<PathBuf>,
    pub(crate) programs: Programs,
}

impl Toolkit {
    /// Probes the parts that `compiler` needs. `path` is the toolkit's folder or its nvcc.
    pub(crate) fn at(path: &Path, compiler: Compiler, cache: Option<&Path>) -> Result<Toolkit, Error> {
        // The probe is cached under the real path, so a link such as /usr/local/cuda that now leads elsewhere is seen.
        let real = path.canonicalize().map_err(Error::io(path))?;
        let question = ("toolkit", compiler, &real);
        let mut toolkit = cached(cache, question, |watch| probe(&real, compiler, watch))?;
        toolkit.programs.cache = cache.map(Path::to_owned);
        Ok(toolkit)
    }

    /// The folders that clang expects side by side, and where each of them is.
    pub(crate) fn clang_layout(&self) -> [(&'static str, PathBuf); 4] {
        [
            ("bin", self.root.join("bin")),
            ("include", self.include.clone()),
            ("lib64", self.lib.clone()),
            ("nvvm", self.root.join("nvvm")),
        ]
    }
}

fn probe(path: &Path, compiler: Compiler, watch: &mut Watch) -> Result<Toolkit, Error> {
    let lacks = |what: &str| {
        Error::Unavailable(format!(
            "{} is not a CUDA toolkit that {compiler} can use: it has no {what}; \
             name another with --ctk, or a version to install",
            path.display()
        ))
    };
    let mut programs = Programs::default();
    let (root, nvcc) = locate(path, watch)?;
    let bases = bases(&root);
    let under = |names: &[&str]| -> Vec<PathBuf> {
        bases.iter().flat_map(|base| names.iter().map(|name| base.join(name))).collect()
    };
    let header = watch.find(&under(&["include"]), "cuda_runtime.h");
    let include = parent(&header.ok_or_else(|| lacks("include/cuda_runtime.h"))?);
    let lib_folders = under(&["lib64", "lib", &format!("lib/{ARCH}-linux-gnu")]);
    let cudart = watch.find(&lib_folders, "libcudart.so").ok_or_else(|| lacks("libcudart.so"))?;
    let lib = parent(&cudart);
    let stubs = watch.find(&lib_folders, "stubs/libcuda.so").map(|stub| parent(&stub));
    let nvrtc = library_named(&lib, "libnvrtc.so", watch);

    let version = if compiler == Compiler::Nvrtc {
        let nvrtc = nvrtc.as_ref().ok_or_else(|| lacks("libnvrtc.so"))?;
        programs.add(nvrtc, watch);
        if let Some(builtins) = library_named(&lib, "libnvrtc-builtins.so", watch) {
            programs.add(&builtins, watch);
        }
        nvrtc_version(nvrtc, &include, watch).ok_or_else(|| lacks("CUDART_VERSION in its headers"))?
    } else {
        let nvcc = nvcc.as_ref().ok_or_else(|| lacks("bin/nvcc"))?;
        if compiler == Compiler::ClangCuda && !watch.exists(&include.join("curand_mtgp32_kernel.h")) {
            return Err(lacks("cuRAND headers, which clang includes"));
        }
        let tools = [
            "nvcc",
            "nvcc.profile",
            "cudafe++",
            "cicc",
            "ptxas",
            "fatbinary",
            "nvlink",
            "crt/link.stub",
            "libdevice.10.bc",
        ];
        let folders = under(&["bin", "nvvm/bin", "nvvm/libdevice", "libdevice"]);
        programs.add(nvcc, watch);
        for tool in tools {
            if let Some(file) = watch.find(&folders, tool) {
                programs.add(&file, watch);
            }
        }
        programs.add(&cudart, watch);
        programs.add(&lib.join("libcudadevrt.a"), watch);
        let banner = output(command(nvcc).arg("--version"))?;
        let version = banner.split_whitespace().find_map(|word| word.strip_prefix('V')?.parse().ok());
        version.ok_or_else(|| lacks("nvcc that states its version"))?
    };
    Ok(Toolkit {
        spec: path.to_string_lossy().into_owned(),
        version,
        root,
        nvcc,
        nvrtc,
        include,
        lib,
        cudart: cudart.canonicalize().map_err(Error::io(&cudart))?,
        stubs,
        clang_path: None,
        programs,
    })
}

/// The toolkit's root, and the nvcc to run if it has one.
fn locate(path: &Path, watch: &mut Watch) -> Result<(PathBuf, Option<PathBuf>), Error> {
    let nvcc = if path.is_dir() { path.join("bin/nvcc") } else { path.to_owned() };
    if !watch.exists(&nvcc) {
        return Ok((path.to_owned(), None));
    }
    // nvcc finds its parts beside the name it is run by, so it cannot be run through a link.
    let nvcc = nvcc.canonicalize().map_err(Error::io(&nvcc))?;
    let mut bin = parent(&nvcc);
    if is_script(&nvcc) {
        let steps = output(command(&nvcc).args(["--dryrun", "-E", "-x", "cu", "/dev/null"]))?;
        if let Some(here) = steps.lines().find_map(|line| line.strip_prefix("#$ _HERE_=")) {
            watch.exists(&Path::new(here).join("nvcc"));
            bin = Path::new(here).canonicalize().map_err(Error::io(&nvcc))?;
        }
    }
    let mut root = parent(&bin);
    if parent(&root).ends_with("targets") {
        root = parent(&parent(&root));
    }
    Ok((root, Some(nvcc)))
}

/// The folders under which a toolkit keeps `include`, `lib` and `bin`.
fn bases(root: &Path) -> Vec<PathBuf> {
    let mut bases = vec![root.join(format!("targets/{ARCH}-linux")), root.to_owned()];
    if ARCH == "aarch64" {
        bases.insert(0, root.join("targets/sbsa-linux"));
    }
    if root == Path::new("/usr/lib/nvidia-cuda-toolkit") {
        bases.push("/usr".into());
    }
    bases
}

/// The real file of a shared library, which may lack the link without a version.
fn library_named(folder: &Path, name: &str, watch: &mut Watch) -> Option<PathBuf> {
    watch.exists(folder);
    let entries = fs::read_dir(folder).ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(name));
    let shortest = named.map(|entry| entry.path()).min()?;
    watch.exists(&shortest);
    shortest.canonicalize().ok()
}

fn nvrtc_version(nvrtc: &Path, include: &Path, watch: &mut Watch) -> Option<Version> {
    let header = include.join("cuda_runtime_api.h");
    watch.exists(&header);
    let number = defined_number(&read_lossy(&header)?, "CUDART_VERSION")?;
    let build = nvrtc.extension()?.to_str()?.parse().unwrap_or(0);
    Some(Version::new(number / 1000, number % 1000 / 10, build))
}

pub(crate) fn parent(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}
