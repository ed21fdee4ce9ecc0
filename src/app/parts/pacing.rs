//! The timers of a game. They space the shots out so that each can be read, age their animations,
//! and stop a slow disk from holding the game up.

use std::time::Duration;

use crate::app::Context;
use crate::game::{Outcome, Shot, Square};
use crate::session::preferences::Pace;
use crate::session::record::Record;
use crate::session::{BotReply, DISK_WAIT, Session};

/// The time between the frames of an animation.
const FRAME: Duration = Duration::from_millis(33);
/// How long a shot is in the air. The screen keeps its result back until it lands.
pub(crate) const FLIGHT: Duration = Duration::from_millis(230);
/// How long after the last shot of a game the verdict appears over the sea.
pub(crate) const BEFORE_VERDICT: Duration = Duration::from_millis(1800);
/// How long after that shot the end screen opens.
pub(crate) const FINALE: Duration = Duration::from_millis(4000);

/// A shot as it flies and lands. Everything that moves on a board is drawn from the shot and the
/// time since it was fired. It is only decoration: the game has already moved on.
#[derive(Clone, Debug)]
pub(crate) struct Animation {
    pub(crate) shot: Shot,
    pub(crate) age: Duration,
    /// Whether the shot won the game.
    pub(crate) is_last: bool,
}

impl Animation {
    pub(crate) fn is_in_flight(&self) -> bool {
        self.age < FLIGHT
    }

    /// The seconds since the shot landed, which are negative while it flies.
    pub(crate) fn since_landing(&self) -> f32 {
        self.age.as_secs_f32() - FLIGHT.as_secs_f32()
    }

    fn is_over(&self) -> bool {
        let length = match self.shot.report.outcome {
            _ if self.is_last => FINALE,
            Outcome::Miss => FLIGHT + Duration::from_millis(700),
            Outcome::Hit => FLIGHT + Duration::from_millis(1100),
            Outcome::Sunk { .. } => FLIGHT + Duration::from_millis(2100),
        };
        self.age >= length
    }
}

#[derive(Debug, Default)]
pub(in crate::app) struct Pacing {
    /// What is left of the pause before the computer's next shot.
    pause: Duration,
    /// The computer's shots, kept back until the pause is over.
    pub(in crate::app) held_shots: Vec<Square>,
    /// The animations that are running, oldest first.
    pub(in crate::app) animations: Vec<Animation>,
    /// How long the last shots have been waiting for the disk.
    saving_for: Option<Duration>,
}

impl Pacing {
    /// Lets the computer's shots land if they are due. A player who has fired ahead is not kept
    /// waiting.
    pub(in crate::app) fn release(&mut self, session: &mut Session, is_hurried: bool) {
        let is_due = is_hurried || self.pause.is_zero() || session.game().turn().is_none();
        if is_due && !session.is_saving() {
            self.held_shots.drain(..).for_each(|square| session.receive(BotReply::Shot(square)));
        }
    }

    /// Starts or stops the timer for the current save. Once the save has taken [`DISK_WAIT`], the
    /// game goes on without it.
    pub(in crate::app) fn time_the_disk(&mut self, session: &mut Session) {
        if session.is_saving() && self.saving_for.is_some_and(|waited| waited >= DISK_WAIT) {
            session.give_up_on_disk();
        }
        self.saving_for = session.is_saving().then(|| self.saving_for.unwrap_or_default());
    }

    /// Starts a shot's animation, and the pause before the computer's reply. A sinking gets a
    /// longer pause, so that it is seen, and a miss within the computer's salvo a shorter one.
    pub(in crate::app) fn show(&mut self, shot: &Shot, record: &Record, context: &Context) {
        let pace = context.preferences.pace;
        let is_opponent_next = record.game.turn() == Some(record.side().other());
        self.pause = match shot.report.outcome {
            _ if !is_opponent_next || record.computer().is_none() => Duration::ZERO,
            Outcome::Sunk { .. } => 3 * pace.pause(),
            Outcome::Miss if shot.by != record.side() => pace.pause() / 4,
            _ => pace.pause(),
        };
        if pace != Pace::Instant && context.machine.has_time_for_effects() {
            let is_last = record.game.shots().last() == Some(shot)
                && record.game.chart(shot.by.other()).afloat().is_empty();
            self.animations.push(Animation { shot: shot.clone(), age: Duration::ZERO, is_last });
        }
    }

    pub(in crate::app) fn tick(&mut self, elapsed: Duration) {
        self.pause = self.pause.saturating_sub(elapsed);
        self.saving_for = self.saving_for.map(|waited| waited + elapsed);
        self.animations.iter_mut().for_each(|animation| animation.age += elapsed);
        self.animations.retain(|animation| !animation.is_over());
    }

    pub(in crate::app) fn next_tick(&self) -> Option<Duration> {
        let pause = Some(self.pause).filter(|left| !left.is_zero());
        let disk = self.saving_for.map(|waited| DISK_WAIT.saturating_sub(waited));
        [self.animations.first().map(|_| FRAME), pause, disk].into_iter().flatten().min()
    }
}
