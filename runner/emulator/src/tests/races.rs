use super::{assert_race, blocks, clusters, kernel, launch, roles};

const RACE: Option<&str> = Some("data race");
const WRITE: &str = "st.u32 [out], 7;";
const READ: &str = "ld.u32 c, [out]; st.u32 [out+64], c;";

fn await_flag(load: &str, value: u32) -> String {
    format!("{{ SPIN: {load} a, [out+8]; setp.ne.u32 p, a, {value}; @p bra SPIN; }}")
}

#[test]
fn a_flag_publishes_only_with_a_release_and_an_acquire_whose_scopes_reach() {
    for (store, load, after, race) in [
        ("st.release.gpu", "ld.acquire.gpu", "", None),
        ("st.release.sys", "ld.acquire.gpu", "", None),
        ("fence.acq_rel.gpu; st.relaxed.gpu", "ld.relaxed.gpu", "fence.acq_rel.gpu;", None),
        ("membar.gl; st.volatile", "ld.volatile", "membar.gl;", None),
        ("fence.release.gpu; st.relaxed.gpu", "ld.relaxed.gpu", "ld.acquire.gpu.u32 a, [out+8];", None),
        ("st.release.gpu.u32 [out+8], 2; st.relaxed.gpu", "ld.acquire.gpu", "", None),
        ("st.relaxed.gpu", "ld.acquire.gpu", "", Some("Nothing orders the two blocks")),
        ("st.release.gpu", "ld.relaxed.gpu", "", RACE),
        ("st.release.cta", "ld.acquire.gpu", "", Some("Both need device scope")),
        ("st.release.gpu", "ld.acquire.cluster", "", Some("Both need device scope")),
        ("fence.acq_rel.cta; st.relaxed.gpu", "ld.acquire.gpu", "", RACE),
        ("fence.acquire.gpu; st.relaxed.gpu", "ld.acquire.gpu", "", RACE),
        ("st.release.gpu", "ld.relaxed.gpu", "fence.acq_rel.cta;", RACE),
        ("st.release.gpu", "ld.relaxed.gpu", "fence.release.gpu;", RACE),
        ("st.release.gpu.u32 [out+16], 2; st.relaxed.gpu", "ld.acquire.gpu", "", RACE),
    ] {
        let (writer, reader) =
            (format!("{WRITE} {store}.u32 [out+8], 1;"), await_flag(&format!("{load}.u32"), 1) + after + READ);
        assert_race(&roles("block", &[&writer, &reader]), blocks(2, 1), race);
    }
}

#[test]
fn a_release_covers_only_what_its_own_thread_did_before() {
    let reader = await_flag("ld.acquire.gpu.u32", 1) + READ;
    assert_race(&roles("block", &[&format!("st.release.gpu.u32 [out+8], 1; {WRITE}"), &reader]), blocks(2, 1), RACE);
    assert_race(
        &roles("block", &[&format!("membar.gl; {WRITE} st.volatile.u32 [out+8], 1;"), &reader]),
        blocks(2, 1),
        RACE,
    );
    for (barrier, race) in [("", RACE), ("bar.warp.sync 3;", None), ("bar.sync 0;", None)] {
        let writers = roles("thread", &[WRITE]) + barrier + &roles("thread", &["", "st.release.gpu.u32 [out+8], 1;"]);
        assert_race(&roles("block", &[&writers, &roles("thread", &[&reader])]), blocks(2, 2), race);
    }
}

#[test]
fn cluster_scope_reaches_the_cluster_only() {
    let writer = format!("{WRITE} st.release.cluster.u32 [out+8], 1;");
    let reader = await_flag("ld.acquire.cluster.u32", 1) + READ;
    assert_race(&roles("block", &[&writer, &reader]), clusters(2, 2), None);
    assert_race(&roles("block", &["", &writer, &reader]), clusters(2, 2), RACE);
}

#[test]
fn only_a_read_modify_write_of_another_thread_carries_a_release_on() {
    for (middle, race) in [("red.relaxed.gpu.add.u32 [out+8], 1;", None), ("st.relaxed.gpu.u32 [out+8], 2;", RACE)] {
        let writer = format!("{WRITE} st.release.gpu.u32 [out+8], 1;");
        let signal = await_flag("ld.relaxed.gpu.u32", 1) + middle;
        let reader = await_flag("ld.relaxed.gpu.u32", 2) + "ld.acquire.gpu.u32 a, [out+8];" + READ;
        assert_race(&roles("block", &[&writer, &signal, &reader]), blocks(3, 1), race);
    }
}

