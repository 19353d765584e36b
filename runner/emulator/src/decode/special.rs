//! Special registers.

use super::Builder;
use crate::code::op::{Op, Slot, Special};
use crate::code::{RESERVED_SHARED, Symbol};

fn vector(name: &str, axis: u8) -> Option<Special> {
    Some(match name {
        "%tid" => Special::Thread(axis),
        "%ntid" => Special::Threads(axis),
        "%ctaid" => Special::Block(axis),
        "%nctaid" => Special::Blocks(axis),
        "%clusterid" => Special::Cluster(axis),
        "%nclusterid" => Special::Clusters(axis),
        "%cluster_ctaid" => Special::BlockInCluster(axis),
        "%cluster_nctaid" => Special::BlocksInCluster(axis),
        _ => return None,
    })
}

fn scalar(name: &str) -> Option<Special> {
    let lane_mask = |before, own, after| Special::LaneMask { before, own, after };
    Some(match name {
        "%laneid" => Special::Lane,
        "%warpid" => Special::Warp,
        "%nwarpid" => Special::WarpsPerMultiprocessor,
        "%smid" => Special::Multiprocessor,
        "%nsmid" => Special::Multiprocessors,
        "%gridid" => Special::Grid,
        "%lanemask_eq" => lane_mask(false, true, false),
        "%lanemask_lt" => lane_mask(true, false, false),
        "%lanemask_le" => lane_mask(true, true, false),
        "%lanemask_ge" => lane_mask(false, true, true),
        "%lanemask_gt" => lane_mask(false, false, true),
        "%is_explicit_cluster" => Special::IsExplicitCluster,
        "%cluster_ctarank" => Special::Rank,
        "%cluster_nctarank" => Special::Ranks,
        "%dynamic_smem_size" => Special::DynamicShared,
        "%total_smem_size" | "%aggr_smem_size" => Special::TotalShared,
        "%envreg1" => Special::Workspace { high: true },
        "%envreg2" => Special::Workspace { high: false },
        "%clock" | "%clock64" | "%globaltimer" | "%globaltimer_lo" => Special::Time { high: false },
        "%clock_hi" | "%globaltimer_hi" => Special::Time { high: true },
        _ => return None,
    })
}

impl Builder<'_, '_> {
    pub fn special_register(&mut self, name: &str, axis: Option<usize>) -> Option<Slot> {
        let register = match axis {
            None if name == "%current_graph_exec" => return Some(self.constant(0)),
            // Cooperative groups keep the scratch of their large tiles here.
            None if name == "%reserved_smem_offset_1" => {
                self.function.uses.push(Symbol::Shared(RESERVED_SHARED));
                return Some(self.intermediate(Op::SharedAddress(RESERVED_SHARED as u32), &[]));
            }
            None => scalar(name)?,
            Some(axis) => vector(name, axis as u8)?,
        };
        Some(self.intermediate(Op::Special(register), &[]))
    }
}
