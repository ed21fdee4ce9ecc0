//! Spacing shots out so that each can be read, and flashing as they land.

use std::time::Duration;

use super::flash::Flash;
use crate::session::preferences::Pace;
use crate::session::record::Record;
use crate::session::{Reply, Session, SessionEvent};

const FRAME: Duration = Duration::from_millis(40);

#[derive(Debug, Default)]
pub(in crate::app) struct Pacing {
    /// What is left of the pause after the last shot.
    pause: Duration,
    /// The computer's shots, kept back until the pause is over.
    held: Vec<Reply>,
    flashes: Vec<Flash>,
}

impl Pacing {
    pub(in crate::app) fn flashes(&self) -> &[Flash] {
        &self.flashes
    }

    pub(in crate::app) fn pass_or_hold(&mut self, reply: Reply, session: &mut Session) {
        match reply {
            Reply::BotShot(_) => self.held.push(reply),
            _ => session.receive(reply),
        }
    }

    /// Lets the computer's shots land if they are due. A player who has fired ahead is not kept
    /// waiting.
    pub(in crate::app) fn release(&mut self, session: &mut Session, is_hurried: bool) {
        if is_hurried || self.pause.is_zero() || session.game().turn().is_none() {
            self.held.drain(..).for_each(|reply| session.receive(reply));
        }
    }

    /// Starts the pause and the flash that an event calls for.
    pub(in crate::app) fn show(&mut self, event: &SessionEvent, record: &Record, pace: Pace) {
        match event {
            SessionEvent::Began => *self = Self::default(),
            _ if pace == Pace::Instant => {}
            SessionEvent::Shot(shot) => {
                self.pause = pace.pause();
                self.flashes.push(Flash::of(shot));
            }
            SessionEvent::Ended { winner } if record.you().is_none_or(|you| you == *winner) => {
                self.flashes.push(Flash::fireworks(*winner));
            }
            _ => {}
        }
    }

    pub(in crate::app) fn tick(&mut self, elapsed: Duration) {
        self.pause = self.pause.saturating_sub(elapsed);
        self.flashes.iter_mut().for_each(|flash| flash.age += elapsed);
        self.flashes.retain(|flash| flash.progress() < 1.0);
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        let pause = Some(self.pause).filter(|left| !left.is_zero());
        self.flashes.first().map(|_| FRAME).into_iter().chain(pause).min()
    }
}
