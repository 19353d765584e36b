//! Everything that the seed decides: choices, and the garbage in memory that nobody has written.

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    /// A sequence of its own for each purpose under one seed.
    pub fn new(seed: u64, purpose: u64) -> Random {
        Random(Random(seed).draw() ^ Random(!purpose).draw())
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (((self.draw() >> 32) * limit as u64) >> 32) as usize
    }

    /// True in this many cases out of eight.
    pub fn eighths(&mut self, cases: u64) -> bool {
        self.draw() % 8 < cases
    }

    /// Random bits in which no byte is zero, so that code which counts on zeroes fails under every seed.
    pub fn garbage(&mut self) -> u64 {
        u64::from_le_bytes(self.draw().to_le_bytes().map(|byte| byte.max(1)))
    }
}

/// A stock of garbage, which is faster to copy than to draw.
pub struct Garbage(Vec<u8>);

impl Garbage {
    const PIECE: usize = 4096;

    pub fn new(seed: u64) -> Garbage {
        let mut random = Random::new(seed, u64::MAX);
        Garbage((0..2 * Garbage::PIECE / 8).flat_map(|_| random.garbage().to_le_bytes()).collect())
    }

    pub fn fill(&self, bytes: &mut [u8], random: &mut Random) {
        for piece in bytes.chunks_mut(Garbage::PIECE) {
            piece.copy_from_slice(&self.0[random.below(Garbage::PIECE)..][..piece.len()]);
        }
    }
}
