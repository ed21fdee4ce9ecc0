//! The search for a fleet on a crowded board.
//!
//! If the board and every ship are made larger by the gap, to the right and below, keeping ships
//! apart becomes plain rectangle packing. At the first free cell, the search either puts a ship's
//! top left corner there or leaves the cell empty, as long as there are cells to spare.

use rand::RngExt;

use super::{LayoutError, Spacing};
use crate::game::{Orientation, Rules, Ship, Size, Span, Square};
use crate::rng::{self, SeededRng};

/// Many short searches in different orders find a fleet more often than one long search does. The
/// long search comes last, to prove that nothing fits.
const SHORT_SEARCHES: u64 = 400;
/// How many cells each short search may visit.
const SHORT_STEPS: usize = 2_500;
/// How many cells the long search may visit.
const LONG_STEPS: usize = 1_000_000;

/// Searches for a span for each ship. The search takes no seed: the same rules always give the same
/// answer, so a fleet that fits once fits every game.
pub(super) fn pack(rules: &Rules, spacing: Spacing) -> Result<Vec<Span>, LayoutError> {
    let (size, gap) = (rules.size(), spacing.gap);
    // The area of a rectangle once the gap is added to its right and below it.
    let area = |width: u8, height: u8| usize::from(width + gap) * usize::from(height + gap);
    let needed = rules.ships().iter().map(|ship| area(ship.length(), 1)).sum();
    let no_room = LayoutError::NoRoom { size, gap };
    let spare = area(size.width(), size.height()).checked_sub(needed).ok_or(no_room.clone())?;
    let mut waiting = [0; Size::MAX as usize + 1];
    rules.ships().iter().for_each(|ship| waiting[usize::from(ship.length())] += 1);

    for attempt in 0..=SHORT_SEARCHES {
        let mut search = Packer {
            rules,
            spacing,
            filled: vec![0; usize::from(size.height() + gap)],
            waiting,
            placed: Vec::new(),
            steps_left: if attempt < SHORT_SEARCHES { SHORT_STEPS } else { LONG_STEPS },
            rng: rng::stream(0, attempt),
        };
        if search.fill(0, spare) {
            return Ok(search.in_fleet_order());
        }
        // A search that ended with steps to spare has tried everything.
        if search.steps_left > 0 {
            return Err(no_room);
        }
    }
    Err(LayoutError::GaveUp { size, gap })
}

/// One backtracking search.
struct Packer<'a> {
    rules: &'a Rules,
    spacing: Spacing,
    /// The occupied cells of the enlarged board: an integer for each row, and a bit for each
    /// column.
    filled: Vec<u32>,
    /// For each length, how many ships of that length are still to be placed.
    waiting: [u8; Size::MAX as usize + 1],
    placed: Vec<Span>,
    /// How many more cells the search may visit before it gives up.
    steps_left: usize,
    rng: SeededRng,
}

impl Packer<'_> {
    /// Places the waiting ships at or after cell `start`, leaving at most `spare` cells empty.
    /// Cells are numbered in reading order. Returns whether all the ships were placed.
    fn fill(&mut self, start: usize, mut spare: usize) -> bool {
        if self.placed.len() == self.rules.ships().len() {
            return self.spacing.is_tight_enough(&self.placed);
        }
        let width = usize::from(self.rules.size().width() + self.spacing.gap);
        let choices = self.choices();
        for cell in start..width * usize::from(self.rules.size().height()) {
            let (column, row) = (cell % width, cell / width);
            if self.filled[row] >> column & 1 == 1 {
                continue;
            }
            if self.steps_left == 0 {
                return false;
            }
            self.steps_left -= 1;
            let corner = Square::new(column as u8, row as u8);
            let mut spans =
                choices.iter().filter_map(|&(length, way)| Span::new(corner?, way, length));
            if spans.any(|span| self.try_span(span, cell, spare)) {
                return true;
            }
            let Some(fewer) = spare.checked_sub(1) else { return false };
            spare = fewer;
        }
        false
    }

    /// Each unplaced length in both orientations, in a random order that tends to put long ships
    /// first.
    fn choices(&mut self) -> Vec<(u8, Orientation)> {
        let mut choices: Vec<_> = (1..=Size::MAX)
            .filter(|&length| self.waiting[usize::from(length)] > 0)
            .flat_map(|length| Orientation::BOTH.map(|way| (length, way)))
            .filter(|&(length, way)| length > 1 || way == Orientation::Across)
            .collect();
        let mut priority = |length: u8| self.rng.random_range(0..100 * i32::from(length));
        choices.sort_by_cached_key(|&(length, _)| -priority(length));
        choices
    }

    /// Puts a ship on the span, which starts at `cell`, and tries to place the other ships after
    /// it. If that fails, the ship is taken off again.
    fn try_span(&mut self, span: Span, cell: usize, spare: usize) -> bool {
        let (first, last, gap) = (span.first(), span.last(), self.spacing.gap);
        if !self.rules.size().contains(last) {
            return false;
        }
        // The bits from the ship's first column to its last, and those of the gap after it.
        let columns = (2 << (last.column() + gap)) - (1 << first.column());
        let rows = usize::from(first.row())..=usize::from(last.row() + gap);
        if self.filled[rows.clone()].iter().any(|row| row & columns != 0) {
            return false;
        }
        self.filled[rows.clone()].iter_mut().for_each(|row| *row ^= columns);
        self.waiting[usize::from(span.length())] -= 1;
        self.placed.push(span);
        if self.fill(cell + 1, spare) {
            return true;
        }
        self.placed.pop();
        self.waiting[usize::from(span.length())] += 1;
        self.filled[rows].iter_mut().for_each(|row| *row ^= columns);
        false
    }

    /// The placed spans, in the order of the rules' ships.
    fn in_fleet_order(mut self) -> Vec<Span> {
        let take_span = |ship: &Ship| {
            let index = self.placed.iter().position(|span| span.length() == ship.length())?;
            Some(self.placed.swap_remove(index))
        };
        self.rules.ships().iter().filter_map(take_span).collect()
    }
}
