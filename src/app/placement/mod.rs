//! Placing a fleet.

use super::context::Context;
use crate::app::keys::Action;
use crate::app::parts::typed_squares::{self, TypedSquares};
use crate::game::{
    Direction, Draft, Fleet, Orientation, PlacementError, Rules, Ship, Side, Span, Square,
};
use crate::layout::LayoutError;

#[derive(Debug)]
pub(crate) struct Placement {
    pub(crate) side: Side,
    pub(crate) draft: Draft,
    /// Empty only when every ship is down.
    pub(crate) hand: Option<Hand>,
    pub(crate) typed: TypedSquares,
    /// Why the last action was refused.
    pub(crate) complaint: Option<String>,
    /// The ships that are down, the last dropped last.
    dropped: Vec<usize>,
}

/// The ship being placed, which is not in the draft.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hand {
    pub(crate) ship: usize,
    pub(crate) span: Span,
    /// Where it was asked to start. The span differs when that would hang over the edge.
    anchor: Square,
    /// Where it goes back to if it is let go somewhere illegal.
    origin: Option<Span>,
}

impl Placement {
    pub(super) fn new(side: Side, rules: &Rules) -> Self {
        let (draft, typed) = (Draft::new(rules), TypedSquares::default());
        let mut placement =
            Self { side, draft, hand: None, typed, complaint: None, dropped: Vec::new() };
        placement.take_next(Square::A1.into());
        placement
    }

    pub(crate) fn ship(&self, index: usize) -> &Ship {
        &self.draft.rules().ships()[index]
    }

    /// Whether the ship in hand has only just appeared, on top of the last one dropped.
    pub(crate) fn is_hand_fresh(&self) -> bool {
        let last = self.dropped.last().and_then(|&ship| self.draft.span(ship));
        self.hand
            .zip(last)
            .is_some_and(|(hand, last)| hand.anchor == last.first() && hand.origin.is_none())
    }

    /// Whether the ship in hand may be dropped where it is.
    pub(crate) fn check(&self) -> Result<(), PlacementError> {
        self.hand.map_or(Ok(()), |hand| self.draft.check(hand.ship, hand.span))
    }

    /// Follows an action. Returns the fleet, if it asks to start with every ship down.
    pub(super) fn act(&mut self, action: Action, context: &mut Context) -> Option<Fleet> {
        self.complaint = None;
        let is_typing = !self.typed.is_empty();
        match (action, self.hand) {
            (Action::Confirm, None) => return self.draft.finish(),
            (Action::Confirm, Some(_)) => self.drop(),
            (Action::Type(c), Some(_)) => self.spell(|typed| typed.push(c)),
            (Action::StartTyping, Some(_)) => self.typed.start(),
            (Action::Erase, Some(_)) if is_typing => self.spell(TypedSquares::erase),
            // The space in `e 5` turns nothing.
            (Action::Rotate, _) if self.typed.is_half_a_square() => {}
            (Action::Rotate, Some(hand)) => {
                if is_typing {
                    self.typed.push(' ');
                }
                if self.typed.squares().len() < 2 {
                    self.rotate(hand);
                }
            }
            _ => {
                self.typed.take();
                self.handle(action, context);
            }
        }
        None
    }

    /// The actions that end any typing.
    fn handle(&mut self, action: Action, context: &mut Context) {
        match (action, self.hand) {
            (Action::Move(direction), Some(hand)) => self.slide(hand, direction),
            (Action::Hover(square), Some(hand)) => self.hold(hand, square, hand.span.orientation()),
            (Action::Click(square), Some(hand)) => {
                self.hold(hand, square, hand.span.orientation());
                self.drop();
                // The next ship starts under the pointer, where a ship placed already may be.
                if let (Some(_), Some(ship)) = (&self.complaint, self.draft.ship_at(square)) {
                    self.complaint = None;
                    self.swap_for(ship);
                }
            }
            (Action::Click(square), None) => {
                if let Some(ship) = self.draft.ship_at(square) {
                    self.swap_for(ship);
                }
            }
            (Action::NextShip, hand) => {
                let (ships, start) =
                    (self.draft.rules().ships().len(), hand.map_or(0, |hand| hand.ship + 1));
                let mut round = (start..start + ships).map(|ship| ship % ships);
                if let Some(ship) = round.find(|&ship| self.draft.span(ship).is_some()) {
                    self.swap_for(ship);
                }
            }
            (Action::Erase, _) => {
                if let Some(&ship) = self.dropped.last() {
                    self.hand = self.lift(ship).map(|hand| Hand { origin: None, ..hand });
                }
            }
            (Action::Suggest(mode), _) => context.suggest_fleet(self.draft.rules(), mode),
            _ => {}
        }
    }

