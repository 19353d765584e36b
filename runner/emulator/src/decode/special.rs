//! Special registers.

use super::Builder;
use crate::machine::Dim;
use crate::machine::code::{Flow, Slot};
use crate::machine::grid::{MULTIPROCESSORS, THREADS_PER_MULTIPROCESSOR};
use crate::machine::thread::Cpu;

/// Reading a timer moves it on, by about what a round of polling really takes.
const NANOSECONDS_PER_READING: u64 = 32;

fn vector(name: &str) -> Option<fn(&Cpu) -> Dim> {
    Some(match name {
        "%tid" => |cpu| cpu.launch.block.point(cpu.thread.index.into()),
        "%ntid" => |cpu| cpu.launch.block,
        "%ctaid" => |cpu| cpu.thread.block(cpu.launch, cpu.cluster),
        "%nctaid" => |cpu| cpu.launch.grid,
        "%clusterid" => |cpu| cpu.cluster,
        "%nclusterid" => |cpu| cpu.launch.clusters(),
        "%cluster_ctaid" => |cpu| cpu.launch.cluster_shape().point(cpu.thread.rank.into()),
        "%cluster_nctaid" => |cpu| cpu.launch.cluster_shape(),
        _ => return None,
    })
}

fn time(cpu: &mut Cpu) -> u64 {
    cpu.activity.polled = true;
    cpu.activity.clock += NANOSECONDS_PER_READING;
    cpu.epoch + cpu.activity.clock
}

fn scalar(name: &str) -> Option<fn(&mut Cpu) -> u64> {
    Some(match name {
        "%laneid" => |cpu| cpu.thread.lane().into(),
        "%warpid" => |cpu| (cpu.thread.index / 32).into(),
        "%nwarpid" => |_| (THREADS_PER_MULTIPROCESSOR / 32).into(),
        "%smid" => |cpu| (cpu.thread.block(cpu.launch, cpu.cluster).0[0] % MULTIPROCESSORS).into(),
        "%nsmid" => |_| MULTIPROCESSORS.into(),
        "%gridid" => |cpu| cpu.launch.number + 1,
        "%lanemask_eq" => |cpu| 1 << cpu.thread.lane(),
        "%lanemask_lt" => |cpu| (1 << cpu.thread.lane()) - 1,
        "%lanemask_le" => |cpu| (2 << cpu.thread.lane()) - 1,
        "%lanemask_ge" => |cpu| u64::MAX << cpu.thread.lane(),
        "%lanemask_gt" => |cpu| u64::MAX << cpu.thread.lane() << 1,
        "%is_explicit_cluster" => |cpu| cpu.launch.cluster.is_some().into(),
        "%cluster_ctarank" => |cpu| cpu.thread.rank.into(),
        "%cluster_nctarank" => |cpu| cpu.launch.cluster_shape().volume(),
        "%dynamic_smem_size" => |cpu| cpu.launch.dynamic_shared,
        "%total_smem_size" | "%aggr_smem_size" => |cpu| cpu.launch.shared_bytes().next_multiple_of(128),
        "%envreg1" => |cpu| cpu.launch.workspace >> 32,
        "%envreg2" => |cpu| cpu.launch.workspace,
        "%current_graph_exec" => |_| 0,
        "%clock" | "%clock64" | "%globaltimer" | "%globaltimer_lo" => time,
        "%clock_hi" | "%globaltimer_hi" => |cpu| time(cpu) >> 32,
        _ => return None,
    })
}

impl Builder<'_, '_> {
    pub fn special_register(&mut self, name: &str, axis: Option<usize>) -> Option<Slot> {
        let d = self.temporary();
        let put = move |cpu: &mut Cpu, value| {
            cpu.set(d, value);
            Ok(Flow::Next)
        };
        match axis {
            Some(axis) => {
                let read = vector(name)?;
                self.effect(move |cpu| put(cpu, read(cpu).0[axis].into()))
            }
            None => {
                let read = scalar(name)?;
                self.effect(move |cpu| {
                    let value = read(cpu);
                    put(cpu, value)
                })
            }
        };
        Some(d)
    }
}
