//! Placing a fleet, a ship a line.

use super::boards;
use crate::game::{Chart, Draft, Fleet, Letters, Orientation, Rules, Ship, Span, Square, notation};
use crate::session::wording;

pub(super) struct PlainPlacement {
    draft: Draft,
    letters: Letters,
}

impl PlainPlacement {
    pub(super) fn new(rules: &Rules, letters: Letters) -> Self {
        Self { draft: Draft::new(rules), letters }
    }

    fn next_ship(&self) -> usize {
        self.draft.spans().count()
    }

    pub(super) fn board(&self) -> String {
        boards::sea("Your fleet", &Chart::new(self.draft.rules()), &self.spans(), self.letters)
            .join("\n")
    }

    /// Where the ships placed so far lie.
    pub(super) fn spans(&self) -> Vec<Span> {
        self.draft.spans().collect()
    }

    pub(super) fn prompt(&self) -> String {
        let (rules, index) = (self.draft.rules(), self.next_ship());
        let ship = &rules.ships()[index];
        if !self.draft.has_room_for(index) {
            return format!("No room is left for the {ship}. Type undo to take a ship back.");
        }
        let length = wording::count(ship.length().into(), "square");
        let example = Orientation::BOTH
            .into_iter()
            .find_map(|way| rules.size().nudge(Square::A1, way, ship.length()));
        let how = example
            .filter(|_| index == 0)
            .map(Span::in_words)
            .map(|span| format!(" Type it like {span}, or type random, tight or sparse."));
        format!("Where is your {ship} ({length})?{}", how.unwrap_or_default())
    }

    /// Places the next ship. Returns it, and where it lies.
    pub(super) fn take(&mut self, line: &str) -> Result<(Ship, Span), String> {
        let ship = self.next_ship();
        let length = self.draft.rules().ships()[ship].length();
        let span =
            notation::ship_span(line, length, self.letters).map_err(|error| error.to_string())?;
        self.draft.place(ship, span).map_err(|error| error.to_string())?;
        Ok((self.draft.rules().ships()[ship].clone(), span))
    }

    /// The fleet, once it is whole.
    pub(super) fn finish(&self) -> Option<Fleet> {
        self.draft.finish()
    }

    /// Returns the ship that was taken back.
    pub(super) fn undo(&mut self) -> Result<Ship, String> {
        let last = self.next_ship().checked_sub(1).ok_or("there is no ship to take back")?;
        self.draft.lift(last);
        Ok(self.draft.rules().ships()[last].clone())
    }
}
