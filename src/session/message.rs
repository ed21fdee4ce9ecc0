//! The messages of a session: its requests for I/O, the replies to them, and its events for the
//! front end.

use std::path::PathBuf;
use std::time::Duration;

use super::record::{Computer, Name, Record};
use super::solo::Challenge;
use crate::bot::Dossier;
use crate::game::{Fleet, Rules, Shot, Side, Square};
use crate::layout::{LayoutError, Mode};
use crate::network::{Call, ChatLine, Connection, LinkEvent, Salt, ServerNote};
use crate::outside_bot::Order;
use crate::rng::SeededRng;

/// Requests are carried out in the order they are made.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Switch to saving this game, in its existing file or else a new one.
    Begin {
        file: Option<PathBuf>,
        record: Box<Record>,
    },
    Save(Box<Record>),
    /// Search for a fleet. The reply returns the generator, so that one seed decides every
    /// suggestion.
    Suggest {
        rules: Rules,
        mode: Mode,
        rng: SeededRng,
    },
    /// Learn the player's habits from past games under these rules.
    Study(Rules),
    /// Work out how many shots the Admiral needs for this fleet.
    FindPar(Fleet),
    /// Remember that the player made this challenge.
    KeepChallenge(Challenge),
    StartBot(Computer),
    Order(Order),
    Connect(Call),
    Send {
        connection: Connection,
        lines: Vec<String>,
    },
    TellServer(ServerNote),
    /// Whether the player is waiting for their friend, so that a server does not count them as idle.
    NoteWaiting(bool),
    HangUp,
    /// Search for a fleet under a host's rules. There is a reply only if none is found.
    CheckRules(Rules),
    DrawSalt,
    /// Reply with [`Reply::Rang`] after a delay. This cancels any earlier alarm.
    SetAlarm {
        alarm: Alarm,
        after: Duration,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Bot(BotReply),
    Link(LinkEvent),
    RulesDoNotFit(LayoutError),
    Salt(Salt),
    Rang(Alarm),
    Disk(DiskReply),
    Suggestion {
        fleet: Result<Fleet, LayoutError>,
        rng: SeededRng,
    },
    Par(usize),
    /// The game cannot go on, through no fault of either side's play.
    Failed(String),
}

#[derive(Clone, Debug)]
pub(crate) enum BotReply {
    Studied(Dossier),
    Ready {
        name: Option<Name>,
        /// The working folder of a bot that is a program.
        folder: Option<PathBuf>,
    },
    Fleet(Fleet),
    Shot(Square),
    Forfeit(String),
}

/// What came of a save. A save that was overtaken by a later one gets no reply.
#[derive(Clone, Debug)]
pub(crate) enum DiskReply {
    Saved(Box<Record>),
    Failed(String),
    /// Another window has the game, so it cannot go on in this one.
    Taken(String),
}

impl From<BotReply> for Reply {
    fn from(reply: BotReply) -> Self {
        Self::Bot(reply)
    }
}

/// The number of an alarm. An old alarm may ring just as it is replaced, and is then ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alarm(pub(super) u64);

/// Something that happened, for a front end to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SessionEvent {
    /// A game was opened, or replaced by another.
    Began,
    Shot(Shot),
    Ended {
        winner: Side,
    },
    /// The other player has looked at the odds, for the first time in this game.
    TookHint(Side),
    Said {
        by: Side,
        line: ChatLine,
    },
    RematchOffered,
    /// It is the player's turn, after a wait long enough for them to have looked away.
    TurnCame,
    /// A problem to tell the player about, while the game goes on.
    Notice(String),
    /// Why the game cannot go on.
    Failed(String),
}

impl SessionEvent {
    /// Whether this event rings the terminal's bell, for a player who may be looking elsewhere.
    pub(crate) fn rings_for(&self, player: Side) -> bool {
        match self {
            Self::Said { by, .. } => *by != player,
            _ => matches!(self, Self::TurnCame | Self::RematchOffered),
        }
    }
}
