//! What one bot did over some games.

use std::time::Duration;

use serde::Serialize;

use super::statistics::Histogram;
use crate::game::Chart;
use crate::outside_bot::process::Forfeit;

/// Enough to debug with, and few enough to read.
const MAX_EXAMPLES: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Scorecard {
    /// What it calls itself, if it ever started.
    pub(super) name: Option<String>,
    /// A forfeit by the opponent is a win too.
    pub(super) wins: u32,
    /// The games in which it sank the fleet, by the shots that they took.
    pub(super) sinkings: Histogram,
    /// One for each series that has been merged in.
    pub(super) by_series: Vec<SeriesScore>,
    pub(super) forfeits: u32,
    /// The earliest forfeits that differ in their reason.
    pub(super) examples: Vec<ForfeitedGame>,
    pub(super) placing: Timing,
    pub(super) firing: Timing,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SeriesScore {
    wins: u32,
    /// The shots, over the games in which it sank the fleet.
    mean: Option<f64>,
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
    /// `chart` is of the fleet that it fired at.
    pub(super) fn note_win(&mut self, chart: &Chart) {
        self.wins += 1;
        if chart.afloat().is_empty() {
            self.sinkings.add(chart.reports().len(), 1);
        }
    }

    pub(super) fn note_forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.forfeits += 1;
        self.keep_if_new(ForfeitedGame { game: game + 1, reason: forfeit.to_string() });
    }

    /// Adds the scorecard of the next series.
    pub(super) fn merge(&mut self, later: Self) {
        self.by_series.push(SeriesScore { wins: later.wins, mean: later.sinkings.mean() });
        self.name = self.name.take().or(later.name);
        self.wins += later.wins;
        for (shots, games) in later.sinkings.iter() {
            self.sinkings.add(shots, games);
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
