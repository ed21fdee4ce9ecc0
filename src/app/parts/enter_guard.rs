//! Keeps the keys that were meant for one screen from acting on the next: an Enter that is held,
//! doubled or ends a square typed too late, and arrows that were still aiming.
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
    /// The time until the state ends.
    left: Duration,
    /// Whether the last key typed a square or was an arrow that was kept back.
    follows_aiming: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum GuardState {
    #[default]
    Off,
    /// The screen has only just appeared, and a press is ignored.
    Fresh,
    /// A press may be meant, or may be a held key's first repeat.
    Wary,
    /// Enter was pressed while wary. It counts unless another press follows at once.
    Deciding,
    Held,
}

impl EnterGuard {
    /// Starts guarding. It is called when a screen appears that Enter would leave.
    pub(in crate::app) fn raise(&mut self) {
        *self = Self { state: GuardState::Fresh, left: DOUBLED, follows_aiming: false };
    }

    pub(in crate::app) fn blocks(&mut self, action: Action) -> bool {
        let was_aiming =
            std::mem::replace(&mut self.follows_aiming, matches!(action, Action::Type(_)));
        match (action, self.state) {
            (Action::Confirm, _) if was_aiming => return true,
            // The player is still aiming at a board that has gone.
            (Action::Move(_), state) if state != GuardState::Off => {
                self.raise();
                self.follows_aiming = true;
                return true;
            }
            // Whoever clicks on a button has let go of Enter.
            (Action::Select(_), _) => *self = Self::default(),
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
