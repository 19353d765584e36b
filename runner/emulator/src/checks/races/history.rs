//! For each 4-byte word of an allocation, the accesses with which a later one could still race.

use super::event::{Class, Event, Events, Record};
use crate::checks::clock::{Agent, TaskId};
use crate::code::access::Scope;

pub const PAGE_WORDS: usize = 1024;

/// The records of one word.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Cell {
    /// Those in use come first.
    pub records: [Record; 3],
    /// The number of the `Overflow` that holds any further ones, or 0.
    pub overflow: u32,
}

impl PartialEq for Cell {
    #[inline(always)]
    fn eq(&self, other: &Cell) -> bool {
        // SAFETY: a cell is four integers without padding.
        let bits = |cell: Cell| unsafe { std::mem::transmute::<Cell, u128>(cell) };
        bits(*self) == bits(*other)
    }
}

pub enum Page {
    /// Every word has this cell, as after a copy or a fill.
    Alike(Cell),
    Cells(Box<[Cell]>),
}

/// Many accesses to one word, with a summary that spares most new accesses a look at each.
#[derive(Default)]
pub struct Crowd {
    pub records: Vec<Record>,
    /// The narrowest of their scopes, if all are strong.
    pub narrowest: Option<Scope>,
    /// Any of their agents, if all lie in one block.
    pub only_block: Option<Agent>,
    /// A task before whose start they all happen.
    pub all_before: Option<TaskId>,
}

impl Crowd {
    pub fn push(&mut self, record: Record, event: &Event) {
        self.add_to_summary(event, self.records.is_empty());
        self.all_before = None;
        self.records.push(record);
    }

    /// Makes the summary exact again after some records have gone.
    pub fn summarise(&mut self, events: &Events) {
        for index in 0..self.records.len() {
            self.add_to_summary(events.get(self.records[index]), index == 0);
        }
    }

    fn add_to_summary(&mut self, event: &Event, is_first: bool) {
        let scope = event.class.is_strong().then_some(event.class.ordering.scope);
        if is_first {
            (self.narrowest, self.only_block) = (scope, Some(event.agent));
        }
        self.narrowest = self.narrowest.min(scope);
        self.only_block = self.only_block.filter(|agent| agent.is_in_block_of(event.agent));
    }
}

/// The writes, the other plain accesses, and the other strong ones. Most atomic accesses can pass the last by.
#[derive(Default)]
pub struct Overflow(pub [Crowd; 3]);

impl Overflow {
    pub fn index_for(class: &Class) -> usize {
        if class.is_write() { 0 } else { 1 + usize::from(class.is_strong()) }
    }
}

#[derive(Default)]
pub struct History {
    words: usize,
    /// Up to the last that was touched.
    pages: Vec<Page>,
    overflows: Vec<Overflow>,
    vacant: Vec<u32>,
}

impl History {
    pub fn set_size(&mut self, words: usize) {
        self.words = words;
    }

    pub fn page(&mut self, number: usize) -> &mut Page {
        if number >= self.pages.len() {
            self.pages.resize_with(number + 1, || Page::Alike(Cell::default()));
        }
        &mut self.pages[number]
    }

    /// The cells from this word to the end of its page.
    #[inline(always)]
    pub fn cells(&mut self, word: usize) -> &mut [Cell] {
        if !matches!(self.pages.get(word / PAGE_WORDS), Some(Page::Cells(_))) {
            self.expand(word / PAGE_WORDS);
        }
        let Page::Cells(cells) = &mut self.pages[word / PAGE_WORDS] else { unreachable!("it was just expanded") };
        &mut cells[word % PAGE_WORDS..]
    }

    #[inline(always)]
    pub fn cell(&mut self, word: usize) -> &mut Cell {
        &mut self.cells(word)[0]
    }

    #[cold]
    fn expand(&mut self, number: usize) {
        let length = (self.words - number * PAGE_WORDS).min(PAGE_WORDS);
        let page = self.page(number);
        if let Page::Alike(cell) = *page {
            *page = Page::Cells(vec![cell; length].into());
        }
    }

    /// Frees a page's cells if they have all become the same.
    pub fn shrink(&mut self, number: usize) {
        let page = self.page(number);
        if let Page::Cells(cells) = page
            && cells.iter().all(|cell| *cell == cells[0])
            && cells[0].overflow == 0
        {
            *page = Page::Alike(cells[0]);
        }
    }

    /// Gives the cell one if it has none.
    pub fn overflow(&mut self, cell: &mut Cell) -> &mut Overflow {
        if cell.overflow == 0 {
            cell.overflow = self.vacant.pop().unwrap_or_else(|| {
                self.overflows.push(Overflow::default());
                self.overflows.len() as u32
            });
        }
        &mut self.overflows[cell.overflow as usize - 1]
    }

    pub fn drop_empty_overflow(&mut self, cell: &mut Cell) {
        if self.overflow(cell).0.iter().all(|crowd| crowd.records.is_empty()) {
            self.vacant.push(std::mem::take(&mut cell.overflow));
        }
    }

    pub fn crowds(&self) -> impl Iterator<Item = &Crowd> {
        self.overflows.iter().flat_map(|overflow| &overflow.0)
    }

    pub fn visit(&self, visit: &mut dyn FnMut(&[Record])) {
        for page in &self.pages {
            match page {
                Page::Alike(cell) => visit(&cell.records),
                Page::Cells(cells) => cells.iter().for_each(|cell| visit(&cell.records)),
            }
        }
        self.crowds().for_each(|crowd| visit(&crowd.records));
    }

    /// The words that have records, in order. Of a page whose words are alike, only the first.
    pub fn words_in_use(&self) -> Vec<usize> {
        let words_of = |(number, page): (usize, &Page)| {
            let cells = match page {
                Page::Alike(cell) => std::slice::from_ref(cell),
                Page::Cells(cells) => cells,
            };
            let in_use = (0..cells.len()).filter(|&index| cells[index] != Cell::default());
            in_use.map(|index| number * PAGE_WORDS + index).collect::<Vec<_>>()
        };
        self.pages.iter().enumerate().flat_map(words_of).collect()
    }

    pub fn peek(&self, word: usize) -> Cell {
        match &self.pages[word / PAGE_WORDS] {
            Page::Alike(cell) => *cell,
            Page::Cells(cells) => cells[word % PAGE_WORDS],
        }
    }

    /// All records of a cell, the newest first.
    pub fn records<'a>(&'a self, cell: &'a Cell) -> impl Iterator<Item = Record> + 'a {
        let overflow = cell.overflow.checked_sub(1).map(|index| &self.overflows[index as usize]);
        let further =
            overflow.into_iter().flat_map(|overflow| &overflow.0).flat_map(|crowd| crowd.records.iter().rev());
        cell.records.iter().rev().filter(|&&record| record != Record::NONE).chain(further).copied()
    }
}
