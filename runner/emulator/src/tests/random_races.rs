//! Compares the race check, with all its shortcuts, against a look at every pair of accesses in random programs.

use super::{blocks, kernel, launch};
use crate::random::Random;

const BLOCKS: u32 = 3;
const THREADS: u32 = 80;
/// The bytes that the programs use.
const ROOM: u32 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Load,
    Store,
    Add { is_for_block: bool },
}

/// The threads whose number in the grid matches `wanted` under `mask` each touch one element.
#[derive(Clone, Copy)]
struct Access {
    action: Action,
    size: u32,
    mask: u32,
    wanted: u32,
    /// The element is `((thread >> shift) & wrap) * stride + offset`.
    shift: u32,
    wrap: u32,
    stride: u32,
    offset: u32,
}

#[derive(Clone, Copy)]
enum Line {
    Access(Access),
    /// Among each so many neighbouring threads of a block.
    Barrier(u32),
}

impl Access {
    fn random(random: &mut Random) -> Access {
        let mut pick = |choices: &[u32]| choices[random.below(choices.len())];
        let action = match pick(&[0, 0, 0, 0, 1, 1, 2, 3]) {
            0 => Action::Load,
            1 => Action::Store,
            scope => Action::Add { is_for_block: scope == 2 },
        };
        let size = if matches!(action, Action::Add { .. }) { 4 } else { pick(&[1, 2, 4, 4, 4, 8]) };
        let mask = pick(&[0, 0, 0x180, 0x1e0, 0x1f8, 0x1ff, 0x1ff, 0x1f]);
        let wanted = (pick(&[0, 128, 256]) + pick(&[0, 1, 9, 32, 33, 64])) & mask;
        let (shift, wrap) = (pick(&[0, 0, 0, 2, 5, 9]), pick(&[511, 511, 31, 7]));
        Access { action, size, mask, wanted, shift, wrap, stride: pick(&[1, 1, 1, 3]), offset: pick(&[0, 0, 0, 1, 8]) }
    }

    fn address(&self, thread: u32) -> Option<u32> {
        let element = (thread >> self.shift & self.wrap) * self.stride + self.offset;
        (thread & self.mask == self.wanted).then_some(element * self.size % ROOM)
    }

    /// A store inverts what is there, so that it never repeats a value, which would be no race.
    fn code(&self) -> String {
        let Access { size, mask, wanted, shift, wrap, stride, offset, .. } = *self;
        let bits = 8 * size;
        let action = match self.action {
            Action::Load => format!("@p ld.u{bits} y, [x];"),
            Action::Store => format!("@p ld.u{bits} y, [x]; not.b64 y, y; @p st.u{bits} [x], y;"),
            Action::Add { is_for_block } => {
                format!("@p red.{}.add.u32 [x], 1;", if is_for_block { "cta" } else { "gpu" })
            }
        };
        format!(
            "and.b32 a, c, {mask}; setp.eq.u32 p, a, {wanted}; shr.u32 a, c, {shift}; and.b32 a, a, {wrap};
            mad.lo.u32 a, a, {stride}, {offset}; mul.lo.u32 a, a, {size}; and.b32 a, a, {}; cvt.u64.u32 x, a;
            add.u64 x, x, base; {action}\n",
            ROOM - 1
        )
    }
}

/// Whether the last line, an access, races with itself or with an earlier one.
fn last_line_races(lines: &[Line], is_shared: bool) -> bool {
    let Some(Line::Access(later)) = lines.last() else { return false };
    let threads = || (0..BLOCKS).flat_map(|block| (0..THREADS).map(move |thread| 128 * block + thread));
    let touches = |access: &Access| -> Vec<(u32, u32)> {
        let starts = threads().filter_map(|thread| Some((thread, access.address(thread)?)));
        starts.flat_map(|(thread, start)| (start..start + access.size).map(move |byte| (thread, byte))).collect()
    };
    let mut later_threads = vec![Vec::new(); ROOM as usize];
    touches(later).into_iter().for_each(|(thread, byte)| later_threads[byte as usize].push(thread));
    let mut widest_barrier = 1;
    lines.iter().rev().any(|line| match *line {
        Line::Barrier(width) => {
            widest_barrier = widest_barrier.max(width);
            false
        }
        Line::Access(earlier) => {
            // Two threads race unless they lie in one group of this width.
            let width = match (earlier.action, later.action) {
                (Action::Load, Action::Load) => return false,
                (Action::Add { is_for_block: false }, Action::Add { is_for_block: false }) => return false,
                (Action::Add { .. }, Action::Add { .. }) => 128,
                _ => widest_barrier,
            };
            touches(&earlier).into_iter().any(|(first, byte)| {
                later_threads[byte as usize]
                    .iter()
                    .any(|second| first / width != second / width && (!is_shared || first / 128 == second / 128))
            })
        }
    })
}

fn finds_race(lines: &[Line], is_shared: bool, seed: u64) -> bool {
    let code = |line: &Line| match line {
        Line::Access(access) => access.code(),
        Line::Barrier(8) => "and.b32 a, thread, 24; shl.b32 a, 255, a; bar.warp.sync a;".to_owned(),
        Line::Barrier(32) => "bar.warp.sync -1;".to_owned(),
        Line::Barrier(_) => "bar.sync 0;".to_owned(),
    };
    // A kernel with a fence has to remember every reader.
    let ending = if seed.is_multiple_of(2) { "membar.gl;" } else { "" };
    let base = if is_shared { "cvta.shared.u64 base, room;" } else { "mov.u64 base, out;" };
    let body = format!(
        ".shared .align 8 .b8 room[{ROOM}]; .reg .b64 base; {base} mad.lo.u32 c, block, 128, thread; {} {ending}",
        lines.iter().map(code).collect::<String>()
    );
    !launch(&[&kernel(&body)], blocks(BLOCKS, THREADS), seed).unwrap().races.is_empty()
}

/// Each program is free of races, until one more line is added. `FUZZ_ROUNDS` makes the test longer.
#[test]
fn random_programs_race_exactly_when_some_pair_of_accesses_does() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    let mut racy_programs = 0;
    for seed in 0..rounds {
        let (mut random, mut lines, is_shared) = (Random::new(seed, 0), Vec::new(), seed % 3 == 0);
        for _ in 0..24 {
            let barrier = Line::Barrier([128, 32, 8][random.below(2 + seed as usize / 2 % 2)]);
            lines.push(if random.eighths(2) { barrier } else { Line::Access(Access::random(&mut random)) });
            if last_line_races(&lines, is_shared) {
                racy_programs += 1;
                assert!(finds_race(&lines, is_shared, seed), "missed a race under seed {seed}");
                lines.pop();
            }
        }
        assert!(!finds_race(&lines, is_shared, seed), "a false alarm under seed {seed}");
    }
    assert!(racy_programs > rounds);
}
