//! The process that runs NVRTC's output through the driver API. It writes the same notes as the host harness.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::driver::{Driver, DriverError, Shape};
use super::notes::Call;

/// A test's kernel to launch, and the files that take its results.
#[derive(Serialize, Deserialize)]
pub struct Kernel {
    pub image: PathBuf,
    pub shape: Shape,
    pub emulated: bool,
    pub notes: PathBuf,
    pub slots: PathBuf,
}

/// Keeps its context from one kernel to the next, and ends at the first error, which may have spoiled that context.
pub fn serve() -> Result<()> {
    let mut driver = None;
    crate::process::worker::serve(|kernel: Kernel| {
        let notes = Notes(File::options().append(true).create(true).open(&kernel.notes)?);
        notes.add("loaded\nsetup")?;
        let driver = match &mut driver {
            Some(driver) => driver,
            empty => empty.insert(
                notes
                    .check(Call::Setup, Driver::load().and_then(|driver| driver.use_first_device().map(|()| driver)))?,
            ),
        };
        run(driver, &kernel, &notes)
    })
}

struct Notes(File);

impl Notes {
    fn add(&self, note: &str) -> Result<()> {
        Ok((&self.0).write_all(format!("{note}\n").as_bytes())?)
    }

    fn check<T>(&self, call: Call, outcome: Result<T, DriverError>) -> Result<T> {
        outcome.or_else(|error| self.add(&format!("{call} {error}")).and(Err(error.into())))
    }
}

fn run(driver: &Driver, kernel: &Kernel, notes: &Notes) -> Result<()> {
    let image = [fs::read(&kernel.image)?, vec![0]].concat();
    let module = notes.check(Call::Launch, driver.load_module(&image))?;
    let mut results = vec![0; kernel.shape.blocks as usize * kernel.shape.threads as usize * size_of::<u64>()];
    let (mut slots, mut emulated) =
        (notes.check(Call::Launch, driver.zeroed(results.len()))?, i32::from(kernel.emulated));
    notes.add(&format!("begin\nhost-end 0\ndevice-begin {}", kernel.shape.threads))?;
    let mut arguments = [(&raw mut slots).cast(), (&raw mut emulated).cast()];
    notes.check(Call::Launch, driver.launch(module, c"cudatest_kernel", &kernel.shape, &mut arguments))?;
    notes.check(Call::Synchronize, driver.synchronize())?;
    notes.check(Call::Launch, driver.read(slots, &mut results))?;
    let any_failed = results.as_chunks().0.iter().any(|slot| u64::from_le_bytes(*slot) != super::RETURNED);
    fs::write(&kernel.slots, results)?;
    notes.add(if any_failed { "device-end\nthreads-failed" } else { "device-end" })?;
    Ok(driver.release(module, slots)?)
}
