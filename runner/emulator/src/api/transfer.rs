//! Copies and fills of a box of bytes. An ordinary one is a box of one row.

use super::operation::{Operation, Place};
use super::pointers::{Class, range};
use super::streams::Stream;
use super::{In, Status};
use crate::error::Code;
use crate::queue::{self, Ticket};
use std::sync::Arc;

const LARGEST_PITCH: u64 = i32::MAX as u64;

/// `cudaMemcpyKind`
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Direction(u32);

impl Direction {
    pub const HOST_TO_HOST: Direction = Direction(0);
    pub const HOST_TO_DEVICE: Direction = Direction(1);
    pub const DEVICE_TO_HOST: Direction = Direction(2);
    pub const DEVICE_TO_DEVICE: Direction = Direction(3);
    pub const INFERRED: Direction = Direction(4);

    /// Whether it agrees with where the memory lies. Pinned and managed memory may stand on either side.
    fn fits(self, source: Class, target: Class) -> Result<bool, Code> {
        let on_host = |class| class != Class::Device;
        let on_device = |class| class != Class::Unregistered;
        match self {
            Direction::HOST_TO_HOST => Ok(on_host(source) && on_host(target)),
            Direction::HOST_TO_DEVICE => Ok(on_host(source) && on_device(target)),
            Direction::DEVICE_TO_HOST => Ok(on_device(source) && on_host(target)),
            Direction::DEVICE_TO_DEVICE => Ok(on_device(source) && on_device(target)),
            Direction::INFERRED => Ok(true),
            _ => Err(Code::INVALID_COPY_DIRECTION),
        }
    }
}

/// `cudaExtent`, with the width in bytes.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Extent {
    pub width: u64,
    pub height: u64,
    pub depth: u64,
}

impl Extent {
    pub fn flat(width: u64, height: u64) -> Extent {
        Extent { width, height, depth: 1 }
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0 || self.depth == 0
    }
}

/// How a box lies in memory.
#[derive(Clone, Copy)]
pub struct Layout {
    pub start: u64,
    /// The distance between rows.
    pub pitch: u64,
    /// The distance between layers, in rows.
    pub layer_rows: u64,
}

impl Layout {
    /// For a box of one layer.
    pub fn flat(start: u64, pitch: u64) -> Layout {
        Layout { start, pitch, layer_rows: 0 }
    }

    /// An address that overflows becomes the last, which no range check lets through.
    fn address(self, [x, y, z]: [u64; 3]) -> u64 {
        let row = z.saturating_mul(self.layer_rows).saturating_add(y);
        row.saturating_mul(self.pitch).saturating_add(x).saturating_add(self.start)
    }

    /// Starts the box at this position of a larger one, which it must not leave at the sides.
    pub fn at(self, position: [u64; 3], extent: Extent) -> Result<Layout, Code> {
        let [x, y, _] = position;
        let row_fits = extent.height.max(extent.depth) <= 1 || x == 0 || x.saturating_add(extent.width) <= self.pitch;
        let layer_fits = extent.depth <= 1 || y.saturating_add(extent.height) <= self.layer_rows;
        Code::INVALID_VALUE.unless(row_fits && layer_fits)?;
        Ok(Layout { start: self.address(position), ..self })
    }

    /// Checks that the box lies in one allocation or in the host's ordinary memory, and says which.
    fn check(self, extent: Extent) -> Result<Class, Code> {
        if extent.is_empty() {
            return Ok(Class::Unregistered);
        }
        let has_rows = extent.height > 1 || extent.depth > 1;
        Code::INVALID_PITCH.unless(!has_rows || (extent.width..=LARGEST_PITCH).contains(&self.pitch))?;
        Code::INVALID_VALUE.unless(extent.depth == 1 || extent.height <= self.layer_rows)?;
        let end = self.address([extent.width, extent.height - 1, extent.depth - 1]);
        Code::INVALID_VALUE.unless(end != u64::MAX)?;
        range(self.start, end - self.start)
    }

    /// The address of each row.
    pub fn rows(self, extent: Extent) -> impl Iterator<Item = u64> {
        let layers = if extent.is_empty() { 0 } else { extent.depth };
        (0..layers).flat_map(move |z| (0..extent.height).map(move |y| self.address([0, y, z])))
    }
}

#[derive(Clone)]
pub struct Transfer {
    pub to: Layout,
    pub from: Layout,
    pub extent: Extent,
    pub direction: Direction,
    pub target: Class,
    pub source: Class,
    /// The source's rows side by side, if they have been read already.
    staged: Option<Arc<Vec<u8>>>,
}

