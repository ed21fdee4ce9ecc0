//! Keeping a held or doubled Enter from skipping a screen.

use std::time::Duration;

use crate::app::keys::Action;

/// Longer than keyboards wait before they start to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Longer than the gap between repeats.
const NEXT_REPEAT: Duration = Duration::from_millis(200);

/// A screen that is there to be read, and that Enter leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    TurnOver,
    Handover,
    GameOver,
}

/// Terminals do not say when a key is let go, so Enter counts again only after a quiet spell.
#[derive(Debug, Default)]
pub(super) struct Guard {
    stop: Option<Stop>,
    left: Duration,
}

impl Guard {
    /// Goes up on arriving at a stop.
    pub(super) fn follow(&mut self, stop: Option<Stop>) {
        if self.stop != stop {
            *self = Self { stop, left: stop.map_or(Duration::ZERO, |_| FIRST_REPEAT) };
        }
    }

    pub(super) fn blocks(&mut self, action: Action) -> bool {
        match action {
            Action::Confirm if !self.left.is_zero() => self.left = self.left.max(NEXT_REPEAT),
            // Whoever chooses something has let go.
            Action::Select(_) | Action::Move(_) => self.left = Duration::ZERO,
            _ => return false,
        }
        !self.left.is_zero()
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.left = self.left.saturating_sub(elapsed);
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        Some(self.left).filter(|left| !left.is_zero())
    }
}
