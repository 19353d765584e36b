//! What is asked of the host compiler once in a run, and remembered: its search folders, its flags, the harness object.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cudatest_toolchain::{Config, Host, Sanitizer};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::attempt::{LIMITS, Outcome, ending};
use super::request::{Ending, Request};
use super::tsan_fences;
use crate::cache::{self, Packed, Reach, Store};
use crate::memo::Memo;
use crate::process::{self, End, Invocation};
use crate::scratch::Scratch;

const HARNESS_HOST: &str = include_str!("../../harness/host.cpp");

/// The harness refers to `main` weakly, which takes nothing from a library and lets a program link without one.
const NEEDS_MAIN: &str = r#"extern "C" { int __real_main(); int (*cudatest_needs_main)() = __real_main; }"#;

pub struct Hosts<'a> {
    scratch: &'a Scratch,
    store: Option<&'a Store>,
    facts: Memo<PathBuf, Outcome<Arc<Facts>>>,
    flags: Memo<(PathBuf, String), bool>,
    harness_objects: Memo<(PathBuf, PathBuf, &'static str), Outcome<PathBuf>>,
}

#[derive(Serialize, serde::Deserialize)]
pub struct Facts {
    pub search_folders: Vec<PathBuf>,
    libatomic_folder: Option<PathBuf>,
}

/// Variables such as `CPATH` and `NVCC_APPEND_FLAGS` never reach a compiler, so they cannot change a verdict unseen.
pub fn environment(config: &Config, temporary: &Path) -> Vec<(OsString, OsString)> {
    let mut env = process::inherited(&["HOME", "LD_LIBRARY_PATH"]);
    env.extend([("PATH".into(), config.path()), ("LC_ALL".into(), "C".into()), ("TMPDIR".into(), temporary.into())]);
    env
}

pub fn of(config: &Config) -> Outcome<&Host> {
    config.host.as_deref().ok_or_else(|| Ending::Broken(format!("{} has no host compiler", config.id)))
}

impl<'a> Hosts<'a> {
    pub fn new(scratch: &'a Scratch, store: Option<&'a Store>) -> Self {
        let (facts, flags, harness_objects) = Default::default();
        Self { scratch, store, facts, flags, harness_objects }
    }

    /// Computes `answer` once for each toolchain and question. A failure is not remembered.
    fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        config: &Config,
        question: &str,
        answer: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let Some(store) = self.store else { return answer() };
        let key = cache::key(&("probe", config.identity(), question));
        store.get_local(&key).map_or_else(|| answer().inspect(|value| store.put(&key, value, Reach::Local)), Ok)
    }

    fn host_command(&self, config: &Config) -> Outcome<Invocation> {
        let (host, here) = (of(config)?, self.scratch.path());
        Ok(Invocation::new(&host.path, here, environment(config, here)).args(&host.flags))
    }

    fn ask_host(&self, config: &Config, args: impl FnOnce(Invocation) -> Invocation) -> Outcome<String> {
        let host = of(config)?;
        let finished = args(self.host_command(config)?).run(&LIMITS)?;
        match ending(&host.path, &finished) {
            Err(Ending::Failed { end, .. }) => {
                Err(Ending::Broken(format!("{} {end}: {:.600}", host.spec, finished.output)))
            }
            other => other.map(|()| finished.output),
        }
    }

    pub fn facts(&self, config: &Config) -> Outcome<Arc<Facts>> {
        let ask = || {
            let listing =
                self.ask_host(config, |host| host.args(["-E", "-v", "-x", "c++", "/dev/null", "-o", "/dev/null"]))?;
            let searched =
                listing.lines().skip_while(|line| !line.starts_with("#include")).filter(|line| line.starts_with(" /"));
            let search_folders = searched.map(|line| line.trim().into()).collect();
            let libatomic = self.ask_host(config, |host| host.arg("-print-file-name=libatomic.so"))?;
            let libatomic_folder =
                Path::new(libatomic.trim()).parent().filter(|folder| folder.is_absolute()).map(PathBuf::from);
            Ok(Arc::new(Facts { search_folders, libatomic_folder }))
        };
        self.facts.get(&of(config)?.path, || self.remembered(config, "folders", ask))
    }

    /// False only if the host compiler says that it does not know `flag`. The compile reports any other trouble.
    pub fn supports(&self, config: &Config, flag: &str) -> bool {
        let Some(host) = &config.host else { return false };
        let ask = || {
            let probe = self.host_command(config)?.args([flag, "-fsyntax-only", "-x", "c++", "/dev/null"]);
            let finished = probe.run(&LIMITS)?;
            let End::Exited(_) = finished.end else { return Err(Ending::Broken(finished.end.to_string())) };
            let complaints = ["unrecognized command", "unknown warning option", "unknown argument", "no option"];
            Ok(!complaints.iter().any(|words| finished.output.contains(words)))
        };
        let question = format!("knows {flag}");
        self.flags.get(&(host.path.clone(), flag.into()), || self.remembered(config, &question, ask).unwrap_or(true))
    }

    fn harness_object(&self, config: &Config, code: &'static str) -> Outcome<PathBuf> {
        self.harness_objects.get(&(of(config)?.path.clone(), config.toolkit.root.clone(), code), || {
            let folder = self.scratch.lasting_folder("harness")?;
            let (source, object) = (folder.join("host.cpp"), folder.join("host.o"));
            let content = self.remembered(config, code, || {
                std::fs::write(&source, code)?;
                self.ask_host(config, |host| {
                    host.args(["-std=c++11", "-fPIE", "-c", "-I"])
                        .args([&config.toolkit.include, &source])
                        .arg("-o")
                        .arg(&object)
                })?;
                Ok(Packed::of_file(&object)?)
            })?;
            std::fs::write(&object, content.unpack()?)?;
            Ok(object)
        })
    }

    /// What the host compiler needs to link a test, after the test's own object and before the CUDA runtime.
    pub fn link_arguments(&self, request: &Request) -> Outcome<Vec<OsString>> {
        let config = request.config;
        let mut args = vec![self.harness_object(config, HARNESS_HOST)?.into(), "-Wl,--wrap=main".into()];
        if Sanitizer::named_in(request.free_flags()).contains(&Sanitizer::Thread) {
            args.extend([self.harness_object(config, tsan_fences::SOURCE)?.into(), tsan_fences::link_flag().into()]);
        }
        if request.options.links_a_main {
            args.push(self.harness_object(config, NEEDS_MAIN)?.into());
        }
        args.extend(request.options.objects.iter().map(OsString::from));
        args.extend(request.options.link_flags.iter().map(OsString::from));
        args.extend(["-Wl,--as-needed", "-lpthread", "-ldl", "-lrt"].map(OsString::from));
        let optional = [(&self.facts(config)?.libatomic_folder, "-latomic"), (&config.toolkit.stubs, "-lcuda")];
        // The toolkit's folder goes first, since the others may hold another CUDA runtime.
        args.push(format!("-L{}", config.toolkit.lib.display()).into());
        for (folder, library) in optional {
            args.extend(folder.iter().flat_map(|folder| [format!("-L{}", folder.display()).into(), library.into()]));
        }
        Ok(args)
    }
}
