use super::{HEADER, kernel, new_bus, run_units};
use crate::link::link;
use crate::random::Random;

#[test]
fn errors_name_the_line() {
    for (text, error) in [
        (".frob", "line 4: expected a declaration at `.frob`"),
        (".global .b7 x;", "line 4: expected a type at `.b7 x;`"),
        (".global .u8 x[1] = {1, 2};", "line 4: expected fewer initial values at `;`"),
        (".global .align 3 .u8 x;", "line 4: expected a power of two at `.align 3 .u8 x;`"),
        (".entry k() {\nret;", "line 5: expected a name at ``"),
        ("/* open", "line 4: expected a declaration at `/* open`"),
        (".global .u64 x = y;", "initial value of x"),
    ] {
        assert_eq!(link(&[&format!("{HEADER}{text}")], &mut new_bus(0).memory).err().as_deref(), Some(error));
    }
}

#[test]
fn literals_and_initialisers_have_their_values() {
    let unit = format!(
        ".global .s8 small[4] = {{-1, 0x10, 010, 0b11}}; .global .f32 real[] = {{0f3F800000, -2.5e+0}};
        .global .u64 pointer = generic(small)+2; .global .u8 second_byte = 0xff00(small); {}",
        kernel(
            "ld.u32 a, [small]; st.u32 [out], a; ld.u64 x, [real]; st.u64 [out+8], x;
            ld.u64 x, [pointer]; ld.u8 a, [x-1]; st.u32 [out+16], a;
            mov.u64 x, small; bfe.u64 x, x, 8, 8; ld.u8 y, [second_byte]; sub.u64 x, x, y; st.u64 [out+24], x;"
        )
    );
    assert_eq!(run_units(&[&unit], [1, 1], 0).unwrap(), [0x0308_10ff, 0xc020_0000_3f80_0000, 0x10, 0]);
}

/// Damages a text by moving, dropping and replacing its pieces.
fn mutate(pieces: &[&str], random: &mut Random) -> String {
    const ODD: [&str; 12] = ["4294967295", "0", "-", "{", "}", "[", "\"", "é", "b128", "pred", "_", "v4"];
    let mut below = |limit: usize| random.draw() as usize % limit;
    let mut mutant = pieces.to_vec();
    for _ in 0..=below(4) {
        let place = below(mutant.len());
        match below(4) {
            0 => mutant[place] = "",
            1 => mutant[place] = ODD[below(ODD.len())],
            2 => mutant.insert(place, pieces[below(pieces.len())]),
            _ => mutant[place] = pieces[below(pieces.len())],
        }
    }
    mutant.concat()
}

/// `FUZZ_ROUNDS` makes it longer, and `FUZZ_FILE` starts from other PTX.
#[test]
fn damaged_text_is_loaded_or_refused_without_a_panic() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    let text = std::env::var("FUZZ_FILE")
        .map_or(include_str!("sample.ptx").into(), |path| std::fs::read_to_string(path).unwrap());
    let words =
        text.as_bytes().chunk_by(|a, b| [a, b].iter().all(|byte| byte.is_ascii_alphanumeric() || **byte == b'_'));
    let pieces: Vec<&str> = words.filter_map(|word| str::from_utf8(word).ok()).collect();
    let (mut random, mut bus) = (Random(11), new_bus(0));
    let loaded = (0..rounds).filter(|_| link(&[&mutate(&pieces, &mut random)], &mut bus.memory).is_ok()).count();
    assert!(0 < loaded && loaded < rounds, "{loaded} of {rounds} loaded");
}