#[test]
fn the_order_of_two_fences_excuses_nothing() {
    let reader = format!("nanosleep.u32 2000; membar.gl; {READ}");
    assert_race(&roles("block", &[&format!("{WRITE} membar.gl;"), &reader]), blocks(2, 1), RACE);
}

#[test]
fn the_thread_that_counts_last_may_reset_the_counter() {
    let reset = "setp.eq.u32 p, a, 63; @p st.u32 [out], 0;";
    assert_race(&format!("atom.add.u32 a, [out], 1; {reset}"), blocks(8, 8), None);
    let own_bit =
        "shl.b32 b, 1, thread; atom.or.b32 a, [out], b; or.b32 a, a, b; setp.eq.u32 p, a, -1; @p st.u32 [out], 0;";
    assert_race(own_bit, blocks(1, 32), None);
    let wait = await_flag("ld.relaxed.gpu.u32", 3) + "st.u32 [out+8], 0;";
    let count = "red.add.u32 [out+8], 1;";
    assert_race(&roles("block", &[count, count, count, &wait]), blocks(4, 1), None);
    let blind = "nanosleep.u32 2000; atom.add.u32 a, [out+8], 1; ld.u32 c, [out+8]; st.u32 [out], c;";
    assert_race(&roles("block", &[count, blind]), blocks(2, 1), RACE);
}

#[test]
fn barriers_order_those_who_take_part() {
    let in_warps =
        |bodies: &[&str]| "shr.u32 b, thread, 5; and.b32 thread, thread, 31;".to_owned() + &roles("b", bodies);
    let (write, read) = (roles("thread", &[WRITE]), roles("thread", &[READ]));
    let (arrive, sync) = ("bar.arrive 1, 64;", "bar.sync 1, 64;");
    assert_race(&in_warps(&[&(write.clone() + arrive), &format!("{sync} {read}")]), blocks(1, 96), None);
    assert_race(&in_warps(&[&(write.clone() + sync), &format!("{arrive} {read}")]), blocks(1, 96), RACE);
    assert_race(&in_warps(&[&(write.clone() + sync), sync, &read]), blocks(1, 96), Some("__syncthreads()"));
    let write_and_exit = format!("{WRITE} exit;");
    assert_race(&(roles("thread", &[&write_and_exit]) + "bar.sync 0;" + READ), blocks(1, 64), None);
    for (mask, race) in [(3, None), (5, Some("__syncwarp()"))] {
        let sync = format!("bar.warp.sync {mask};");
        let partner = |lane: u32| if mask >> lane & 1 == 1 { sync.as_str() } else { "" };
        let bodies = [format!("{WRITE} {sync}"), format!("{} {READ}", partner(1)), partner(2).to_owned()];
        assert_race(&(roles("thread", &bodies.each_ref().map(String::as_str)) + "bar.sync 0;"), blocks(1, 4), race);
    }
    for (mask, race) in [(-1, None), (7, None), (6, RACE)] {
        let rest = format!("atom.add.u32 a, [out+8], 1; bar.warp.sync {mask}; {READ}");
        assert_race(&(roles("thread", &[&write_and_exit]) + &rest), blocks(1, 3), race);
    }
    assert_race(&format!("{write} shfl.sync.idx.b32 a, thread, 0, 31, -1; {READ}"), blocks(1, 32), RACE);
}

#[test]
fn a_relaxed_arrival_at_the_clusters_barrier_needs_a_fence() {
    for (arrive, race) in [
        ("barrier.cluster.arrive;", None),
        ("barrier.cluster.arrive.relaxed;", RACE),
        ("fence.acq_rel.cluster; barrier.cluster.arrive.relaxed;", None),
    ] {
        let body = roles("block", &[WRITE]) + arrive + "barrier.cluster.wait;" + &roles("block", &["", READ]);
        assert_race(&body, clusters(1, 2), race);
    }
}

#[test]
fn equal_stores_do_not_race_but_each_thread_must_make_one() {
    assert_race(&format!("{WRITE} {READ}"), blocks(8, 96), None);
    assert_race(&(roles("block", &[WRITE, WRITE]) + READ), blocks(3, 1), RACE);
    assert_race("st.u32 [out], thread;", blocks(1, 2), RACE);
    assert_race("ld.u32 a, [out]; add.u32 a, a, 1; st.u32 [out], a;", blocks(1, 32), RACE);
}

