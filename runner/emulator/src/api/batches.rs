//! Batches of copies, which have no order among themselves.

use super::pointers::Class;
use super::pools::Location;
use super::streams::Stream;
use super::transfer::{Direction, Extent, Layout, Transfer};
use super::{In, Out, Status};
use crate::error::{Code, unimplemented};
use crate::process::note;
use crate::queue::{self, LEGACY};
use crate::toolkit;

/// `cudaMemcpySrcAccessOrder`: when the source may be read.
const IN_STREAM_ORDER: u32 = 1;
const DURING_THE_CALL: u32 = 2;
const AT_ANY_TIME: u32 = 3;

/// A copy, and when its source may be read.
type Item = (Transfer, u32);

/// `cudaMemcpyAttributes`
#[repr(C)]
struct Attributes {
    order: u32,
    hints: [Location; 2],
    flags: u32,
}

/// `cudaMemcpy3DOperand`
#[repr(C)]
struct Operand {
    kind: u32,
    start: u64,
    row_length: u64,
    layer_height: u64,
    hint: Location,
}

/// `cudaMemcpy3DBatchOp`
#[repr(C)]
struct BoxCopy {
    from: Operand,
    to: Operand,
    extent: Extent,
    order: u32,
    flags: u32,
}

impl BoxCopy {
    fn item(&self) -> Result<Item, Code> {
        const POINTER: u32 = 1;
        let extent = self.extent;
        let layout = |operand: &Operand| {
            Code::INVALID_VALUE.unless(operand.kind == POINTER && !extent.is_empty())?;
            let pitch = if operand.row_length == 0 { extent.width } else { operand.row_length };
            let layer_rows = if operand.layer_height == 0 { extent.height } else { operand.layer_height };
            Ok(Layout { start: operand.start, pitch, layer_rows })
        };
        let transfer = Transfer::new(layout(&self.to)?, layout(&self.from)?, extent, Direction::INFERRED);
        Ok((transfer.map_err(|_| Code::INVALID_VALUE)?, self.order))
    }
}

/// Two copies of which one writes bytes that the other reads or writes, by their numbers.
fn dependent_pair(items: &[Item]) -> Option<[usize; 2]> {
    let mut rows = Vec::new();
    for (number, (transfer, _)) in items.iter().enumerate() {
        for (layout, writes) in [(transfer.from, false), (transfer.to, true)] {
            rows.extend(layout.rows(transfer.extent).map(|row| (row, row + transfer.extent.width, number, writes)));
        }
    }
    rows.sort_unstable();
    // Of the rows so far, the read and the write that reach furthest: their end, and the number of their copy.
    let mut furthest = [(0, 0); 2];
    for (start, end, number, writes) in rows {
        let rivals = if writes { &furthest[..] } else { &furthest[1..] };
        if let Some(&(_, other)) = rivals.iter().find(|&&(reach, other)| reach > start && other != number) {
            return Some([other.min(number), other.max(number)]);
        }
        let own = &mut furthest[usize::from(writes)];
        *own = (end, number).max(*own);
    }
    None
}

fn submit(items: Vec<Item>, stream: Stream) -> Status {
    let has_orders = items.iter().all(|(_, order)| (IN_STREAM_ORDER..=AT_ANY_TIME).contains(order));
    Code::INVALID_VALUE.unless(!items.is_empty() && has_orders && stream.handle() != LEGACY)?;
    if stream.is_captured() {
        return Err(unimplemented("the capture of a batch of copies"));
    }
    if let Some([first, second]) = dependent_pair(&items) {
        let advice = "The copies of a batch run in any order. Put these two in different batches.";
        note(
            "undefined",
            &format!("copies {first} and {second} of a batch use the same bytes, and one writes\n{advice}"),
        );
    }
    let (place, mut awaited) = (stream.place()?, Vec::new());
    for (transfer, order) in items {
        let reads_now = match transfer.source {
            Class::Unregistered => order != IN_STREAM_ORDER,
            source => source.is_shared_with_host() && order == DURING_THE_CALL,
        };
        // As with any copy, the host has its ordinary memory back when the call returns.
        let reads_late = !reads_now && (order == DURING_THE_CALL || transfer.source == Class::Unregistered);
        let must_wait = !transfer.extent.is_empty() && (reads_late || transfer.target == Class::Unregistered);
        let ticket = if reads_now { transfer.staged()? } else { transfer }.submit(place)?;
        awaited.extend(must_wait.then_some(ticket));
    }
    queue::wait(&awaited)
}

