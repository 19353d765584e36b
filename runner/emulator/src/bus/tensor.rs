//! Tensor maps, and the transfers that make up the copy of a tile.

use super::Port;
use super::copies::{Source, Transfer};
use crate::code::access::Space;
use crate::error::{Code, Outcome, Stop};

/// What the emulator keeps in the 128 opaque bytes of a `CUtensorMap`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TensorMap {
    pub address: u64,
    /// In bytes. The first is the size of an element.
    pub strides: [u64; 5],
    pub extents: [u64; 5],
    pub tile: [u64; 5],
}

impl TensorMap {
    /// The address of a tile's element, unless it lies outside the tensor.
    fn element(&self, corner: &[i32], mut index: u64) -> Option<u64> {
        let mut address = self.address;
        for (axis, &start) in corner.iter().enumerate() {
            let position =
                (index % self.tile[axis]).checked_add_signed(start.into()).filter(|&at| at < self.extents[axis])?;
            address = address.wrapping_add(position.wrapping_mul(self.strides[axis]));
            index /= self.tile[axis];
        }
        Some(address)
    }
}

impl Transfer {
    /// Whether `next` takes up where this one ends.
    fn is_continued_by(&self, next: &Transfer) -> bool {
        let continues_source = match (self.from, next.from) {
            (Source::Memory(start), Source::Memory(next)) => start + self.bytes == next,
            (first, second) => matches!((first, second), (Source::Value(_), Source::Value(_))),
        };
        continues_source && self.to + self.bytes == next.to
    }
}

impl Port<'_> {
    fn read_tensor_map(&mut self, lane: usize, address: u64) -> Outcome<TensorMap> {
        let mut map = TensorMap::default();
        let fields =
            [&mut map.address].into_iter().chain(&mut map.strides).chain(&mut map.extents).chain(&mut map.tile);
        for (field, offset) in fields.zip((0..).step_by(8)) {
            *field = self.read(lane, Space::Generic, address.wrapping_add(offset), 8)?;
        }
        if !matches!(map.strides[0], 1 | 2 | 4 | 8) || map.tile.iter().any(|extent| !(1..=256).contains(extent)) {
            return Err(Stop::fault(Code::ILLEGAL_INSTRUCTION, "invalid tensor map"));
        }
        Ok(map)
    }

    pub(super) fn tensor_transfers(
        &mut self,
        lane: usize,
        (tile, map): (u64, u64),
        corner: &[i32],
        loads: bool,
    ) -> Outcome<Vec<Transfer>> {
        let map = self.read_tensor_map(lane, map)?;
        let (count, bytes): (u64, u64) = (map.tile.iter().product(), map.strides[0]);
        self.allocation_of(tile, count * bytes, bytes as u8, loads)?;
        let mut transfers: Vec<Transfer> = Vec::new();
        for index in 0..count {
            let near = tile + index * bytes;
            let (to, from) = match map.element(corner, index) {
                Some(far) if loads => (near, Source::Memory(far)),
                Some(far) => (far, Source::Memory(near)),
                None if loads => (near, Source::ZEROES),
                None => continue,
            };
            let next = Transfer { to, from, bytes, align: bytes as u8, reduce: None };
            match transfers.last_mut() {
                Some(last) if last.is_continued_by(&next) => last.bytes += bytes,
                _ => transfers.push(next),
            }
        }
        Ok(transfers)
    }
}