#[test]
fn a_load_counts_only_if_a_gate_lets_it_through() {
    for (is_open, race) in [(0, None), (1, RACE)] {
        for (load, gate) in [
            ("ld.u32 v, [out]", "selp.u32 w, v, 5, open; st.u32 [out+64], w;"),
            ("ld.v4.u32 {v, _, _, _}, [out]", "selp.u32 w, v, 5, open; st.u32 [out+64], w;"),
            ("ld.u32 v, [out]", "setp.ne.u32 r, v, 7; and.pred s, r, open; @s st.u32 [out+64], 1;"),
        ] {
            let reader =
                format!(".reg .b32 v, w; .reg .pred open, r, s; setp.eq.u32 open, block, {is_open}; {load}; {gate}");
            assert_race(&roles("block", &[WRITE, &reader]), blocks(2, 1), race);
        }
    }
}

#[test]
fn each_element_of_a_vector_counts_by_itself() {
    let (load, keep) = (".reg .b32 v<4>; ld.v4.u32 {v0, v1, v2, v3}, [out];", "st.u32 [out+64], v1;");
    assert_race(&roles("block", &[WRITE, &format!("{load} {keep}")]), blocks(2, 1), None);
    assert_race(&roles("block", &[WRITE, &format!("{load} {keep} st.u32 [out+68], v0;")]), blocks(2, 1), RACE);
    for (wanted, race) in [(0, None), (1, RACE)] {
        let choose = format!(".reg .b32 w; setp.eq.u32 p, block, {wanted}; selp.u32 w, v0, v1, p; st.u32 [out+64], w;");
        assert_race(&roles("block", &[WRITE, &format!("{load} {choose}")]), blocks(2, 1), race);
    }
}

#[test]
fn a_load_that_was_moved_ahead_counts_where_its_value_is_used() {
    for (user, race) in [(0, None), (1, RACE)] {
        for usage in [
            "mov.u32 a, 0; LOOP: add.u32 w, b, v; selp.u32 b, w, b, p; add.u32 a, a, 1; setp.lt.u32 r, a, 3; @r bra LOOP;",
            "@!p bra SKIP; st.u32 [out+8], v; SKIP:",
            "@!p mov.u32 v, 4; st.u32 [out+8], v;",
        ] {
            let reader = format!(
                ".reg .b32 v, w; .reg .pred r; setp.eq.u32 p, thread, {user}; ld.shared.u32 v, [tile]; {usage}"
            );
            let body = roles("thread", &["st.shared.u32 [tile], 7;", &reader]) + "bar.sync 0; st.u32 [out+16], 1;";
            assert_race(&body, blocks(1, 2), race);
        }
    }
    let used_after_barrier =
        ".reg .b32 v; ld.shared.u32 v, [tile]; bar.sync 0; setp.eq.u32 p, thread, 1; @p st.u32 [out], v;";
    assert_race(&(roles("thread", &["st.shared.u32 [tile], 7;"]) + used_after_barrier), blocks(1, 2), RACE);
    assert_race(&(used_after_barrier.to_owned() + &roles("thread", &["st.shared.u32 [tile], 7;"])), blocks(1, 2), None);
}

#[test]
fn one_thread_may_fence_for_another_across_a_barrier() {
    let (flag, wait) = (
        roles("thread", &["", "st.volatile.u32 [out+8], 1;"]),
        roles("thread", &["", &await_flag("ld.volatile.u32", 1)]),
    );
    for (barrier, fence, race) in [
        ("bar.sync 0;", "membar.gl;", None),
        ("bar.sync 1, 32;", "membar.gl;", None),
        ("bar.warp.sync 3;", "membar.gl;", None),
        ("", "membar.gl;", RACE),
        ("bar.sync 0;", "membar.cta;", RACE),
    ] {
        let writers = format!("{} {fence} {barrier} {flag}", roles("thread", &[WRITE]));
        let readers = format!("{wait} {barrier} {fence} {}", roles("thread", &[READ]));
        assert_race(&roles("block", &[&writers, &readers]), blocks(2, 2), race);
    }
}

