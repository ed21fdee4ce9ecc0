//! Spacing shots out so that each can be read, and flashing as they land.

use std::time::Duration;

use super::flash::Flash;
use crate::play::bot_protocol::Answer;
use crate::play::preferences::Pace;
use crate::play::session::{Reply, Session};

const FRAME: Duration = Duration::from_millis(40);

#[derive(Debug)]
pub(super) struct Tempo {
    /// Which of the session's games this is about.
    restarts: usize,
    shots_seen: usize,
    has_seen_the_end: bool,
    /// What is left of the pause after the last shot.
    beat: Duration,
    /// The computer's shot, kept back until the beat is over.
    held: Option<Reply>,
    flashes: Vec<Flash>,
}

impl Tempo {
    pub(super) fn new(session: &Session) -> Self {
        let game = session.game();
        Self {
            restarts: session.restarts(),
            shots_seen: game.shots().len(),
            has_seen_the_end: game.winner().is_some(),
            beat: Duration::ZERO,
            held: None,
            flashes: Vec::new(),
        }
    }

    pub(super) fn flashes(&self) -> &[Flash] {
        &self.flashes
    }

    pub(super) fn receive(&mut self, reply: Reply, session: &mut Session) {
        match reply {
            Reply::Answer(Answer::Shot(_)) if session.game().turn().is_some() => {
                self.held = Some(reply)
            }
            _ => session.receive(reply),
        }
    }

    /// Lets the computer's shot land if it is due. A player who has fired ahead is not kept waiting.
    pub(super) fn release(&mut self, session: &mut Session, is_hurried: bool) {
        let is_due = is_hurried || self.beat.is_zero() || session.game().turn().is_none();
        if let Some(reply) = self.held.take_if(|_| is_due) {
            session.receive(reply);
        }
    }

    /// Starts a beat and the flashes for whatever has happened since the last call.
    pub(super) fn follow(&mut self, session: &Session, pace: Pace) {
        if self.restarts != session.restarts() {
            *self = Self::new(session);
        }
        let game = session.game();
        let new_shots = &game.shots()[self.shots_seen..];
        if pace != Pace::Instant {
            self.flashes.extend(new_shots.iter().map(Flash::of));
            let is_ours = |winner: &_| session.record().you().is_none_or(|you| you == *winner);
            let winner = game.winner().filter(|winner| !self.has_seen_the_end && is_ours(winner));
            self.flashes.extend(winner.map(Flash::fireworks));
        }
        if !new_shots.is_empty() {
            self.beat = pace.beat();
        }
        self.shots_seen = game.shots().len();
        self.has_seen_the_end = game.winner().is_some();
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.beat = self.beat.saturating_sub(elapsed);
        self.flashes.iter_mut().for_each(|flash| flash.age += elapsed);
        self.flashes.retain(|flash| flash.progress() < 1.0);
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        let beat = Some(self.beat).filter(|left| !left.is_zero());
        self.flashes.first().map(|_| FRAME).into_iter().chain(beat).min()
    }
}
