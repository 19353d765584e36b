//! The feature names that hold in one configuration.

use std::collections::BTreeSet;

use cudatest_report::event::Device;
use cudatest_toolchain::{Config, Version};

/// As under lit, it holds where clang's own `-verify` checks the marks.
pub const VERIFY_SUPPORT: &str = "verify-support";

pub struct Features {
    names: BTreeSet<String>,
    /// Each prefix, followed by a version above its own, is a feature too.
    bounds: [(&'static str, Version); 2],
}

impl Features {
    pub fn of(config: &Config) -> Self {
        let bounds = [("pre-libcudacxx-", config.library.version), ("pre-ctk-", config.toolkit.version)];
        Self { names: config.features(), bounds }
    }

    pub fn extend<'a>(&mut self, names: impl IntoIterator<Item = &'a String>) {
        self.names.extend(names.into_iter().cloned());
    }

    /// `labels` are those of the test's variant.
    pub fn on<'a>(&'a self, device: Device, labels: &'a [String]) -> DeviceFeatures<'a> {
        DeviceFeatures { features: self, device, labels }
    }
}

/// What an expression is evaluated against.
pub trait FeatureSet {
    fn has(&self, name: &str) -> bool;
    fn any(&self, matches: &dyn Fn(&str) -> bool) -> bool;
}

pub struct DeviceFeatures<'a> {
    features: &'a Features,
    device: Device,
    labels: &'a [String],
}

impl DeviceFeatures<'_> {
    fn device_name(&self) -> Option<&'static str> {
        match self.device {
            Device::Gpu => Some("gpu"),
            Device::Emulator => Some("emulator"),
            Device::None => None,
        }
    }
}

impl FeatureSet for DeviceFeatures<'_> {
    fn has(&self, name: &str) -> bool {
        let is_below = |(prefix, own): &(&str, Version)| {
            name.strip_prefix(prefix).and_then(|bound| bound.parse().ok()).is_some_and(|bound: Version| *own < bound)
        };
        self.features.names.contains(name)
            || self.device_name() == Some(name)
            || self.labels.iter().any(|label| label == name)
            || self.features.bounds.iter().any(is_below)
    }

    fn any(&self, matches: &dyn Fn(&str) -> bool) -> bool {
        self.features.names.iter().chain(self.labels).map(String::as_str).chain(self.device_name()).any(matches)
    }
}
