//! Resuming from a save that is behind: the disk was full, a backup came back, or a second window
//! played on.
//!
//! The other side then answers shots that we have no record of firing. In the middle of a game that
//! is cheating. Straight after a resume it is more likely our fault, so those lines are set aside,
//! and the player chooses whether to trust them.

use super::Network;
use crate::game::{Game, Refusal, Side, Square};
use crate::network::Message;
use crate::session::record::Record;

/// Whether our record of the game is known to be whole.
#[derive(Debug)]
pub(super) enum History {
    /// Nothing was read from a save, or a shot fired since has been answered.
    Whole,
    /// The other side is repeating the game, and we wait for it to finish.
    Listening { missed: Vec<Message> },
    /// Read from a save. If anything was missed, the player is being asked about it.
    Resumed { missed: Vec<Message> },
    /// Read from a save, and the answer to our first shot since will show that it was whole.
    FiredSince,
    /// The player has trusted the missed moves. More are set aside only until our next shot.
    CaughtUp { missed: Vec<Message> },
}

impl History {
    pub(super) fn resumed() -> Self {
        Self::Resumed { missed: Vec::new() }
    }

    pub(super) fn is_whole(&self) -> bool {
        matches!(self, Self::Whole)
    }

    pub(super) fn is_listening(&self) -> bool {
        matches!(self, Self::Listening { .. })
    }

    /// What the other side says has happened since our save, once it has said it all.
    pub(super) fn missed(&self) -> &[Message] {
        match self {
            Self::Resumed { missed } | Self::CaughtUp { missed } => missed,
            Self::Whole | Self::Listening { .. } | Self::FiredSince => &[],
        }
    }

    pub(super) fn start_listening(&mut self) {
        if !matches!(self, Self::Whole | Self::CaughtUp { .. }) {
            *self = Self::Listening { missed: Vec::new() };
        }
    }

    pub(super) fn stop_listening(&mut self) {
        if let Self::Listening { missed } = self {
            *self = Self::Resumed { missed: std::mem::take(missed) };
        }
    }

    pub(super) fn note_shot(&mut self) {
        *self = match self {
            Self::Whole | Self::CaughtUp { .. } => Self::Whole,
            _ => Self::FiredSince,
        };
    }

    pub(super) fn note_answer(&mut self) {
        if matches!(self, Self::FiredSince) {
            *self = Self::Whole;
        }
    }

    /// Ends the wait, and hands back whatever was set aside.
    pub(super) fn take_missed(&mut self) -> Vec<Message> {
        match std::mem::replace(self, Self::CaughtUp { missed: Vec::new() }) {
            Self::Listening { missed } | Self::Resumed { missed } | Self::CaughtUp { missed } => {
                missed
            }
            Self::Whole | Self::FiredSince => Vec::new(),
        }
    }

    /// Keeps a message back if it shows that we are behind, or follows one that did. Otherwise the
    /// message is returned.
    pub(super) fn set_aside(&mut self, message: Message, record: &Record) -> Option<Message> {
        let is_news = unsaved_move(&message, record).is_some();
        match self {
            Self::FiredSince if is_news => *self = Self::Listening { missed: vec![message] },
            Self::Listening { missed } | Self::Resumed { missed } | Self::CaughtUp { missed }
                if is_news || !missed.is_empty() =>
            {
                missed.push(message);
            }
            _ => return Some(message),
        }
        None
    }
}

/// A move of ours that our record lacks.
pub(super) enum UnsavedMove {
    Shot(Square),
    Resignation,
}

/// The move that a message follows from, if our record lacks it: the message answers a shot that
/// we did not fire, or reveals a fleet although we did not resign.
pub(super) fn unsaved_move(message: &Message, record: &Record) -> Option<UnsavedMove> {
    let game = &record.game;
    match message {
        Message::Report { number, report } => {
            let is_our_next =
                game.turn() == Some(record.side()) && *number == game.shots().len() + 1;
            let was_fired = record.remote()?.aimed.first() == Some(&report.square);
            (is_our_next && !was_fired).then_some(UnsavedMove::Shot(report.square))
        }
        Message::Reveal { .. } if game.ending().is_none() => Some(UnsavedMove::Resignation),
        _ => None,
    }
}

impl Network {
    /// Whether the missed moves end the game without a last sinking or their resignation.
    pub(crate) fn missed_our_resignation(&self, record: &Record) -> bool {
        let mut game = record.game.clone();
        for message in self.missed() {
            if matches!(message, Message::Reveal { .. }) {
                return game.ending().is_none();
            }
            // A move that is refused here is dealt with if the player accepts.
            let _ = try_out(message, record.side(), &mut game);
        }
        false
    }
}

fn try_out(message: &Message, us: Side, game: &mut Game) -> Result<(), Refusal> {
    match (message, game.fleet(us)) {
        (Message::Fire { square, .. }, Some(fleet)) => {
            game.apply(us.other(), fleet.answer(*square, game.chart(us).hits()))
        }
        (Message::Report { report, .. }, _) => game.apply(us, report.clone()),
        (Message::Resign, _) => game.resign(us.other()),
        _ => Ok(()),
    }
}
