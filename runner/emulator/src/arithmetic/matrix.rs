//! The instructions with which a whole warp multiplies and moves small matrices.
//!
//! A matrix is spread over the lanes' registers in tiles of 8 rows. Lanes `4r` to `4r + 3` hold row `r` of a tile, each
//! a few neighbouring elements. The tiles follow each other down the matrix, and then across. A lane's share is its
//! fragment.

use crate::float::{Format, Round};
use crate::lanes::WARP;

/// One register of a fragment, in every lane.
pub type Register = [u64; WARP];

/// The most registers that one matrix takes.
pub const FRAGMENT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Float(Format),
    Integer { bits: u8, is_signed: bool },
}

impl Element {
    pub fn bits(self) -> u32 {
        match self {
            Element::Float(Format::Tf32) => 32,
            Element::Float(format) => format.sign_bit().ilog2() + 1,
            Element::Integer { bits, .. } => bits.into(),
        }
    }

    /// How many share a register.
    pub fn per_register(self) -> u32 {
        (32 / self.bits()).max(1)
    }

    /// Exact, also for the integers.
    fn read(self, bits: u64) -> f64 {
        let spare = 64 - self.bits();
        match self {
            Element::Float(Format::Tf32) => Format::Tf32.widen(u64::from(bits as u32 >> 13)),
            Element::Float(format) => format.widen(bits),
            Element::Integer { is_signed: true, .. } => ((bits << spare) as i64 >> spare) as f64,
            Element::Integer { is_signed: false, .. } => (bits << spare >> spare) as f64,
        }
    }
}

/// How one matrix is spread over the lanes.
#[derive(Clone, Copy)]
pub struct Layout {
    pub element: Element,
    pub rows: u32,
    pub columns: u32,
    /// The neighbouring elements that a lane holds of a tile.
    pub run: u32,
}

impl Layout {
    /// For a factor. The right one counts as transposed, so the columns of both run along the sum.
    pub fn of_factor(element: Element, rows: u8, depth: u8) -> Layout {
        Layout { element, rows: rows.into(), columns: depth.into(), run: element.per_register() }
    }

    pub fn of_sum(element: Element, rows: u8, columns: u8) -> Layout {
        Layout { element, rows: rows.into(), columns: columns.into(), run: 2 }
    }

    /// In each lane.
    fn elements(self) -> u32 {
        self.rows * self.columns / WARP as u32
    }

    /// None unless the matrix is made of whole tiles, and fits a fragment.
    pub fn registers(self) -> Option<usize> {
        let is_whole = self.rows.is_multiple_of(8) && self.columns.is_multiple_of(4 * self.run);
        let registers = (self.elements() / self.element.per_register()) as usize;
        (is_whole && (1..=FRAGMENT).contains(&registers)).then_some(registers)
    }

    /// The row and the column of an element of a lane's fragment.
    pub fn place(self, lane: u32, index: u32) -> [u32; 2] {
        let (tile, tiles_down) = (index / self.run, self.rows / 8);
        [8 * (tile % tiles_down) + lane / 4, (4 * (tile / tiles_down) + lane % 4) * self.run + index % self.run]
    }

    /// Visits each element with its register, its lane, its lowest bit there, and its number in the matrix row by row.
    fn each(self, mut visit: impl FnMut(usize, usize, u32, usize)) {
        let (per_register, bits) = (self.element.per_register(), self.element.bits());
        for index in 0..self.elements() {
            let (register, shift) = ((index / per_register) as usize, index % per_register * bits);
            for lane in 0..WARP {
                let [row, column] = self.place(lane as u32, index);
                visit(register, lane, shift, (row * self.columns + column) as usize);
            }
        }
    }

    fn gather(self, fragment: &[Register]) -> Vec<f64> {
        let mut values = vec![0.0; (self.rows * self.columns) as usize];
        self.each(|register, lane, shift, at| values[at] = self.element.read(fragment[register][lane] >> shift));
        values
    }
}

