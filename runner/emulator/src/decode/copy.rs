//! Asynchronous copies. Each is done at once, which is one of the timings that PTX allows.

use super::Builder;
use super::atomic::Update;
use super::modifiers::Modifiers;
use super::names::Binding;
use super::operands::elements;
use crate::error::{Code, Stop};
use crate::machine::Outcome;
use crate::machine::address::{Address, Space};
use crate::machine::code::{Flow, Op, Slot};
use crate::machine::thread::Cpu;
use crate::ptx::{Kind, Operand, Type};

/// What the emulator keeps in the 128 opaque bytes of a `CUtensorMap`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TensorMap {
    pub address: u64,
    /// In bytes. The first is the size of an element.
    pub strides: [u64; 5],
    pub extents: [u64; 5],
    pub tile: [u64; 5],
}

impl TensorMap {
    fn read(cpu: &mut Cpu, address: u64) -> Outcome<TensorMap> {
        let mut map = TensorMap::default();
        let fields =
            [&mut map.address].into_iter().chain(&mut map.strides).chain(&mut map.extents).chain(&mut map.tile);
        for (field, offset) in fields.zip((0..).step_by(8)) {
            *field = cpu.read(Space::Generic, address.wrapping_add(offset), 8)?;
        }
        if !matches!(map.strides[0], 1 | 2 | 4 | 8) || map.tile.iter().any(|extent| !(1..=256).contains(extent)) {
            return Err(Stop::fault(Code::ILLEGAL_INSTRUCTION, "invalid tensor map"));
        }
        Ok(map)
    }

    /// The address of a tile's element, unless it lies outside the tensor.
    fn element(&self, corner: &[i32], mut index: u64) -> Option<u64> {
        let mut address = self.address;
        for (axis, &start) in corner.iter().enumerate() {
            let position =
                (index % self.tile[axis]).checked_add_signed(start.into()).filter(|&at| at < self.extents[axis])?;
            address = address.wrapping_add(position.wrapping_mul(self.strides[axis]));
            index /= self.tile[axis];
        }
        Some(address)
    }
}

impl Builder<'_, '_> {
    pub fn copy(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        modifiers.one_of(&["async"])?;
        if modifiers.one_of(&["commit_group", "wait_group", "wait_all", "prefetch"]).is_some() {
            modifiers.take_all();
            return Some(());
        }
        if modifiers.take("mbarrier") {
            modifiers.one_of(&["arrive"]).and(modifiers.one_of(&["b64"]))?;
            let barrier = self.address(operands.first()?, modifiers.space())?;
            // Without `.noinc` the arrival is first added to those awaited, and so changes nothing.
            let (arrivals, zero) = (self.constant(modifiers.take("noinc").into()), self.constant(0));
            return self.change(Slot::SINK, barrier, arrivals, false, zero, 0);
        }
        let [to, from, rest @ ..] = modifiers.cache_hints(operands) else { return None };
        let spaces = [modifiers.space(), modifiers.space()];
        if !modifiers.take("bulk") {
            let (to, from) = (self.address(to, spaces[0])?, self.address(from, spaces[1])?);
            return self.small_copy(to, from, rest);
        }
        let (bytes, rest) = if modifiers.take("tensor") {
            (self.tensor_copy(modifiers, [to, from], spaces[0] == Space::Shared)?, rest)
        } else {
            let (to, from) = (self.address(to, spaces[0])?, self.address(from, spaces[1])?);
            let bytes = self.source(rest.first()?, Type::U32)?;
            self.bulk_copy(modifiers, to, from, bytes)?;
            (bytes, &rest[1..])
        };
        match rest {
            [] => modifiers.take("bulk_group").then_some(()),
            [barrier] => self.complete_transaction(modifiers, barrier, Space::Shared, bytes),
            _ => None,
        }
    }

    fn small_copy(&mut self, to: Address, from: Address, sizes: &[Operand]) -> Option<()> {
        let &Operand::Integer(size @ (4 | 8 | 16)) = sizes.first()? else { return None };
        let last = sizes.last()?;
        let mut wanted = self.source(last, Type::U32)?;
        // In place of the source's size there may be a predicate that says to ignore the source.
        if matches!(last, Operand::Name(name, _) if matches!(self.binding(name), Some(Binding::Register { bits: 1, .. })))
        {
            let choices = [self.constant(0), self.constant(size), wanted];
            wanted = self.intermediate(Op::Select, &choices);
        }
        self.effect(move |cpu| {
            let (target, wanted) = (cpu.cell_at(to, size as u8)?, cpu.get(wanted) as u32 as usize);
            let source = if wanted > 0 { Some(cpu.cell_at(from, size as u8)?) } else { None };
            for index in 0..size as usize {
                let byte = source.filter(|_| index < wanted).map_or(0, |source| source.part(index, 1).load());
                target.part(index, 1).store(byte);
            }
            cpu.activity.changed = true;
            Ok(Flow::Accessed)
        })
    }

