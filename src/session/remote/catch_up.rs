//! Resuming from a save that lacks the last moves, because the disk was full, a backup was
//! restored, or a second window played on.
//!
//! The other side then answers shots that we have no record of firing. In the middle of a game that
//! would be cheating. Straight after a resume it is more likely our fault, so those lines are set
//! aside, and the player chooses whether to trust them.

use super::Network;
use crate::network::Message;
use crate::session::record::Record;
use crate::session::{LiveGame, Session};

/// How sure we are that our record of the game lacks no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum History {
    /// The record lacks nothing: it was not read from a save, or a later shot has been answered.
    #[default]
    Whole,
    /// The record was read from a save. If any lines are set aside, the player is being asked about
    /// them.
    Resumed,
    /// The other side is repeating a resumed game, and we wait for it to finish.
    Listening,
    /// We have fired since resuming. The answer to that shot will show that the save was whole.
    FiredSince,
    /// The player has trusted the missed moves. More can be set aside only until our next shot.
    CaughtUp,
}

impl History {
    /// The state once we have fired a shot.
    pub(super) fn after_firing(self) -> Self {
        if matches!(self, Self::Whole | Self::CaughtUp) { Self::Whole } else { Self::FiredSince }
    }
}

impl Session {
    /// Accepts the moves that [`Stage::CatchingUp`](crate::session::Stage::CatchingUp) offers. A
    /// player declines them by leaving the game.
    pub(crate) fn catch_up(&mut self) {
        self.against(Network::catch_up);
    }
}

impl Network {
    /// What the other side says has happened since our save, once it has said it all.
    pub(crate) fn missed(&self) -> &[Message] {
        if self.history == History::Listening { &[] } else { &self.missed }
    }

    /// Whether the missed moves imply that we resigned: the other side reveals its fleet, although
    /// it has not resigned and neither fleet is sunk.
    pub(crate) fn missed_our_resignation(&self, record: &Record) -> bool {
        let (mut game, [us, them]) = (record.game.clone(), record.sides());
        for message in self.missed() {
            // An illegal move is ignored here. It becomes a forfeit if the player accepts it.
            let _ = match (message, game.fleet(us)) {
                (Message::Reveal { .. }, _) => return game.ending().is_none(),
                (Message::Fire { square, .. }, Some(fleet)) => {
                    game.apply(them, fleet.answer(*square, game.chart(us).hits()))
                }
                (Message::Report { report, .. }, _) => game.apply(us, report.clone()),
                (Message::Resign, _) => game.resign(them),
                _ => Ok(()),
            };
        }
        false
    }

    /// Called when the other side is about to repeat a game that is under way.
    pub(super) fn listen_for_missed_moves(&mut self) {
        if !matches!(self.history, History::Whole | History::CaughtUp) {
            (self.history, self.missed) = (History::Listening, Vec::new());
        }
    }

    /// Sets a message aside if it shows that our save lacks a move, or comes after one that did.
    /// Any other message is handed back.
    pub(super) fn set_aside_if_missed(
        &mut self,
        message: Message,
        record: &Record,
    ) -> Option<Message> {
        let is_missed = !self.missed.is_empty() || follows_unsaved_move(&message, record);
        if !is_missed || self.history == History::Whole {
            return Some(message);
        }
        if self.history == History::FiredSince {
            self.history = History::Listening;
        }
        self.missed.push(message);
        None
    }

    /// Plays the lines that were set aside, taking on trust the moves of ours that they imply. The
    /// other side's moves are checked as always.
    pub(super) fn catch_up(&mut self, live: &mut LiveGame) {
        self.history = History::CaughtUp;
        let us = live.record.side();
        for message in std::mem::take(&mut self.missed) {
            if follows_unsaved_move(&message, &live.record) {
                if let Message::Report { report, .. } = &message {
                    live.remote_mut().aimed = vec![report.square];
                } else if live.play(|game| game.resign(us)).is_ok() {
                    self.announce_resignation(live);
                }
            }
            if let Err(breach) = self.hear_move(message, live) {
                // A shot taken on trust may be illegal, and a save that held it would not open.
                live.remote_mut().aimed.clear();
                return self.on_breach(breach, live);
            }
        }
    }
}

/// Whether a message follows from a move of ours that our record lacks: it answers a shot that we
/// did not fire, or it reveals a fleet although we did not resign.
fn follows_unsaved_move(message: &Message, record: &Record) -> bool {
    let game = &record.game;
    match message {
        Message::Report { number, report } => {
            let is_next = game.turn() == Some(record.side()) && *number == game.shots().len() + 1;
            is_next && record.remote().is_some_and(|it| it.aimed.first() != Some(&report.square))
        }
        Message::Reveal { .. } => game.ending().is_none(),
        _ => false,
    }
}
