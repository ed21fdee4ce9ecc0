//! The search for a fleet on a crowded board.
//!
//! If the board and every ship are made larger by the gap, to the right and below, keeping ships
//! apart becomes plain rectangle packing. At the first free cell, the search either puts a ship's
//! top left corner there or leaves the cell empty, as long as there are cells to spare.

use rand::RngExt;

use super::{LayoutError, Spacing};
use crate::game::{Orientation, Rules, Span, Square};
use crate::rng::{self, SeededRng};

/// Many short searches in different orders find a fleet more often than one long search does. The
/// long search comes last, to prove that nothing fits.
const SHORT_SEARCHES: u64 = 400;
const SHORT_STEPS: usize = 2_500;
const LONG_STEPS: usize = 1_000_000;

/// The same rules always give the same answer, so a fleet that fits once fits every game.
pub(super) fn pack(rules: &Rules, spacing: Spacing) -> Result<Vec<Span>, LayoutError> {
    let (size, gap) = (rules.size(), spacing.gap);
    let grown = |one: u8, other: u8| usize::from(one + gap) * usize::from(other + gap);
    let needed = rules.ships().iter().map(|ship| grown(ship.length(), 1)).sum();
    let no_room = LayoutError::NoRoom { size, gap };
    let spare = grown(size.width(), size.height()).checked_sub(needed).ok_or(no_room.clone())?;

    for attempt in 0..=SHORT_SEARCHES {
        let mut search = Packer {
            rules,
            spacing,
            filled: vec![0; usize::from(size.height() + gap)],
            waiting: rules.ships().iter().map(|ship| ship.length()).collect(),
            placed: Vec::new(),
            steps_left: if attempt < SHORT_SEARCHES { SHORT_STEPS } else { LONG_STEPS },
            rng: rng::stream(0, attempt),
        };
        if search.fill(0, spare) {
            return Ok(search.in_fleet_order());
        }
        if search.steps_left > 0 {
            return Err(no_room);
        }
    }
    Err(LayoutError::GaveUp { size, gap })
}

struct Packer<'a> {
    rules: &'a Rules,
    spacing: Spacing,
    /// The occupied cells of the enlarged board: an integer for each row, and a bit for each
    /// column.
    filled: Vec<u32>,
    /// The lengths of the ships that are still to be placed.
    waiting: Vec<u8>,
    placed: Vec<Span>,
    steps_left: usize,
    rng: SeededRng,
}

impl Packer<'_> {
    /// Places the waiting ships at or after cell `start`, leaving at most `spare` cells empty.
    fn fill(&mut self, start: usize, mut spare: usize) -> bool {
        if self.waiting.is_empty() {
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
        let mut lengths = self.waiting.clone();
        lengths.sort_unstable();
        lengths.dedup();
        let mut choices: Vec<_> = lengths
            .into_iter()
            .flat_map(|length| Orientation::BOTH.map(|way| (length, way)))
            .filter(|&(length, way)| length > 1 || way == Orientation::Across)
            .collect();
        choices
            .sort_by_cached_key(|&(length, _)| -self.rng.random_range(0..100 * i32::from(length)));
        choices
    }

    fn try_span(&mut self, span: Span, cell: usize, spare: usize) -> bool {
        let (first, last, gap) = (span.first(), span.last(), self.spacing.gap);
        if !self.rules.size().contains(last) {
            return false;
        }
        let columns = (2 << (last.column() + gap)) - (1 << first.column());
        let rows = usize::from(first.row())..=usize::from(last.row() + gap);
        if self.filled[rows.clone()].iter().any(|row| row & columns != 0) {
            return false;
        }
        let Some(ship) = self.waiting.iter().position(|&length| length == span.length()) else {
            return false;
        };
        self.filled[rows.clone()].iter_mut().for_each(|row| *row ^= columns);
        self.waiting.swap_remove(ship);
        self.placed.push(span);
        if self.fill(cell + 1, spare) {
            return true;
        }
        self.placed.pop();
        self.waiting.push(span.length());
        self.filled[rows].iter_mut().for_each(|row| *row ^= columns);
        false
    }

    fn in_fleet_order(mut self) -> Vec<Span> {
        let ships = self.rules.ships().iter();
        ships
            .filter_map(|ship| {
                let index = self.placed.iter().position(|span| span.length() == ship.length())?;
                Some(self.placed.swap_remove(index))
            })
            .collect()
    }
}
