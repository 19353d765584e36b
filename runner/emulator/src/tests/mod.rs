//! Tests that run hand-written PTX. Those with real compilers are in `runner/tests/emulator-cases`.

mod kernels;
mod parsing;

use crate::link::{link, shared_layout};
use crate::machine::address::Bytes;
use crate::machine::grid::{Grid, Progress};
use crate::machine::{Dim, Launch, Outcome};
use crate::memory::{MEMORY, Origin};
use std::sync::Arc;

const HEADER: &str = ".version 8.5\n.target sm_90\n.address_size 64\n";

/// A kernel whose body finds the address of four zeroed words in `out`.
fn kernel(body: &str) -> String {
    format!(
        ".entry test(.param .u64 words) {{ .reg .b64 out, x, y; .reg .b32 a, b, c; .reg .pred p;
        ld.param.u64 out, [words]; {body} }}"
    )
}

/// Returns the four words.
fn run_units(units: &[&str], [blocks, threads]: [u32; 2], seed: u64) -> Outcome<[u64; 4]> {
    let units: Vec<String> = units.iter().map(|unit| format!("{HEADER}{unit}")).collect();
    let program = link(&units.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    let kernel = program.functions.iter().position(|function| function.name == "test").unwrap();
    let words = MEMORY.allocate(32, 1, Origin::Device, 0).unwrap();
    let mut parameters = Bytes::new(8);
    parameters.as_mut()[..8].copy_from_slice(&words.to_le_bytes());
    let mut grid = Grid::new(Launch {
        shared: Arc::new(shared_layout(&program, kernel)),
        program: Arc::new(program),
        kernel,
        grid: Dim([blocks, 1, 1]),
        block: Dim([threads, 1, 1]),
        cluster: None,
        dynamic_shared: 0,
        parameters,
        workspace: 0,
        number: 0,
        seed,
    });
    while let Progress::Resume(_) = grid.advance()? {}
    // SAFETY: the allocation has this size.
    Ok(unsafe { (words as *const [u64; 4]).read() })
}

fn run(body: &str, shape: [u32; 2], seed: u64) -> Outcome<[u64; 4]> {
    run_units(&[&kernel(body)], shape, seed)
}
