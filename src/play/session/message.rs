//! What a session asks of the world, and what it hears back.

use std::path::PathBuf;
use std::time::Duration;

use crate::bot::Dossier;
use crate::game::Rules;
use crate::play::bot_protocol::{Answer, Order};
use crate::play::link_protocol::{Connection, Invitation, LinkEvent, Patience, Salt};
use crate::play::record::{Computer, Name, Record};

/// Requests are carried out in the order they are made.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Later saves are of this game, and go to its file or a new one.
    Begin {
        file: Option<PathBuf>,
        record: Box<Record>,
    },
    Save(Box<Record>),
    /// Learn the player's habits from past games under these rules.
    Study(Rules),
    Hire(Computer),
    Order(Order),
    Connect(Invitation, Patience),
    Send {
        connection: Connection,
        lines: Vec<String>,
    },
    HangUp,
    DrawSalt,
    /// Ring after a while, naming the network game that it was set in.
    Alarm {
        after: Duration,
        number: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Studied(Dossier),
    Hired(Option<Name>),
    Answer(Answer),
    Forfeit(String),
    Link(LinkEvent),
    Salt(Salt),
    Alarm {
        number: u32,
    },
    /// The game cannot go on, through no fault of either side's play.
    Failed(String),
}
