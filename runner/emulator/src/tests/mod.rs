//! Tests that run hand-written PTX. Those with real compilers are in `runner/tests`.

mod copies;
mod kernels;
mod litmus;
mod matrices;
mod parsing;
mod races;
mod random_races;
mod screen;

use crate::bus::Bus;
use crate::checks::clock::Clock;
use crate::checks::task::Turn;
use crate::code::launch::{Dim, Entry, Launch, Parameters, Shape};
use crate::code::runtime::HostRuntime;
use crate::error::{Code, Outcome};
use crate::link::{entry, link};
use crate::machine::grid::{Grid, Progress};
use crate::memory::{Allocation, Origin};
use std::sync::Arc;

const HEADER: &str = ".version 8.5\n.target sm_90\n.address_size 64\n";
const WORDS: usize = 1024;

/// A kernel whose body finds the address of zeroed words in `out`, 64 bytes of shared memory in `tile`, and the numbers
/// of its thread and block in `thread` and `block`.
fn kernel(body: &str) -> String {
    format!(
        ".entry test(.param .u64 words) {{ .reg .b64 out, x, y; .reg .b32 a, b, c, thread, block; .reg .pred p, q;
        .shared .align 16 .b8 tile[64];
        ld.param.u64 out, [words]; mov.u32 thread, %tid.x; mov.u32 block, %ctaid.x; {body} }}"
    )
}

/// Gives each of the first threads of a block, or each block, its own code.
fn roles(of: &str, bodies: &[&str]) -> String {
    let role = |(index, body)| format!("{{ setp.ne.u32 q, {of}, {index}; @q bra OTHER; {body} OTHER: }}");
    bodies.iter().enumerate().map(role).collect()
}

fn blocks(count: u32, threads: u32) -> Shape {
    Shape { grid: Dim([count, 1, 1]), block: Dim([threads, 1, 1]), cluster: None }
}

fn clusters(count: u32, size: u32) -> Shape {
    Shape { cluster: Some(Dim([size, 1, 1])), ..blocks(count * size, 1) }
}

/// Launches from a kernel are tested with a real compiler.
struct NoHost;

impl HostRuntime for NoHost {
    fn device_attribute(&self, _: u32, _: i32) -> Result<u32, Code> {
        Err(Code::NO_DEVICE)
    }

    fn kernel_attributes(&self, _: &str) -> Result<Vec<u8>, Code> {
        Err(Code::NO_DEVICE)
    }

    fn occupancy(&self, _: &str, _: u32, _: u64) -> Result<u32, Code> {
        Err(Code::NO_DEVICE)
    }

    fn prepare(&self, _: &str, _: Dim, _: Dim, _: u64) -> Result<(Arc<Entry>, Shape), Code> {
        Err(Code::NO_DEVICE)
    }
}

struct Ran {
    words: Vec<u64>,
    races: Vec<String>,
}

fn new_bus(seed: u64) -> Bus {
    Bus::new(seed, true, Default::default())
}

/// A bus, and the words that its kernels get.
struct Device {
    bus: Bus,
    words: Allocation,
}

impl Device {
    fn new(seed: u64) -> Device {
        let mut bus = new_bus(seed);
        let words = bus.memory.allocate_variable("out", 8 * WORDS as u64, 1, Origin::Variable).unwrap();
        Device { bus, words }
    }

    /// Returns what happens before the work that follows.
    fn launch(&mut self, units: &[&str], shape: Shape, turn: Turn, before: Clock) -> Outcome<Clock> {
        let bus = &mut self.bus;
        let units: Vec<String> = units.iter().map(|unit| format!("{HEADER}{unit}")).collect();
        let program = Arc::new(link(&units.iter().map(String::as_str).collect::<Vec<_>>(), &mut bus.memory).unwrap());
        let kernel = program.functions.iter().position(|function| function.name == "test").unwrap();
        let (entry, parameters) = (Arc::new(entry(&program, kernel)), Parameters::new(&self.words.start.to_le_bytes()));
        let launch = Launch { entry, shape, dynamic_shared: 0, parameters, workspace: 0, number: 0, host: &NoHost };
        let mut grid = Grid::new(bus, launch, turn, before)?;
        while let Progress::Resume(_) = grid.advance(bus)? {}
        Ok(grid.end(bus))
    }

    fn races(&mut self) -> Vec<String> {
        self.bus.checks.reports.drain(..).filter(|report| report.kind == "race").map(|report| report.text).collect()
    }
}

fn launch(units: &[&str], shape: Shape, seed: u64) -> Outcome<Ran> {
    let mut device = Device::new(seed);
    device.launch(units, shape, Turn { stream: 1, number: 1 }, Clock::default())?;
    // SAFETY: the allocation has this size.
    let words = unsafe { std::slice::from_raw_parts(device.words.bytes_at(device.words.start).cast(), WORDS) }.to_vec();
    Ok(Ran { words, races: device.races() })
}

/// Returns the first four words.
fn run_units(units: &[&str], [count, threads]: [u32; 2], seed: u64) -> Outcome<[u64; 4]> {
    launch(units, blocks(count, threads), seed).map(|ran| std::array::from_fn(|index| ran.words[index]))
}

fn run(body: &str, shape: [u32; 2], seed: u64) -> Outcome<[u64; 4]> {
    run_units(&[&kernel(body)], shape, seed)
}

/// Asserts that under every one of several seeds there is a race whose report holds the words, or else none.
#[track_caller]
fn assert_race(body: &str, shape: Shape, words: Option<&str>) {
    for seed in 0..8 {
        let races = launch(&[&kernel(body)], shape, seed).unwrap_or_else(|stop| panic!("{}: {body}", stop.text)).races;
        let is_right = words.map_or(races.is_empty(), |words| races.iter().any(|race| race.contains(words)));
        assert!(is_right, "seed {seed}: expected {words:?}, found {races:#?} in {body}");
    }
}
