//! Copies in two and three dimensions, and the structures that describe them.

use super::In;
use super::transfer::{Direction, Extent, Layout, Transfer};
use crate::error::Code;

/// `cudaPitchedPtr`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pitched {
    pub start: u64,
    pub pitch: u64,
    pub width: u64,
    pub height: u64,
}

impl Pitched {
    pub fn layout(self) -> Layout {
        Layout { start: self.start, pitch: self.pitch, layer_rows: self.height }
    }
}

/// One side of a `cudaMemcpy3DParms`.
#[repr(C)]
struct RuntimeSide {
    array: usize,
    position: [u64; 3],
    memory: Pitched,
}

impl RuntimeSide {
    fn layout(&self, extent: Extent) -> Result<Layout, Code> {
        // The calls that make arrays are gaps, so no handle of one is valid.
        Code::INVALID_VALUE.unless(self.array == 0 && self.memory.start != 0)?;
        self.memory.layout().at(self.position, extent)
    }
}

/// `cudaMemcpy3DParms`
#[repr(C)]
pub struct RuntimeBox {
    from: RuntimeSide,
    to: RuntimeSide,
    extent: Extent,
    direction: Direction,
}

impl RuntimeBox {
    pub fn transfer(&self) -> Result<Transfer, Code> {
        Transfer::new(self.to.layout(self.extent)?, self.from.layout(self.extent)?, self.extent, self.direction)
    }

    pub fn describing(transfer: &Transfer) -> RuntimeBox {
        let Transfer { from, to, extent, direction, .. } = *transfer;
        let side = |Layout { start, pitch, layer_rows }| {
            let memory = Pitched { start, pitch, width: extent.width, height: layer_rows.max(extent.height) };
            RuntimeSide { array: 0, position: [0; 3], memory }
        };
        RuntimeBox { from: side(from), to: side(to), extent, direction }
    }
}

/// The driver's way to name memory of any kind.
#[repr(C)]
struct DriverMemory {
    /// `CUmemorytype`
    kind: u32,
    host: u64,
    device: u64,
    array: usize,
}

impl DriverMemory {
    const HOST: u32 = 1;
    const DEVICE: u32 = 2;
    const UNIFIED: u32 = 4;

    fn start(&self) -> Result<u64, Code> {
        match self.kind {
            Self::HOST => Ok(self.host),
            Self::DEVICE | Self::UNIFIED => Ok(self.device),
            _ => Err(Code::INVALID_VALUE),
        }
    }

    fn direction_to(&self, target: &DriverMemory) -> Direction {
        match (self.kind, target.kind) {
            (Self::HOST, Self::HOST) => Direction::HOST_TO_HOST,
            (Self::HOST, Self::DEVICE) => Direction::HOST_TO_DEVICE,
            (Self::DEVICE, Self::HOST) => Direction::DEVICE_TO_HOST,
            (Self::DEVICE, Self::DEVICE) => Direction::DEVICE_TO_DEVICE,
            _ => Direction::INFERRED,
        }
    }
}

#[repr(C)]
struct PlaneSide {
    x: u64,
    y: u64,
    memory: DriverMemory,
    pitch: u64,
}

/// `CUDA_MEMCPY2D`
#[repr(C)]
struct DriverPlane {
    from: PlaneSide,
    to: PlaneSide,
    width: u64,
    height: u64,
}

impl DriverPlane {
    fn transfer(&self) -> Result<Transfer, Code> {
        let extent = Extent::flat(self.width, self.height);
        let layout = |side: &PlaneSide| Layout::flat(side.memory.start()?, side.pitch).at([side.x, side.y, 0], extent);
        Transfer::new(layout(&self.to)?, layout(&self.from)?, extent, self.from.memory.direction_to(&self.to.memory))
    }
}

#[repr(C)]
struct BoxSide {
    position: [u64; 3],
    level_of_detail: u64,
    memory: DriverMemory,
    reserved: usize,
    pitch: u64,
    height: u64,
}

/// `CUDA_MEMCPY3D`
#[repr(C)]
pub struct DriverBox {
    from: BoxSide,
    to: BoxSide,
    extent: Extent,
}

impl DriverBox {
    pub fn transfer(&self) -> Result<Transfer, Code> {
        let extent = self.extent;
        let layout = |side: &BoxSide| {
            // Zero stands for rows or layers with nothing between them.
            let pitch = if side.pitch == 0 { extent.width } else { side.pitch };
            let layer_rows = if side.height == 0 { extent.height } else { side.height };
            Layout { start: side.memory.start()?, pitch, layer_rows }.at(side.position, extent)
        };
        Transfer::new(layout(&self.to)?, layout(&self.from)?, extent, self.from.memory.direction_to(&self.to.memory))
    }
}

fn plane(to: Layout, from: Layout, width: u64, height: u64, direction: Direction) -> Result<Transfer, Code> {
    Code::INVALID_PITCH.unless(width <= to.pitch.min(from.pitch) || height == 0)?;
    Transfer::new(to, from, Extent::flat(width, height), direction)
}

transfer_calls! {
    cudaMemcpy2D, cudaMemcpy2DAsync
    (to: u64, to_pitch: u64, from: u64, from_pitch: u64, width: u64, height: u64, kind: Direction) {
        plane(Layout::flat(to, to_pitch), Layout::flat(from, from_pitch), width, height, kind)?
    }
    cudaMemcpy3D, cudaMemcpy3DAsync (copy: In<RuntimeBox>) {
        copy.get()?.transfer()?
    }
    cuMemcpy2D_v2 | cuMemcpy2DUnaligned_v2, cuMemcpy2DAsync_v2 (copy: In<DriverPlane>) {
        copy.get()?.transfer()?
    }
    cuMemcpy3D_v2, cuMemcpy3DAsync_v2 (copy: In<DriverBox>) {
        copy.get()?.transfer()?
    }
}
