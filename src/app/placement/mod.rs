//! Placing a fleet: one ship is in the `hand`, the others are `placed` or wait their turn.

mod hand;
mod placed;
mod suggestions;
mod typed_ship;

use super::Context;
use super::keys::Action;
use crate::game::{Draft, Fleet, PlacementError, Rules, Ship, Side, Size, Span, Square};
use crate::layout::LayoutError;
use crate::session::Session;
use hand::Hand;
use placed::PlacedShips;
use suggestions::{ShipsSoFar, SuggestionUndo};
use typed_ship::TypedShip;

#[derive(Debug)]
pub(crate) struct Placement {
    pub(crate) side: Side,
    /// Empty only when every ship is down.
    pub(crate) hand: Option<Hand>,
    pub(crate) typed: TypedShip,
    /// Why the last action was refused.
    pub(crate) complaint: Option<String>,
    /// Whether the mouse put the ship in hand where it is.
    pub(crate) is_pointed_at: bool,
    placed: PlacedShips,
    undo: SuggestionUndo,
}

impl Placement {
    pub(super) fn new(side: Side, rules: &Rules) -> Self {
        let placed = PlacedShips::none(rules);
        let hand = Hand::next(placed.draft(), Square::A1.into());
        let (typed, undo) = (TypedShip::default(), SuggestionUndo::default());
        Self { side, hand, typed, complaint: None, is_pointed_at: false, placed, undo }
    }

    pub(crate) fn draft(&self) -> &Draft {
        self.placed.draft()
    }

    pub(crate) fn ship(&self, index: usize) -> &Ship {
        &self.draft().rules().ships()[index]
    }

    /// Where Enter would drop the ship, or why it would refuse. The screen shows this very answer.
    pub(crate) fn landing(&self, hand: Hand) -> Result<Span, PlacementError> {
        let span = self.typed.span(hand.span, self.size())?;
        self.draft().check(hand.ship, span)?;
        Ok(span)
    }

    /// Whether Backspace would bring back ships that a suggestion replaced.
    pub(crate) fn can_bring_back(&self) -> bool {
        let nothing_to_take_back = !self.placed.is_by_hand() || self.placed.last().is_none();
        self.undo.has_replaced() && self.typed.line.is_empty() && nothing_to_take_back
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session, context: &Context) {
        self.typed.letters = context.preferences.letters;
        self.complaint = None;
        if action != Action::Rotate {
            self.is_pointed_at =
                matches!(action, Action::Hover(_) | Action::Click(_) | Action::Drag(..));
        }
        match action {
            Action::Confirm if self.hand.is_none() => {
                self.draft().finish().into_iter().for_each(|fleet| session.place(fleet));
            }
            Action::Confirm => self.drop(),
            Action::Type(c) => self.type_char(c),
            _ if self.typed.line.edit(action) => self.show_typing(),
            _ => {
                self.typed.line.take();
                self.act_without_typing(action, session);
            }
        }
        if !matches!(action, Action::Suggest(_)) {
            self.undo.forget_digits();
        }
    }

    pub(super) fn take_suggestion(&mut self, suggestion: Result<Fleet, LayoutError>) {
        match suggestion {
            Ok(fleet) => {
                self.undo.keep_replaced(self.arrangement());
                self.restore(ShipsSoFar { placed: PlacedShips::suggested(&fleet), hand: None });
            }
            Err(error) => self.complaint = Some(error.to_string()),
        }
    }

    fn act_without_typing(&mut self, action: Action, session: &mut Session) {
        let size = self.size();
        match action {
            Action::Move(direction) => self.hand = self.hand.map(|hand| hand.slid(direction, size)),
            Action::Hover(square) => self.hand = self.hand.map(|hand| hand.moved_to(square, size)),
            Action::Click(square) => self.click(square),
            Action::Drag(from, to) => self.drag(from, to),
            Action::Release => self.release(),
            Action::Rotate => self.rotate(),
            Action::Erase => self.undo(),
            Action::NextShip => self.pick_up_next(),
            Action::Suggest(mode) => {
                self.undo.note_digit(mode, self.arrangement());
                session.suggest(mode);
            }
            _ => {}
        }
    }

    fn type_char(&mut self, c: char) {
        let row = self.undo.take_back_row(c, self.size());
        for c in row.iter().flat_map(|row| row.digits.chars()).chain([c]) {
            self.typed.line.edit(Action::Type(c));
        }
        row.into_iter().for_each(|row| self.restore(row.before));
        self.show_typing();
    }