/// The lists that describe a batch of ranges. Each set of attributes holds from the copy that `firsts` names.
struct Ranges {
    targets: In<u64>,
    sources: In<u64>,
    sizes: In<u64>,
    count: usize,
    attributes: In<Attributes>,
    firsts: In<usize>,
    attribute_count: usize,
}

impl Ranges {
    fn items(&self) -> Result<Vec<Result<Item, Code>>, Code> {
        let (attributes, firsts) =
            (self.attributes.slice(self.attribute_count)?, self.firsts.slice(self.attribute_count)?);
        let ascend = firsts.first() == Some(&0) && firsts.is_sorted_by(|a, b| a < b);
        Code::INVALID_VALUE.unless(ascend && firsts.iter().all(|&first| first < self.count))?;
        let (targets, sources) = (self.targets.slice(self.count)?, self.sources.slice(self.count)?);
        let item = |(index, &size): (usize, &u64)| {
            let order = attributes[firsts.partition_point(|&first| first <= index) - 1].order;
            Ok((Transfer::linear(targets[index], sources[index], size, Direction::INFERRED)?, order))
        };
        Ok(self.sizes.slice(self.count)?.iter().enumerate().map(item).collect())
    }
}

fn boxes(count: usize, copies: In<BoxCopy>, flags: u64) -> Result<Vec<Result<Item, Code>>, Code> {
    Code::INVALID_VALUE.unless(flags == 0)?;
    Ok(copies.slice(count)?.iter().map(BoxCopy::item).collect())
}

/// Toolkit 12's forms also say which copy was refused.
fn run(items: Result<Vec<Result<Item, Code>>, Code>, refused: Out<usize>, stream: Stream) -> Status {
    refused.set_if_wanted(items.iter().flatten().position(Result::is_err).unwrap_or(usize::MAX));
    submit(items?.into_iter().collect::<Result<_, _>>()?, stream)
}

const UNWANTED: Out<usize> = Out(std::ptr::null_mut());

calls! {
    #[ptsz]
    cuMemcpyBatchAsync (
        targets: In<u64>, sources: In<u64>, sizes: In<u64>, count: usize,
        attributes: In<Attributes>, firsts: In<usize>, attribute_count: usize, refused: Out<usize>, stream: Stream
    ) {
        run(Ranges { targets, sources, sizes, count, attributes, firsts, attribute_count }.items(), refused, stream)?;
    }
    #[ptsz]
    cuMemcpyBatchAsync_v2 (
        targets: In<u64>, sources: In<u64>, sizes: In<u64>, count: usize,
        attributes: In<Attributes>, firsts: In<usize>, attribute_count: usize, stream: Stream
    ) {
        run(Ranges { targets, sources, sizes, count, attributes, firsts, attribute_count }.items(), UNWANTED, stream)?;
    }
    #[ptsz]
    cudaMemcpyBatchAsync (
        targets: In<u64>, sources: In<u64>, sizes: In<u64>, count: usize,
        attributes: In<Attributes>, firsts: In<usize>, attribute_count: usize, eighth: usize, ninth: usize
    ) {
        let (refused, stream) = if toolkit::is_12()? { (Out(eighth as _), ninth) } else { (UNWANTED, eighth) };
        let ranges = Ranges { targets, sources, sizes, count, attributes, firsts, attribute_count };
        run(ranges.items(), refused, Stream(stream))?;
    }
    #[ptsz]
    cuMemcpy3DBatchAsync (count: usize, copies: In<BoxCopy>, refused: Out<usize>, flags: u64, stream: Stream) {
        run(boxes(count, copies, flags), refused, stream)?;
    }
    #[ptsz]
    cuMemcpy3DBatchAsync_v2 (count: usize, copies: In<BoxCopy>, flags: u64, stream: Stream) {
        run(boxes(count, copies, flags), UNWANTED, stream)?;
    }
    #[ptsz]
    cudaMemcpy3DBatchAsync (count: usize, copies: In<BoxCopy>, third: usize, fourth: usize, fifth: usize) {
        match toolkit::is_12()? {
            true => run(boxes(count, copies, fourth as u64), Out(third as _), Stream(fifth))?,
            false => run(boxes(count, copies, third as u64), UNWANTED, Stream(fourth))?,
        }
    }
}