    fn bulk_copy(&mut self, modifiers: &mut Modifiers, to: Address, from: Address, bytes: Slot) -> Option<()> {
        modifiers.take("noftz");
        let (update, ty) = match modifiers.take("reduce").then(|| modifiers.scalar()) {
            Some(ty) => (Update::take(modifiers, ty?)?, ty?),
            None => (Update::Exchange, Type::U64),
        };
        let size = ty.bytes() as u8;
        self.effect(move |cpu| {
            let bytes = u64::from(cpu.get(bytes) as u32);
            if !bytes.is_multiple_of(16) {
                return Err(Stop::fault(
                    Code::ILLEGAL_INSTRUCTION,
                    format!("bulk copy of {bytes} bytes, no multiple of 16"),
                ));
            }
            for offset in (0..bytes).step_by(16) {
                let source = cpu.cell(from.space, cpu.address(from).wrapping_add(offset), 16)?;
                let target = cpu.cell(to.space, cpu.address(to).wrapping_add(offset), 16)?;
                for index in 0..usize::from(16 / size) {
                    update.apply(cpu, target.part(index, size), ty, source.part(index, size).load());
                }
            }
            Ok(Flow::Accessed)
        })
    }

    /// Returns the slot that gets the number of bytes in the tile.
    fn tensor_copy(&mut self, modifiers: &mut Modifiers, [to, from]: [&Operand; 2], loads: bool) -> Option<Slot> {
        modifiers.take("tile");
        let rank = usize::from(modifiers.one_of(&["1d", "2d", "3d", "4d", "5d"])?.as_bytes()[0] - b'0');
        let (tile, tensor) = if loads { (to, from) } else { (from, to) };
        let Operand::Address(tensor) = tensor else { return None };
        let [map, corner] = &tensor[..] else { return None };
        let (tile, map) = (self.address(tile, Space::Shared)?, self.source(map, Type::U64)?);
        let (corner, bytes) = (self.sources(elements(corner, rank)?, &vec![Type::U32; rank])?, self.temporary());
        self.effect(move |cpu| {
            let map = TensorMap::read(cpu, cpu.get(map))?;
            let corner: Vec<i32> = corner.iter().map(|&slot| cpu.get(slot) as i32).collect();
            let (count, size) = (map.tile.iter().product(), map.strides[0]);
            for index in 0..count {
                let near = cpu.cell(Space::Shared, cpu.address(tile).wrapping_add(index * size), size as u8)?;
                match map.element(&corner, index) {
                    Some(far) if loads => near.store(cpu.read(Space::Global, far, size as u8)?),
                    Some(far) => cpu.write(Space::Global, far, size as u8, near.load())?,
                    None if loads => near.store(0),
                    None => {}
                }
            }
            cpu.set(bytes, count * size);
            Ok(Flow::Accessed)
        });
        Some(bytes)
    }

    pub fn store_async(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let [address, data, barrier] = operands else { return None };
        let (ty, values, size) = Self::payload(modifiers, data)?;
        modifiers.ordering();
        let space = modifiers.space();
        let (address, words, bytes) =
            (self.address(address, space)?, self.pack(values, ty)?, self.constant(size.into()));
        self.store_words(address, words, size, false)?;
        self.complete_transaction(modifiers, barrier, space, bytes)
    }

    /// An attempt to take over another cluster's work may fail, and here it always does.
    pub fn cluster_launch_control(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Option<()> {
        let zero = self.constant(0);
        match (modifiers.find(Some)?, operands) {
            ("try_cancel", [response, barrier]) => {
                modifiers.one_of(&["async"]).and(modifiers.one_of(&["b128"]))?;
                let space = modifiers.space();
                let (response, bytes) = (self.address(response, space)?, self.constant(16));
                self.store_words(response, vec![zero; 2], 16, false)?;
                self.complete_transaction(modifiers, barrier, space, bytes)
            }
            ("query_cancel", [d, _]) if modifiers.take("is_canceled") => {
                modifiers.ty().filter(|ty| ty.kind == Kind::Predicate).and(modifiers.ty())?;
                let d = self.destination(d)?;
                self.emit(Op::Move, d, &[zero]);
                Some(())
            }
            _ => None,
        }
    }
}
