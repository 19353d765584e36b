//! The process's one device.

use crate::bus::Bus;
use crate::checks::HostKnowledge;
use crate::memory::{Allocation, Memory, guard};
use crate::process::SETTINGS;
use parking_lot::{FairMutex, FairMutexGuard, MappedFairMutexGuard};
use std::sync::LazyLock;

pub static HOST: LazyLock<HostKnowledge> = LazyLock::new(HostKnowledge::default);

/// The lock is fair because a running kernel takes it again as soon as it has let go.
pub fn bus() -> FairMutexGuard<'static, Bus> {
    static BUS: LazyLock<FairMutex<Bus>> = LazyLock::new(|| {
        let bus = Bus::new(SETTINGS.seed, !SETTINGS.allows_races, HOST.clone());
        guard::watch(bus.memory.device_addresses());
        FairMutex::new(bus)
    });
    BUS.lock()
}

pub fn memory() -> MappedFairMutexGuard<'static, Memory> {
    FairMutexGuard::map(bus(), |bus| &mut bus.memory)
}

pub fn find(address: u64) -> Option<Allocation> {
    memory().find(address)
}
