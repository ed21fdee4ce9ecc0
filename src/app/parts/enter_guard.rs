//! Keeping a held or doubled Enter from skipping a screen.

use std::time::Duration;

use crate::app::keys::Action;

/// Longer than keyboards wait before they start to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Longer than the gap between repeats.
const NEXT_REPEAT: Duration = Duration::from_millis(200);

/// Terminals do not say when a key is let go, so Enter counts again only after a quiet spell.
#[derive(Debug, Default)]
pub(in crate::app) struct EnterGuard {
    left: Duration,
}

impl EnterGuard {
    /// Called as a screen appears that Enter would leave.
    pub(in crate::app) fn raise(&mut self) {
        self.left = FIRST_REPEAT;
    }

    pub(in crate::app) fn blocks(&mut self, action: Action) -> bool {
        match action {
            Action::Confirm if !self.left.is_zero() => self.left = self.left.max(NEXT_REPEAT),
            // Whoever chooses something has let go.
            Action::Select(_) | Action::Move(_) => self.left = Duration::ZERO,
            _ => return false,
        }
        !self.left.is_zero()
    }

    pub(in crate::app) fn tick(&mut self, elapsed: Duration) {
        self.left = self.left.saturating_sub(elapsed);
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        Some(self.left).filter(|left| !left.is_zero())
    }
}
