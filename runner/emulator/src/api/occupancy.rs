//! How many blocks and clusters of a kernel the device holds at a time.

use super::attributes::most_shared;
use super::launches::{Configuration, LaunchConfig};
use super::modules::kernel;
use super::{In, Out, Status, check_flags};
use crate::error::Code;
use crate::lanes::WARP;
use crate::machine::MULTIPROCESSORS;

/// The dynamic shared memory that a block of so many threads needs.
type SharedFor = Option<extern "C" fn(u32) -> u64>;

/// The largest block of those that keep the most threads resident, after the grid that fills the device with it.
fn best_block(handle: usize, shared_for: SharedFor, shared: u64, limit: u32) -> Result<(u32, u32), Code> {
    let kernel = kernel(handle)?;
    let largest = kernel.most_threads()?.min(if limit == 0 { u32::MAX } else { limit });
    let mut best = (0, 0);
    for threads in (WARP as u32..largest).step_by(WARP).chain([largest]) {
        let blocks = kernel.occupancy(threads, shared_for.map_or(shared, |shared_for| shared_for(threads)))?;
        if blocks > 0 && blocks * threads >= best.0 * best.1 {
            best = (blocks, threads);
        }
    }
    Ok((best.0 * MULTIPROCESSORS, best.1))
}

fn resident_blocks(handle: usize, configuration: &Configuration) -> Result<u64, Code> {
    let threads = configuration.block.volume().try_into().map_err(|_| Code::INVALID_VALUE)?;
    Ok((kernel(handle)?.occupancy(threads, configuration.shared)? * MULTIPROCESSORS).into())
}

fn most_clusters(result: Out<u32>, handle: usize, configuration: Configuration) -> Status {
    let cluster = kernel(handle)?.cluster(&configuration)?.ok_or(Code::INVALID_CLUSTER_SIZE)?;
    result.set((resident_blocks(handle, &configuration)? / cluster.volume()) as u32)
}

fn largest_cluster(result: Out<u32>, handle: usize, configuration: Configuration) -> Status {
    let kernel = kernel(handle)?;
    let fitting = kernel.most_blocks_in_cluster()?.min(resident_blocks(handle, &configuration)?);
    result.set(kernel.required_cluster()?.map_or(fitting, |required| required.volume()) as u32)
}

calls! {
    cudaOccupancyMaxActiveBlocksPerMultiprocessor | cuOccupancyMaxActiveBlocksPerMultiprocessor
    (blocks: Out<u32>, handle: usize, threads: u32, shared: u64) {
        blocks.set(kernel(handle)?.occupancy(threads, shared)?)?;
    }
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags | cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
    (blocks: Out<u32>, handle: usize, threads: u32, shared: u64, flags: u32) {
        check_flags(flags, 1)?;
        blocks.set(kernel(handle)?.occupancy(threads, shared)?)?;
    }
    // The flags of the second form concern the caches.
    cuOccupancyMaxPotentialBlockSize | cuOccupancyMaxPotentialBlockSizeWithFlags
    (grid: Out<u32>, block: Out<u32>, handle: usize, shared_for: SharedFor, shared: u64, limit: u32) {
        let (blocks, threads) = best_block(handle, shared_for, shared, limit)?;
        grid.set(blocks).and(block.set(threads))?;
    }
    cudaOccupancyAvailableDynamicSMemPerBlock | cuOccupancyAvailableDynamicSMemPerBlock
    (bytes: Out<u64>, handle: usize, blocks: u32, threads: u32) {
        let kernel = kernel(handle)?;
        Code::INVALID_VALUE.unless((1..=kernel.occupancy(threads, 0)?).contains(&blocks))?;
        let share = u64::from(most_shared() / blocks) - kernel.loaded()?.0.static_shared;
        bytes.set(share.min(kernel.most_dynamic_shared()?))?;
    }
    cudaOccupancyMaxActiveClusters (clusters: Out<u32>, handle: usize, config: In<LaunchConfig<u64>>) {
        most_clusters(clusters, handle, config.get()?.read()?)?;
    }
    cuOccupancyMaxActiveClusters (clusters: Out<u32>, handle: usize, config: In<LaunchConfig<u32>>) {
        most_clusters(clusters, handle, config.get()?.read()?)?;
    }
    cudaOccupancyMaxPotentialClusterSize (blocks: Out<u32>, handle: usize, config: In<LaunchConfig<u64>>) {
        largest_cluster(blocks, handle, config.get()?.read()?)?;
    }
    cuOccupancyMaxPotentialClusterSize (blocks: Out<u32>, handle: usize, config: In<LaunchConfig<u32>>) {
        largest_cluster(blocks, handle, config.get()?.read()?)?;
    }
}
