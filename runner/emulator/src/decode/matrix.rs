//! `mma`, `wmma`, `ldmatrix`, `stmatrix` and `movmatrix`. Their accesses become plain loads and stores of single lanes.

use super::Builder;
use super::modifiers::Modifiers;
use super::operands::{Address, elements};
use crate::arithmetic::Compute;
use crate::arithmetic::matrix::{Element, FRAGMENT, Layout, MatrixOperation, Product, Squares};
use crate::code::access::{Access, Ordering};
use crate::code::op::{Collective, Op, Slot, Special};
use crate::float::{Format, Round};
use crate::ptx::{Operand, Type};

const HALF: Element = Element::Float(Format::F16);

fn element(word: &str) -> Option<Element> {
    match word {
        "s4" | "u4" | "s8" | "u8" | "s32" => {
            Some(Element::Integer { bits: word[1..].parse().ok()?, is_signed: word.starts_with('s') })
        }
        _ => Type::named(word).filter(|ty| ty.lanes == 1)?.format().map(Element::Float),
    }
}

/// The rows, columns and depth in a word such as `m16n8k16`.
fn shape(word: &str) -> Option<[u8; 3]> {
    let (rows, rest) = word.strip_prefix('m')?.split_once('n')?;
    let (columns, depth) = rest.split_once('k')?;
    Some([rows.parse().ok()?, columns.parse().ok()?, depth.parse().ok()?])
}

/// The registers of an operand. `wmma` may have more than the matrix needs, and then repeats it.
fn fragment<'o, 'a>(operand: &'o Operand<'a>, layout: Layout) -> Option<&'o [Operand<'a>]> {
    let needed = layout.registers()?;
    elements(operand, needed).or_else(|| elements(operand, FRAGMENT).filter(|_| layout.element == HALF))
}

fn register_type(element: Element) -> Type {
    if element.bits() == 64 { Type::U64 } else { Type::U32 }
}

/// A matrix in memory, as one lane finds its fragment there.
struct Stored {
    layout: Layout,
    /// Of the lane's first element.
    first: Address,
    /// The bytes from one line to the next. A line is a row of the layout if `has_rows_in_line`, or else a column.
    pitch: Slot,
    has_rows_in_line: bool,
}

impl Stored {
    /// The accesses that one register takes, and the bits of each.
    fn pieces(&self) -> (u32, u32) {
        let (count, bits) = (self.layout.element.per_register(), self.layout.element.bits());
        if self.has_rows_in_line { (1, count * bits) } else { (count, bits) }
    }
}

impl Builder<'_, '_> {
    pub fn matrix(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.one_of(&["sync"])?;
        modifiers.take("aligned");
        match opcode {
            "mma" => self.product(false, modifiers, operands),
            "wmma" => match modifiers.one_of(&["mma", "load", "store"])? {
                "mma" => self.product(true, modifiers, operands),
                verb => self.transfer_fragment(verb == "load", modifiers, operands),
            },
            _ => self.move_squares(opcode, modifiers, operands),
        }
    }

    fn as_warp(&mut self, operation: MatrixOperation) {
        let all_lanes = self.constant(u32::MAX.into());
        self.act(Op::Collective(Collective::Matrix(operation)), &[Slot::SINK, Slot::SINK, all_lanes]);
    }

    fn put_fragment(&mut self, first: usize, registers: &[Operand], ty: Type) -> Option<()> {
        for (index, register) in registers.iter().enumerate() {
            let source = self.source(register, ty)?;
            self.act(Op::PutFragment((first + index) as u8), &[source]);
        }
        Some(())
    }

    fn take_fragment(&mut self, registers: &[Operand]) -> Option<()> {
        for (index, register) in registers.iter().enumerate() {
            let d = self.destination(register)?;
            self.emit(Op::TakeFragment(index as u8), d, &[]);
        }
        Some(())
    }

