//! Asks programs about themselves, and remembers each answer until a file that it rests on changes.

use crate::{Error, sealed};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

const DEADLINE: Duration = Duration::from_secs(60);

/// The `PATH` under which compilers are probed and run.
pub(crate) fn search_path() -> OsString {
    let own = env::var_os("PATH").unwrap_or_default();
    // Compiles run in other folders, where a relative entry would mean something else.
    let own = env::split_paths(&own).filter(|folder| folder.is_absolute());
    let mut folders: Vec<PathBuf> = Vec::new();
    for folder in own.chain(["/usr/bin".into(), "/bin".into()]) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    env::join_paths(folders).expect("the parts came from a PATH")
}

pub(crate) fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    which::which_in(name, Some(search_path()), "/").ok()
}

pub(crate) fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", search_path()).env("LC_ALL", "C");
    for name in ["HOME", "LD_LIBRARY_PATH", "TMPDIR"] {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    command
}

/// What a command prints on both streams. It must succeed in time.
pub(crate) fn output(command: &mut Command) -> Result<String, Error> {
    let program = PathBuf::from(command.get_program());
    let mut run = || {
        let log = tempfile::NamedTempFile::new()?;
        let (stdout, stderr) = (log.as_file().try_clone()?, log.as_file().try_clone()?);
        let mut child = command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn()?;
        let started = Instant::now();
        while child.try_wait()?.is_none() {
            if started.elapsed() > DEADLINE {
                child.kill()?;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok((child.wait()?, fs::read(log.path())?))
    };
    let (status, bytes) = run().map_err(Error::io(&program))?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    if status.success() {
        return Ok(text);
    }
    let head: String = text.lines().take(20).flat_map(|line| ["\n  ", line]).collect();
    Err(Error::Unavailable(format!("{} does not work ({status}){head}", program.display())))
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Stamp {
    inode: u64,
    size: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Stamp> {
        fs::metadata(path).ok().map(|file| Stamp {
            inode: file.ino(),
            size: file.size(),
            modified: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        })
    }
}

/// The paths that an answer rests on, whether it found them present or absent.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Watch(Vec<(PathBuf, Option<Stamp>)>);

impl Watch {
    pub fn exists(&mut self, path: &Path) -> bool {
        let stamp = Stamp::of(path);
        let exists = stamp.is_some();
        if !self.0.iter().any(|(watched, _)| watched == path) {
            self.0.push((path.to_owned(), stamp));
        }
        exists
    }

    /// The first of `folders` that holds `name`, joined with it.
    pub fn find(&mut self, folders: &[PathBuf], name: &str) -> Option<PathBuf> {
        folders.iter().map(|folder| folder.join(name)).find(|path| self.exists(path))
    }

    /// A program as a compiler names it: by its path, or by a name to look up.
    pub fn program(&mut self, name: &str) -> Option<PathBuf> {
        self.find(&env::split_paths(&search_path()).collect::<Vec<_>>(), name)
    }

    fn unchanged(&self) -> bool {
        self.0.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }
}

/// The stored answer to `question` if it still holds, else that of `probe`. A damaged entry is a miss.
pub(crate) fn cached<T: Serialize + DeserializeOwned>(
    cache: Option<&Path>,
    question: impl std::fmt::Debug,
    probe: impl FnOnce(&mut Watch) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut watch = Watch::default();
    let Some(cache) = cache else {
        return probe(&mut watch);
    };
    let key = blake3::hash(format!("{:?}", (question, search_path(), env::var_os("LD_LIBRARY_PATH"))).as_bytes());
    let file = cache.join(&key.to_hex()[..32]);
    if let Ok(bytes) = fs::read(&file)
        && let Some(body) = sealed::open(&key, &bytes)
        && let Ok((stored, answer)) = serde_json::from_slice::<(Watch, T)>(body)
        && stored.unchanged()
    {
        return Ok(answer);
    }
    let answer = probe(&mut watch)?;
    // A cache that cannot be written only costs time.
    if let Ok(body) = serde_json::to_vec(&(watch, &answer)) {
        let _ = sealed::write_whole(&file, &sealed::seal(&key, &body));
    }
    Ok(answer)
}

/// The number that `#define name` gives in a header or a dump of macros.
pub(crate) fn defined_number(text: &str, name: &str) -> Option<u32> {
    text.lines().find_map(|line| {
        let mut words = line.trim_start().strip_prefix('#')?.split_whitespace();
        (words.next()? == "define" && words.next()? == name).then(|| words.next()?.parse().ok())?
    })
}

pub(crate) fn read_lossy(path: &Path) -> Option<String> {
    fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
