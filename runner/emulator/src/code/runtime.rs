//! The device runtime: the CUDA calls that a kernel can make, such as the launch of another kernel.

use super::launch::{Dim, Entry, Shape};
use crate::error::Code;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuntimeCall {
    GetLastError,
    PeekAtLastError,
    GetErrorName,
    GetErrorString,
    GetDevice,
    GetDeviceCount,
    DeviceGetAttribute,
    FuncGetAttributes,
    Occupancy,
    Malloc,
    Free,
    StreamCreate,
    StreamDestroy,
    StreamWaitEvent,
    EventCreate,
    EventDestroy,
    EventRecord,
    Memcpy,
    Memset,
    GetParameterBuffer,
    Launch,
    /// Takes the kernel and its shape too, so that `LaunchConfigured` needs only the buffer. `<<<...>>>` uses these two.
    Configure,
    LaunchConfigured,
}

impl RuntimeCall {
    /// What the names of the device runtime's functions start with.
    pub const PREFIX: &str = "__cudaCDP2";
    /// What they end in where each thread has a default stream of its own.
    pub const PER_THREAD: &str = "_ptsz";

    pub fn named(function: &str) -> Option<RuntimeCall> {
        Some(match function.strip_prefix(Self::PREFIX)?.trim_end_matches(Self::PER_THREAD) {
            "GetLastError" => Self::GetLastError,
            "PeekAtLastError" => Self::PeekAtLastError,
            "GetErrorName" => Self::GetErrorName,
            "GetErrorString" => Self::GetErrorString,
            "GetDevice" => Self::GetDevice,
            "GetDeviceCount" => Self::GetDeviceCount,
            "DeviceGetAttribute" => Self::DeviceGetAttribute,
            "FuncGetAttributes" => Self::FuncGetAttributes,
            "OccupancyMaxActiveBlocksPerMultiprocessor" | "OccupancyMaxActiveBlocksPerMultiprocessorWithFlags" => {
                Self::Occupancy
            }
            "Malloc" => Self::Malloc,
            "Free" => Self::Free,
            "StreamCreateWithFlags" => Self::StreamCreate,
            "StreamDestroy" => Self::StreamDestroy,
            "StreamWaitEvent" => Self::StreamWaitEvent,
            "EventCreateWithFlags" => Self::EventCreate,
            "EventDestroy" => Self::EventDestroy,
            "EventRecord" | "EventRecordWithFlags" => Self::EventRecord,
            "MemcpyAsync" => Self::Memcpy,
            "MemsetAsync" => Self::Memset,
            "GetParameterBuffer" => Self::GetParameterBuffer,
            "LaunchDevice" => Self::Launch,
            "GetParameterBufferV2" => Self::Configure,
            "LaunchDeviceV2" => Self::LaunchConfigured,
            _ => return None,
        })
    }

    /// Whether it puts something in a stream, which then comes after what the thread has done.
    pub fn submits(self) -> bool {
        matches!(self, Self::EventRecord | Self::Memcpy | Self::Memset | Self::Launch | Self::LaunchConfigured)
    }
}

/// What the device runtime has to ask the host's. A kernel is given by its name in the module of the one that asks.
pub trait HostRuntime: Sync {
    fn device_attribute(&self, attribute: u32, device: i32) -> Result<u32, Code>;

    /// The bytes of a `cudaFuncAttributes`, without its reserved end.
    fn kernel_attributes(&self, kernel: &str) -> Result<Vec<u8>, Code>;

    fn occupancy(&self, kernel: &str, threads: u32, dynamic_shared: u64) -> Result<u32, Code>;

    /// Refuses what a launch from the host would refuse.
    fn prepare(&self, kernel: &str, grid: Dim, block: Dim, dynamic_shared: u64) -> Result<(Arc<Entry>, Shape), Code>;
}
