//! The battle in a hot seat. Both players watch, and the crosshair passes from board to board.

use std::time::Duration;

use super::Context;
use super::battle::Battle;
use super::keys::Action;
use crate::game::{Game, PerSide, Side, Square};
use crate::session::{Session, Stage};

/// Time enough to see a shot land, and longer than keyboards wait before they repeat a held key.
const HANDOVER_TIME: Duration = Duration::from_millis(1000);

#[derive(Debug)]
pub(crate) struct SideBySide {
    /// Each player's crosshair and hint.
    battles: PerSide<Battle>,
    turn: Side,
    /// What is left of [`HANDOVER_TIME`]. Until it is over or the next player aims, Enter is
    /// ignored as a stray press by the last player.
    handover_left: Duration,
    /// Whether the handover was started by a shot, and not by the start of the battle or a peek.
    follows_a_shot: bool,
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
        Self {
            battles: PerSide::from_fn(|side| Battle::new(side, game)),
            turn,
            handover_left: HANDOVER_TIME,
            follows_a_shot: false,
            peek: None,
        }
    }

    /// The battle of the player whose turn it is.
    pub(crate) fn battle(&self) -> &Battle {
        &self.battles[self.turn]
    }

    /// Whether the shot that ended the last turn has only just landed.
    pub(crate) fn is_landing(&self) -> bool {
        self.is_handing_over() && self.follows_a_shot
    }

    fn is_handing_over(&self) -> bool {
        !self.handover_left.is_zero()
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session) {
        if let Some(peek) = self.peek {
            self.follow_peek(peek, action, session.game());
        } else if self.is_handing_over() && action == Action::Confirm {
            self.handover_left = HANDOVER_TIME;
        } else {
            self.handover_left = Duration::ZERO;
            self.battles[self.turn].act(action, session);
        }
    }

    fn follow_peek(&mut self, peek: Peek, action: Action, game: &Game) {
        self.peek = match (peek, action) {
            (Peek::Asked, Action::Confirm) => Some(Peek::Shown(Square::A1)),
            (Peek::Shown(_), Action::Confirm) | (_, Action::Back) => {
                (self.handover_left, self.follows_a_shot) = (HANDOVER_TIME, false);
                None
            }
            (Peek::Shown(square), Action::Move(direction)) => {
                Some(Peek::Shown(game.rules().size().step(square, direction).unwrap_or(square)))
            }
            (Peek::Shown(_), Action::Hover(square)) => Some(Peek::Shown(square)),
            _ => Some(peek),
        };
    }

    pub(super) fn follow(&mut self, session: &mut Session, context: &mut Context) {
        self.battles[self.turn].follow(session, context);
        if let Stage::Aiming(side) = session.stage()
            && side != self.turn
        {
            (self.turn, self.handover_left, self.follows_a_shot) = (side, HANDOVER_TIME, true);
            self.battles[side].follow(session, context);
        }
    }

    pub(super) fn poll(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.battles[side].poll());
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.is_handing_over().then_some(self.handover_left)
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.handover_left = self.handover_left.saturating_sub(elapsed);
    }
}
