//! Keeping a held or doubled Enter from skipping a screen.

use std::time::Duration;

use crate::keys::Action;

/// Longer than keyboards wait before they start to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Longer than the gap between repeats.
const NEXT_REPEAT: Duration = Duration::from_millis(200);

/// Terminals do not say when a key is let go, so Enter counts again only after a quiet spell.
#[derive(Debug)]
pub(crate) struct Guard(Duration);

impl Guard {
    pub(super) fn raised() -> Self {
        Self(FIRST_REPEAT)
    }

    pub(super) fn blocks(&mut self, action: Action) -> bool {
        match action {
            Action::Confirm if !self.0.is_zero() => self.0 = self.0.max(NEXT_REPEAT),
            // Whoever chooses something has let go.
            Action::Select(_) | Action::Move(_) => self.0 = Duration::ZERO,
            _ => return false,
        }
        !self.0.is_zero()
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.0 = self.0.saturating_sub(elapsed);
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        Some(self.0).filter(|left| !left.is_zero())
    }
}
