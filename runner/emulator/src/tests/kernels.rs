use super::{kernel, new_bus, run, run_units};
use crate::error::{Cause, Code};
use crate::memory::Origin;
use std::collections::BTreeSet;

/// An increment that does not retry.
const CARELESS: &str = "ld.volatile.u32 a, [out]; add.u32 b, a, 1; atom.cas.b32 a, [out], a, b;";

#[test]
fn a_seed_fixes_the_schedule() {
    let count = |seed| run(&CARELESS.repeat(20), [4, 64], seed).unwrap()[0];
    assert!((0..5).all(|seed| count(seed) == count(seed) && count(seed) < 20 * 256));
    assert!((0..5).map(count).collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn a_single_race_of_two_threads_is_often_lost() {
    for body in [CARELESS.to_owned(), format!("bar.sync 0; {CARELESS}")] {
        let lost = (0..400).filter(|&seed| run(&body, [1, 2], seed).unwrap()[0] == 1).count();
        assert!((100..380).contains(&lost), "{lost}");
    }
}

#[test]
fn backoff_by_the_timer_follows_the_seed() {
    let body = format!(
        "mov.u64 x, %globaltimer; AGAIN: {CARELESS} nanosleep.u32 50;
        mov.u64 y, %globaltimer; sub.u64 y, y, x; setp.lt.u64 p, y, 200000; @p bra AGAIN;"
    );
    let start = std::time::Instant::now();
    assert_eq!(run(&body, [1, 8], 1).unwrap(), run(&body, [1, 8], 1).unwrap());
    assert!(start.elapsed().as_micros() >= 400);
}

#[test]
fn blocks_beyond_the_resident_ones_get_in_when_all_wait() {
    let body = "red.add.u32 [out], 1; AGAIN: ld.acquire.gpu.u32 a, [out]; setp.ne.u32 p, a, 10240; @p bra AGAIN;";
    assert_eq!(run(body, [10, 1024], 0).unwrap()[0], 10240);
}

#[test]
fn activemask_sees_the_lanes_that_took_the_same_path() {
    let body = "mov.u32 a, %laneid; red.add.u32 [out+24], 1; setp.lt.u32 p, a, 5; @p bra FEW;
        activemask.b32 b; red.and.b32 [out+16], b; red.or.b32 [out], b; not.b32 b, b; red.or.b32 [out+4], b; ret;
        FEW: activemask.b32 b; red.add.u32 [out+8], b;";
    assert_eq!(run(body, [1, 32], 0).unwrap(), [0x1f_ffff_ffe0, 5 * 0x1f, 0, 32]);
}

#[test]
fn activemask_does_not_wait_for_a_spinning_lane() {
    let body = "mov.u32 a, %laneid; setp.eq.u32 p, a, 0; @p bra SPIN; activemask.b32 b; st.volatile.u32 [out], b; ret;
        SPIN: ld.volatile.u32 b, [out]; setp.eq.u32 p, b, 0; @p bra SPIN;";
    assert_eq!(run(body, [1, 4], 0).unwrap()[0], 0b1110);
}

#[test]
fn activemask_does_not_wait_for_a_lane_that_sleeps_between_polls() {
    let body = "mov.u32 a, %laneid; setp.eq.u32 p, a, 0; @p bra SPIN; activemask.b32 b; st.volatile.u32 [out], b; ret;
        SPIN: mov.u32 c, 0; AGAIN: add.u32 c, c, 1; nanosleep.u32 1000; ld.volatile.u32 b, [out];
        setp.eq.u32 p, b, 0; @p bra AGAIN; st.u32 [out+8], c;";
    let [mask, polls, ..] = run(body, [1, 4], 0).unwrap();
    assert!(mask == 0b1110 && polls < 100, "mask {mask:#b} after {polls} polls");
}

#[test]
fn wide_atomics_compare_both_halves() {
    let body = ".reg .b128 old, new; mov.b128 new, {1, 2}; atom.exch.b128 old, [out], new;
        mov.b128 old, {1, 3}; mov.b128 new, {8, 8}; atom.cas.b128 old, [out], old, new;
        mov.b128 new, {5, 6}; atom.cas.b128 old, [out], old, new; st.relaxed.gpu.b128 [out+16], old;";
    assert_eq!(run(body, [1, 1], 0).unwrap(), [5, 6, 1, 2]);
}

#[test]
fn a_jump_may_land_between_a_comparison_and_its_branch() {
    let body = "mov.pred p, 1; bra MIDDLE; setp.ne.u32 p, a, a; MIDDLE: @p bra END; trap; END: st.u32 [out], 1;";
    assert_eq!(run(body, [1, 1], 0).unwrap()[0], 1);
}

#[test]
fn a_jump_table_picks_its_label() {
    let body = "mov.u32 a, %tid.x; TABLE: .branchtargets ZERO, ONE; brx.idx a, TABLE;
        ONE: st.u32 [out+8], a; ret; ZERO: st.u32 [out], 9;";
    assert_eq!(run(body, [1, 2], 0).unwrap(), [9, 1, 0, 0]);
}

#[test]
fn units_share_visible_names_and_keep_private_ones() {
    let get = |linkage, value| {
        format!(
            "{linkage} .func (.param .b32 r) get() {{ .reg .b32 a; ld.u32 a, [own]; add.u32 a, a, {value}; st.param.b32 [r], a; }}"
        )
    };
    let body = kernel(".param .b32 r; call (r), get; ld.param.b32 a, [r]; ld.u32 b, [own]; st.v2.u32 [out], {a, b};");
    let first = format!(".global .u32 own = 1; {} {body}", get(".weak", 10));
    let second = format!(".global .u32 own = 2; {}", get(".visible", 20));
    assert_eq!(run_units(&[&first, &second], [1, 1], 0).unwrap()[0], (1 << 32) + 22);
}

#[test]
fn faults_name_the_thread_the_function_and_the_instruction() {
    for (body, code, what) in [
        ("ld.u64 x, [out+4]", Code::MISALIGNED, "misaligned 8-byte"),
        ("st.u8 [out+8192], 1", Code::ILLEGAL_ADDRESS, "offset 8192 of `out`, a variable of 8192 bytes"),
        ("st.u8 [out+-1], 1", Code::ILLEGAL_ADDRESS, "global address"),
        ("atom.add.u32 a, [0], 1", Code::ILLEGAL_ADDRESS, "global address 0x0"),
        ("ld.local.u32 a, [4096]", Code::ILLEGAL_ADDRESS, "local address"),
        ("ld.shared.u32 a, [tile+2048]", Code::ILLEGAL_ADDRESS, "shared address"),
        ("discard.global.L2 [out+64], 128", Code::MISALIGNED, "misaligned 128-byte"),
        ("call out", Code::INVALID_PC, "not a device function"),
        ("alloca.u64 x, 1000000000", Code::ILLEGAL_ADDRESS, "stack overflow"),
    ] {
        let stop = run(&format!("mov.u32 a, %tid.x; setp.eq.u32 p, a, 3; @p {body};"), [1, 8], 0).unwrap_err();
        assert_eq!((stop.cause, stop.code), (Cause::Fault, code), "{body}");
        let place = format!("at `@p {body}` in function test, thread [3,0,0] of block [0,0,0]");
        assert!(stop.text.contains(what) && stop.text.contains(&place), "{}", stop.text);
    }
}

#[test]
fn only_a_plain_read_may_touch_the_element_after_a_heap_block() {
    let succeeds = |access| {
        let body = format!(".param .b64 r; call (r), malloc, (16); ld.param.b64 x, [r]; {access};");
        let unit = format!(".extern .func (.param .b64 r) malloc(.param .b64 size); {}", kernel(&body));
        run_units(&[&unit], [1, 1], 0).is_ok()
    };
    let accesses = [
        "ld.u32 a, [x+16]",
        "ld.u32 a, [x+20]",
        "ld.volatile.u32 a, [x+16]",
        "st.u32 [x+16], 1",
        "ld.u32 a, [out+8192]",
    ];
    assert_eq!(accesses.map(succeeds), [true, false, false, false, false]);
}

#[test]
fn a_deadlock_is_found_while_another_block_spins() {
    let body = "mov.u32 a, %ctaid.x; setp.eq.u32 p, a, 0; SPIN: @p bra SPIN;
        mov.u32 a, %tid.x; setp.eq.u32 p, a, 0; @p bar.warp.sync 3; @!p bar.sync 0;";
    let text = run(body, [2, 2], 0).unwrap_err().text;
    assert!(text.starts_with("deadlock: 2 threads: 1 wait for their block at `@!p bar.sync 0`"), "{text}");
    assert!(text.contains(
        "1 wait for their warp at `@p bar.warp.sync 3` in function test, such as thread [0,0,0] of block [1,0,0]"
    ));
}

#[test]
fn endless_recursion_is_a_fault() {
    let unit = format!(".func again() {{ call again; }} {}", kernel("call again;"));
    assert!(run_units(&[&unit], [1, 1], 0).unwrap_err().text.starts_with("stack overflow"));
}

#[test]
fn what_is_not_understood_is_unimplemented_once_reached() {
    for instruction in ["frob.b32 a", "add.frob.u32 a, a, a", "add.u32 a, a", "mov.u32 a, %pm0", "mov.u32 a, 1*2"] {
        assert!(run(&format!("ret; {instruction};"), [1, 1], 0).is_ok());
        let stop = run(&format!("{instruction};"), [1, 1], 0).unwrap_err();
        assert!(stop.cause == Cause::Unimplemented && stop.text.contains(instruction), "{}", stop.text);
    }
}

#[test]
fn what_a_gpu_need_not_notice_is_undefined() {
    for (body, what) in [
        ("st.shared.u32 [tile+64], 1", "offset 64 of `tile`, a variable of 64 bytes"),
        (".local .b32 own; cvta.local.u64 x, own; atom.add.u32 a, [x], 1", "32-bit atomic on local memory"),
        ("cvta.const.u64 x, fixed; st.u32 [x], 1", "read-only"),
    ] {
        let stop = run_units(&[&format!(".const .b32 fixed; {}", kernel(&format!("{body};")))], [1, 1], 0).unwrap_err();
        assert!(stop.cause == Cause::Undefined && stop.text.contains(what), "{}", stop.text);
    }
}

#[test]
fn the_word_around_a_shared_byte_may_be_used_atomically_wherever_the_byte_lies() {
    let body = ".shared .b8 first[1], second[1]; st.shared.u8 [first], 1; st.shared.u8 [second], 5;
        mov.u32 a, second; and.b32 a, a, -4; atom.shared.add.u32 b, [a], 2; ld.shared.u8 c, [second]; st.u32 [out], c;";
    assert_eq!(run(body, [1, 1], 0).unwrap()[0], 7);
}

#[test]
fn a_vector_load_may_pass_the_end_only_with_elements_that_are_not_used() {
    let using = |element: u32| {
        let body = format!(".reg .b32 v<4>; ld.v4.u32 {{v0, v1, v2, v3}}, [pair]; st.u32 [out], v{element};");
        run_units(&[&format!(".global .align 16 .u32 pair[2] = {{5, 6}}; {}", kernel(&body))], [1, 1], 0)
    };
    assert_eq!(using(1).unwrap()[0], 6);
    assert!(using(2).unwrap_err().text.contains("offset 8 of `pair`"));
}

#[test]
fn an_atomic_on_the_stack_works_only_for_a_lone_thread() {
    let body = ".local .b32 own; cvta.local.u64 x, own; st.relaxed.gpu.u32 [x], 4; red.relaxed.gpu.add.u32 [x], 1;
        ld.acquire.gpu.u32 a, [x]; st.u32 [out], a;";
    assert_eq!(run(body, [1, 1], 0).unwrap()[0], 5);
    assert_eq!(run(body, [1, 2], 0).unwrap_err().cause, Cause::Undefined);
}

#[test]
fn fresh_registers_stacks_and_shared_memory_hold_the_seeds_garbage() {
    let body = ".local .b64 own; st.u64 [out], x; ld.local.u64 y, [own]; st.u64 [out+8], y;
        ld.shared.u64 y, [tile]; st.u64 [out+16], y; discard.global.L2 [out+128], 128; ld.u64 y, [out+248]; st.u64 [out+24], y;";
    let [first, again, other] = [0, 0, 1].map(|seed| run(body, [1, 1], seed).unwrap());
    assert_eq!(first, again);
    assert!((0..4).all(|word| first[word] != other[word] && !first[word].to_le_bytes().contains(&0)), "{first:x?}");
}

#[test]
fn registers_that_share_a_slot_keep_their_values_around_loops_and_branches() {
    let body = ".reg .b32 r<6>; mul.lo.u32 r0, thread, 3; mov.u32 r1, 0; mov.u32 r2, thread;
        LOOP: and.b32 r3, r2, 1; setp.eq.u32 p, r3, 0; @p bra EVEN; add.u32 r4, r0, r2; add.u32 r1, r1, r4;
        EVEN: sub.u32 r2, r2, 1; setp.ge.s32 p, r2, 0; @p bra LOOP; add.u32 r5, r1, 1; red.add.u32 [out], r5;";
    let of_thread =
        |thread: u64| 1 + (0..=thread).filter(|step| step % 2 == 1).map(|step| 3 * thread + step).sum::<u64>();
    assert_eq!(run(body, [1, 40], 0).unwrap()[0], (0..40).map(of_thread).sum());
}

#[test]
fn freed_memory_is_invalid_and_comes_back_as_garbage() {
    let mut bus = new_bus(0);
    for size in [700_001, 1_500_001] {
        let mut seen = BTreeSet::new();
        for _ in 0..12 {
            let block = bus.memory.allocate(size, 1, Origin::Device, 0).unwrap();
            let is_valid =
                [block.start - 1, block.start, block.end() - 1, block.end()].map(|at| bus.memory.find(at).is_some());
            assert_eq!(is_valid, [false, true, true, false]);
            // SAFETY: the allocation has this size.
            let bytes = unsafe { std::slice::from_raw_parts_mut(block.bytes_at(block.start), size as usize) };
            assert!(!bytes.contains(&0));
            bytes.fill(0);
            bus.free(block);
            assert!(bus.memory.find(block.start).is_none());
            seen.insert(block.start);
        }
        assert!((2..12).contains(&seen.len()));
    }
}
