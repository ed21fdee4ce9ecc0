//! Placing a fleet, a ship a line.

use super::boards;
use crate::game::{Chart, Draft, Fleet, Orientation, Rules, Square, notation};
use crate::layout::{self, Mode};
use crate::play::wording;
use crate::rng::SeededRng;

pub(super) struct PlainPlacement(Draft);

impl PlainPlacement {
    pub(super) fn new(rules: &Rules) -> Self {
        Self(Draft::new(rules))
    }

    fn next_ship(&self) -> usize {
        self.0.spans().count()
    }

    pub(super) fn board(&self) -> String {
        let ships: Vec<_> = self.0.spans().collect();
        boards::sea("Your fleet", &Chart::new(self.0.rules()), &ships).join("\n")
    }

    pub(super) fn prompt(&self) -> String {
        let (rules, index) = (self.0.rules(), self.next_ship());
        let ship = &rules.ships()[index];
        if !self.0.has_room_for(index) {
            return format!("No room is left for the {ship}. Type undo to take a ship back.");
        }
        let length = wording::count(ship.length().into(), "square");
        let example = Orientation::ALL
            .into_iter()
            .find_map(|way| rules.size().nudge(Square::A1, way, ship.length()));
        let how = example
            .filter(|_| index == 0)
            .map(|span| format!(" Type it like {span}, or type random, tight or sparse."));
        format!("Where is your {ship} ({length})?{}", how.unwrap_or_default())
    }

    /// Places the next ship, or them all. Returns the fleet once it is whole.
    pub(super) fn take(
        &mut self,
        line: &str,
        rng: &mut SeededRng,
    ) -> Result<Option<Fleet>, String> {
        if let Some(mode) = notation::choice(&Mode::ALL, line) {
            return layout::suggest(self.0.rules(), mode, rng)
                .map(Some)
                .map_err(|error| error.to_string());
        }
        let ship = self.next_ship();
        let length = self.0.rules().ships()[ship].length();
        let span = notation::ship_span(line, length).map_err(|error| error.to_string())?;
        self.0.place(ship, span).map_err(|error| error.to_string())?;
        Ok(self.0.finish())
    }

    pub(super) fn undo(&mut self) -> Result<(), String> {
        let last = self.next_ship().checked_sub(1).ok_or("there is no ship to take back")?;
        self.0.lift(last);
        Ok(())
    }
}
