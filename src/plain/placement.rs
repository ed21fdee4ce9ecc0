//! Placing a fleet in plain mode, where each line places one ship.

use anyhow::Result;
use strum::VariantArray;

use super::boards::{self, Boards};
use super::game::{PlainGame, Response};
use crate::game::{Chart, Draft, Fleet, Letters, Orientation, Span, Square, notation};
use crate::layout::Mode;
use crate::session::wording;

pub(super) fn board(draft: &Draft, letters: Letters) -> String {
    let ships = Vec::from_iter(draft.spans());
    boards::sea("Your fleet", &Chart::new(draft.rules()), &ships, letters).join("\n")
}

pub(super) fn prompt(draft: &Draft) -> String {
    let (rules, index) = (draft.rules(), draft.spans().count());
    let ship = &rules.ships()[index];
    if !draft.has_room_for(index) {
        return format!("No room is left for the {ship}. Type undo to take a ship back.");
    }
    let length = wording::count(ship.length().into(), "square");
    let from_corner = |way| rules.size().nudge(Square::A1, way, ship.length());
    let example = Orientation::BOTH.into_iter().find_map(from_corner).filter(|_| index == 0);
    let how =
        |span: Span| format!(" Type it like {}, or type random, tight or sparse.", span.in_words());
    format!("Where is your {ship} ({length})?{}", example.map(how).unwrap_or_default())
}

impl PlainGame<'_> {
    /// Takes a line that is the next ship's place, or a layout for the whole fleet.
    pub(super) fn place(&mut self, line: &str) -> Result<Response> {
        let Some(mode) = notation::choice(Mode::VARIANTS, line) else {
            return Ok(self.place_ship(line));
        };
        self.session.suggest(mode);
        self.plain.console.serve(&mut self.session)?;
        let fleet = self.session.take_suggestion().transpose().map_err(|error| error.to_string());
        Ok(fleet.map(|fleet| fleet.map(|fleet| self.take_fleet(fleet))))
    }

    pub(super) fn take_back_ship(&mut self) -> Response {
        let Some(draft) = &mut self.draft else { return Ok(None) };
        let last = draft.spans().count().checked_sub(1).ok_or("there is no ship to take back")?;
        draft.lift(last);
        let news = format!("Your {} is taken back.", draft.rules().ships()[last]);
        Ok(Some(self.with_board(news)))
    }

    fn place_ship(&mut self, line: &str) -> Response {
        let Some(draft) = &mut self.draft else { return Ok(None) };
        let index = draft.spans().count();
        let ship = draft.rules().ships()[index].clone();
        let span = notation::ship_span(line, ship.length(), self.plain.preferences.letters);
        let span = span.map_err(|error| error.to_string())?;
        draft.place(index, span).map_err(|error| error.to_string())?;
        Ok(Some(match draft.finish() {
            Some(fleet) => self.take_fleet(fleet),
            None if self.session.record().is_hot_seat() => format!("Your {ship} is placed."),
            None => self.with_board(format!("Your {ship} lies at {}.", span.in_words())),
        }))
    }

    /// Adds a board of the ships placed so far, unless boards are off or the other player could see
    /// it.
    fn with_board(&self, news: String) -> String {
        let is_shown =
            self.plain.boards == Boards::EachRound && !self.session.record().is_hot_seat();
        match self.draft.as_ref().filter(|_| is_shown) {
            Some(draft) => format!("{news}\n{}", board(draft, self.plain.preferences.letters)),
            None => news,
        }
    }

    /// Gives the finished fleet to the session, and returns what to tell the player.
    fn take_fleet(&mut self, fleet: Fleet) -> String {
        let places = wording::list(fleet.spans().iter().map(|span| span.in_words()));
        self.session.place(fleet);
        self.draft = None;
        match self.session.record().is_hot_seat() {
            true => "Your fleet is placed.".into(),
            false => format!("Your ships lie at {places}."),
        }
    }
}
