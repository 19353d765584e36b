//! From a command line to suites and the configurations that each is built in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use cudatest_report::event::{Device, Mode};
use cudatest_toolchain::{Axes, Catalog, Config, Framework, GpuFacts, Options, Resolved, Sm, SmChoice, SmSet};
use rayon::prelude::*;

use crate::changes::Changes;
use crate::cli;
use crate::execute::device::{self, Devices, Gpu};
use crate::exit::{Stop, refuse};
use crate::plan::selection::{Filter, Keep, Shard};
use crate::process::interrupt;
use crate::scratch::Scratch;
use crate::session::from_here;
use crate::session::sources::Wanted;
use crate::suite::survey::is_cuda;
use crate::suite::{self, Search, Suite};

const EMULATED_SM: u32 = 90;

pub fn catalog() -> Result<Catalog> {
    Ok(Catalog::load(Path::new("."))?)
}

/// Every temporary file of the command goes into it, so that work cut short by a signal leaves none behind.
pub fn scratch(keep: Option<&Path>) -> Result<Scratch> {
    let scratch = Scratch::new(keep)?;
    tempfile::env::override_temp_dir(scratch.path()).expect("a command has one scratch folder");
    Ok(scratch)
}

pub fn discover(tests: &cli::Tests, uses_a_matrix: bool, scratch: &Scratch) -> Result<Vec<Suite>> {
    let suites = suite::discover(&Search {
        paths: &tests.paths,
        suite_file: tests.suite_file.as_deref(),
        uses_a_matrix,
        scratch: scratch.path(),
    })?;
    for suite in &suites {
        for file in suite.lit_configurations() {
            crate::warn(&format!(
                "{}: lit's configuration is not honoured; put its settings in suite.toml",
                suite.root.join(file).display()
            ));
        }
        let left_out: Vec<_> =
            suite.other_files.par_iter().filter(|file| is_cuda(file) && suite.leaves_out(file)).collect();
        if let Some(first) = left_out.first() {
            let others = if left_out.len() > 1 {
                format!(", and {} more that `cudatest lint` lists", left_out.len() - 1)
            } else {
                String::new()
            };
            let first = from_here(&suite.root.join(first));
            crate::warn(&format!("left out, since neither `tests` nor `exclude` matches: {}{others}", first.display()));
        }
    }
    Ok(suites)
}

/// Stops before a toolchain is installed or a compiler runs for nothing. `filter` includes that of the matrix row.
pub fn require_tests(suites: &[Suite], row_filter: &Filter, filter: &Filter) -> Result<(), Stop> {
    let leaves_any = |filter: &Filter| {
        suites.iter().any(|suite| {
            let (name, has_cases) = (&suite.manifest.name, suite.manifest.framework.is_some());
            suite
                .tests
                .iter()
                .any(|test| filter.admits(name, &test.name) || has_cases && filter.may_admit_a_case(name, &test.name))
        })
    };
    if leaves_any(filter) {
        return Ok(());
    }
    let found = suites.iter().map(|suite| suite.tests.len()).sum();
    Err(crate::session::nothing_selected(found, false, leaves_any(row_filter)))
}

impl cli::Axes {
    pub fn to_axes(&self) -> Axes {
        Axes {
            compilers: self.compiler.clone(),
            ctks: self.ctk.clone(),
            hosts: self.host.clone(),
            stds: self.std.clone(),
            sms: self.sm.clone(),
            libraries: self.library.clone(),
            profiles: self.profile.clone(),
        }
    }
}

/// The GPU from which the default SM and toolkit follow. Its driver matters unless the tests run on the emulator.
pub fn gpu_facts(devices: Option<&Devices>, requests: &[(Axes, Mode)]) -> Option<GpuFacts> {
    let needs_its_sm = requests.iter().any(|(axes, _)| axes.sms.is_empty() || axes.sms.contains(&SmChoice::Native));
    let of_machine = || needs_its_sm.then(device::first_gpu).flatten();
    match devices {
        Some(Devices { device: Device::Gpu, gpus }) => gpus.first().map(Gpu::facts),
        Some(Devices { device: Device::Emulator, .. }) => of_machine().map(|gpu| GpuFacts { driver: None, ..gpu }),
        _ => of_machine(),
    }
}

