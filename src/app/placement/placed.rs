//! The ships that are down.

use crate::game::{Draft, Fleet, Rules, Span};

#[derive(Clone, Debug)]
pub(super) struct PlacedShips {
    draft: Draft,
    /// The last dropped comes last.
    order: Vec<usize>,
    /// Whether the player chose the place of any.
    is_by_hand: bool,
}

impl PlacedShips {
    pub(super) fn none(rules: &Rules) -> Self {
        Self { draft: Draft::new(rules), order: Vec::new(), is_by_hand: false }
    }

    pub(super) fn suggested(fleet: &Fleet) -> Self {
        let order = (0..fleet.spans().len()).collect();
        Self { draft: Draft::from(fleet), order, is_by_hand: false }
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }

    pub(super) fn last(&self) -> Option<usize> {
        self.order.last().copied()
    }

    /// Puts the ship down, if it may lie there.
    pub(super) fn put(&mut self, ship: usize, span: Span) {
        if self.draft.place(ship, span).is_ok() {
            self.order.push(ship);
        }
    }

    pub(super) fn put_by_hand(&mut self, ship: usize, span: Span) {
        self.put(ship, span);
        self.is_by_hand = true;
    }

    pub(super) fn lift(&mut self, ship: usize) -> Option<Span> {
        self.order.retain(|&other| other != ship);
        self.draft.lift(ship)
    }
}
