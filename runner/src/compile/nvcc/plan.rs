//! The steps that nvcc would run, read once for each set of flags from `nvcc --dryrun`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{self, Command, Spelling, placeholder};
use crate::compile::attempt::{LIMITS, Outcome};
use crate::compile::request::{PROGRAM, Product, Request};
use crate::compile::{Builder, host, text};
use crate::process::Invocation;
use crate::scratch::Folder;

/// Stands for the test. nvcc names the intermediate files after it.
const SOURCE: &str = "test.cpp";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    Preprocessor,
    /// cudafe++ or cicc, which read preprocessed text.
    FrontEnd,
    Ptxas,
    Fatbinary,
    HostCompiler,
    /// Any step after the test's object file exists.
    Linker,
}

pub struct Step {
    pub tool: Tool,
    pub invocation: Invocation,
}

pub struct Plan {
    /// The folder that the steps name.
    folder: String,
    steps: Vec<Step>,
}

/// The steps for `request`, working in `folder`. `None` when the plan has anything unfamiliar in it.
pub fn steps(builder: &Builder, request: &Request, folder: &Folder) -> Outcome<Option<Vec<Step>>> {
    let mut spelling = Spelling::Placeholders(Vec::new());
    let Command { flags, compile_flags } = Command::new(builder, request, &mut spelling);
    let mut args = [flags, compile_flags].concat();
    args.extend(command::module_name(request));
    match request.product {
        Product::Program => args.extend(command::link_flags(builder, request, &mut spelling)?),
        other => args.push(super::phase(other).into()),
    }
    let key = (format!("{} {}", request.config.id, text(request.root)), args);
    let Some(plan) = builder.nvcc.plans.get(&key, || ask_nvcc(builder, request, &key.1)) else { return Ok(None) };
    let values = if let Spelling::Placeholders(values) = spelling { values } else { Vec::new() };

    let stand_in = format!("{}/{SOURCE}", plan.folder);
    let is_renamed = command::module_name(request).is_some();
    let fill = |(before, arg): (&OsString, &OsString)| -> OsString {
        match arg.to_string_lossy() {
            arg if arg == stand_in && is_renamed && text(before).starts_with("--orig_src") => command::MODULE.into(),
            arg if arg == stand_in && before == "--orig_src_path_name" => request.root.join(&request.source).into(),
            arg if arg == stand_in => request.source_argument().into(),
            arg => {
                let arg = arg.replace(&plan.folder, &text(&folder.path));
                let found = values.iter().enumerate().find(|(index, _)| arg.contains(&placeholder(*index)));
                found.map_or(arg.clone(), |(index, value)| arg.replace(&placeholder(index), value)).into()
            }
        }
    };
    let fill_step = |Step { tool, invocation }: &Step| {
        let none = OsString::new();
        let args = std::iter::once(&none).chain(&invocation.args).zip(&invocation.args).map(fill).collect();
        let env = invocation.env.iter().cloned().chain([("TMPDIR".into(), folder.path.clone().into())]).collect();
        Step { tool: *tool, invocation: Invocation { args, env, ..invocation.clone() } }
    };
    Ok(Some(plan.steps.iter().map(fill_step).collect()))
}

fn ask_nvcc(builder: &Builder, request: &Request, args: &[String]) -> Option<Arc<Plan>> {
    let folder = builder.scratch.folder("plan").ok()?;
    std::fs::write(folder.join(SOURCE), "").ok()?;
    let output = if request.product == Product::Program { PROGRAM } else { "product" };
    let driver = super::driver(request, &folder).ok()?.args(args).args(["--dryrun", "--keep", "--keep-dir"]);
    let driver = driver.args([&folder.path, &folder.join(SOURCE)]).arg("-o").arg(folder.join(output));
    let listing = driver.run(&LIMITS).ok().filter(|finished| finished.succeeded())?.output;
    let steps = parse(&listing, &driver, &host::of(request.config).ok()?.path)?;
    Some(Arc::new(Plan { folder: text(&folder.path), steps }))
}

fn parse(listing: &str, driver: &Invocation, host: &Path) -> Option<Vec<Step>> {
    let (mut env, mut steps) = (driver.env.clone(), Vec::<Step>::new());
    for line in listing.lines().filter(|line| !line.trim().is_empty()) {
        let line = line.strip_prefix("#$ ")?;
        let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        if let Some((name, value)) = line.split_once('=').filter(|(name, _)| is_variable(name)) {
            env.push((name.into(), value.into()));
            continue;
        }
        let variable = |name: &str| env.iter().rev().find(|(known, _)| known == name).map(|(_, value)| value.clone());
        let line = line.replacen("$CICC_PATH", &text(variable("CICC_PATH").unwrap_or_default()), 1);
        if line.contains(|c| "$`;&|<>".contains(c)) {
            return None;
        }
        let mut words = shlex::split(&line)?.into_iter();
        let (program, args): (_, Vec<_>) = (PathBuf::from(words.next()?), words.map(OsString::from).collect());
        let has = |flag: &str| args.iter().any(|arg| arg == flag);
        let is_host = program.file_name() == host.file_name();
        let linking = steps.iter().any(|step| step.tool == Tool::HostCompiler);
        let tool = match program.file_name()?.to_str()? {
            "rm" => continue,
            name if linking && (is_host || ["nvlink", "fatbinary"].contains(&name)) => Tool::Linker,
            "cudafe++" | "cicc" => Tool::FrontEnd,
            "ptxas" => Tool::Ptxas,
            "fatbinary" => Tool::Fatbinary,
            _ if is_host && has("-E") => Tool::Preprocessor,
            _ if is_host && has("-c") => Tool::HostCompiler,
            _ => return None,
        };
        let program = which::which_in(program, variable("PATH"), &driver.folder).ok()?;
        steps.push(Step {
            tool,
            invocation: Invocation { program, args, folder: driver.folder.clone(), env: env.clone() },
        });
    }
    steps.iter().any(|step| step.tool == Tool::Preprocessor).then_some(steps)
}

impl Step {
    /// The file named after `-o`.
    pub fn output(&self) -> Option<&Path> {
        self.invocation.args.iter().skip_while(|arg| *arg != "-o").nth(1).map(Path::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tools(listing: &str) -> Option<Vec<Tool>> {
        let driver = Invocation::new("nvcc", Path::new("/"), crate::process::inherited(&["PATH"]));
        parse(listing, &driver, Path::new("/usr/bin/cc")).map(|steps| steps.iter().map(|step| step.tool).collect())
    }

    #[test]
    fn an_unfamiliar_line_refuses_the_whole_plan() {
        let known = "#$ TOP=/x\n#$ cc -E \"a b\"\n#$ rm x\n#$ cc -c x\n#$ cc x.o\n";
        assert_eq!(tools(known), Some(vec![Tool::Preprocessor, Tool::HostCompiler, Tool::Linker]));
        for unfamiliar in ["#$ true x", "#$ cc -E a > b", "nvcc warning : something", "#$ -- Filter Dependencies --"] {
            assert_eq!(tools(&format!("{known}{unfamiliar}\n")), None, "{unfamiliar}");
        }
    }
}
