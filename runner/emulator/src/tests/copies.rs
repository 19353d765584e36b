//! Asynchronous copies, mbarriers, and the shared memory of other blocks.

use super::{assert_race, blocks, clusters, kernel, launch, roles, run};
use crate::error::Cause;

const UNAWAITED: Option<&str> = Some("Nothing shows that the copy has ended");
const PREPARE: &str = "st.u32 [out+16], 5; st.shared.u32 [tile], 1; st.shared.u32 [tile+16], 1;";
const READ: &str = "ld.shared.u32 c, [tile]; st.u32 [out], c;";
const INIT: &str = ".shared .b64 gate; mbarrier.init.shared.b64 [gate], 1;";
const AWAIT: &str = "{ SPIN: mbarrier.try_wait.parity.shared.b64 p, [gate], 0; @!p bra SPIN; }";

#[test]
fn a_small_copy_lands_when_its_group_is_awaited() {
    let copy = |offset| format!("cp.async.ca.shared.global [tile+{offset}], [out+16], 16; cp.async.commit_group;");
    for (first, second, race, found) in [(0, 16, None, 5), (16, 0, UNAWAITED, 1)] {
        let body = format!("{PREPARE} {} {} cp.async.wait_group 1; {READ}", copy(first), copy(second));
        assert_race(&body, blocks(1, 1), race);
        assert_eq!(run(&body, [1, 1], 0).unwrap()[0], found);
    }
    assert_race(&format!("{} st.u32 [out+16], 6; cp.async.wait_all;", copy(0)), blocks(1, 1), UNAWAITED);
}

#[test]
fn a_wait_covers_only_its_own_threads_copies() {
    let copy = roles("thread", &["cp.async.ca.shared.global [tile], [out+16], 4;"]);
    assert_race(&format!("{copy} cp.async.wait_all; bar.sync 0; {READ}"), blocks(1, 2), None);
    assert_race(&format!("{copy} bar.sync 0; cp.async.wait_all; {READ}"), blocks(1, 2), UNAWAITED);
}

#[test]
fn a_copy_that_reports_to_an_mbarrier_needs_a_successful_wait() {
    let bulk = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [tile], [out+16], 16, [gate];";
    let expecting = format!("mbarrier.arrive.expect_tx.shared.b64 _, [gate], 16; {bulk}");
    let small = "cp.async.ca.shared.global [tile], [out+16], 4; cp.async.mbarrier.arrive.noinc.shared.b64 [gate];";
    for copy in [&expecting, small] {
        let body = |wait: &str| format!("{PREPARE} {INIT} {copy} {wait} {READ}");
        assert_race(&body(AWAIT), blocks(1, 1), None);
        assert_eq!(run(&body(AWAIT), [1, 1], 0).unwrap()[0], 5);
        assert_race(&body("mbarrier.test_wait.parity.shared.b64 p, [gate], 0;"), blocks(1, 1), UNAWAITED);
    }
    assert_race(
        &format!("{INIT} {bulk} mbarrier.arrive.shared.b64 _, [gate]; {AWAIT} {READ}"),
        blocks(1, 1),
        UNAWAITED,
    );
}

#[test]
fn a_wait_for_the_reads_of_a_bulk_copy_frees_its_source_only() {
    let copy = "cp.async.bulk.global.shared::cta.bulk_group [out+16], [tile], 16; cp.async.bulk.commit_group;";
    let (reuse, read) = ("st.shared.u32 [tile], 9;", "ld.u32 c, [out+16];");
    assert_race(&format!("{copy} {reuse} cp.async.bulk.wait_group 0;"), blocks(1, 1), UNAWAITED);
    assert!(run(copy, [1, 1], 0).unwrap_err().text.starts_with("a block ends without waiting"));
    assert_race(&format!("{copy} cp.async.bulk.wait_group.read 0; {reuse}"), blocks(1, 1), None);
    assert_race(&format!("{copy} cp.async.bulk.wait_group.read 0; {read}"), blocks(1, 1), UNAWAITED);
    assert_race(
        &format!("{copy} cp.async.bulk.wait_group.read 0; cp.async.bulk.wait_group 0; {read}"),
        blocks(1, 1),
        None,
    );
}

