//! The checks on matrix instructions. Their results are tested with a real compiler.

use super::{assert_race, blocks, run};

const ROOM: &str = ".shared .align 16 .b8 room[512]; mov.u32 a, room; mad.lo.u32 a, thread, 16, a;";
const LOAD_ROWS: &str = "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {b}, [a];";

#[test]
fn only_the_lanes_that_give_a_row_access_it() {
    let write_row = |lane| format!("setp.eq.u32 p, thread, 20; @p st.shared.u32 [room+{}], 1;", 16 * lane);
    let body = |lane, between| format!("{ROOM} {} {between} {LOAD_ROWS} st.u32 [out], 0;", write_row(lane));
    assert_race(&body(7, ""), blocks(1, 32), Some("ldmatrix"));
    assert_race(&body(7, "bar.warp.sync -1;"), blocks(1, 32), None);
    assert_race(&body(8, ""), blocks(1, 32), None);
}

#[test]
fn two_warps_race_on_a_stored_fragment() {
    let store = "mov.u32 c, thread; wmma.store.d.sync.aligned.row.m16n16k16.f32 [out], {c, c, c, c, c, c, c, c}, 16;";
    assert_race(store, blocks(1, 32), None);
    assert_race(store, blocks(1, 64), Some("wmma.store"));
}

#[test]
fn a_bad_matrix_instruction_stops_the_kernel() {
    let past_the_end = "wmma.load.a.sync.aligned.row.m16n16k16.s8 {a, b}, [out], 1024; st.v2.u32 [out], {a, b};";
    for (body, threads, words) in [
        (format!("{ROOM} {LOAD_ROWS}"), 31, "lacks some of its 32 threads"),
        (format!("{ROOM} add.u32 a, a, 8; {LOAD_ROWS}"), 32, "misaligned 16-byte access"),
        (format!("{ROOM} stmatrix.sync.aligned.m8n8.x4.shared.b16 [a+16], {{b, b, b, b}};"), 32, "out of bounds"),
        (past_the_end.to_owned(), 32, "out of bounds"),
        (
            "mma.sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.xor.popc {a, b}, {a}, {b}, {a, b};".to_owned(),
            32,
            "mma.sync",
        ),
    ] {
        let stop = run(&body, [1, threads], 0).unwrap_err();
        assert!(stop.text.contains(words), "{}", stop.text);
    }
}
