//! Stops keys that were meant for one page, or one player, from acting on the next.
//!
//! Those keys are an Enter that is held down, pressed twice, or ends a square that was typed too
//! late, and arrows that were still aiming.
//!
//! Terminals do not say when a key is let go. A held key repeats once after a pause, and then
//! rapidly. So an Enter during that pause is kept back, and counts only if no other follows at
//! once.

use std::time::Duration;

use crate::app::keys::Action;

/// Two presses closer together than this are taken for one.
const DOUBLED: Duration = Duration::from_millis(200);
/// This is longer than keyboards wait before they start to repeat a held key.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// This is longer than the gap between the repeats of a held key.
const NEXT_REPEAT: Duration = Duration::from_millis(150);
/// This is time enough to see a shot land, and longer than [`FIRST_REPEAT`].
const HANDOVER: Duration = Duration::from_millis(1000);

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::app) struct EnterGuard {
    state: GuardState,
    /// The time until the state ends.
    left: Duration,
    /// Whether the last key was part of a typed square, or an arrow that was blocked. An Enter that
    /// follows such a key was meant to fire.
    follows_aiming: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum GuardState {
    #[default]
    Off,
    /// The page has only just appeared, and Enter is ignored.
    JustOpened,
    /// An Enter now may be meant, or may be the first repeat of a held key.
    MayRepeat,
    /// Such an Enter has been kept back. It counts unless another follows at once.
    Deciding,
    /// Enter is being held down, and is ignored.
    Held,
    /// The turn has just passed in a hot seat. Enter is ignored as a stray press by the last
    /// player, until the keyboard has been still or the next player has begun to aim.
    Handover,
}

impl EnterGuard {
    /// Starts guarding. It is called when a page appears that Enter would leave.
    pub(in crate::app) fn raise(&mut self) {
        *self = Self { state: GuardState::JustOpened, left: DOUBLED, follows_aiming: false };
    }

    /// Starts guarding the turn of the next player in a hot seat.
    pub(in crate::app) fn hand_over(&mut self) {
        *self = Self { state: GuardState::Handover, left: HANDOVER, follows_aiming: false };
    }

    pub(in crate::app) fn is_handing_over(&self) -> bool {
        self.state == GuardState::Handover
    }

    /// Takes note of an action, and returns whether the screen must ignore it.
    pub(in crate::app) fn blocks(&mut self, action: Action) -> bool {
        let was_aiming =
            std::mem::replace(&mut self.follows_aiming, matches!(action, Action::Type(_)));
        match (action, self.state) {
            (Action::Confirm, GuardState::Handover) => self.left = HANDOVER,
            // Enter closes the pause menu that Esc opens, and that Enter may be doubled too.
            (Action::Back, GuardState::Handover) => {}
            // Whoever aims or clicks on a button has let go of Enter.
            (_, GuardState::Handover) | (Action::Select(_), _) => *self = Self::default(),
            (Action::Confirm, _) if was_aiming => return true,
            // The player is still aiming at a board that has gone.
            (Action::Move(_), state) if state != GuardState::Off => {
                self.raise();
                self.follows_aiming = true;
                return true;
            }
            (Action::Confirm, GuardState::JustOpened) => self.left = DOUBLED,
            (Action::Confirm, GuardState::MayRepeat) => {
                (self.state, self.left) = (GuardState::Deciding, NEXT_REPEAT);
            }
            (Action::Confirm, GuardState::Deciding | GuardState::Held) => {
                (self.state, self.left) = (GuardState::Held, NEXT_REPEAT);
            }
            _ => {}
        }
        action == Action::Confirm && self.state != GuardState::Off
    }

    /// Lets time pass. Returns whether an Enter that was kept back has turned out to be meant.
    pub(in crate::app) fn tick(&mut self, elapsed: Duration) -> bool {
        let Some(overshoot) = elapsed.checked_sub(self.left) else {
            self.left -= elapsed;
            return false;
        };
        let ended = std::mem::take(&mut self.state);
        if ended == GuardState::JustOpened {
            (self.state, self.left) = (GuardState::MayRepeat, FIRST_REPEAT - DOUBLED);
            self.tick(overshoot);
        }
        ended == GuardState::Deciding
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        (self.state != GuardState::Off).then_some(self.left)
    }
}
