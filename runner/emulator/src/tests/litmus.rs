//! Small programs with an outcome that no interleaving explains, in the versions that allow it and that forbid it.

use super::{blocks, kernel, launch, roles};

const INSTANCES: usize = 64;

/// How often the outcome occurs in several runs of 64 instances. Each role is a block, which has `X`, `Y` and `Z` for
/// its instance's locations and loads into `a` and `b`. The outcome is of those two for each role, and then the final
/// `X` and `Y`; a `_` stands for any value.
fn occurrences(bodies: &[&str], outcome: &str) -> Vec<usize> {
    let code = roles("block", bodies).replace("X", "[x]").replace("Y", "[x+4]").replace("Z", "[x+8]");
    let body = format!(
        "mad.wide.u32 x, thread, 64, out; mov.u32 a, 0; mov.u32 b, 0; {code}
        mad.wide.u32 x, block, 8, x; st.v2.u32 [x+16], {{a, b}};"
    );
    let count = |seed| {
        let ran = launch(&[&kernel(&body)], blocks(bodies.len() as u32, INSTANCES as u32), seed).unwrap();
        assert_eq!(ran.races, [""; 0]);
        let is_wanted = |instance: &&[u64]| {
            let pairs = instance[2..][..bodies.len()].iter().chain(&instance[..1]);
            let digits = pairs.flat_map(|pair| [*pair as u8 + b'0', (pair >> 32) as u8 + b'0']);
            digits
                .zip(outcome.bytes().filter(|&byte| byte != b' '))
                .all(|(found, wanted)| wanted == b'_' || found == wanted)
        };
        ran.words.chunks(8).take(INSTANCES).filter(is_wanted).count()
    };
    (0..12).map(count).collect()
}

#[track_caller]
fn check(bodies: &[&str], outcome: &str, weak: &[&str], strong: &[&str]) {
    let with = |fence: &str| {
        let bodies: Vec<String> = bodies
            .iter()
            .map(|body| {
                body.replace("st ", "st.relaxed.gpu.u32 ").replace("ld ", "ld.relaxed.gpu.u32 ").replace('|', fence)
            })
            .collect();
        occurrences(&bodies.iter().map(String::as_str).collect::<Vec<_>>(), outcome)
    };
    for fence in weak {
        let counts = with(fence);

        assert!(counts.iter().filter(|&&count| count > 0).count() >= 11, "{bodies:?} with `{fence}`: {counts:?}");
    }
    for fence in strong {
        assert_eq!(with(fence), [0; 12], "{bodies:?} with `{fence}`");
    }
}

const LIGHT: &str = "fence.acq_rel.gpu;";
const HEAVY: &str = "fence.sc.gpu;";
const NARROW: &str = "fence.sc.cta;";

#[test]
fn message_passing() {
    check(&["st X, 1; | st Y, 1;", "ld a, Y; | ld b, X;"], "__ 10", &["", NARROW], &[LIGHT, HEAVY]);
    check(&["st X, 1; st Y, 1;", "ld a, Y; | ld b, X;"], "__ 10", &[HEAVY], &[]);
    check(&["st X, 1; | st Y, 1;", "ld a, Y; ld b, X;"], "__ 10", &[HEAVY], &[]);
}

#[test]
fn an_addition_of_zero_is_as_stale_as_a_load() {
    let bodies = ["red.add.u32 X, 1; | red.add.u32 Y, 1;", "atom.add.u32 a, Y, 0; | atom.add.u32 b, X, 0;"];
    check(&bodies, "__ 10", &["", NARROW], &[LIGHT]);
    check(
        &["st X, 1; | atom.add.u32 a, Y, 0; | ld b, Z;", "st Z, 1; | atom.add.u32 a, Y, 1; | ld b, X;"],
        "_0 _0",
        &[""],
        &[LIGHT],
    );
}

#[test]
fn store_buffering() {
    check(&["st X, 1; | ld a, Y;", "st Y, 1; | ld a, X;"], "0_ 0_", &["", LIGHT, NARROW], &[HEAVY]);
}

#[test]
fn independent_reads_of_independent_writes() {
    let bodies = ["st X, 1;", "st Y, 1;", "ld a, X; | ld b, Y;", "ld a, Y; | ld b, X;"];
    check(&bodies, "__ __ 10 10", &["", LIGHT], &[HEAVY]);
}

#[test]
fn two_writes_each() {
    check(&["st X, 1; | st Y, 2;", "st Y, 1; | st X, 2;"], "__ __ 11", &["", LIGHT], &[HEAVY]);
}

#[test]
fn causality_through_a_third_thread() {
    check(&["st X, 1;", "ld a, X; | st Y, 1;", "ld a, Y; | ld b, X;"], "__ 1_ 10", &[""], &[LIGHT]);
    check(&["st X, 1; | st Y, 1;", "ld a, Y; | st Z, 1;", "ld a, Z; | ld b, X;"], "__ 1_ 10", &[""], &[LIGHT]);
}

#[test]
fn one_location_is_coherent() {
    check(&["st X, 1; st X, 2;", "ld a, X; ld b, X;"], "__ 21", &[], &[""]);
    check(&["st X, 1; st X, 2;", "ld a, X;"], "__ __ 1_", &[], &[""]);
    check(&["st X, 1;", "ld a, X; st X, 2;"], "__ 1_ 1_", &[], &[""]);
    check(&["st X, 1; ld a, X;", "st X, 2; ld a, X;"], "2_ 1_", &[], &[""]);
    check(&["st X, 2;", "atom.add.u32 a, X, 1;"], "__ 0_ 1_", &[], &[""]);
    check(&["st X, 4;", "atom.add.u32 a, X, 1;", "atom.add.u32 a, X, 1;"], "__ 0_ 0_", &[], &[""]);
}

#[test]
fn a_thread_that_stores_again_and_again_leaves_its_last_values_to_stale_loads() {
    // The writers count to 40 in words of their own, which is a streak, before the readers look.
    let count =
        "AGAIN: ld.volatile.u32 a, [x]; add.u32 a, a, 1; st.volatile.u32 [x], a; setp.ne.u32 p, a, 40; @p bra AGAIN;";
    let look = "nanosleep.u32 1000000; ld.volatile.u32 a, [x]; ld.volatile.u32 b, [x]; st.v2.u32 [x+8], {a, b};";
    let body = format!("mad.wide.u32 x, thread, 16, out; {}", roles("block", &[count, look]));
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let ran = launch(&[&kernel(&body)], blocks(2, 64), seed).unwrap();
        for instance in ran.words.chunks(2).take(64) {
            let (first, second) = (instance[1] as u32, (instance[1] >> 32) as u32);
            assert!(instance[0] == 40 && first <= second, "{instance:x?}");
            seen.extend([first, second]);
        }
    }
    assert_eq!(Vec::from_iter(seen), Vec::from_iter(33..=40));
}