/// `a * b + c`, where `a` has `rows` by `depth` elements, and `b` has `depth` by `columns`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Product {
    pub rows: u8,
    pub columns: u8,
    pub depth: u8,
    /// Of `a`, `b`, `c` and the result.
    pub elements: [Element; 4],
    /// Only double precision has a choice.
    pub round: Round,
    pub saturates: bool,
}

impl Product {
    /// In the order of `elements`.
    pub fn layouts(self) -> [Layout; 4] {
        let Product { rows, columns, depth, elements: [a, b, c, d], .. } = self;
        let sum = |element| Layout::of_sum(element, rows, columns);
        [Layout::of_factor(a, rows, depth), Layout::of_factor(b, columns, depth), sum(c), sum(d)]
    }

    /// PTX leaves the order and the precision of a sum open, but for double precision. Here it is rounded once.
    fn sum(self, start: f64, terms: impl Iterator<Item = (f64, f64)>) -> u64 {
        match self.elements[3] {
            Element::Float(Format::F64) => {
                terms.fold(start.to_bits(), |sum, (a, b)| Format::F64.fma(a, b, f64::from_bits(sum), self.round))
            }
            result => {
                let sum = terms.fold(start, |sum, (a, b)| sum + a * b);
                match result {
                    Element::Float(format) => format.narrow(sum, Round::NearestEven),
                    Element::Integer { .. } if self.saturates => u64::from(sum as i32 as u32),
                    Element::Integer { .. } => u64::from(sum as i64 as u32),
                }
            }
        }
    }

    fn apply(self, fragments: &mut [Register]) {
        let layouts = self.layouts();
        let [a, b, c] = [0, 1, 2].map(|index| layouts[index].gather(&fragments[index * FRAGMENT..]));
        let (columns, depth) = (usize::from(self.columns), usize::from(self.depth));
        fragments[..FRAGMENT].fill([0; WARP]);
        layouts[3].each(|register, lane, shift, at| {
            let (row, column) = (&a[at / columns * depth..][..depth], &b[at % columns * depth..][..depth]);
            fragments[register][lane] |= self.sum(c[at], row.iter().copied().zip(column.iter().copied())) << shift;
        });
    }
}

/// Where the elements of up to four matrices of 8 by 8 16-bit elements lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Squares {
    /// Each lane has one row, in two 64-bit registers.
    InRows,
    /// Each matrix is one tile.
    InTiles,
}

impl Squares {
    /// The register, the lane and the lowest bit.
    fn place(self, matrix: usize, row: usize, column: usize) -> (usize, usize, usize) {
        match self {
            Squares::InRows => (column / 4, 8 * matrix + row, column % 4 * 16),
            Squares::InTiles => (matrix, 4 * row + column / 2, column % 2 * 16),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatrixOperation {
    /// Only waits for the whole warp.
    Meet,
    Multiply(Product),
    Move {
        from: Squares,
        to: Squares,
        count: u8,
        transposes: bool,
    },
}

impl MatrixOperation {
    /// The operands lie `FRAGMENT` registers apart, and the result replaces the first.
    pub fn apply(self, fragments: &mut [Register; 3 * FRAGMENT]) {
        match self {
            MatrixOperation::Meet => {}
            MatrixOperation::Multiply(product) => product.apply(fragments),
            MatrixOperation::Move { from, to, count, transposes } => {
                let mut moved = [[0; WARP]; 4];
                for index in 0..64 * usize::from(count) {
                    let (matrix, row, column) = (index / 64, index / 8 % 8, index % 8);
                    let (register, lane, shift) = from.place(matrix, row, column);
                    let value = fragments[register][lane] >> shift & 0xffff;
                    let (register, lane, shift) =
                        if transposes { to.place(matrix, column, row) } else { to.place(matrix, row, column) };
                    moved[register][lane] |= value << shift;
                }
                fragments[..moved.len()].copy_from_slice(&moved);
            }
        }
    }
}
