//! What every screen has in common.

use std::time::Duration;

use super::context::Context;
use super::job::JobAnswer;
use super::keys::{Action, Scene, Typing};
use crate::coach::drill::DrillRequest;
use crate::coach::review::Review;
use crate::network::ChatLine;
use crate::session::Plan;
use crate::session::record::Record;

/// How a screen or a layer behaves.
pub(super) trait Controls {
    /// Which keys apply.
    fn scene(&self) -> Scene;

    /// Takes an action, which only the topmost is given.
    fn act(&mut self, action: Action, context: &mut Context) -> Transition;

    /// Is offered the answer to every job, and takes those to its own.
    fn receive(&mut self, _answer: &mut JobAnswer, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Whether an answer is due that decides what the next keys mean. They wait for it.
    fn is_waiting(&self) -> bool {
        false
    }

    fn typing(&self) -> Typing {
        Typing::Nothing
    }

    /// How soon it wants [`Self::tick`]. While nothing moves, never.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _elapsed: Duration, _context: &mut Context) -> Transition {
        Transition::Stay
    }
}

/// Where a screen wants to go next. The app builds the next one, so no screen knows another.
#[derive(Debug)]
pub(super) enum Transition {
    Stay,

    ToMenu,
    ToHouseRules,
    ToFriends,
    ToPastGames,
    ToStatistics,
    ToGame(Box<Plan>),
    /// The game cannot go on, for this reason.
    GameFailed(String),

    OpenChat,
    OpenHelp,
    OpenPause,
    OpenSettings,
    /// With its review, if that has been begun.
    OpenReplay(Box<Record>, Option<Box<Review>>),
    OpenDrills(DrillRequest),
    CloseLayer,

    /// Say this to the other player in the game under the chat.
    Say(ChatLine),
    /// Give up the game under the pause menu.
    Resign,
    /// Show the player's own fleet in that game, which is a hot seat.
    Peek,
    /// Claim that game as abandoned.
    Claim,
    Quit,
}

impl Transition {
    pub(super) fn to_game(plan: impl Into<Plan>) -> Self {
        Self::ToGame(Box::new(plan.into()))
    }
}
