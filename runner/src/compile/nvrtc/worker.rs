//! The process that loads NVRTC.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, ptr};

use anyhow::{Result, bail, ensure};
use libloading::Library;
use nix::libc;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Compilation {
    pub folder: PathBuf,
    /// The source's name in diagnostics and `__FILE__`.
    pub name: String,
    pub options: Vec<String>,
    /// Whether `__DATE__` and `__TIME__` are to be errors.
    #[serde(default)]
    pub without_clock: bool,
    /// The source is `STEM.cu`; the worker writes `STEM.json`, `STEM.ptx` and `STEM.cubin`.
    pub stem: PathBuf,
}

impl Compilation {
    pub fn file(&self, extension: &str) -> PathBuf {
        self.stem.with_extension(extension)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    pub status: i32,
    pub log: String,
    pub read: Vec<String>,
    /// Whether the job asked for the clock to be an error, and NVRTC took the broken time that makes it one.
    pub has_broken_clock: bool,
}

/// The reply in the making. It is set only during a compile.
static TRACE: Mutex<Option<Reply>> = Mutex::new(None);

/// NVRTC has no way to list the headers that it read, so this stands in front of libc's `fopen` and takes notes.
///
/// # Safety
/// As for `fopen`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fopen(path: *const c_char, mode: *const c_char) -> *mut libc::FILE {
    // SAFETY: `fopen64` is the same function under another name.
    let file = unsafe { libc::fopen64(path, mode) };
    if !file.is_null()
        && let Some(reply) = TRACE.lock().unwrap().as_mut()
    {
        // SAFETY: libc has just read both as C strings.
        let (path, mode) = unsafe { (CStr::from_ptr(path).to_string_lossy(), CStr::from_ptr(mode).to_bytes()) };
        let is_ours_or_the_kernels = path.ends_with(".pch") || path.starts_with("/proc/") || path.starts_with("/sys/");
        reply.read.extend((mode.starts_with(b"r") && !is_ours_or_the_kernels).then(|| path.into()));
    }
    file
}

static BREAKS_THE_CLOCK: AtomicBool = AtomicBool::new(false);

/// What NVRTC says when code expands the broken time.
pub const BROKEN_CLOCK_ERROR: &str = "missing closing quote";

/// NVRTC refuses to let `__DATE__` and `__TIME__` be redefined, but it cuts their text from what libc's `ctime` returns.
/// With a quote in each part, a use of either is an error, however its name was put together.
///
/// # Safety
/// As for `ctime`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ctime(time: *const libc::time_t) -> *const c_char {
    static mut TEXT: [c_char; 26] = [0; 26];
    if BREAKS_THE_CLOCK.load(Relaxed)
        && let Some(reply) = TRACE.lock().unwrap().as_mut()
    {
        reply.has_broken_clock = true;
        return c"Thu \"an  1 \"0:00:00 1970\n".as_ptr();
    }
    // SAFETY: the buffer has the size that `ctime_r` needs. As with `ctime`, only one thread may use it.
    unsafe { libc::ctime_r(time, (&raw mut TEXT).cast()) }
}

const SUCCESS: c_int = 0;
const INVALID_OPTION: c_int = 5;
const COMPILATION_ERROR: c_int = 6;

type Program = *mut c_void;
type Create =
    unsafe extern "C" fn(*mut Program, *const c_char, *const c_char, c_int, *const c_void, *const c_void) -> c_int;
type Compile = unsafe extern "C" fn(Program, c_int, *const *const c_char) -> c_int;

pub fn serve(library: &Path) -> Result<()> {
    // SAFETY: NVRTC's initialisers ask nothing of the process.
    let nvrtc = unsafe { Library::new(library) }?;
    crate::process::worker::serve(|job: Compilation| compile(&nvrtc, &job))
}

fn compile(nvrtc: &Library, job: &Compilation) -> Result<()> {
    std::env::set_current_dir(&job.folder)?;
    let (source, name) = (CString::new(fs::read(job.file("cu"))?)?, CString::new(job.name.as_str())?);
    let options = job.options.iter().map(|option| CString::new(option.as_str())).collect::<Result<Vec<_>, _>>()?;
    let options: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
    let mut program = ptr::null_mut();
    // SAFETY: the signatures are those of nvrtc.h, and each pointer outlives its call.
    unsafe {
        let create = nvrtc.get::<Create>(b"nvrtcCreateProgram")?;
        let status = create(&mut program, source.as_ptr(), name.as_ptr(), 0, ptr::null(), ptr::null());
        ensure!(status == SUCCESS, "nvrtcCreateProgram failed with {status}");
        BREAKS_THE_CLOCK.store(job.without_clock, Relaxed);
        *TRACE.lock().unwrap() = Some(Reply::default());
        let status = nvrtc.get::<Compile>(b"nvrtcCompileProgram")?(program, options.len() as c_int, options.as_ptr());
        let mut reply = TRACE.lock().unwrap().take().unwrap_or_default();
        reply.read.retain(|path| Path::new(path).is_file());
        reply.status = status;
        reply.log = String::from_utf8_lossy(&fetch(nvrtc, program, "ProgramLog")?).trim_end_matches('\0').into();
        match status {
            SUCCESS => {
                let ptx = fetch(nvrtc, program, "PTX")?;
                fs::write(job.file("ptx"), ptx.strip_suffix(b"\0").unwrap_or(&ptx))?;
                fs::write(job.file("cubin"), fetch(nvrtc, program, "CUBIN")?)?;
            }
            INVALID_OPTION | COMPILATION_ERROR => {}
            _ => bail!("nvrtcCompileProgram failed with {status}: {}", reply.log),
        }
        nvrtc.get::<unsafe extern "C" fn(*mut Program) -> c_int>(b"nvrtcDestroyProgram")?(&mut program);
        Ok(fs::write(job.file("json"), serde_json::to_vec(&reply)?)?)
    }
}

/// Calls `nvrtcGet{what}Size` and `nvrtcGet{what}` on a live program.
unsafe fn fetch(nvrtc: &Library, program: Program, what: &str) -> Result<Vec<u8>> {
    type Get<T> = unsafe extern "C" fn(Program, *mut T) -> c_int;
    let mut size = 0;
    // SAFETY: the buffer has the size that NVRTC asked for.
    unsafe {
        let mut status = nvrtc.get::<Get<usize>>(format!("nvrtcGet{what}Size").as_bytes())?(program, &mut size);
        let mut bytes = vec![0; size];
        if size > 0 {
            status |= nvrtc.get::<Get<u8>>(format!("nvrtcGet{what}").as_bytes())?(program, bytes.as_mut_ptr());
        }
        ensure!(status == SUCCESS, "nvrtcGet{what} failed with {status}");
        Ok(bytes)
    }
}
