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
    pub tile: [u32; 5],
    /// The bytes of a row whose 16-byte chunks are shuffled in shared memory: 32, 64 or 128. 0 for none.
    pub swizzle: u32,
}

impl TensorMap {
    /// The address of a tile's element, unless it lies outside the tensor.
    fn element(&self, corner: &[i32], mut index: u64) -> Option<u64> {
        let mut address = self.address;
        for (axis, &start) in corner.iter().enumerate() {
            let length = u64::from(self.tile[axis]);
            let position = (index % length).checked_add_signed(start.into()).filter(|&at| at < self.extents[axis])?;
            address = address.wrapping_add(position.wrapping_mul(self.strides[axis]));
            index /= length;
        }
        Some(address)
    }

    /// Where a byte of the tile really lies. The number of its 128 bytes of shared memory flips bits of its chunk's.
    fn swizzled(&self, address: u64) -> u64 {
        let chunk_bits = u64::from(self.swizzle / 16).saturating_sub(1);
        address ^ (((address / 128) & chunk_bits) * 16)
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
        let mut next = address;
        let mut read = |size: u8| {
            let field = next;
            next = next.wrapping_add(size.into());
            self.read(lane, Space::Generic, field, size)
        };
        for field in [&mut map.address].into_iter().chain(&mut map.strides).chain(&mut map.extents) {
            *field = read(8)?;
        }
        for field in map.tile.iter_mut().chain([&mut map.swizzle]) {
            *field = read(4)? as u32;
        }
        let has_known_sizes = matches!((map.strides[0], map.swizzle), (1 | 2 | 4 | 8, 0 | 32 | 64 | 128));
        if !has_known_sizes || map.tile.iter().any(|extent| !(1..=256).contains(extent)) {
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
        let (count, bytes): (u64, u64) = (map.tile.map(u64::from).iter().product(), map.strides[0]);
        self.allocation_of(tile, count * bytes, if map.swizzle == 0 { bytes as u8 } else { 128 }, loads)?;
        let mut transfers: Vec<Transfer> = Vec::new();
        for index in 0..count {
            let near = map.swizzled(tile + index * bytes);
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
