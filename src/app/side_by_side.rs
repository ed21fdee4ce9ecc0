//! The battle in a hot seat. Both players watch, and the crosshair passes from board to board.

use std::time::Duration;

use super::Context;
use super::battle::Battle;
use super::keys::Action;
use crate::game::{Game, PerSide, Side, Square};
use crate::session::{Session, Stage};

/// Time enough to see a shot land, and longer than keyboards wait before they repeat a held key.
const PASSING: Duration = Duration::from_millis(1000);

#[derive(Debug)]
pub(crate) struct SideBySide {
    /// Each player's crosshair and hint.
    battles: PerSide<Battle>,
    turn: Side,
    /// What is left of [`PASSING`]. Until it is over or the next player aims, Enter is taken to be
    /// the last player's.
    passing: Duration,
    /// Whether it was a shot that set that time running.
    has_passed: bool,
    pub(crate) peek: Option<Peek>,
}

/// A look at their own fleet, by the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peek {
    /// The other has yet to look away.
    Asked,
    /// With the square to keep in view.
    Shown(Square),
}

impl SideBySide {
    pub(super) fn new(turn: Side, game: &Game) -> Self {
        Self {
            battles: PerSide::from_fn(|side| Battle::new(side, game)),
            turn,
            passing: PASSING,
            has_passed: false,
            peek: None,
        }
    }

    /// The battle of the player whose turn it is.
    pub(crate) fn battle(&self) -> &Battle {
        &self.battles[self.turn]
    }

    /// Whether the shot that ended the last turn has only just landed.
    pub(crate) fn is_landing(&self) -> bool {
        self.is_passing() && self.has_passed
    }

    fn is_passing(&self) -> bool {
        !self.passing.is_zero()
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session) {
        if let Some(peek) = self.peek {
            self.follow_peek(peek, action, session.game());
        } else if self.is_passing() && action == Action::Confirm {
            self.passing = PASSING;
        } else {
            self.passing = Duration::ZERO;
            self.battles[self.turn].act(action, session);
        }
    }

    fn follow_peek(&mut self, peek: Peek, action: Action, game: &Game) {
        self.peek = match (peek, action) {
            (Peek::Asked, Action::Confirm) => Some(Peek::Shown(Square::A1)),
            (Peek::Shown(_), Action::Confirm) | (_, Action::Back) => {
                (self.passing, self.has_passed) = (PASSING, false);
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
            (self.turn, self.passing, self.has_passed) = (side, PASSING, true);
            self.battles[side].follow(session, context);
        }
    }

    pub(super) fn poll(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.battles[side].poll());
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.is_passing().then_some(self.passing)
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.passing = self.passing.saturating_sub(elapsed);
    }
}