    fn hold(&mut self, hand: Hand, anchor: Square, orientation: Orientation) {
        let (size, length) = (self.draft.rules().size(), self.ship(hand.ship).length());
        let span = size.nudge(anchor, orientation, length).or(size.nudge(
            anchor,
            orientation.turned(),
            length,
        ));
        self.hand = span.map(|span| Hand { span, anchor, ..hand });
    }

    fn slide(&mut self, hand: Hand, direction: Direction) {
        let first = hand.span.first();
        self.hold(hand, first.step(direction).unwrap_or(first), hand.span.orientation());
        self.hand = self.hand.map(|hand| Hand { anchor: hand.span.first(), ..hand });
    }

    fn rotate(&mut self, hand: Hand) {
        self.hold(hand, hand.anchor, hand.span.orientation().turned());
        if hand.span.length() > 1 && self.hand.is_some_and(|now| now.span == hand.span) {
            self.complaint =
                Some(format!("the {} is too long to lie the other way", self.ship(hand.ship)));
        }
    }

    /// Edits the typing, and moves the ship to show what it now says.
    fn spell(&mut self, edit: impl FnOnce(&mut TypedSquares)) {
        edit(&mut self.typed);
        let (Some(hand), size) = (self.hand, self.draft.rules().size()) else { return };
        match self.typed.squares()[..] {
            [first] if size.contains(first) => self.hold(hand, first, hand.span.orientation()),
            [first, second, ..] => {
                if let Some(span) = typed_squares::reaching(first, second, hand.span.length()) {
                    self.hold(hand, span.first(), span.orientation());
                }
            }
            _ => {}
        }
    }

    fn drop(&mut self) {
        let Some(hand) = self.hand else { return };
        let size = self.draft.rules().size();
        let span = self
            .typed
            .take()
            .map_or(Ok(hand.span), |typed| typed_squares::span(&typed, hand.span, size));
        match span
            .map_err(PlacementError::from)
            .and_then(|span| self.draft.place(hand.ship, span).map(|()| span))
        {
            Ok(span) => {
                self.dropped.push(hand.ship);
                self.take_next(span);
            }
            Err(error) => {
                self.complaint = Some(format!("cannot drop the {}: {error}", self.ship(hand.ship)))
            }
        }
    }

    fn take_next(&mut self, after: Span) {
        self.hand = None;
        if let Some(ship) = self.draft.next_unplaced() {
            let hand = Hand { ship, span: after, anchor: after.first(), origin: None };
            self.hold(hand, after.first(), after.orientation());
        }
    }

    /// Picks up a placed ship. One picked up before is put down; a new one waits its turn.
    fn swap_for(&mut self, ship: usize) {
        if let Some(Hand { ship, span, origin: Some(origin), .. }) = self.hand
            && self.draft.place(ship, span).or_else(|_| self.draft.place(ship, origin)).is_ok()
        {
            self.dropped.push(ship);
        }
        self.hand = self.lift(ship);
    }

    fn lift(&mut self, ship: usize) -> Option<Hand> {
        self.dropped.retain(|&other| other != ship);
        self.draft.lift(ship).map(|span| Hand {
            ship,
            span,
            anchor: span.first(),
            origin: Some(span),
        })
    }

    pub(super) fn take_suggestion(&mut self, suggestion: Result<Fleet, LayoutError>) {
        match suggestion {
            Ok(fleet) => {
                self.draft = Draft::from(&fleet);
                self.dropped = (0..fleet.spans().len()).collect();
                self.hand = None;
            }
            Err(error) => self.complaint = Some(error.to_string()),
        }
    }
}
