//! Resuming from a save that is behind: the disk was full, a backup came back, or a second window
//! played on.
//!
//! The other side then answers shots that we have no record of firing. In the middle of a game that
//! is cheating. Straight after a resume it is more likely our fault, so those lines are set aside,
//! and the player chooses whether to trust them.

use super::Network;
use crate::session::live_game::LiveGame;
use crate::session::network::protocol::Message;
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
    /// Trust is given once. More may be missed only until we fire.
    CaughtUp { missed: Vec<Message> },
}

impl History {
    pub(super) fn resumed() -> Self {
        Self::Resumed { missed: Vec::new() }
    }

    pub(super) fn is_whole(&self) -> bool {
        matches!(self, Self::Whole)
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
    fn take_missed(&mut self) -> Vec<Message> {
        match std::mem::replace(self, Self::CaughtUp { missed: Vec::new() }) {
            Self::Listening { missed } | Self::Resumed { missed } | Self::CaughtUp { missed } => {
                missed
            }
            Self::Whole | Self::FiredSince => Vec::new(),
        }
    }

    /// Keeps a message back if it shows that we are behind, or follows one that did. Otherwise the
    /// message is returned.
    pub(super) fn set_aside(&mut self, message: Message, live: &LiveGame) -> Option<Message> {
        match self {
            Self::FiredSince if is_news_of_our_move(&message, live) => {
                *self = Self::Listening { missed: vec![message] };
            }
            Self::Listening { missed } | Self::Resumed { missed } | Self::CaughtUp { missed }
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
        match &self.history {
            History::Resumed { missed } | History::CaughtUp { missed } => missed,
            _ => &[],
        }
    }

    /// Whether what was missed ends the game without a last sinking or their resignation.
    pub(crate) fn missed_our_resignation(&self, record: &Record) -> bool {
        let (mut game, us) = (record.game.clone(), record.side());
        for message in self.missed() {
            // A move that is refused here is dealt with if the player accepts.
            let _ = match (message, game.fleet(us)) {
                (Message::Fire { square, .. }, Some(fleet)) => {
                    game.apply(us.other(), fleet.answer(*square, game.chart(us).hits()))
                }
                (Message::Report { report, .. }, _) => game.apply(us, report.clone()),
                (Message::Resign, _) => game.resign(us.other()),
                (Message::Reveal { .. }, _) => return game.ending().is_none(),
                _ => Ok(()),
            };
        }
        false
    }

    /// Plays what was missed, taking our own moves on trust. Theirs are checked as always.
    pub(in crate::session) fn catch_up(&mut self, live: &mut LiveGame) {
        for message in self.history.take_missed() {
            match &message {
                _ if !is_news_of_our_move(&message, live) => {}
                Message::Report { report, .. } => live.remote_mut().aimed = vec![report.square],
                _ => {
                    let mut resigned = live.game().clone();
                    if resigned.resign(live.record.side()).is_ok() {
                        live.advance_to(resigned);
                        self.link.send([Message::Resign], live);
                        self.reveal_if_over(live);
                    }
                }
            }
            if let Err(breach) = self.hear_move(message, live) {
                // A shot taken on trust may be illegal, and a save that held it would not open.
                live.remote_mut().aimed.clear();
                return self.handle_breach(&breach, live);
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
