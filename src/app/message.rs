//! What goes into the app, and what comes out.

use std::time::Duration;

use super::keys::{Action, Key};
use crate::coach::review::{Finding, Task};
use crate::coach::stats::{Grade, Stats, Ungraded};
use crate::coach::{Counsel, HintRequest};
use crate::game::{Fleet, Rules};
use crate::layout::{LayoutError, Mode};
use crate::paper::{PaperInput, PaperReply, Position};
use crate::rng::SeededRng;
use crate::session::network::protocol::OpenInvitation;
use crate::session::preferences::Preference;
use crate::session::record::{Name, Saved};
use crate::session::{Plan, Reply, Request};

#[derive(Debug)]
pub(crate) enum Msg {
    Player(Gesture),
    /// This much time has passed.
    Tick(Duration),
    Notice(String),

    // The results of effects. Only one kind of screen asks for each.
    Session(Reply),
    Suggested {
        fleet: Result<Fleet, LayoutError>,
        rng: SeededRng,
    },
    RulesChecked(Result<(), LayoutError>),
    /// There is no counsel if no fleet agrees with the chart.
    Hint(Box<HintRequest>, Option<Counsel>),
    Reviewed(Finding),
    Graded(Ungraded, Option<Grade>),
    Unfinished(Option<Box<Saved>>),
    PastGames(Vec<Saved>),
    Stats(Box<Stats>),
    Standing(Box<Stats>),
    Daily(Box<Plan>),
    AssistOpened(Box<Position>),
    AssistStepped(PaperReply),
    Invitations(Vec<OpenInvitation>),
}

impl Msg {
    /// Whether the player's keys were held back for it.
    pub(super) fn was_awaited(&self) -> bool {
        matches!(
            self,
            Self::Suggested { .. }
                | Self::RulesChecked(_)
                | Self::Daily(_)
                | Self::AssistOpened(_)
                | Self::AssistStepped(_)
        )
    }
}

/// Something that the player did.
#[derive(Debug)]
pub(crate) enum Gesture {
    Key(Key),
    /// What was clicked on or pointed at, as the last frame says.
    Mouse(Action),
    Paste(String),
}

#[derive(Debug)]
pub(crate) enum Effect {
    Session(Request),
    EndSession,
    /// Search for a fleet. The generator comes back with it, so that a seed decides every one.
    Suggest {
        rules: Rules,
        mode: Mode,
        rng: SeededRng,
    },
    /// Find out whether the fleet fits on the board.
    CheckRules(Rules),
    Hint(Box<HintRequest>),
    Review(Vec<Task>),
    /// Review a past game for the statistics.
    Grade(Ungraded),
    Look(Lookup),
    /// Find today's daily, or start it for the player of this name.
    OpenDaily(Option<Name>),
    /// Find the kept position of a game on paper, or start one under these rules.
    OpenAssist(Rules),
    StepAssist(Box<Position>, PaperInput),
    /// Be told a server's open invitations, now and whenever they change.
    WatchInvitations,
    UnwatchInvitations,
    Remember(Preference),
    Bell,
    /// Copy this to the clipboard, and print it on the way out.
    Share(String),
    Suspend,
    Quit,
    /// Quit with this error.
    Fail(String),
}

/// A question for the folder of games, answered by the [`Msg`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    Unfinished,
    PastGames,
    Stats,
    /// The statistics again, for a screen that only remarks on them and can do without.
    Standing,
}