    fn product(&mut self, is_wmma: bool, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [result, sources @ ..]: &[Operand; 4] = operands.try_into().ok()?;
        let [rows, columns, depth] = modifiers.find(shape)?;
        // A fragment of `wmma` is the same here, however its matrix lay in memory.
        let orders = [modifiers.one_of(&["row", "col"])?, modifiers.one_of(&["row", "col"])?];
        let types: Vec<Element> = std::iter::from_fn(|| modifiers.find(element)).collect();
        let elements = match types[..] {
            [d, c] if is_wmma => [HALF, HALF, c, d],
            [d, a, b, c] if is_wmma || orders == ["row", "col"] => [a, b, c, d],
            _ => return None,
        };
        let round = modifiers.rounding("").unwrap_or(Round::NearestEven);
        let saturates = matches!(elements[3], Element::Integer { .. }) && modifiers.take("satfinite");
        let product = Product { rows, columns, depth, elements, round, saturates };
        let layouts = product.layouts();
        for (index, (source, layout)) in sources.iter().zip(layouts).enumerate() {
            self.put_fragment(index * FRAGMENT, fragment(source, layout)?, register_type(layout.element))?;
        }
        self.as_warp(MatrixOperation::Multiply(product));
        self.take_fragment(super::operands::elements(result, layouts[3].registers()?)?)
    }

    /// `wmma.load` and `wmma.store`.
    fn transfer_fragment(&mut self, loads: bool, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [first, second, stride @ ..] = operands else { return None };
        let (registers, address) = if loads { (first, second) } else { (second, first) };
        let (role, element) = (modifiers.one_of(&["a", "b", "c", "d"])?, modifiers.find(element)?);
        let ([rows, columns, depth], is_by_rows) =
            (modifiers.find(shape)?, modifiers.one_of(&["row", "col"])? == "row");
        let (layout, has_rows_in_line) = match role {
            "a" => (Layout::of_factor(element, rows, depth), is_by_rows),
            "b" => (Layout::of_factor(element, columns, depth), !is_by_rows),
            _ => (Layout::of_sum(element, rows, columns), is_by_rows),
        };
        let stride = match stride {
            [] => self.constant(if has_rows_in_line { layout.columns } else { layout.rows }.into()),
            [stride] => self.unsigned(stride, Type::U32)?,
            _ => return None,
        };
        let address = self.address(address, modifiers.space())?;
        let stored = self.locate_fragment(layout, has_rows_in_line, address, stride);
        let (pieces, bits) = Some(stored.pieces()).filter(|&(_, bits)| bits >= 8)?;
        self.as_warp(MatrixOperation::Meet);
        for (number, register) in fragment(registers, layout)?.iter().enumerate() {
            let first_element = (number % layout.registers()?) as u32 * element.per_register();
            let whole = if loads { self.destination(register) } else { self.source(register, register_type(element)) }?;
            for piece in 0..pieces {
                let (access, base) = self.locate_element(&stored, first_element + piece, bits)?;
                if !loads {
                    let value = self.intermediate(Compute::field(Type::U64, piece * bits, bits), &[whole]);
                    self.act(Op::Store(access), &[base, value]);
                } else if piece == 0 {
                    self.emit(Op::Load(access), whole, &[base]);
                } else {
                    let value = self.intermediate(Op::Load(access), &[base]);
                    self.emit(Compute::Join { low: (piece * bits) as u8 }, whole, &[whole, value]);
                }
            }
        }
        Some(())
    }

    fn multiply_add(&mut self, a: Slot, b: Slot, c: Slot) -> Slot {
        self.intermediate(Compute::MultiplyAdd { spare: 0 }, &[a, b, c])
    }

