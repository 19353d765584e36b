//! Which toolkits the GPU's driver can run.

use crate::{SmSet, Version};

/// A GPU, as far as the choice of a toolkit depends on it.
#[derive(Clone, Copy, Debug)]
pub struct GpuFacts {
    pub sm: u32,
    /// The newest CUDA release that its driver knows. `None` when the tests do not run on this GPU.
    pub driver: Option<Version>,
}

impl GpuFacts {
    /// Fails, with the cure, if the driver cannot run what `toolkit` builds for `sms`.
    ///
    /// Machine code needs a driver of the toolkit's major release or a later one. PTX, which the driver compiles when no
    /// machine code fits, needs one as new as the toolkit.
    pub fn check_toolkit(&self, toolkit: Version, sms: &SmSet) -> Result<(), String> {
        let Some(driver) = self.driver else { return Ok(()) };
        let (known, wanted) = (driver.major_minor(), toolkit.major_minor());
        let other_toolkit = format!("build with --ctk {known} or older, or pass --device emulator");
        if toolkit.major > driver.major {
            let release = match toolkit.major {
                12 => " (release 525 or later)",
                13 => " (release 580 or later)",
                _ => "",
            };
            return Err(format!(
                "the GPU's driver supports CUDA {known}, and toolkit {wanted} needs one for CUDA {}{release}; upgrade the driver, {other_toolkit}",
                toolkit.major
            ));
        }
        let needs_ptx = sms.runs_on(self.sm) && !sms.0.iter().any(|sm| sm.machine_code_runs_on(self.sm));
        if needs_ptx && toolkit.without_patch() > driver {
            return Err(format!(
                "the GPU's driver supports CUDA {known}, and cannot compile the PTX of toolkit {wanted}; upgrade the driver, build with --sm {}, {other_toolkit}",
                self.sm
            ));
        }
        Ok(())
    }
}
