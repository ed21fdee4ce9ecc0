//! The ship being placed, and how it moves. It is always wholly on the board.

use crate::game::{Direction, Draft, Orientation, Size, Span, Square};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hand {
    pub(crate) ship: usize,
    pub(crate) span: Span,
    /// Where it was asked to start. The span differs when that would hang over the edge.
    pub(super) anchor: Square,
    /// Where it was picked up from, and goes back to if it is let go somewhere illegal.
    pub(super) origin: Option<Span>,
}

impl Hand {
    pub(super) fn new(ship: usize, span: Span) -> Self {
        Self { ship, span, anchor: span.first(), origin: None }
    }

    pub(super) fn picked_up(ship: usize, span: Span) -> Self {
        Self { origin: Some(span), ..Self::new(ship, span) }
    }

    /// The next ship to place, at the free place nearest to the `last` one dropped. It lies the
    /// same way if it can, and below rather than above. If no place is free, it overlaps.
    pub(super) fn next(draft: &Draft, last: Span) -> Option<Self> {
        let ship = draft.next_unplaced()?;
        let rules = draft.rules();
        let places = rules.size().spans(rules.ships()[ship].length());
        let nearest = places.min_by_key(|&span| {
            let is_taken = draft.check(ship, span).is_err();
            let is_turned = span.orientation() != last.orientation();
            let is_behind = span.first() < last.first();
            (is_taken, is_turned, steps_between(span.first(), last.first()), is_behind)
        })?;
        Some(Self::new(ship, nearest))
    }

    pub(super) fn moved_to(self, anchor: Square, size: Size) -> Self {
        self.held_at(anchor, self.span.orientation(), size)
    }

    pub(super) fn slid(self, direction: Direction, size: Size) -> Self {
        let first = self.span.first();
        let moved = self.moved_to(first.step(direction).unwrap_or(first), size);
        Self { anchor: moved.span.first(), ..moved }
    }

    pub(super) fn turned(self, size: Size) -> Self {
        self.held_at(self.anchor, self.span.orientation().turned(), size)
    }

    /// As near to `anchor` as the edges allow, and the other way round if only that fits.
    pub(super) fn held_at(self, anchor: Square, orientation: Orientation, size: Size) -> Self {
        let lying = |orientation| size.nudge(anchor, orientation, self.span.length());
        let span = lying(orientation).or(lying(orientation.turned())).unwrap_or(self.span);
        Self { span, anchor, ..self }
    }
}

fn steps_between(one: Square, other: Square) -> u8 {
    one.column().abs_diff(other.column()) + one.row().abs_diff(other.row())
}
