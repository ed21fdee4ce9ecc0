//! The state of the connection to the other machine.

use super::breach::Breach;
use crate::game::notation::RulesDraft;
use crate::network::{Connection, Message};
use crate::session::live_game::LiveGame;
use crate::session::message::Request;

/// Several times what the longest game takes.
const MAX_LINES_PER_GAME: usize = 10_000;

#[derive(Debug)]
pub(super) enum Contact {
    Down(Outage),
    Up(OpenLink),
    /// We hung up for good.
    Closed,
}

/// Why there is no connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outage {
    /// There has not been one yet.
    Opening,
    Dropped,
    /// The other side closed the game, and may resume it.
    Left,
}

#[derive(Debug)]
pub(super) struct OpenLink {
    connection: Connection,
    /// Still shown to the player until the greeting ends.
    outage_before: Outage,
    topic: Topic,
    /// The host's rules, while they arrive.
    rules: Option<RulesDraft>,
    lines_heard: usize,
}

/// What the other side's lines on this connection are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// Its name and the rules, up to its first `start`.
    Greeting,
    ThisGame,
    /// The game before ours, until it hears of the rematch.
    LastGame,
    OtherGame,
}

/// The link as a player is told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkStatus {
    Down(Outage),
    InStep,
    /// The other side has opened some other game, or has no save of this one.
    DifferentGame,
    Closed,
}

impl Contact {
    pub(super) fn status(&self) -> LinkStatus {
        match self {
            Self::Down(outage) => LinkStatus::Down(*outage),
            Self::Closed => LinkStatus::Closed,
            Self::Up(open) => match open.topic {
                Topic::Greeting => LinkStatus::Down(open.outage_before),
                Topic::ThisGame | Topic::LastGame => LinkStatus::InStep,
                Topic::OtherGame => LinkStatus::DifferentGame,
            },
        }
    }

    pub(super) fn open(&mut self, connection: Connection) {
        let outage_before = if let Self::Down(outage) = self { *outage } else { Outage::Dropped };
        let topic = Topic::Greeting;
        *self =
            Self::Up(OpenLink { connection, outage_before, topic, rules: None, lines_heard: 0 });
    }

    pub(super) fn hang_up(&mut self, live: &mut LiveGame) {
        *self = Self::Closed;
        live.request(Request::HangUp);
    }

    pub(super) fn turn_to(&mut self, topic: Topic) {
        if let Self::Up(open) = self {
            open.topic = topic;
        }
    }

    /// Counts a line against the limit, and says what it is about.
    pub(super) fn count_line(&mut self) -> Result<Option<Topic>, Breach> {
        let Self::Up(open) = self else { return Ok(None) };
        open.lines_heard += 1;
        if open.lines_heard > MAX_LINES_PER_GAME {
            return Err(Breach::Flood);
        }
        Ok(Some(open.topic))
    }

    pub(super) fn reset_line_count(&mut self) {
        if let Self::Up(open) = self {
            open.lines_heard = 0;
        }
    }

    /// Where the host's rules are gathered.
    pub(super) fn rules(&mut self) -> Option<&mut Option<RulesDraft>> {
        if let Self::Up(open) = self { Some(&mut open.rules) } else { None }
    }

    /// Without a connection nothing is sent, for it is all repeated on the next.
    pub(super) fn send(&self, messages: impl IntoIterator<Item = Message>, live: &mut LiveGame) {
        self.send_lines(messages.into_iter().map(|message| message.to_string()).collect(), live);
    }

    pub(super) fn send_lines(&self, lines: Vec<String>, live: &mut LiveGame) {
        if let Self::Up(OpenLink { connection, .. }) = *self {
            live.request(Request::Send { connection, lines });
        }
    }
}
