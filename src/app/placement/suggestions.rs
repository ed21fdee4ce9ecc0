//! Undoing a suggested fleet.
//!
//! The keys 1, 2 and 3 replace every ship at once, so what they replace is kept for Backspace. They
//! also start the squares `3c` and `10a`, which only the next key reveals.

use strum::VariantArray;

use super::hand::Hand;
use super::placed::PlacedShips;
use crate::game::Size;
use crate::layout::Mode;

const MAX_REPLACED: usize = 100;

/// Where every ship was at one moment.
#[derive(Clone, Debug)]
pub(super) struct ShipsSoFar {
    pub(super) placed: PlacedShips,
    pub(super) hand: Option<Hand>,
}

/// Digits that were taken for suggestions, and may be the number of a row.
#[derive(Debug)]
pub(super) struct RowDigits {
    pub(super) digits: String,
    pub(super) before: ShipsSoFar,
    /// How many arrangements had been replaced by then.
    replaced: usize,
}

#[derive(Debug, Default)]
pub(super) struct SuggestionUndo {
    /// The player's own arrangements that suggestions replaced, the latest last.
    replaced: Vec<ShipsSoFar>,
    /// The last key, if it asked for a suggestion.
    last_digit: Option<RowDigits>,
    /// The last two, if both did.
    last_two_digits: Option<RowDigits>,
}

impl SuggestionUndo {
    pub(super) fn has_replaced(&self) -> bool {
        !self.replaced.is_empty()
    }

    /// Keeps what a suggestion replaces, if the player put any work into it.
    pub(super) fn keep_replaced(&mut self, arrangement: ShipsSoFar) {
        if !arrangement.placed.is_by_hand() {
            return;
        }
        if self.replaced.len() == MAX_REPLACED {
            self.replaced.remove(0);
        }
        self.replaced.push(arrangement);
    }

    pub(super) fn bring_back(&mut self) -> Option<ShipsSoFar> {
        self.replaced.pop()
    }

    pub(super) fn note_digit(&mut self, mode: Mode, before: ShipsSoFar) {
        let keys = ('1'..).zip(Mode::VARIANTS.iter().copied());
        let digits: String = keys.filter(|(_, its)| *its == mode).map(|(key, _)| key).collect();
        let previous = self.last_digit.take();
        self.last_two_digits = previous
            .map(|first| RowDigits { digits: format!("{}{digits}", first.digits), ..first });
        self.last_digit = Some(RowDigits { digits, before, replaced: self.replaced.len() });
    }

    pub(super) fn forget_digits(&mut self) {
        self.last_digit = None;
        self.last_two_digits = None;
    }

    /// The digits just pressed, now that `next` shows them to be the start of a square.
    pub(super) fn take_back_row(&mut self, next: char, size: Size) -> Option<RowDigits> {
        let is_whole_row = |row: &RowDigits| {
            !next.is_ascii_digit() && row.digits.parse().is_ok_and(|row: u8| row <= size.height())
        };
        let row = self.last_two_digits.take().filter(is_whole_row).or(self.last_digit.take())?;
        self.replaced.truncate(row.replaced);
        Some(row)
    }
}