#[test]
fn a_wider_atomic_races_only_on_the_byte_that_it_means() {
    let rounded_load = ".reg .b64 byte, pair; .reg .b16 v; add.u64 byte, out, 1; and.b64 pair, byte, -2; ld.relaxed.gpu.b16 v, [pair];";
    for (atomic, meant) in [(rounded_load, 1), ("atom.or.b32 a, [out], 0x10000;", 2)] {
        for byte in 0..4 {
            let body = roles("block", &[atomic, &format!("st.u8 [out+{byte}], 0x80;")]);
            assert_race(&body, blocks(2, 1), RACE.filter(|_| byte == meant));
        }
        assert_race(&roles("block", &[atomic, WRITE]), blocks(2, 1), RACE);
    }
}

#[test]
fn one_unordered_reader_among_thousands_is_remembered() {
    // Every block reads and then counts itself, and one leaves out the fence between.
    for (careless, race) in [(37, RACE), (1000, None)] {
        let body = format!(
            "ld.u32 c, [out]; setp.eq.u32 p, c, 9; @p trap; bar.sync 0; setp.ne.u32 p, thread, 0; @p exit;
            setp.ne.u32 p, block, {careless}; @p membar.gl; atom.add.u32 a, [out+8], 1; setp.ne.u32 p, block, 63; @p exit;
            {} membar.gl; {WRITE}",
            await_flag("ld.volatile.u32", 64)
        );
        assert_race(&body, blocks(64, 64), race);
    }
}

#[test]
fn a_report_names_both_lines_through_inlined_calls() {
    let name = "_Z3putPi".bytes().map(|byte| format!("{byte},")).collect::<String>();
    let store = ".loc 1 20 3\n.loc 2 5 1, function_name $put, inlined_at 1 20 3\nst.release.cta.u32 [out], 1;";
    let unit = format!(
        "{} .file 1 \"/tests/t.cu\" .file 2 \"/include/put.h\" .section .debug_str {{ $put: .b8 {name}0 }}",
        kernel(&roles("block", &[store, &format!(".loc 1 31 3\nnanosleep.u32 2000; {READ}")]))
    );
    let report = &launch(&[&unit], blocks(2, 1), 0).unwrap().races[0];
    let expected = "data race on byte 0 of variable `out`: write at t.cu:20 and read at t.cu:31
Earlier: release block-scope write by thread [0,0,0] of block [0,0,0], in the default stream
    st.release.cta.u32 [out], 1
    at /include/put.h:5 in put
    at /tests/t.cu:20 in test
Later: plain read by thread [0,0,0] of block [1,0,0], in the default stream
    ld.u32 c, [out]
    at /tests/t.cu:31 in test
Nothing orders the two blocks.";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn a_failed_compare_and_swap_excuses_the_plain_reads_of_its_own_thread_only() {
    // One thread wins the word. With 6 threads the losers fit a brief, and with 64 they need a location.
    for threads in [6, 64] {
        for (abstains, race) in [(threads, None), (3, Some("plain read"))] {
            let body = format!(
                "setp.ne.u32 p, thread, {abstains}; @p atom.cas.b32 a, [out], 0, 9; nanosleep.u32 4000; ld.u32 b, [out];
                mad.wide.u32 x, thread, 8, out; st.v2.u32 [x+8], {{a, b}};"
            );
            assert_race(&body, blocks(1, threads), race);
        }
    }
}

#[test]
fn a_reader_that_was_forgotten_for_lack_of_room_gives_no_verdict() {
    // The loser of the first swap has read the winner's store, which orders that store before its plain load.
    let race_for_a_word = |other_words: u32| {
        let body = format!(
            "atom.cas.b32 a, [out], 0, 9; mov.u32 c, thread; mov.u64 y, many;
            NEXT: mad.wide.u32 x, c, 4, y; atom.global.cas.b32 b, [x], 1, 2; add.u32 a, a, b;
            add.u32 c, c, 2; setp.lt.u32 p, c, {other_words}; @p bra NEXT;
            ld.u32 b, [out]; mad.wide.u32 x, thread, 8, out; st.v2.u32 [x+8], {{a, b}};"
        );
        launch(&[&format!(".global .b32 many[{other_words}]; {}", kernel(&body))], blocks(1, 2), 1)
    };
    assert_eq!(race_for_a_word(1000).map(|ran| ran.races).ok(), Some(Vec::new()));
    let stop = race_for_a_word(300_000).map(|ran| ran.races).unwrap_err();
    assert!(stop.text.contains("more atomic locations than the race check can hold"), "{}", stop.text);
}
