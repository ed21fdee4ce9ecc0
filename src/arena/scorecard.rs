//! What one bot did over some games.

use std::time::Duration;

use serde::Serialize;

use super::statistics::Histogram;
use crate::session::outside_bot::process::Forfeit;

/// Enough to debug with, and few enough to read.
const MAX_EXAMPLES: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Scorecard {
    /// What it calls itself, if it ever started.
    pub(super) name: Option<String>,
    /// The games won, by the shots that they took.
    pub(super) wins: Histogram,
    pub(super) forfeits: u32,
    /// The earliest forfeits that differ in their reason.
    pub(super) examples: Vec<ForfeitedGame>,
    pub(super) placing: Timing,
    pub(super) firing: Timing,
}

/// The time taken over some answers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    answers: u64,
    total: Duration,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ForfeitedGame {
    /// Counted from one.
    pub(super) game: u32,
    pub(super) reason: String,
}

impl Scorecard {
    pub(super) fn note_win(&mut self, shots: usize) {
        self.wins.add(shots, 1);
    }

    pub(super) fn note_forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.forfeits += 1;
        self.keep_if_new(ForfeitedGame { game: game + 1, reason: forfeit.to_string() });
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.name = self.name.take().or(later.name);
        for (shots, games) in later.wins.iter() {
            self.wins.add(shots, games);
        }
        self.forfeits += later.forfeits;
        for example in later.examples {
            self.keep_if_new(example);
        }
        self.placing.merge(later.placing);
        self.firing.merge(later.firing);
    }

    fn keep_if_new(&mut self, example: ForfeitedGame) {
        let is_new = self.examples.iter().all(|kept| kept.reason != example.reason);
        if is_new && self.examples.len() < MAX_EXAMPLES {
            self.examples.push(example);
        }
    }
}

impl Timing {
    pub(super) fn add(&mut self, time: Duration) {
        self.merge(Self { answers: 1, total: time });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.answers += other.answers;
        self.total += other.total;
    }

    pub(super) fn mean_ms(self) -> Option<f64> {
        (self.answers > 0).then(|| 1000.0 * self.total.as_secs_f64() / self.answers as f64)
    }
}
