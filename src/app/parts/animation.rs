//! The animation of a shot as it flies and lands. It is only decoration: the game has already moved on.

use std::time::Duration;

use crate::game::{Outcome, Shot};

/// How long a shot is in the air. The screen keeps its result back until it lands.
pub(crate) const FLIGHT: Duration = Duration::from_millis(230);
/// How long after the last shot of a game the verdict appears over the sea.
pub(crate) const BEFORE_VERDICT: Duration = Duration::from_millis(1800);
/// How long after that shot the end screen opens.
pub(crate) const FINALE: Duration = Duration::from_millis(4000);

/// Everything that moves on a board is drawn from a shot and the time since it was fired.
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

    pub(in crate::app) fn is_over(&self) -> bool {
        let length = match self.shot.report.outcome {
            _ if self.is_last => FINALE,
            Outcome::Miss => FLIGHT + Duration::from_millis(700),
            Outcome::Hit => FLIGHT + Duration::from_millis(1100),
            Outcome::Sunk { .. } => FLIGHT + Duration::from_millis(2100),
        };
        self.age >= length
    }
}
