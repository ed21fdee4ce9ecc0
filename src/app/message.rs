//! What goes into the app, and what comes out.

use std::time::Duration;

use crate::app::keys::{Action, Key};
use crate::game::Chart;
use crate::odds::Odds;
use crate::play::preferences::Preference;
use crate::play::record::Saved;
use crate::play::session::{Reply, Request};
use crate::play::stats::Stats;

#[derive(Debug)]
pub(crate) enum Msg {
    Key(Key),
    /// What was clicked on, as the last frame says.
    Act(Action),
    Paste(String),
    /// This much time has passed.
    Tick(Duration),
    Notice(String),
    Reply(Reply),
    /// There are no odds for a chart that no fleet agrees with.
    Odds {
        chart: Box<Chart>,
        odds: Option<Odds>,
    },
    Unfinished(Option<Box<Saved>>),
    Games(Vec<Saved>),
    Stats(Stats),
}

#[derive(Debug)]
pub(crate) enum Effect {
    Session(Request),
    EndSession,
    Odds(Box<Chart>),
    Look(Lookup),
    Remember(Preference),
    Suspend,
    Quit,
    /// Quit with this error.
    Fail(String),
}

/// A question for the folder of games, answered by the [`Msg`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    Unfinished,
    Games,
    Stats,
}
