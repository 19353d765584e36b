//! nvcc's command line. nvcc pastes its arguments into shell commands, so users' text reaches it only in disguise.

use std::io;
use std::path::Path;

use crate::compile::attempt::Outcome;
use crate::compile::context::Context;
use crate::compile::request::{Ending, Product, Request};
use crate::compile::{flags, host, text};
use crate::process::Invocation;
use crate::scratch::{Folder, is_plain};

pub const MODULE: &str = "test.cpp";

/// What stands in for text that nvcc would mangle.
pub enum Spelling<'a> {
    /// Nothing: the command is only compared, never run.
    Verbatim,
    /// Numbered words, to be replaced in nvcc's plan by these values.
    Placeholders(Vec<String>),
    /// Links and response files in a folder, for when nvcc itself runs the steps.
    Aliases { folder: &'a Path, root: &'a Path, count: usize, failure: Option<io::Error> },
}

pub fn placeholder(index: usize) -> String {
    format!("cudatest{index}placeholder")
}

impl Spelling<'_> {
    fn disguise(&mut self, value: String, name: &str, make: impl FnOnce(&Path, &Path) -> io::Result<()>) -> String {
        match self {
            _ if is_plain(&value) => value,
            Spelling::Verbatim => value,
            Spelling::Placeholders(values) => {
                values.push(value);
                placeholder(values.len() - 1)
            }
            Spelling::Aliases { folder, root, count, failure } => {
                *count += 1;
                let alias = folder.join(format!("{count}-{name}"));
                *failure = failure.take().or(make(root, &alias).err());
                text(alias)
            }
        }
    }

    pub fn path(&mut self, path: &Path) -> String {
        self.disguise(text(path), "link", |root, alias| std::os::unix::fs::symlink(root.join(path), alias))
    }

    /// One argument for the host compiler.
    fn host_word(&mut self, word: &str) -> String {
        let escaped: String = word.chars().flat_map(|c| ['\\', c]).collect();
        let needs_file = matches!(self, Spelling::Aliases { .. }) && !is_plain(word);
        let spelled = self.disguise(word.into(), "flag", |_, alias| std::fs::write(alias, escaped));
        if needs_file { format!("@{spelled}") } else { spelled }
    }
}

pub struct Command {
    /// For both compiling and linking.
    pub flags: Vec<String>,
    pub compile_flags: Vec<String>,
}

impl Command {
    pub fn new(context: &Context, request: &Request, spelling: &mut Spelling) -> Self {
        let (config, options) = (request.config, &request.options);
        let mut flags = vec![format!("-std=c++{}", config.std), "-Wno-deprecated-gpu-targets".into()];
        let mut host_flags = Vec::new();
        if let Some(host) = &config.host {
            flags.extend(["-ccbin".into(), text(&host.path)]);
            host_flags.extend(&host.flags);
        }
        // The emulator reads the PTX, so each real architecture carries it too, uncompressed.
        for sm in &config.sms.0 {
            let name = sm.name();
            flags.push(format!("-gencode=arch=compute_{name},code=[sm_{name},compute_{name}]"));
        }
        flags.push("-Xfatbin=-compress=false".into());
        flags.extend(config.profile.flags.iter().chain(&options.flags).cloned());
        host_flags.extend(&options.host_flags);
        flags.extend(host_flags.into_iter().map(|flag| format!("-Xcompiler={}", spelling.host_word(flag))));

        let mut compile_flags = vec!["-x".into(), "cu".into()];
        compile_flags.extend(request.include_folders().map(|folder| format!("-I{}", spelling.path(folder))));
        for definition in options.defines.iter().map(|definition| format!("-D{definition}")) {
            compile_flags.push(match spelling {
                _ if is_plain(&definition) => definition,
                Spelling::Placeholders(_) => format!("-D{}", spelling.host_word(&definition[2..])),
                _ => format!("-Xcompiler={}", spelling.host_word(&definition)),
            });
        }
        compile_flags
            .extend(context.force_includes(request).flat_map(|header| ["-include".into(), spelling.path(header)]));
        Self { flags, compile_flags }
    }
}

pub fn driver(request: &Request, folder: &Folder) -> Outcome<Invocation> {
    let nvcc = request.config.toolkit.nvcc.as_ref().ok_or_else(|| Ending::Broken("the toolkit has no nvcc".into()))?;
    Ok(Invocation::new(nvcc, request.root, host::environment(request.config, &folder.path)))
}

/// The flag that stops nvcc short of linking.
pub fn phase(product: Product) -> &'static str {
    if product == Product::Ptx { "-fatbin" } else { "-c" }
}

/// nvcc derives the names of internal symbols from the source's path. With one name for all tests, they share the work
/// on their headers, and a build is the same in every checkout. Debug information needs the real one. So does an
/// object that tests link, whose symbols must differ from theirs.
pub fn module_name(request: &Request) -> Option<String> {
    let stands_alone = request.product != Product::Object;
    (request.config.toolkit.version.major >= 12 && stands_alone && flags::first_unknown(request).is_none())
        .then(|| format!("-Xcudafe=--orig_src_file_name={MODULE},--orig_src_path_name=/{MODULE}"))
}

pub fn link_flags(context: &Context, request: &Request, spelling: &mut Spelling) -> Outcome<Vec<String>> {
    let mut flags = vec!["-cudart=shared".to_string()];
    let is_separate = |flag: &String| ["rdc", "relocatable", "lto"].iter().any(|word| flag.contains(word));
    if request.free_flags().any(is_separate) {
        flags.extend(request.options.objects.iter().map(|object| format!("-Xnvlink={}", spelling.path(object))));
    } else {
        flags.push("--no-device-link".into());
    }
    for argument in context.hosts.link_arguments(request)?.iter().map(text) {
        match argument.split_at_checked(2) {
            Some(("-L", folder)) => flags.push(format!("-L{}", spelling.path(Path::new(folder)))),
            Some(("-l", _)) if is_plain(&argument) => flags.push(argument),
            _ if argument.starts_with("-Wl,") => {
                flags.extend(argument.split(',').skip(1).map(|word| format!("-Xlinker={}", spelling.host_word(word))))
            }
            // nvcc has no way to give an option to the host compiler only when it links.
            _ if argument.starts_with('-') => flags.push(format!("-Xcompiler={}", spelling.host_word(&argument))),
            _ => flags.push(format!("-Xlinker={}", spelling.path(Path::new(&argument)))),
        }
    }
    Ok(flags)
}

/// nvcc's own options cannot be disguised, so those that its shell would act on are refused.
pub fn check_flags(request: &Request) -> Outcome {
    let mut flags = request.config.profile.flags.iter().chain(&request.options.flags);
    match flags.find(|flag| flag.contains(|c| "$`;&|<>(){}*?!#'\\\n".contains(c))) {
        Some(flag) => {
            Err(Ending::Broken(format!("nvcc would hand `{flag}` to a shell; give it as a definition or a host flag")))
        }
        None => Ok(()),
    }
}
