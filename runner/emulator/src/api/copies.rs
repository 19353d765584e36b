//! Copies of one range of bytes.

use super::device;
use super::modules::variable;
use super::streams::Stream;
use super::transfer::{Direction, Transfer};
use crate::error::Code;

/// A copy to or from a symbol crosses to the host in one direction only.
fn in_symbol(symbol: usize, size: u64, offset: u64, direction: Direction, crossing: Direction) -> Result<u64, Code> {
    Code::INVALID_COPY_DIRECTION
        .unless([crossing, Direction::DEVICE_TO_DEVICE, Direction::INFERRED].contains(&direction))?;
    let global = variable(symbol)?;
    Code::INVALID_VALUE.unless(offset.saturating_add(size) <= global.size).map(|()| global.address + offset)
}

pub fn to_symbol(symbol: usize, from: u64, size: u64, offset: u64, direction: Direction) -> Result<Transfer, Code> {
    Transfer::linear(in_symbol(symbol, size, offset, direction, Direction::HOST_TO_DEVICE)?, from, size, direction)
}

pub fn from_symbol(to: u64, symbol: usize, size: u64, offset: u64, direction: Direction) -> Result<Transfer, Code> {
    Transfer::linear(to, in_symbol(symbol, size, offset, direction, Direction::DEVICE_TO_HOST)?, size, direction)
}

fn between_peers(to: u64, from: u64, size: u64, devices: [i32; 2]) -> Result<Transfer, Code> {
    devices.into_iter().try_for_each(device::check)?;
    Transfer::linear(to, from, size, Direction::DEVICE_TO_DEVICE)
}

transfer_calls! {
    cudaMemcpy, cudaMemcpyAsync (to: u64, from: u64, size: u64, direction: Direction) {
        Transfer::linear(to, from, size, direction)?
    }
    cuMemcpy, cuMemcpyAsync (to: u64, from: u64, size: u64) {
        Transfer::linear(to, from, size, Direction::INFERRED)?
    }
    cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2 (to: u64, from: u64, size: u64) {
        Transfer::linear(to, from, size, Direction::HOST_TO_DEVICE)?
    }
    cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2 (to: u64, from: u64, size: u64) {
        Transfer::linear(to, from, size, Direction::DEVICE_TO_HOST)?
    }
    cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2 (to: u64, from: u64, size: u64) {
        Transfer::linear(to, from, size, Direction::DEVICE_TO_DEVICE)?
    }
    cudaMemcpyToSymbol, cudaMemcpyToSymbolAsync
    (symbol: usize, from: u64, size: u64, offset: u64, direction: Direction) {
        to_symbol(symbol, from, size, offset, direction)?
    }
    cudaMemcpyFromSymbol, cudaMemcpyFromSymbolAsync
    (to: u64, symbol: usize, size: u64, offset: u64, direction: Direction) {
        from_symbol(to, symbol, size, offset, direction)?
    }
}

calls! {
    cudaMemcpyPeer (to: u64, to_device: i32, from: u64, from_device: i32, size: u64) {
        between_peers(to, from, size, [to_device, from_device])?.run()?;
    }
    cudaMemcpyPeerAsync (to: u64, to_device: i32, from: u64, from_device: i32, size: u64, stream: Stream) {
        between_peers(to, from, size, [to_device, from_device])?.enqueue(stream)?;
    }
}
