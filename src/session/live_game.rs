//! The game being played. Every change to it is saved, and reported to the front end as an event.

use std::path::PathBuf;

use super::message::{DiskReply, Request, SessionEvent};
use super::record::{Name, Record};
use crate::game::{Game, Refusal, Side};

/// The part of a session that every kind of opponent works on.
#[derive(Debug)]
pub(super) struct LiveGame {
    pub(super) record: Record,
    /// Whether the last try at saving failed.
    pub(super) is_unsaved: bool,
    /// While new shots are being saved, the record as it was before them. Only this record is
    /// shown, so that killing the program cannot undo a shot whose result was seen.
    pub(super) last_saved: Option<Record>,
    /// The requests and the events that the front end has yet to take.
    pub(super) requests: Vec<Request>,
    pub(super) events: Vec<SessionEvent>,
}

impl LiveGame {
    pub(super) fn open(record: Record, file: Option<PathBuf>) -> Self {
        let requests = vec![Request::Begin { file, record: Box::new(record.clone()) }];
        let events = vec![SessionEvent::Began];
        Self { record, is_unsaved: false, last_saved: None, requests, events }
    }

    /// Replaces the game with a new one, which gets a file of its own.
    pub(super) fn begin(&mut self, record: Record) {
        self.request(Request::Begin { file: None, record: Box::new(record.clone()) });
        (self.record, self.last_saved, self.is_unsaved) = (record, None, false);
        self.tell(SessionEvent::Began);
    }

    pub(super) fn game(&self) -> &Game {
        &self.record.game
    }

    /// The side that is not played at this keyboard.
    pub(super) fn opponent(&self) -> Side {
        self.record.side().other()
    }

    /// Makes a move, unless the game refuses it.
    pub(super) fn play<T>(
        &mut self,
        action: impl FnOnce(&mut Game) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut game = self.game().clone();
        let value = action(&mut game)?;
        self.advance_to(game);
        Ok(value)
    }

    /// Moves on to a later position of the same game, saves it, and reports its new shots.
    pub(super) fn advance_to(&mut self, game: Game) {
        if game.shots().len() > self.game().shots().len() && !self.is_unsaved {
            self.last_saved.get_or_insert_with(|| self.record.clone());
        }
        let before = std::mem::replace(&mut self.record.game, game);
        let new_shots = self.record.game.shots()[before.shots().len()..].iter().cloned();
        self.events.extend(new_shots.map(SessionEvent::Shot));
        if let (None, Some(winner)) = (before.winner(), self.game().winner()) {
            self.tell(SessionEvent::Ended { winner });
        }
        self.save();
    }

    /// Replaces the game with a corrected version, whose shots may be fewer or different.
    pub(super) fn revise(&mut self, game: Game) {
        if !self.is_unsaved {
            self.last_saved.get_or_insert_with(|| self.record.clone());
        }
        if game.shots().starts_with(self.game().shots()) {
            return self.advance_to(game);
        }
        self.record.game = game;
        self.save();
    }

    /// Ends the game with a forfeit by the opponent.
    pub(super) fn forfeit(&mut self, reason: String) {
        let mut game = self.game().clone();
        game.forfeit(self.opponent(), reason);
        self.advance_to(game);
    }

    /// Marks a side as assisted. Returns whether this is the side's first hint.
    pub(super) fn note_assisted(&mut self, side: Side) -> bool {
        let is_first = !self.record.assisted[side];
        if is_first {
            self.record.assisted[side] = true;
            self.save();
        }
        is_first
    }

    /// Without a name, the opponent keeps the one that it has.
    pub(super) fn name_opponent(&mut self, name: Option<Name>) {
        let opponent = self.opponent();
        if let Some(name) = name {
            self.record.names[opponent] = name;
        }
    }

    /// Asks for a save, unless the game has not gone far enough to be resumed.
    pub(super) fn save(&mut self) {
        if self.record.is_worth_saving() {
            self.request(Request::Save(Box::new(self.record.clone())));
        }
    }

    /// Takes the outcome of a save. If the disk fails, the player is told once and the game goes
    /// on.
    pub(super) fn receive_disk_reply(&mut self, reply: DiskReply) {
        match reply {
            DiskReply::Taken(cause) => {
                // Another window has the game. The shots that could not be saved are taken back, so
                // that their results are never shown.
                self.record = self.last_saved.take().unwrap_or_else(|| self.record.clone());
                (self.events, self.is_unsaved) = (vec![SessionEvent::Failed(cause)], false);
            }
            // This was an earlier position, and the latest shots are still being saved.
            DiskReply::Saved(saved) if saved.game.shots() != self.game().shots() => return,
            DiskReply::Saved(_) => self.is_unsaved = false,
            DiskReply::Failed(_) if self.is_unsaved => {}
            DiskReply::Failed(cause) => {
                self.is_unsaved = true;
                self.tell(SessionEvent::Notice(format!("this game is not being saved: {cause}")));
            }
        }
        self.last_saved = None;
    }

    pub(super) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(super) fn tell(&mut self, event: SessionEvent) {
        self.events.push(event);
    }
}