impl Transfer {
    pub fn new(to: Layout, from: Layout, extent: Extent, direction: Direction) -> Result<Transfer, Code> {
        let (target, source) = (to.check(extent)?, from.check(extent)?);
        // A direction that contradicts the pointers is undefined. A GPU refuses some such copies, and the emulator all.
        Code::INVALID_VALUE.unless(direction.fits(source, target)? || extent.is_empty())?;
        Ok(Transfer { to, from, extent, direction, target, source, staged: None })
    }

    pub fn linear(to: u64, from: u64, size: u64, direction: Direction) -> Result<Transfer, Code> {
        Transfer::new(Layout::flat(to, size), Layout::flat(from, size), Extent::flat(size, 1), direction)
    }

    /// Reads the source now, which must be memory that the host can see.
    pub fn staged(self) -> Result<Transfer, Code> {
        let mut bytes = Vec::new();
        for row in self.from.rows(self.extent) {
            bytes.extend_from_slice(In(row as *const u8).slice(self.extent.width as usize)?);
        }
        Ok(Transfer { staged: Some(Arc::new(bytes)), ..self })
    }

    pub fn submit(&self, place: Place) -> Result<Ticket, Code> {
        let Transfer { to, from, extent, staged, .. } = self.clone();
        place.access(
            "a copy",
            self.source.is_shared_with_host() || self.target.is_shared_with_host(),
            move |bus, task| {
                let packed = |bytes: &Vec<u8>| Layout {
                    start: bytes.as_ptr() as u64,
                    pitch: extent.width,
                    layer_rows: extent.height,
                };
                let mut rows = to.rows(extent).zip(staged.as_deref().map_or(from, packed).rows(extent));
                // SAFETY: both boxes were checked, as far as they can be.
                rows.try_for_each(|(to, from)| unsafe { bus.copy(task, to, from, extent.width) })
            },
        )
    }

    /// Returns no ticket if the stream is being captured.
    pub fn enqueue(self, stream: Stream) -> Result<Option<Ticket>, Code> {
        // The program may reuse ordinary memory as soon as the call returns: so read it now, or wait to write it. A
        // graph, though, does both each time that it runs.
        let must_wait = self.target == Class::Unregistered && !self.extent.is_empty();
        let must_stage = self.source == Class::Unregistered && !stream.is_captured();
        let ticket = stream.enqueue(Operation::Copy(if must_stage { self.staged()? } else { self }))?;
        if must_wait {
            queue::wait(ticket.as_slice())?;
        }
        Ok(ticket)
    }

    /// For the calls that take no stream.
    pub fn run(self) -> Status {
        // As on a GPU, the host does not wait for a copy within the device.
        let is_within_device = [self.source, self.target] == [Class::Device; 2];
        let is_empty = self.extent.is_empty();
        let ticket = self.enqueue(Stream::default_for_waiting()?)?;
        if is_within_device || is_empty { Ok(()) } else { queue::wait(ticket.as_slice()) }
    }
}

#[derive(Clone, Copy)]
pub struct Fill {
    pub to: Layout,
    pub extent: Extent,
    pub value: u32,
    /// 1, 2 or 4 bytes.
    pub element_size: u64,
    target: Class,
}

impl Fill {
    /// The width is given in elements.
    pub fn new(to: Layout, elements: Extent, value: u32, element_size: u64) -> Result<Fill, Code> {
        let extent = Extent { width: elements.width.saturating_mul(element_size), ..elements };
        let target = to.check(extent).map_err(|_| Code::INVALID_VALUE)?;
        let pitch = if extent.height > 1 { to.pitch } else { 0 };
        let is_aligned = [1, 2, 4].contains(&element_size) && (to.start | pitch).is_multiple_of(element_size);
        Code::INVALID_VALUE.unless(is_aligned && (target != Class::Unregistered || extent.is_empty()))?;
        Ok(Fill { to, extent, value, element_size, target })
    }

    pub fn submit(self, place: Place) -> Result<Ticket, Code> {
        let Fill { to, extent, value, element_size, target } = self;
        let count = extent.width / element_size;
        place.access("a memset", target.is_shared_with_host(), move |bus, task| {
            // SAFETY: the box and its alignment were checked.
            to.rows(extent).try_for_each(|row| unsafe {
                match element_size {
                    1 => bus.fill(task, row, value as u8, count),
                    2 => bus.fill(task, row, value as u16, count),
                    _ => bus.fill(task, row, value, count),
                }
            })
        })
    }

    pub fn enqueue(self, stream: Stream) -> Result<Option<Ticket>, Code> {
        stream.enqueue(Operation::Fill(self))
    }

    /// For the calls that take no stream.
    pub fn run(self) -> Status {
        let ticket = self.enqueue(Stream::default_for_waiting()?)?;
        // As on a GPU, only memory that the host can see is sure to be set on return.
        if self.target == Class::Device || self.extent.is_empty() { Ok(()) } else { queue::wait(ticket.as_slice()) }
    }
}