/// The architecture for programs that others built: the GPU's own, or the one that the emulator is to present.
pub fn foreign_sm(choices: &[SmChoice], devices: &Devices) -> Result<Sm> {
    match (choices, devices.gpus.first()) {
        ([] | [SmChoice::Native], Some(gpu)) => Ok(Sm::new(gpu.sm)),
        ([], None) => Ok(Sm::new(EMULATED_SM)),
        ([SmChoice::Set(SmSet(set))], _) if set.len() == 1 => Ok(set[0]),
        ([SmChoice::Native], None) => {
            refuse!("--sm native needs a GPU; name the one that the emulator is to present, such as 90")
        }
        _ => refuse!("a program that is built already runs as one --sm at a time"),
    }
}

impl cli::Selection {
    /// `command_files` are those that the command itself uses, such as a matrix file or a wrapper.
    pub fn changes(&self, suites: &[Suite], command_files: &[PathBuf], scratch: &Scratch) -> Result<Option<Changes>> {
        self.changed_since
            .as_ref()
            .map(|revision| Changes::since(revision, suites, command_files, scratch.path()))
            .transpose()
    }
    pub fn filter(&self) -> Filter {
        Filter { keep: self.filter.iter().cloned().map(Keep::from).collect(), drop: self.filter_out.clone() }
    }

    pub fn shard(&self) -> Result<Option<Shard>> {
        let lits = self.run_shard.zip(self.num_shards).map(|(index, count)| Shard::new(index, count));
        Ok(self.shard.or(lits.transpose().map_err(Stop::Usage)?))
    }
}

fn resolve(catalog: &Catalog, axes: &Axes, framework: Option<Framework>, options: &Options) -> Result<Resolved> {
    let mut resolved = cudatest_toolchain::resolve(catalog, axes, options)?;
    for config in &mut resolved.configs {
        let provide = |(framework, host): (Framework, _)| framework.provide(catalog, host, options);
        config.framework = framework.zip(config.host.as_deref()).map(provide).transpose()?;
    }
    Ok(resolved)
}

/// The configurations of each suite. They can differ, since a suite may name its own library.
pub struct Configurations(Vec<Vec<(Config, Mode)>>);

impl Configurations {
    pub fn resolve(suites: &[Suite], requests: &[(Axes, Mode)], options: &Options) -> Result<Self> {
        let (catalog, mut all) = (Arc::new(catalog()?), Vec::<Vec<(Config, Mode)>>::new());
        let mut said = std::collections::HashSet::new();
        for suite in suites {
            let mut own = Vec::<(Config, Mode)>::new();
            for (axes, mode) in requests {
                let libraries = if axes.libraries.is_empty() {
                    suite.library().into_iter().collect()
                } else {
                    axes.libraries.clone()
                };
                let (catalog, axes, options) = (catalog.clone(), Axes { libraries, ..axes.clone() }, options.clone());
                let framework = suite.manifest.framework;
                let resolved = interrupt::abandon_on_signal(move || resolve(&catalog, &axes, framework, &options))??;
                for dropped in
                    resolved.dropped.iter().map(ToString::to_string).filter(|dropped| said.insert(dropped.clone()))
                {
                    crate::say("dropped", &dropped);
                }
                for config in resolved.configs {
                    match own.iter_mut().find(|(known, _)| known.id == config.id) {
                        Some((_, known_mode)) if *mode == Mode::Run => *known_mode = Mode::Run,
                        Some(_) => {}
                        None => own.push((config, *mode)),
                    }
                }
            }
            all.push(own);
        }
        Ok(Self(all))
    }

    pub fn wanted<'a>(&'a self, suites: &'a [Suite]) -> Vec<Wanted<'a>> {
        let each = |(suite, configs): (&'a Suite, &'a Vec<(Config, Mode)>)| {
            configs.iter().map(move |(config, mode)| (suite, config, *mode))
        };
        suites.iter().zip(&self.0).flat_map(each).collect()
    }
}
