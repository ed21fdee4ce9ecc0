//! Resuming from a save that is behind: the disk was full, a backup came back, or a second window
//! played on.
//!
//! The other side then answers shots that we have no record of firing. In the middle of a game that
//! is cheating. Straight after a resume it is more likely our fault, so those lines are set aside,
//! and the player chooses whether to trust them.

use super::Network;
use crate::play::link_protocol::Message;
use crate::play::session::live_game::LiveGame;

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
}

impl History {
    pub(super) fn resumed() -> Self {
        Self::Resumed { missed: Vec::new() }
    }

    pub(super) fn is_whole(&self) -> bool {
        matches!(self, Self::Whole)
    }

    pub(super) fn start_listening(&mut self) {
        if !self.is_whole() {
            *self = Self::Listening { missed: Vec::new() };
        }
    }

    pub(super) fn stop_listening(&mut self) {
        if let Self::Listening { missed } = self {
            *self = Self::Resumed { missed: std::mem::take(missed) };
        }
    }

    pub(super) fn note_shot(&mut self) {
        if !self.is_whole() {
            *self = Self::FiredSince;
        }
    }

    pub(super) fn note_answer(&mut self) {
        if matches!(self, Self::FiredSince) {
            *self = Self::Whole;
        }
    }

    /// Keeps a message back if it shows that we are behind, or follows one that did. Otherwise the
    /// message is returned.
    pub(super) fn set_aside(&mut self, message: Message, live: &LiveGame) -> Option<Message> {
        match self {
            Self::FiredSince if is_news_of_our_move(&message, live) => {
                *self = Self::Listening { missed: vec![message] };
            }
            Self::Listening { missed } | Self::Resumed { missed }
                if !missed.is_empty() || is_news_of_our_move(&message, live) =>
            {
                missed.push(message);
            }
            _ => return Some(message),
        }
        None
    }
}

impl Network {
    /// What the other side says has happened since our save.
    pub(crate) fn missed(&self) -> &[Message] {
        if let History::Resumed { missed } = &self.history { missed } else { &[] }
    }

    /// Plays what was missed, taking our own moves on trust. Theirs are checked as always.
    pub(in crate::play::session) fn catch_up(&mut self, live: &mut LiveGame) {
        let History::Resumed { missed } = &mut self.history else { return };
        for message in std::mem::take(missed) {
            match &message {
                _ if !is_news_of_our_move(&message, live) => {}
                Message::Report { report, .. } => live.remote_mut().aimed = vec![report.square],
                _ => {
                    let mut resigned = live.game().clone();
                    if resigned.resign(live.record.side()).is_ok() {
                        live.advance_to(resigned);
                        self.announce_resignation(live);
                    }
                }
            }
            if let Err(breach) = self.hear_move(message, live) {
                return self.punish(&breach, live);
            }
        }
    }
}

/// Whether a message follows from a move of ours that our record lacks: it answers a shot that we
/// did not fire, or reveals a fleet although we did not resign.
fn is_news_of_our_move(message: &Message, live: &LiveGame) -> bool {
    let game = live.game();
    match message {
        Message::Report { number, report } => {
            game.turn() == Some(live.record.side())
                && *number == game.shots().len() + 1
                && live.remote().aimed.first() != Some(&report.square)
        }
        Message::Reveal { .. } => game.ending().is_none(),
        _ => false,
    }
}