#[test]
fn an_mbarrier_orders_what_was_released_in_the_awaited_phase() {
    let body = |writer: &str| {
        ".shared .b64 gate;".to_owned()
            + &roles("thread", &["mbarrier.init.shared.b64 [gate], 1;"])
            + "bar.sync 0;"
            + &roles("thread", &[writer, &format!("{AWAIT} {READ}")])
    };
    let write = "st.shared.u32 [tile], 3;";
    assert_race(&body(&format!("{write} mbarrier.arrive.shared.b64 _, [gate];")), blocks(1, 2), None);
    assert_race(
        &body(&format!("{write} mbarrier.arrive.relaxed.cta.shared.b64 _, [gate];")),
        blocks(1, 2),
        Some("`tile`"),
    );
    assert_race(&body(&format!("mbarrier.arrive.shared.b64 _, [gate]; {write}")), blocks(1, 2), Some("`tile`"));
}

#[test]
fn the_end_of_an_mbarrier_races_with_the_waits_of_other_warps() {
    let (init, end) = (
        "mbarrier.init.shared.b64 [gate], 1; mbarrier.arrive.shared.b64 _, [gate];",
        "nanosleep.u32 4000; mbarrier.inval.shared.b64 [gate];",
    );
    let body =
        format!(".shared .b64 gate; {} bar.sync 0; {AWAIT} {}", roles("thread", &[init]), roles("thread", &[end]));
    assert_race(&body, blocks(1, 32), None);
    assert_race(&body, blocks(1, 33), Some("end of the mbarrier's life"));
}

#[test]
fn an_mbarrier_must_be_initialised_and_in_shared_memory() {
    for (body, words) in [
        ("mbarrier.init.b64 [out], 1;".to_owned(), "not in shared memory"),
        ("mbarrier.arrive.shared.b64 _, [tile];".to_owned(), "not initialised"),
        (format!("{INIT} mbarrier.inval.shared.b64 [gate]; {AWAIT}"), "not initialised"),
    ] {
        let stop = run(&body, [1, 1], 0).unwrap_err();
        assert!(stop.cause == Cause::Undefined && stop.text.contains(words), "{}", stop.text);
    }
}

#[test]
fn a_blocks_shared_memory_must_outlive_every_use() {
    let sync = "barrier.cluster.arrive; barrier.cluster.wait;";
    let read = "mov.u32 a, tile; mapa.shared::cluster.u32 a, a, 0; ld.shared::cluster.u32 c, [a]; st.u32 [out], c;";
    let body = |owner: &str, ending: &str| {
        format!("st.shared.u32 [tile], 4; {sync} {} {ending}", roles("block", &[owner, read]))
    };
    assert_race(&body("", sync), clusters(1, 2), None);
    assert_race(&body("nanosleep.u32 2000;", ""), clusters(1, 2), Some("end of the memory's life"));
    let late = format!("{sync} {}", roles("block", &["", &format!("nanosleep.u32 2000; {read}")]));
    assert!(launch(&[&kernel(&late)], clusters(1, 2), 0).is_err_and(|stop| stop.text.contains("which has ended")));
}

#[test]
fn each_block_must_await_its_own_share_of_a_multicast() {
    let sync = "barrier.cluster.arrive; barrier.cluster.wait;";
    let copy =
        "st.u32 [out+16], 5; cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster
        [tile], [out+16], 16, [gate], 5;";
    let read = "ld.shared.u32 c, [tile]; red.add.u32 [out], c;";
    let body = |last: &str| {
        let receivers = roles("block", &[&format!("{copy} {AWAIT} {read}"), "st.shared.u32 [tile], 1;", last]);
        format!("{INIT} mbarrier.arrive.expect_tx.shared.b64 _, [gate], 16; {sync} {receivers} {sync}")
    };
    let right = body(&format!("{AWAIT} {read}"));
    assert_race(&right, clusters(1, 3), None);
    assert_eq!(launch(&[&kernel(&right)], clusters(1, 3), 0).unwrap().words[0], 10);
    assert_race(&body(&format!("nanosleep.u32 2000; {read} {AWAIT}")), clusters(1, 3), UNAWAITED);
    assert!(launch(&[&kernel(&right)], clusters(1, 2), 0).is_err_and(|stop| stop.text.contains("out of bounds")));
}
