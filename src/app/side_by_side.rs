//! The battle in a hot seat. Both players watch, and the crosshair passes from board to board.

use super::Context;
use super::battle::Battle;
use super::keys::Action;
use super::parts::enter_guard::EnterGuard;
use crate::game::{Game, PerSide, Side, Square};
use crate::session::{Session, Stage};

#[derive(Debug)]
pub(crate) struct SideBySide {
    /// Each player's crosshair and hint.
    battles: PerSide<Battle>,
    turn: Side,
    /// Whether the shot that ended the last turn has only just landed.
    pub(crate) is_landing: bool,
    pub(crate) peek: Option<Peek>,
}

/// A look at their own fleet, by the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peek {
    /// The other player has been asked to look away.
    Asked,
    /// The fleet is shown, scrolled to keep this square in view.
    Shown(Square),
}

impl SideBySide {
    pub(super) fn new(turn: Side, game: &Game) -> Self {
        let battles = PerSide::from_fn(|side| Battle::new(side, game));
        Self { battles, turn, is_landing: false, peek: None }
    }

    /// The battle of the player whose turn it is.
    pub(crate) fn battle(&self) -> &Battle {
        &self.battles[self.turn]
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session, guard: &mut EnterGuard) {
        let Some(peek) = self.peek else { return self.battles[self.turn].act(action, session) };
        self.peek = match (peek, action) {
            (Peek::Asked, Action::Confirm) => Some(Peek::Shown(Square::A1)),
            (Peek::Shown(_), Action::Confirm) | (_, Action::Back) => {
                // If the Enter that hides the fleet is doubled, the second must not fire.
                guard.hand_over();
                None
            }
            (Peek::Shown(square), _) => {
                Some(Peek::Shown(action.moves(square, session.game().rules().size())))
            }
            (Peek::Asked, _) => Some(peek),
        };
    }

    /// Fires the player's shots, and passes the crosshair to the other player once the turn ends.
    pub(super) fn sync(
        &mut self,
        session: &mut Session,
        guard: &mut EnterGuard,
        context: &mut Context,
    ) {
        self.battles[self.turn].sync(session, context);
        self.is_landing &= guard.is_handing_over();
        if session.stage() == Stage::Aiming(self.turn.other()) {
            (self.turn, self.is_landing) = (self.turn.other(), true);
            guard.hand_over();
            self.battles[self.turn].sync(session, context);
        }
    }

    pub(super) fn poll(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.battles[side].poll());
    }
}
