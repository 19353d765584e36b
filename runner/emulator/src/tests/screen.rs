//! Races whose earlier access has passed the screen, and so is known only from the journal.

use super::{Device, assert_race, blocks, kernel, launch, roles};
use crate::checks::clock::Clock;
use crate::checks::map::Join;
use crate::checks::task::Turn;
use crate::random::Random;

#[test]
fn a_loop_is_remembered_with_just_the_words_that_it_touched() {
    // Even and scattered lanes. In ten rounds, 256 bytes apart, lane 3 reads at the given offset.
    for (lane_offset, offset) in [("mov.u32 a, thread;", 12), ("mul.lo.u32 a, thread, thread; and.b32 a, a, 15;", 36)] {
        let read = format!(
            "{lane_offset} mad.wide.u32 x, a, 4, out; mov.u32 b, 10;
            AGAIN: ld.u32 c, [x]; add.u64 x, x, 256; sub.u32 b, b, 1; setp.ne.u32 p, b, 0; @p bra AGAIN;"
        );
        for (written, race) in [(7 * 256 + offset, Some("read")), (7 * 256 + 128, None), (10 * 256 + offset, None)] {
            let write = format!("nanosleep.u32 4000; st.u32 [out+{written}], 1;");
            assert_race(&roles("block", &[&read, &write]), blocks(2, 32), race);
        }
    }
}

#[test]
fn a_barrier_orders_global_memory_for_its_own_block_only() {
    let body = |reader: u32, barriers: usize| {
        let (write, read) = (roles("c", &["st.u32 [out], 1;"]), "ld.u32 a, [out]; st.u32 [out+8], a;");
        let sync = "bar.sync 0;".repeat(barriers);
        format!(
            "mad.lo.u32 c, block, 64, thread; {sync} {write} bar.sync 0; sub.u32 c, c, {reader}; {}",
            roles("c", &[read])
        )
    };
    // The times of marks stop after a few barriers.
    for barriers in [0, 40] {
        assert_race(&body(63, barriers), blocks(2, 64), None);
        assert_race(&body(64, barriers), blocks(2, 64), Some("two blocks"));
    }
}

/// Kernels in three streams read, add to or change one of four rows of words, and wait for each other at random.
#[test]
fn random_streams_race_exactly_when_some_pair_of_kernels_does() {
    const USES: [&str; 3] = ["ld.u32 a, [x];", "red.add.u32 [x], 1;", "ld.u32 a, [x]; not.b32 a, a; st.u32 [x], a;"];
    let mut racy_programs = 0;
    for seed in 0..150 {
        let (mut random, mut device) = (Random::new(seed, 0), Device::new(seed));
        // For each kernel so far: its stream, its use, its row, its clock, and itself and those before it as bits.
        let mut kernels: Vec<(usize, usize, usize, Clock, u32)> = Vec::new();
        let mut of_host = (Clock::default(), 0);
        for number in 0..16 {
            let (stream, usage, row) = (1 + random.below(3), [0, 0, 1, 2][random.below(4)], random.below(4));
            if number > 0 && random.eighths(1) {
                let (.., clock, bits) = &kernels[random.below(number)];
                of_host.0.join(clock);
                of_host.1 |= bits;
            }
            let (mut before, mut bits) = of_host.clone();
            for (.., clock, earlier) in kernels.iter().filter(|kernel| kernel.0 == stream || random.eighths(2)) {
                before.join(clock);
                bits |= earlier;
            }
            let conflicts = |other: usize, other_row: usize| other_row == row && (other != usage || usage == 2);
            let must_race = (0..number).any(|at| bits >> at & 1 == 0 && conflicts(kernels[at].1, kernels[at].2));

            device.bus.checks.settle(&of_host.0);
            let body = format!("mad.wide.u32 x, thread, 4, out; add.u64 x, x, {}; {}", 128 * row, USES[usage]);
            let turn = Turn { stream, number: number as u32 + 1 };
            let after = device.launch(&[&kernel(&body)], blocks(1, 32), turn, before).unwrap();
            assert_eq!(!device.races().is_empty(), must_race, "seed {seed}, kernel {number}");
            if must_race {
                racy_programs += 1;
                break;
            }
            kernels.push((stream, usage, row, after, bits | 1 << number));
        }
    }
    assert!(racy_programs > 75);
}

