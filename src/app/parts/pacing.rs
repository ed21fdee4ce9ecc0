//! Spacing shots out so that each can be read, and flashing as they land.

use std::time::Duration;

use super::flash::Flash;
use crate::app::Context;
use crate::game::Square;
use crate::session::preferences::Pace;
use crate::session::record::Record;
use crate::session::{BotReply, DISK_WAIT, Reply, Session, SessionEvent};

const FRAME: Duration = Duration::from_millis(40);

#[derive(Debug, Default)]
pub(in crate::app) struct Pacing {
    /// What is left of the pause before the computer's next shot.
    pause: Duration,
    /// The computer's shots, kept back until the pause is over.
    held: Vec<Square>,
    flashes: Vec<Flash>,
    /// How long the last shots have been waiting for the disk.
    saving_for: Option<Duration>,
}

impl Pacing {
    pub(in crate::app) fn flashes(&self) -> &[Flash] {
        &self.flashes
    }

    pub(in crate::app) fn pass_or_hold(&mut self, reply: Reply, session: &mut Session) {
        match reply {
            Reply::Bot(BotReply::Shot(square)) => self.held.push(square),
            _ => session.receive(reply),
        }
    }

    pub(in crate::app) fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Lets the computer's shots land if they are due. A player who has fired ahead is not kept
    /// waiting.
    pub(in crate::app) fn release(&mut self, session: &mut Session, is_hurried: bool) {
        let is_due = is_hurried || self.pause.is_zero() || session.game().turn().is_none();
        if is_due && !session.is_saving() {
            self.held.drain(..).for_each(|square| session.receive(BotReply::Shot(square)));
        }
    }

    /// Keeps a disk that has stalled from stalling the game.
    pub(in crate::app) fn time_the_disk(&mut self, session: &mut Session) {
        if session.is_saving() && self.saving_for.is_some_and(|waited| waited >= DISK_WAIT) {
            session.give_up_on_disk();
        }
        self.saving_for = session.is_saving().then(|| self.saving_for.unwrap_or_default());
    }

    /// Starts the pause and the flash that an event calls for.
    pub(in crate::app) fn show(
        &mut self,
        event: &SessionEvent,
        record: &Record,
        context: &Context,
    ) {
        let pace = context.preferences.pace;
        let flash = match event {
            SessionEvent::Began => return *self = Self::default(),
            _ if pace == Pace::Instant => return,
            SessionEvent::Shot(shot) => {
                let is_next = record.game.turn() == Some(record.side().other());
                let awaits_computer = is_next && record.computer().is_some();
                self.pause = if awaits_computer { pace.pause() } else { Duration::ZERO };
                Flash::of(shot)
            }
            SessionEvent::Ended { winner } if record.you().is_none_or(|you| you == *winner) => {
                Flash::fireworks(*winner)
            }
            _ => return,
        };
        if context.machine.has_time_for_effects() {
            self.flashes.push(flash);
        }
    }

    pub(in crate::app) fn tick(&mut self, elapsed: Duration) {
        self.pause = self.pause.saturating_sub(elapsed);
        self.saving_for = self.saving_for.map(|waited| waited + elapsed);
        self.flashes.iter_mut().for_each(|flash| flash.age += elapsed);
        self.flashes.retain(|flash| flash.progress() < 1.0);
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        let pause = Some(self.pause).filter(|left| !left.is_zero());
        let disk = self.saving_for.map(|waited| DISK_WAIT.saturating_sub(waited));
        [self.flashes.first().map(|_| FRAME), pause, disk].into_iter().flatten().min()
    }
}
