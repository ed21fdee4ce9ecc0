//! Keeping a held or doubled Enter from skipping a screen.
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
        *self = Self { state: GuardState::Fresh, left: DOUBLED };
    }

    pub(in crate::app) fn blocks(&mut self, action: Action) -> bool {
        match (action, self.state) {
            // Whoever chooses something has let go.
            (Action::Select(_) | Action::Move(_), _) => *self = Self::default(),
            (Action::Confirm, GuardState::Fresh) => self.left = DOUBLED,
            (Action::Confirm, GuardState::Wary) => {
                *self = Self { state: GuardState::Deciding, left: NEXT_REPEAT };
            }
            (Action::Confirm, GuardState::Deciding | GuardState::Held) => {
                *self = Self { state: GuardState::Held, left: NEXT_REPEAT };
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
        let ended = std::mem::take(self).state;
        if ended == GuardState::Fresh {
            *self = Self { state: GuardState::Wary, left: FIRST_REPEAT - DOUBLED };
            self.tick(overshoot);
        }
        ended == GuardState::Deciding
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        (self.state != GuardState::Off).then_some(self.left)
    }
}
