//! The steps that nvcc would run, read once for each set of flags from `nvcc --dryrun`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{self, Command, Spelling, placeholder};
use crate::cache::reads::Reads;
use crate::compile::attempt::Run;
use crate::compile::context::Task;
use crate::compile::request::{OBJECT, PROGRAM, Product};
use crate::compile::shortcut::{Declined, require};
use crate::compile::{host, text};
use crate::memo::Memo;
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

/// By configuration, suite and arguments.
#[derive(Default)]
pub struct Plans(Memo<(String, Vec<String>), Result<Arc<Template>, Declined>>);

/// The steps for an empty test in a folder of its own, with placeholders for the user's text.
struct Template {
    folder: String,
    steps: Vec<Step>,
    /// What nvcc read to make them, such as its profile and files of options.
    reads: Reads,
}

/// The steps of one request.
pub struct Plan {
    template: Arc<Template>,
    placeholder_values: Vec<String>,
    source: PathBuf,
    /// The source's name and its whole path, as the names of internal symbols are to be made from them.
    module: [PathBuf; 2],
}

impl Plans {
    /// Declines a plan that has anything unfamiliar in it.
    pub fn of(&self, task: Task) -> Result<Plan, Declined> {
        let Task { context, request, .. } = task;
        let mut spelling = Spelling::Placeholders(Vec::new());
        let Command { flags, compile_flags } = Command::new(context, request, &mut spelling);
        let mut args = [flags, compile_flags].concat();
        args.extend(command::module_name(request));
        match request.product {
            Product::Program => args.extend(command::link_flags(context, request, &mut spelling)?),
            other => args.push(command::phase(other).into()),
        }
        let key = (format!("{} {}", request.config.id, text(request.root)), args);
        let template = self.0.get(&key, || ask_nvcc(task, &key.1).map(Arc::new))?;
        let placeholder_values = if let Spelling::Placeholders(values) = spelling { values } else { Vec::new() };
        let module = match command::module_name(request) {
            Some(_) => [command::MODULE.into(), command::MODULE.into()],
            None => [request.source_argument(), request.root.join(&request.source)],
        };
        Ok(Plan { template, placeholder_values, source: request.source_argument(), module })
    }
}

impl Plan {
    pub fn reads(&self) -> &Reads {
        &self.template.reads
    }

    /// The steps, with their files in `folder`.
    pub fn steps_in(&self, folder: &Folder) -> Vec<Step> {
        let fill_step = |Step { tool, invocation }: &Step| {
            let none = OsString::new();
            let with_previous = std::iter::once(&none).chain(&invocation.args).zip(&invocation.args);
            let args = with_previous.map(|(previous, arg)| self.fill(&text(previous), &text(arg), folder)).collect();
            let env = invocation.env.iter().cloned().chain([("TMPDIR".into(), folder.path.clone().into())]).collect();
            Step { tool: *tool, invocation: Invocation { args, env, ..invocation.clone() } }
        };
        self.template.steps.iter().map(fill_step).collect()
    }

    fn fill(&self, previous: &str, arg: &str, folder: &Folder) -> OsString {
        if arg == format!("{}/{SOURCE}", self.template.folder) {
            return match previous {
                "--orig_src_file_name" => &self.module[0],
                "--orig_src_path_name" => &self.module[1],
                _ => &self.source,
            }
            .into();
        }
        let arg = arg.replace(&self.template.folder, &text(&folder.path));
        let found = self.placeholder_values.iter().enumerate().find(|(index, _)| arg.contains(&placeholder(*index)));
        found.map_or(arg.clone(), |(index, value)| arg.replace(&placeholder(index), value)).into()
    }
}

