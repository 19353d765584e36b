//! Tensor maps, within the limits that cuda.h lists for `cuTensorMapEncodeTiled`.

use super::{In, Out, Status};
use crate::bus::TensorMap;
use crate::error::{Code, unimplemented};
use crate::process::SETTINGS;

/// By `CUtensorMapDataType`. The types after these pack several elements into a byte.
const ELEMENT_SIZES: [u64; 13] = [1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4];
const FIRST_FLOAT: usize = 6;
const ELEMENT_TYPES: usize = 16;
/// By `CUtensorMapSwizzle`: the most bytes that a row of the tile may have.
const SWIZZLE_SPANS: [u64; 7] = [u64::MAX, 32, 64, 128, 128, 128, 128];
const SWIZZLE_32: usize = 1;
const SWIZZLE_128: usize = 3;
const INTERLEAVE_32: u32 = 2;
const MOST_DIMENSIONS: usize = 5;

struct Request<'a> {
    element: usize,
    address: u64,
    extents: &'a [u64],
    /// In bytes, from the second dimension on.
    strides: &'a [u64],
    tile: &'a [u32],
    steps: &'a [u32],
    interleave: u32,
    swizzle: usize,
    fill: u32,
}

impl Request<'_> {
    /// Without interleaving, the step of the first dimension is ignored.
    fn steps_in_use(&self) -> &[u32] {
        &self.steps[usize::from(self.interleave == 0)..]
    }

    fn check(&self, element_size: u64) -> Status {
        let alignment = if self.interleave == INTERLEAVE_32 { 32 } else { 16 };
        let row = u64::from(self.tile[0]) * element_size;
        let span = *SWIZZLE_SPANS.get(self.swizzle).ok_or(Code::INVALID_VALUE)?;
        let rules = [
            self.address.is_multiple_of(alignment),
            self.extents.iter().all(|extent| (1..=1 << 32).contains(extent)),
            self.strides.iter().all(|&stride| stride.is_multiple_of(alignment) && stride < 1 << 40),
            self.tile.iter().all(|extent| (1..=256).contains(extent)),
            self.steps_in_use().iter().all(|step| (1..=8).contains(step)),
            match self.interleave {
                0 => row.is_multiple_of(16) && row <= span,
                1 => self.extents.len() >= 3,
                INTERLEAVE_32 => self.extents.len() >= 3 && self.swizzle == SWIZZLE_32,
                _ => false,
            },
            self.fill == 0 || (self.fill == 1 && self.element >= FIRST_FLOAT),
        ];
        Code::INVALID_VALUE.unless(!rules.contains(&false))
    }

    fn encode(&self) -> Result<TensorMap, Code> {
        Code::INVALID_VALUE.unless(self.element < ELEMENT_TYPES)?;
        let size = *ELEMENT_SIZES.get(self.element).ok_or_else(|| unimplemented("a tensor map of packed elements"))?;
        self.check(size)?;
        let has_steps = self.steps_in_use().iter().any(|&step| step != 1);
        if has_steps || self.interleave != 0 || self.fill != 0 {
            return Err(unimplemented("a tensor map with steps, interleaving or NaN fill"));
        }
        let swizzle = if self.swizzle == 0 { 0 } else { SWIZZLE_SPANS[self.swizzle] as u32 };
        if self.swizzle > SWIZZLE_128 || (swizzle != 0 && swizzle != self.tile[0] * size as u32) {
            return Err(unimplemented("a swizzle in units other than 16 bytes, or wider than the rows of the box"));
        }
        let rank = self.extents.len();
        let mut map = TensorMap { address: self.address, strides: [size; 5], extents: [1; 5], tile: [1; 5], swizzle };
        map.strides[1..rank].copy_from_slice(self.strides);
        map.extents[..rank].copy_from_slice(self.extents);
        map.tile[..rank].copy_from_slice(self.tile);
        Ok(map)
    }
}

calls! {
    cuTensorMapEncodeTiled (
        result: Out<TensorMap>, element: u32, rank: u32, address: u64, extents: In<u64>, strides: In<u64>,
        tile: In<u32>, steps: In<u32>, interleave: u32, swizzle: u32, promotion: u32, fill: u32
    ) {
        Code::NOT_SUPPORTED.unless(SETTINGS.sm >= 90)?;
        let rank = rank as usize;
        Code::INVALID_VALUE.unless((1..=MOST_DIMENSIONS).contains(&rank) && promotion <= 3)?;
        Code::INVALID_VALUE.unless(result.0.addr().is_multiple_of(64))?;
        let request = Request {
            element: element as usize,
            address,
            extents: extents.slice(rank)?,
            strides: strides.slice(rank - 1)?,
            tile: tile.slice(rank)?,
            steps: steps.slice(rank)?,
            interleave,
            swizzle: swizzle as usize,
            fill,
        };
        result.set(request.encode()?)?;
    }
}
