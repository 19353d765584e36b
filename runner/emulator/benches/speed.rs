//! PTX instructions a second, beside the same loops compiled for the host. The two must give the same results.

use std::ffi::{CStr, CString, c_char, c_int, c_long};
use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const PTX: &str = include_str!("speed.ptx");
const THREADS: usize = 256;
const ROUNDS: u32 = 40_000;
const REPEATS: usize = 5;
const GOAL: f64 = 100.0;

type Words = [AtomicU32; THREADS];
type Native = fn(&Words, usize);

const KERNELS: [(&CStr, Native); 3] = [
    (c"arithmetic", |words, id| {
        let step = |state: u32, left| {
            let state = state ^ (state << 13);
            (state ^ (state >> 17)).wrapping_mul(69069).wrapping_add(left)
        };
        words[id].store((1..=ROUNDS).rev().fold(id as u32 + 1, step), Relaxed);
    }),
    (c"memory", |words, id| {
        for left in (1..=ROUNDS).rev() {
            words[id].store(words[id].load(Relaxed).wrapping_mul(69069).wrapping_add(left), Relaxed);
        }
    }),
    (c"atomics", |words, _| (1..=ROUNDS).for_each(|left| _ = words[left as usize % 8].fetch_add(left, Relaxed))),
];

unsafe extern "C" {
    /// Microseconds of processor time, which other programs' load does not inflate.
    safe fn clock() -> c_long;
    fn dlopen(path: *const c_char, flags: c_int) -> usize;
    fn dlsym(library: usize, name: *const c_char) -> Option<Call>;
}

/// Every argument here is an integer or a pointer, and a function ignores those that it does not take.
type Call = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize, usize, usize, usize, usize, usize) -> c_int;

struct Driver(usize);

impl Driver {
    fn load() -> Driver {
        const NOW: c_int = 2;
        let folder = format!("{}/emulator-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
        std::fs::create_dir_all(&folder).unwrap();
        cudatest_emulator::install(folder.as_ref()).unwrap();
        let path = CString::new(format!("{folder}/libcuda.so.1")).unwrap();
        // SAFETY: the library is our own.
        let library = unsafe { dlopen(path.as_ptr(), NOW) };
        std::fs::remove_dir_all(folder).unwrap();
        assert_ne!(library, 0, "cannot load the emulator");
        Driver(library)
    }

    fn call(&self, name: &CStr, arguments: &[usize]) {
        let [a, b, c, d, e, f, g, h, i, j, k] = std::array::from_fn(|n| arguments.get(n).copied().unwrap_or(0));
        // SAFETY: the callers below pass what the driver's header asks for.
        let status = unsafe { dlsym(self.0, name.as_ptr()).unwrap()(a, b, c, d, e, f, g, h, i, j, k) };
        assert_eq!(status, 0, "{name:?}");
    }

    /// Calls a function whose first argument is for its result.
    fn get(&self, name: &CStr, arguments: &[usize]) -> usize {
        let mut result = 0usize;
        self.call(name, &[&[&raw mut result as usize], arguments].concat());
        result
    }
}

/// Millions a second, in the fastest of several runs.
fn rate(instructions: usize, mut run: impl FnMut()) -> f64 {
    let once = |_| {
        let start = clock();
        run();
        instructions as f64 / (clock() - start) as f64
    };
    (0..REPEATS).map(once).fold(0.0, f64::max)
}

fn loop_length(kernel: &str) -> usize {
    let body = PTX.split_once(&format!(".entry {kernel}(")).unwrap().1;
    body[body.find("LOOP:").unwrap()..body.find("DONE:").unwrap()].matches(';').count()
}

fn main() {
    let driver = Driver::load();
    driver.call(c"cuInit", &[]);
    driver.call(c"cuCtxSetCurrent", &[driver.get(c"cuDevicePrimaryCtxRetain", &[])]);
    let text = CString::new(PTX).unwrap();
    let module = driver.get(c"cuModuleLoadData", &[text.as_ptr() as usize]);
    let mut slowest = f64::INFINITY;
    println!("millions of PTX instructions a second, {THREADS} threads on one core");
    println!("{:<12}{:>10}{:>10}", "kernel", "emulator", "native");
    for (name, native) in KERNELS {
        let label = name.to_str().unwrap();
        let instructions = loop_length(label) * ROUNDS as usize * THREADS;
        let kernel = driver.get(c"cuModuleGetFunction", &[module, name.as_ptr() as usize]);
        let (words, rounds) = (driver.get(c"cuMemAlloc_v2", &[size_of::<Words>()]), ROUNDS);
        driver.call(c"cuMemsetD32_v2", &[words, 0, THREADS]);
        let arguments = [&raw const words as usize, &raw const rounds as usize];
        let emulated = rate(instructions, || {
            driver.call(c"cuLaunchKernel", &[kernel, 1, 1, 1, THREADS, 1, 1, 0, 0, arguments.as_ptr() as usize]);
            driver.call(c"cuCtxSynchronize", &[]);
        });
        let expected = [0; THREADS].map(AtomicU32::new);
        let compiled = rate(instructions, || (0..THREADS).for_each(|id| native(black_box(&expected), black_box(id))));

        let mut found = [0u32; THREADS];
        driver.call(c"cuMemcpyDtoH_v2", &[found.as_mut_ptr() as usize, words, size_of::<Words>()]);
        assert_eq!(found, expected.map(AtomicU32::into_inner), "{label}");
        println!("{label:<12}{emulated:>10.0}{compiled:>10.0}");
        slowest = slowest.min(emulated);
    }
    if slowest < GOAL {
        eprintln!("the slowest kernel is below the goal of {GOAL} million a second");
        std::process::exit(1);
    }
}