fn ask_nvcc(Task { context, request, .. }: Task, args: &[String]) -> Result<Template, Declined> {
    let attempt = context.attempt("plan")?;
    let folder = &attempt.folder;
    std::fs::write(folder.join(SOURCE), "")?;
    let output = if request.product == Product::Program { PROGRAM } else { OBJECT };
    let driver = command::driver(request, folder)?.args(args).args(["--dryrun", "--keep", "--keep-dir"]);
    let driver = driver.args([&folder.path, &folder.join(SOURCE)]).arg("-o").arg(folder.join(output));
    let Run { finished, reads } = attempt.try_out_reading(&driver, |path| path.ends_with("nvcc.profile"))?;
    require(finished.succeeded(), "nvcc refuses the command")?;
    let steps = parse(&finished.output, &driver, &host::of(request.config)?.path)?;
    Ok(Template { folder: text(&folder.path), steps, reads })
}

fn parse(listing: &str, driver: &Invocation, host: &Path) -> Result<Vec<Step>, Declined> {
    let (mut env, mut steps) = (driver.env.clone(), Vec::<Step>::new());
    for whole_line in listing.lines().filter(|line| !line.trim().is_empty()) {
        let unfamiliar = || format!("nvcc's plan has the unfamiliar line `{whole_line:.100}`");
        let line = whole_line.strip_prefix("#$ ").ok_or_else(unfamiliar)?;
        let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        if let Some((name, value)) = line.split_once('=').filter(|(name, _)| is_variable(name)) {
            env.push((name.into(), value.into()));
            continue;
        }
        let variable = |name: &str| env.iter().rev().find(|(known, _)| known == name).map(|(_, value)| value.clone());
        let line = line.replacen("$CICC_PATH", &text(variable("CICC_PATH").unwrap_or_default()), 1);
        let needs_a_shell = line.contains(|c| "$`;&|<>".contains(c));
        let mut words = shlex::split(&line).filter(|_| !needs_a_shell).ok_or_else(unfamiliar)?.into_iter();
        let program = PathBuf::from(words.next().ok_or_else(unfamiliar)?);
        let args: Vec<_> = words.map(OsString::from).collect();
        let has = |flag: &str| args.iter().any(|arg| arg == flag);
        let is_host = program.file_name() == host.file_name();
        let linking = steps.iter().any(|step| step.tool == Tool::HostCompiler);
        let tool = match text(program.file_name().unwrap_or_default()).as_str() {
            "rm" => continue,
            name if linking && (is_host || ["nvlink", "fatbinary"].contains(&name)) => Tool::Linker,
            "cudafe++" | "cicc" => Tool::FrontEnd,
            "ptxas" => Tool::Ptxas,
            "fatbinary" => Tool::Fatbinary,
            _ if is_host && has("-E") => Tool::Preprocessor,
            _ if is_host && has("-c") => Tool::HostCompiler,
            _ => return Err(unfamiliar().into()),
        };
        let program = which::which_in(program, variable("PATH"), &driver.folder).map_err(|_| unfamiliar())?;
        let invocation = Invocation { program, args, folder: driver.folder.clone(), env: env.clone() };
        steps.push(Step { tool, invocation });
    }
    require(steps.iter().any(|step| step.tool == Tool::Preprocessor), "nvcc's plan does not preprocess the test")?;
    Ok(steps)
}

impl Step {
    pub fn output(&self) -> Option<&Path> {
        self.file_after("-o")
    }

    pub fn file_after(&self, option: &str) -> Option<&Path> {
        self.invocation.args.iter().skip_while(|arg| *arg != option).nth(1).map(Path::new)
    }

    /// The parts of a command of the form `FLAGS SOURCE -o OUTPUT`.
    pub fn flags_source_and_output(&self) -> Option<(&[OsString], &Path, &Path)> {
        match &self.invocation.args[..] {
            [flags @ .., source, option, output] if option == "-o" => Some((flags, source.as_ref(), output.as_ref())),
            _ => None,
        }
    }

    /// Whether this is cudafe++, which writes the host's source file and the module's id.
    pub fn is_host_front_end(&self) -> bool {
        self.invocation.program.ends_with("cudafe++")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tools(listing: &str) -> Option<Vec<Tool>> {
        let driver = Invocation::new("nvcc", Path::new("/"), crate::process::inherited(&["PATH"]));
        parse(listing, &driver, Path::new("/usr/bin/cc")).ok().map(|steps| steps.iter().map(|step| step.tool).collect())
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
