//! `cudatest toolchain`

use crate::machine::{Machine, SANITIZERS};
use crate::names::versioned_toolkit;
use crate::plan::or_default;
use crate::store::{self, Recipe};
use crate::{Axes, Catalog, Compiler, Error, Family, Options, Std, doctor, refuse_unsupported, resolve};
use std::io::Write;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show the known toolkits and host compilers, their limits, and which are on this machine
    List,
    /// Install toolchains ahead of a run; with no arguments, what `cudatest run` would
    Install {
        /// 12.6, nvrtc-12.9, clang-cuda-12.6, gcc-13, clang-19, clang-sanitizers-19, libcudacxx-2.8.2, catch2, gtest
        #[arg(value_delimiter = ',')]
        names: Vec<String>,
        #[command(flatten)]
        selection: Selection,
    },
    /// Show what this machine has, and check that it builds and runs a program; installs nothing
    Doctor {
        #[command(flatten)]
        selection: Selection,
    },
}

#[derive(Debug, Default, clap::Args)]
pub struct Selection {
    /// nvcc, clang-cuda or nvrtc
    #[arg(long, value_delimiter = ',')]
    pub compiler: Vec<Compiler>,
    /// CUDA toolkits: a version, a name in toolchains.toml or a path
    #[arg(long, value_delimiter = ',')]
    pub ctk: Vec<String>,
    /// Host compilers: gcc-12, clang-19, a name in toolchains.toml or a path
    #[arg(long, value_delimiter = ',')]
    pub host: Vec<String>,
    /// libcu++: a release, a range such as 2.4..3.0, a CCCL checkout or an include folder
    #[arg(long, value_delimiter = ',')]
    pub library: Vec<String>,
}

impl Selection {
    fn axes(self) -> Axes {
        Axes {
            compilers: self.compiler,
            ctks: self.ctk,
            hosts: self.host,
            libraries: self.library,
            stds: vec![crate::StdChoice::Min],
            ..Axes::default()
        }
    }
}

pub fn run(command: Command, catalog: &Catalog, options: &Options) -> Result<(), Error> {
    match command {
        Command::List => list(&Machine::new(catalog, options)),
        Command::Install { names, selection } => install(&names, selection.axes(), catalog, options),
        Command::Doctor { selection } => doctor::run(catalog, &selection.axes(), options),
    }
}

/// Prints a line. A closed pipe, as after `| head`, is no error.
pub(crate) fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn install(names: &[String], axes: Axes, catalog: &Catalog, options: &Options) -> Result<(), Error> {
    let machine = Machine::new(catalog, options);
    for name in names {
        let part = Compiler::ALL
            .into_iter()
            .find_map(|compiler| Some((vec![compiler], name.strip_prefix(compiler.name())?.strip_prefix('-')?)));
        let is_toolkit = catalog.ctk.contains_key(name) || versioned_toolkit(name).is_some();
        let whole = is_toolkit.then(|| (or_default(&axes.compilers, Compiler::Nvcc), name.as_str()));
        if let Some((compilers, version)) = whole.or(part) {
            for compiler in compilers {
                say(format_args!("{compiler}-{version} is in {}", machine.toolkit(compiler, version)?.root.display()));
            }
        } else if let Some(framework) = crate::Framework::ALL.into_iter().find(|framework| framework.name() == name) {
            say(format_args!("{name} is in {}", framework.install(catalog, options)?.display()));
        } else if let Some(release) = name.strip_prefix("libcudacxx-") {
            say(format_args!("{name} is in {}", machine.library(release)?.includes[0].display()));
        } else if let Some(suffix) = name.strip_prefix(SANITIZERS) {
            say(format_args!("{name} is {}", machine.host_with_sanitizers(&format!("clang{suffix}"))?.path.display()));
        } else {
            refuse_unsupported(name)?;
            say(format_args!("{name} is {}", machine.host(name)?.path.display()));
        }
    }
    if names.is_empty() || [&axes.ctks, &axes.hosts, &axes.libraries].iter().any(|values| !values.is_empty()) {
        let resolved = resolve(catalog, &axes, options)?;
        resolved.dropped.iter().for_each(|dropped| say(format_args!("dropped {dropped}")));
        resolved.configs.iter().for_each(|config| say(format_args!("{} is ready", doctor::tools(config))));
    }
    Ok(())
}

fn list(machine: &Machine) -> Result<(), Error> {
    let catalog = machine.catalog;
    say(format_args!("{:<10} {:<7} {:<7} {:<7} {:<8} STATE", "TOOLKIT", "GCC", "CLANG", "C++", "SM"));
    for (name, entry) in &catalog.ctk {
        let own = Compiler::ALL.into_iter().map(|compiler| machine.own_toolkit(compiler, name));
        let own = own.filter_map(Result::transpose).next().map(|found| found.map(|toolkit| toolkit.root));
        let recipes = Compiler::ALL.into_iter().filter_map(|compiler| machine.toolkit_recipe(compiler, name));
        let library = entry.libcudacxx.and_then(|major| catalog.libcudacxx.get(&major.to_string())?.std);
        let dialects = entry.std.map(|(oldest, newest)| (oldest.max(library.map_or(Std(0), |range| range.0)), newest));
        let sms = entry.sm.as_ref().and_then(|sms| sms.iter().min().zip(sms.iter().max()));
        say(format_args!(
            "{name:<10} {:<7} {:<7} {:<7} {:<8} {}",
            range(entry.gcc),
            range(entry.clang),
            range(dialects),
            range(sms),
            state(own, recipes.collect())
        ));
    }

    say(format_args!("\n{:<10} {:<7} {:<24} STATE", "HOST", "C++", "TOOLKITS AS CLANG-CUDA"));
    let releases = Family::ALL.into_iter().flat_map(|family| catalog.host_releases(family).into_iter().rev());
    let custom = catalog.host.iter().filter(|(name, _)| crate::names::versioned_host(name).is_none());
    for (name, entry) in releases.map(|(_, name, entry)| (name, entry)).chain(custom) {
        let own = machine.own_host(name).transpose().map(|found| found.map(|host| host.path));
        let toolkits = range(entry.cuda.map(|(oldest, newest)| (oldest.major_minor(), newest.major_minor())));
        let state = state(own, machine.host_recipe(name).into_iter().collect());
        say(format_args!("{name:<10} {:<7} {toolkits:<24} {state}", range(entry.std)));
    }

    let gpus = catalog.gpu.iter().filter_map(|(model, sm)| Some(format!("{model} ({})", (*sm)?)));
    say(format_args!("\nGPU models: {}", gpus.collect::<Vec<_>>().join(", ")));
    say(format_args!("Profiles: {}", catalog.profile.keys().cloned().collect::<Vec<_>>().join(", ")));
    say(format_args!("Install folder: {}", store::home()?.display()));
    Ok(())
}

fn range(range: Option<(impl std::fmt::Display, impl std::fmt::Display)>) -> String {
    range.map_or("-".into(), |(first, last)| format!("{first}-{last}"))
}

fn state(own: Option<Result<std::path::PathBuf, Error>>, recipes: Vec<Recipe>) -> String {
    let installed: Vec<&str> =
        recipes.iter().filter(|recipe| recipe.installed().is_some()).map(|recipe| &*recipe.name).collect();
    match own {
        Some(Ok(path)) => format!("on this machine: {}", path.display()),
        Some(Err(error)) => format!("broken: {error}"),
        None if !installed.is_empty() => format!("installed: {}", installed.join(", ")),
        None if recipes.is_empty() => "absent, not installable".into(),
        None => "installable".into(),
    }
}
