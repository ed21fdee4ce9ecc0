//! The arithmetic of the results: how many shots a bot takes, how often it wins, and how fast it
//! is.
//!
//! The fields that are serialized are those of the JSON in `docs/reference/bots.md`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// The middle 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_964;

/// A summary of how many shots some games took. A figure is `None` if there are too few games for
/// it.
#[derive(Debug, Serialize)]
pub(super) struct ShotCounts {
    pub(super) mean: Option<f64>,
    /// The standard error of the mean, which takes two games to estimate.
    pub(super) standard_error: Option<f64>,
    pub(super) median: Option<f64>,
    pub(super) min: Option<u16>,
    pub(super) max: Option<u16>,
    /// For each number of shots, how many games took that many.
    pub(super) histogram: BTreeMap<u16, usize>,
}

impl ShotCounts {
    /// Summarises a list that has the number of shots of each game.
    pub(super) fn of(mut shots: Vec<u16>) -> Self {
        shots.sort_unstable();
        let (games, mean_shots) = (shots.len(), mean(&shots));
        let standard_error = |mean: f64| {
            let square = |same: &[u16]| (f64::from(same[0]) - mean).powi(2) * same.len() as f64;
            let squares: f64 = shots.chunk_by(u16::eq).map(square).sum();
            (squares / (games - 1) as f64 / games as f64).sqrt()
        };
        Self {
            mean: mean_shots,
            standard_error: mean_shots.filter(|_| games > 1).map(standard_error),
            // The range holds the middle game, or the middle two.
            median: shots.get(games.saturating_sub(1) / 2..=games / 2).and_then(mean),
            min: shots.first().copied(),
            max: shots.last().copied(),
            histogram: shots.chunk_by(u16::eq).map(|same| (same[0], same.len())).collect(),
        }
    }
}

pub(super) fn mean(shots: &[u16]) -> Option<f64> {
    let total: f64 = shots.iter().copied().map(f64::from).sum();
    (!shots.is_empty()).then(|| total / shots.len() as f64)
}

/// How often a bot won its duels.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Wins {
    pub(super) wins: u32,
    win_rate: f64,
    interval: Interval,
}

/// The range that the true win rate lies in, with 95% confidence.
#[derive(Clone, Copy, Debug, Serialize)]
struct Interval {
    low: f64,
    high: f64,
}

impl Wins {
    /// The interval is Wilson's score interval. Unlike the usual normal approximation, it stays
    /// accurate when one side wins nearly every game.
    pub(super) fn of(wins: u32, games: u32) -> Self {
        let (won, games, z_squared) = (f64::from(wins), f64::from(games), Z_95 * Z_95);
        let centre = won + z_squared / 2.0;
        let margin = Z_95 * (won * (games - won) / games + z_squared / 4.0).sqrt();
        let rate = |won: f64| (won / (games + z_squared)).clamp(0.0, 1.0);
        let interval = Interval { low: rate(centre - margin), high: rate(centre + margin) };
        Self { wins, win_rate: won / games, interval }
    }

    /// The win rate, and the low and the high end of its interval, as percentages.
    pub(super) fn percentages(self) -> [f64; 3] {
        [self.win_rate, self.interval.low, self.interval.high].map(|share| share * 100.0)
    }
}

/// How many answers a bot has given, and the time that they took in all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    answers: u64,
    total: Duration,
}

impl Timing {
    /// The timing of a single answer, which took this long.
    pub(super) fn of_one(total: Duration) -> Self {
        Self { answers: 1, total }
    }

    /// The mean time of an answer in milliseconds, if there were any answers.
    pub(super) fn mean_ms(self) -> Option<f64> {
        (self.answers > 0).then(|| 1000.0 * self.total.as_secs_f64() / self.answers as f64)
    }

    pub(super) fn add(&mut self, other: Self) {
        self.answers += other.answers;
        self.total += other.total;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_textbook_sample_gives_the_textbook_figures() {
        let sample = ShotCounts::of(vec![9, 2, 4, 4, 4, 5, 5, 7]);
        assert_eq!((sample.mean, sample.median), (Some(5.0), Some(4.5)));
        assert_eq!(format!("{:.4}", sample.standard_error.unwrap()), "0.7559");
        assert_eq!((sample.min, sample.max), (Some(2), Some(9)));
        assert_eq!(ShotCounts::of(vec![1, 2, 30]).median, Some(2.0));
    }

    #[test]
    fn too_few_games_give_no_figure() {
        assert_eq!((ShotCounts::of(vec![]).mean, ShotCounts::of(vec![]).median), (None, None));
        assert_eq!(ShotCounts::of(vec![40]).standard_error, None);
    }

    #[test]
    fn intervals_match_known_values() {
        let interval = |wins, games| {
            let Interval { low, high } = Wins::of(wins, games).interval;
            format!("{low:.4} {high:.4}")
        };
        assert_eq!(interval(50, 100), "0.4038 0.5962");
        assert_eq!(interval(0, 20), "0.0000 0.1611");
        assert_eq!(interval(20, 20), "0.8389 1.0000");
    }
}
