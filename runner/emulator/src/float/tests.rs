//! The software arithmetic against the host's.

use super::{Format, Round};
use crate::random::Random;

const NARROW: [Format; 4] = [Format::E4m3, Format::E5m2, Format::F16, Format::Bf16];

/// Any bits, or numbers close enough to cancel, or numbers with few bits, whose results are ties or exact.
fn operands(format: Format) -> impl Iterator<Item = [f64; 3]> {
    let mut random = Random(7);
    (0..30_000).map(move |case| {
        let base = random.draw();
        [0; 3].map(|_| match (case % 3, random.draw()) {
            (0, bits) => format.widen(bits),
            (1, bits) => format.widen(base ^ (bits & (format.sign_bit() | 0xff))),
            (_, bits) => format.widen(bits & !(u64::MAX >> (64 - format.fields().1 / 2))),
        })
    })
}

fn results(format: Format, [a, b, c]: [f64; 3], round: Round) -> [f64; 5] {
    let bits = [
        format.add(a, b, round),
        format.multiply(a, b, round),
        format.fma(a, b, c, round),
        format.divide(a, b, round),
        format.square_root(a, round),
    ];
    bits.map(|bits| format.widen(bits))
}

fn same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

#[test]
fn rounding_to_nearest_matches_the_host() {
    let single = |all: [f64; 3]| {
        let [a, b, c] = all.map(|value| value as f32);
        [a + b, a * b, a.mul_add(b, c), a / b, a.sqrt()].map(f64::from)
    };
    let double = |[a, b, c]: [f64; 3]| [a + b, a * b, a.mul_add(b, c), a / b, a.sqrt()];
    for (format, host) in [(Format::F32, single as fn(_) -> _), (Format::F64, double)] {
        for case in operands(format) {
            let (found, expected) = (results(format, case, Round::NearestEven), host(case));
            assert!(found.into_iter().zip(expected).all(|(a, b)| same(a, b)), "{case:?}: {found:?}, not {expected:?}");
        }
    }
}

#[test]
fn directed_roundings_bracket_the_exact_product() {
    // The product of two singles is exact in a double.
    for [a, b, _] in operands(Format::F32).filter(|[a, b, _]| !(a * b).is_nan()) {
        let product = |round| f32::from_bits(Format::F32.multiply(a, b, round) as u32);
        let (down, up, exact) = (product(Round::Down), product(Round::Up), a * b);
        assert!(f64::from(down) <= exact && exact <= f64::from(up), "{a} {b}");
        assert_eq!(up, if f64::from(down) == exact { down } else { down.next_up() }, "{a} {b}");
        assert_eq!(product(Round::Zero), if exact < 0.0 { up } else { down }, "{a} {b}");
    }
}

#[test]
fn directed_roundings_are_neighbours_around_the_nearest() {
    for case in operands(Format::F64) {
        let [down, nearest, up] = [Round::Down, Round::NearestEven, Round::Up].map(|r| results(Format::F64, case, r));
        for index in (0..5).filter(|&index| !nearest[index].is_nan()) {
            assert!(up[index] == down[index] || up[index] == down[index].next_up(), "{case:?}");
            assert!([down[index], up[index]].contains(&nearest[index]), "{case:?}");
        }
    }
}

#[test]
fn narrow_formats_round_trip_and_break_ties_to_even() {
    for format in NARROW {
        for bits in 0..format.largest() {
            let (value, next) = (format.widen(bits), format.widen(bits + 1));
            assert_eq!(format.narrow(-value, Round::Up), bits | format.sign_bit());
            assert_eq!(format.narrow(value.midpoint(next), Round::NearestEven), bits + bits % 2);
            assert_eq!(format.narrow(value.midpoint(next), Round::NearestAway), bits + 1);
        }
    }
    assert_eq!(NARROW.map(|format| format.widen(format.largest())), [448.0, 57344.0, 65504.0, 255.0 * 2f64.powi(120)]);
}

#[test]
fn integers_convert_like_the_host() {
    let mut random = Random(3);
    for shift in (0..64).cycle().take(10_000) {
        let value = random.draw() as i64 >> shift;
        assert_eq!(Format::F32.narrow_integer(value.into(), Round::NearestEven), (value as f32).to_bits().into());
        assert_eq!(Format::F64.narrow_integer(value.into(), Round::NearestEven), (value as f64).to_bits());
    }
}
