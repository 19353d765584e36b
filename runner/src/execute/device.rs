//! Decides where the device half runs.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail};
use cudatest_report::event::Device;
use cudatest_toolchain::{GpuFacts, Version};
use serde::{Deserialize, Serialize};

use super::Runtime;
use super::driver::Driver;
use crate::process::{self, Invocation, Limits};

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum DeviceChoice {
    /// The GPU; the emulator only on a machine that has none
    Auto,
    Gpu,
    Emulator,
    /// Run the host half only
    None,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gpu {
    pub name: String,
    pub sm: u32,
    /// The newest CUDA release that its driver knows.
    pub driver: Version,
    /// It takes one process at a time.
    pub exclusive: bool,
    /// The value of `CUDA_VISIBLE_DEVICES` that shows this GPU alone.
    pub selector: String,
}

impl Gpu {
    pub fn facts(&self) -> GpuFacts {
        GpuFacts { sm: self.sm, driver: Some(self.driver) }
    }

    /// Fails, with the cure, if this GPU or its driver cannot run the code.
    pub fn check(&self, code: &Runtime) -> Result<(), String> {
        if !code.sms.runs_on(self.sm) {
            return Err(format!(
                "the {} is sm_{} and cannot run code for --sm {}; build for its SM or a -virtual one below it, or pass --device emulator",
                self.name, self.sm, code.sms
            ));
        }
        code.toolkit.map_or(Ok(()), |toolkit| self.facts().check_toolkit(toolkit, &code.sms))
    }
}

pub struct Devices {
    pub device: Device,
    pub gpus: Vec<Gpu>,
}

/// What the driver needs to see the same GPUs as the user does.
pub const DRIVER_VARIABLES: [&str; 6] =
    ["HOME", "PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUDA_MPS_PIPE_DIRECTORY"];

pub fn choose(choice: DeviceChoice) -> Result<Devices> {
    let device = match choice {
        DeviceChoice::None => Device::None,
        DeviceChoice::Emulator => Device::Emulator,
        DeviceChoice::Auto if !machine_has_gpu(Path::new("/")) => Device::Emulator,
        DeviceChoice::Auto | DeviceChoice::Gpu => Device::Gpu,
    };
    let gpus = match device {
        Device::Gpu => find_gpus().or_else(|cause| {
            let found = if choice == DeviceChoice::Auto { "this machine has an NVIDIA GPU, but it is out of reach" } else { "no GPU can be used" };
            bail!("{found}: {cause}\nCheck the driver, the container's GPU access and CUDA_VISIBLE_DEVICES, or pass --device emulator")
        })?,
        _ => Vec::new(),
    };
    Ok(Devices { device, gpus })
}

/// The machine's first GPU, for a command that does not run on it.
pub fn first_gpu() -> Option<GpuFacts> {
    machine_has_gpu(Path::new("/")).then(find_gpus)?.ok()?.first().map(Gpu::facts)
}

fn machine_has_gpu(root: &Path) -> bool {
    let says =
        |device: &Path, file, start| fs::read_to_string(device.join(file)).is_ok_and(|text| text.starts_with(start));
    let is_gpu = |device: &Path| says(device, "vendor", "0x10de") && says(device, "class", "0x03");
    let on_the_bus = fs::read_dir(root.join("sys/bus/pci/devices"))
        .into_iter()
        .flatten()
        .flatten()
        .any(|device| is_gpu(&device.path()));
    // WSL has /dev/dxg for any maker's GPU. A container there gets NVIDIA's library in a folder of Windows drivers.
    let mut windows_drivers = fs::read_dir(root.join("usr/lib/wsl/drivers")).into_iter().flatten().flatten();
    let has_nvidias_library = windows_drivers.any(|driver| driver.path().join("libcuda.so.1.1").exists())
        || ["usr/lib/x86_64-linux-gnu", "usr/lib64"]
            .iter()
            .any(|folder| root.join(folder).join("libcuda.so.1").exists());
    // Sandboxes, WSL and Tegra boards show no GPU on a PCI bus.
    on_the_bus
        || root.join("dev/dxg").exists() && has_nvidias_library
        || ["dev/nvidiactl", "usr/lib/wsl/lib/libcuda.so.1", "dev/nvgpu"].iter().any(|sign| root.join(sign).exists())
}

fn find_gpus() -> Result<Vec<Gpu>> {
    let worker = Invocation::new(process::own_program(), Path::new("/"), process::inherited(&DRIVER_VARIABLES));
    let limits = Limits { time: Duration::from_secs(120), output_bytes: 1 << 16, started: None };
    let finished = worker.args(["internal", "gpus"]).run(&limits)?;
    match finished.output.lines().last().map(serde_json::from_str::<Result<Vec<Gpu>, String>>) {
        Some(Ok(Ok(gpus))) if !gpus.is_empty() => Ok(gpus),
        Some(Ok(Ok(_))) => bail!("the driver lists no device"),
        Some(Ok(Err(cause))) => bail!("{}", cause.trim_start_matches(|c: char| c.is_ascii_digit()).trim()),
        _ => bail!("the process that asked the driver {}", finished.end),
    }
}

/// The worker's side of [`find_gpus`].
pub fn print_gpus() -> Result<()> {
    let visible = env::var("CUDA_VISIBLE_DEVICES").unwrap_or_default();
    let listed = Driver::load().and_then(|driver| {
        let describe = |index: i32| {
            let selector = visible.split(',').nth(index as usize).filter(|_| !visible.is_empty());
            let (name, sm, exclusive) = driver.describe(index)?;
            let selector = selector.map_or(index.to_string(), |entry| entry.trim().into());
            Ok(Gpu { name, sm, driver: driver.version()?, exclusive, selector })
        };
        (0..driver.device_count()?).map(describe).collect::<Result<Vec<_>, _>>()
    });
    println!("{}", serde_json::to_string(&listed.map_err(|error| error.to_string()))?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_container_under_wsl_has_a_gpu_only_if_it_is_nvidias() {
        for (files, is_gpu) in [
            (&["dev/dxg", "usr/lib/wsl/drivers/nv_dispi.inf_amd64_1/libcuda.so.1.1"][..], true),
            (&["dev/dxg", "usr/lib/x86_64-linux-gnu/libcuda.so.1"], true),
            (&["dev/dxg", "usr/lib/wsl/drivers/iigd_dch.inf_amd64_1/libigd12umd64.so"], false),
            (&["usr/lib/x86_64-linux-gnu/libcuda.so.1"], false),
        ] {
            let root = tempfile::tempdir().unwrap();
            for file in files.iter().map(|file| root.path().join(file)) {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, "").unwrap();
            }
            assert_eq!(machine_has_gpu(root.path()), is_gpu, "{files:?}");
        }
    }

    #[test]
    fn only_an_nvidia_display_controller_counts_as_a_gpu() {
        for (vendor, class, is_gpu) in
            [("0x10de", "0x030200", true), ("0x10de", "0x068000", false), ("0x8086", "0x030000", false)]
        {
            let root = tempfile::tempdir().unwrap();
            let device = root.path().join("sys/bus/pci/devices/0000:01:00.0");
            fs::create_dir_all(&device).unwrap();
            fs::write(device.join("vendor"), vendor).unwrap();
            fs::write(device.join("class"), class).unwrap();
            assert_eq!(machine_has_gpu(root.path()), is_gpu, "{vendor} {class}");
        }
    }
}