#[test]
fn reads_that_the_journal_leaves_out_still_race() {
    // Enough scattered reads of 16 words for the journal to become repetitive. Only block 1 reads a further word.
    let body = |memory: &str, written: u32| {
        let read = "mad.lo.u32 c, c, 69069, thread; shr.u32 a, c, 28; mad.wide.u32 x, a, 4, y; ld.u32 a, [x];";
        let last = roles("block", &["", "ld.u32 a, [y+64];"]);
        let write = format!("or.b32 a, block, thread; {}", roles("a", &[&format!("st.u32 [y+{written}], 1;")]));
        format!(
            ".shared .b32 table[20]; {memory} mov.u32 c, 1; mov.u32 b, 600;
            AGAIN: {read} sub.u32 b, b, 1; setp.ne.u32 p, b, 0; @p bra AGAIN; {last} nanosleep.u32 40000; {write}"
        )
    };
    let (global, shared) = ("mov.u64 y, out;", "cvta.shared.u64 y, table;");
    for (memory, written, races) in [(global, 8, true), (global, 64, true), (global, 68, false), (shared, 8, true)] {
        let found = launch(&[&kernel(&body(memory, written))], blocks(2, 96), 0).unwrap().races;
        assert_eq!(!found.is_empty(), races, "{memory} {written}");
    }
}

#[test]
fn neighbouring_warps_share_an_entry_and_are_still_told_apart() {
    // Each thread reads its own word. Then one thread of each warp in turn writes that of thread 70.
    for writer in [6, 38, 70, 71, 102] {
        let body = format!(
            "mad.wide.u32 x, thread, 4, out; ld.u32 a, [x]; nanosleep.u32 4000;
            setp.eq.u32 p, thread, {writer}; @p st.u32 [out+280], 1;"
        );
        assert_race(&body, blocks(1, 128), (writer != 70).then_some("thread [70,0,0]"));
    }
}

#[test]
fn a_kernel_of_one_thread_is_remembered_by_its_last_access_to_each_word() {
    // It fills 8 or 2,000 words and releases a flag, and then may change the first word again.
    for (words, writes_again) in [(8, false), (8, true), (2000, false), (2000, true)] {
        let again = if writes_again { "st.u32 [out+8], 7;" } else { "" };
        let writer = format!(
            "mov.u32 b, 0; AGAIN: rem.u32 a, b, {words}; mad.wide.u32 x, a, 4, out; add.u32 b, b, 1; st.u32 [x+8], b;
            fence.sc.gpu; setp.ne.u32 p, b, 2000; @p bra AGAIN; st.relaxed.gpu.u32 [out], 1; {again}"
        );
        let reader = "WAIT: ld.acquire.gpu.u32 a, [out]; setp.eq.u32 p, a, 0; @p bra WAIT; ld.u32 a, [out+8];";
        let mut device = Device::new(0);
        for (stream, body) in [(1, &writer[..]), (2, reader)] {
            device.launch(&[&kernel(body)], blocks(1, 1), Turn { stream, number: 1 }, Clock::default()).unwrap();
        }
        assert_eq!(!device.races().is_empty(), writes_again, "{words} words");
    }
}

#[test]
fn an_addition_in_a_loop_does_not_pass_for_one_that_another_thread_has_read() {
    // Warp 1 reads the first addition but not the second, and then reads the word plainly.
    let add = "mov.u32 b, 2; AGAIN: red.add.u32 [out], 1; nanosleep.u32 8000; sub.u32 b, b, 1;
        setp.ne.u32 p, b, 0; @p bra AGAIN;";
    let read = "nanosleep.u32 4000; atom.add.u32 a, [out], 4; nanosleep.u32 20000; ld.u32 b, [out];
        st.v2.u32 [out+8], {a, b};";
    let body = format!("xor.b32 c, thread, 32; {} {}", roles("thread", &[add]), roles("c", &[read]));
    assert_race(&body, blocks(1, 33), Some("plain read"));
}

#[test]
fn lanes_that_read_a_few_runs_are_remembered_with_just_those() {
    // Each 8 lanes read 8 words of every 16, and lane 10 takes no part.
    let read = "shr.u32 a, thread, 3; mad.lo.u32 a, a, 8, thread; mad.wide.u32 x, a, 4, out;
        setp.ne.u32 p, thread, 10; @p ld.u32 c, [x];";
    for (word, race) in [(7, Some("[7,0,0]")), (8, None), (18, None), (19, Some("[11,0,0]")), (55, Some("[31,0,0]"))] {
        let write = format!("nanosleep.u32 4000; st.u32 [out+{}], 1;", 4 * word);
        assert_race(&roles("block", &[read, &write]), blocks(2, 32), race);
    }
}