    fn show_typing(&mut self) {
        self.hand = self.hand.map(|hand| self.typed.preview(hand, self.size()));
    }

    /// Backspace undoes the latest thing: a suggestion, a pick-up or a drop.
    fn undo(&mut self) {
        if self.can_bring_back()
            && let Some(replaced) = self.undo.bring_back()
        {
            self.restore(replaced);
        } else if !self.put_back()
            && let Some(ship) = self.placed.last()
        {
            self.hand = self.placed.lift(ship).map(|span| Hand::new(ship, span));
        }
    }

    fn rotate(&mut self) {
        let Some(hand) = self.hand else { return };
        let turned = hand.turned(self.size());
        if hand.span.length() > 1 && turned.span == hand.span {
            let ship = self.ship(hand.ship);
            self.complaint = Some(format!("the {ship} is too long to lie the other way"));
        }
        self.hand = Some(turned);
    }

    /// Drops the ship in hand there. If it cannot lie there, picks up the ship that does.
    fn click(&mut self, square: Square) {
        self.hand = self.hand.map(|hand| hand.moved_to(square, self.size()));
        let can_drop = self.hand.is_some_and(|hand| self.landing(hand).is_ok());
        match self.draft().ship_at(square) {
            Some(ship) if !can_drop => self.pick_up(ship),
            _ => self.drop(),
        }
    }

    /// Carries the ship that lay at `from` along, by the square that it was grabbed at. The click
    /// that began the drag has picked that ship up, or has just dropped it.
    fn drag(&mut self, from: Square, to: Square) {
        if let Some(ship) = self.draft().ship_at(from) {
            self.pick_up(ship);
        }
        let Some(hand @ Hand { origin: Some(origin), .. }) = self.hand else { return };
        let moved =
            |axis: fn(Square) -> u8| (axis(origin.first()) + axis(to)).saturating_sub(axis(from));
        let first = Square::new(moved(Square::column), moved(Square::row)).unwrap_or(to);
        self.hand = Some(hand.moved_to(first, self.size()));
    }

    /// Drops a dragged ship. If it cannot lie there, it goes back to where it came from.
    fn release(&mut self) {
        if self.hand.is_some_and(|hand| hand.origin.is_some()) {
            self.drop();
        }
        if self.complaint.is_some() {
            self.put_back();
        }
    }

    /// Returns whether the ship in hand had been picked up, and so had a place to go back to.
    fn put_back(&mut self) -> bool {
        let Some(Hand { ship, origin: Some(origin), .. }) = self.hand else { return false };
        self.placed.put(ship, origin);
        self.hand = Hand::next(self.draft(), origin);
        true
    }

    fn drop(&mut self) {
        let Some(hand) = self.hand else { return };
        match self.landing(hand) {
            Ok(span) => {
                self.placed.put_by_hand(hand.ship, span);
                self.hand = Hand::next(self.draft(), span);
            }
            Err(cause) => {
                self.complaint = Some(format!("cannot drop the {}: {cause}", self.ship(hand.ship)));
            }
        }
        self.typed.line.take();
    }

    fn pick_up_next(&mut self) {
        let ships = self.draft().rules().ships().len();
        let start = self.hand.map_or(0, |hand| hand.ship + 1);
        let mut in_turn = (start..ships).chain(0..start);
        if let Some(ship) = in_turn.find(|&ship| self.draft().span(ship).is_some()) {
            self.pick_up(ship);
        }
    }

    /// One picked up before is put down first; one that was never placed waits its turn.
    fn pick_up(&mut self, ship: usize) {
        if let Some(hand @ Hand { origin: Some(origin), .. }) = self.hand {
            if hand.span != origin && self.landing(hand).is_ok() {
                self.placed.put_by_hand(hand.ship, hand.span);
            } else {
                self.placed.put(hand.ship, origin);
            }
        }
        self.hand = self.placed.lift(ship).map(|span| Hand::picked_up(ship, span));
    }

    fn arrangement(&self) -> ShipsSoFar {
        ShipsSoFar { placed: self.placed.clone(), hand: self.hand }
    }

    fn restore(&mut self, arrangement: ShipsSoFar) {
        self.placed = arrangement.placed;
        self.hand = arrangement.hand;
    }

    fn size(&self) -> Size {
        self.draft().rules().size()
    }
}