    /// `stride` counts elements.
    fn locate_fragment(&mut self, layout: Layout, has_rows_in_line: bool, matrix: Address, stride: Slot) -> Stored {
        let [zero, three, bits, run] =
            [0, 3, layout.element.bits(), layout.run].map(|value| self.constant(value.into()));
        let in_bytes = |builder: &mut Self, elements: Slot| {
            let bits = builder.multiply_add(elements, bits, zero);
            builder.intermediate(Compute::ShiftRightUnsigned { spare: 0 }, &[bits, three])
        };
        let lane = self.intermediate(Op::Special(Special::Lane), &[]);
        let row = self.intermediate(Compute::field(Type::U32, 2, 3), &[lane]);
        let lane_in_row = self.intermediate(Compute::And, &[lane, three]);
        let column = self.multiply_add(lane_in_row, run, zero);
        let (line, along) = if has_rows_in_line { (row, column) } else { (column, row) };
        let elements = self.multiply_add(line, stride, along);
        let (offset, pitch) = (in_bytes(self, elements), in_bytes(self, stride));
        let base = self.intermediate(Compute::Add, &[matrix.base, offset]);
        Stored { layout, first: Address { base, ..matrix }, pitch, has_rows_in_line }
    }

    /// The access to so many bits from an element of the fragment on, and its register.
    fn locate_element(&mut self, stored: &Stored, index: u32, bits: u32) -> Option<(Access, Slot)> {
        let [row, column] = stored.layout.place(0, index);
        let (line, along) = if stored.has_rows_in_line { (row, column) } else { (column, row) };
        let line = self.constant(line.into());
        let base = self.multiply_add(line, stored.pitch, stored.first.base);
        let offset = stored.first.offset.checked_add_unsigned(along * stored.layout.element.bits() / 8)?;
        Some((Access::plain(stored.first.space, offset, (bits / 8) as u8), base))
    }

    /// `ldmatrix`, `stmatrix` and `movmatrix`.
    fn move_squares(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.one_of(&["m8n8"]).and(modifiers.one_of(&["b16"]))?;
        let count = modifiers.one_of(&["x1", "x2", "x4"]).map_or(1, |word| word.as_bytes()[1] - b'0');
        let transposes = modifiers.take("trans");
        let [target, source] = operands else { return None };
        let form = |is_in_memory| if is_in_memory { Squares::InRows } else { Squares::InTiles };
        let (from, to) = (form(opcode == "ldmatrix"), form(opcode == "stmatrix"));
        match from {
            Squares::InTiles => self.put_fragment(0, elements(source, count.into())?, Type::U32)?,
            Squares::InRows => {
                self.as_warp(MatrixOperation::Meet);
                self.transfer_rows(true, count, modifiers, source)?;
            }
        }
        self.as_warp(MatrixOperation::Move { from, to, count, transposes });
        match to {
            Squares::InTiles => self.take_fragment(elements(target, count.into())?),
            Squares::InRows => self.transfer_rows(false, count, modifiers, target),
        }
    }

    /// Eight lanes for each matrix load or store the row whose address they give.
    fn transfer_rows(&mut self, loads: bool, count: u8, modifiers: &mut Modifiers, row: &Operand) -> Option<()> {
        let address = self.address(row, modifiers.space())?;
        let (access, rows, skip) =
            (address.access(16, Ordering::PLAIN), self.constant(8 * u64::from(count)), self.new_label());
        let lane = self.intermediate(Op::Special(Special::Lane), &[]);
        let has_row = self.intermediate(Compute::Less { spare: 0, signed: false, negate: false }, &[lane, rows]);
        self.branch(has_row, false, skip);
        if loads {
            self.act(Op::Load(access), &[address.base]);
            (0..2).for_each(|half| _ = self.act(Op::PutFragment(half), &[Slot::stage(half.into())]));
        } else {
            (0..2).for_each(|half| _ = self.emit(Op::TakeFragment(half), Slot::stage(half.into()), &[]));
            self.act(Op::Store(access), &[address.base]);
        }
        self.place_label(skip);
        Some(())
    }
}
