//! Keeping an Enter from skipping a screen, if it is held, doubled, or ends a square typed too late.
//!
//! Terminals do not say when a key is let go. A held key repeats once after a pause and then
//! rapidly, so a press during that pause counts only if no other follows at once.

use std::time::Duration;

use crate::app::keys::Action;

/// Two presses closer than this are one that was doubled.
const DOUBLED: Duration = Duration::from_millis(200);
/// Longer than keyboards wait before they start to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Longer than the gap between repeats.
const NEXT_REPEAT: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::app) struct EnterGuard {
    state: GuardState,
    /// Until the state is over.
    left: Duration,
    follows_typing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum GuardState {
    #[default]
    Off,
    /// The screen has only just appeared, and a press is ignored.
    Fresh,
    /// A press may be meant, or may be a held key's first repeat.
    Wary,
    /// There was such a press, and it counts unless another follows.
    Deciding,
    Held,
}

impl EnterGuard {
    /// Called as a screen appears that Enter would leave.
    pub(in crate::app) fn raise(&mut self) {
        *self = Self { state: GuardState::Fresh, left: DOUBLED, follows_typing: false };
    }

    pub(in crate::app) fn blocks(&mut self, action: Action) -> bool {
        let was_typing =
            std::mem::replace(&mut self.follows_typing, matches!(action, Action::Type(_)));
        match (action, self.state) {
            (Action::Confirm, _) if was_typing => return true,
            // Whoever chooses something has let go.
            (Action::Select(_) | Action::Move(_), _) => *self = Self::default(),
            (Action::Confirm, GuardState::Fresh) => self.left = DOUBLED,
            (Action::Confirm, GuardState::Wary) => {
                (self.state, self.left) = (GuardState::Deciding, NEXT_REPEAT);
            }
            (Action::Confirm, GuardState::Deciding | GuardState::Held) => {
                (self.state, self.left) = (GuardState::Held, NEXT_REPEAT);
            }
            _ => {}
        }
        action == Action::Confirm && self.state != GuardState::Off
    }

    /// Returns whether a press that was kept back has turned out to be meant.
    pub(in crate::app) fn tick(&mut self, elapsed: Duration) -> bool {
        let Some(overshoot) = elapsed.checked_sub(self.left) else {
            self.left -= elapsed;
            return false;
        };
        let ended = std::mem::take(&mut self.state);
        if ended == GuardState::Fresh {
            (self.state, self.left) = (GuardState::Wary, FIRST_REPEAT - DOUBLED);
            self.tick(overshoot);
        }
        ended == GuardState::Deciding
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        (self.state != GuardState::Off).then_some(self.left)
    }
}
