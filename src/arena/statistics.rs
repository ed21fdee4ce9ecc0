//! The arithmetic of the results.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// The standard deviations either side of a normal distribution's middle 95%.
const Z_95: f64 = 1.959_964;

/// How many games took each number of shots.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Histogram(BTreeMap<usize, u32>);

impl Histogram {
    pub(super) fn add(&mut self, shots: usize, games: u32) {
        *self.0.entry(shots).or_default() += games;
    }

    /// Each number of shots with its games, fewest shots first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().map(|(&shots, &games)| (shots, games))
    }

    pub(super) fn games(&self) -> u32 {
        self.0.values().sum()
    }

    pub(super) fn min(&self) -> Option<usize> {
        self.0.keys().next().copied()
    }

    pub(super) fn max(&self) -> Option<usize> {
        self.0.keys().next_back().copied()
    }

    pub(super) fn mean(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.sum_of(|shots| shots) / f64::from(self.games()))
    }

    /// The standard error of the mean, which takes two games to estimate.
    pub(super) fn standard_error(&self) -> Option<f64> {
        let (mean, games) = (self.mean()?, f64::from(self.games()));
        let squares = self.sum_of(|shots| (shots - mean).powi(2));
        (games > 1.0).then(|| (squares / (games - 1.0) / games).sqrt())
    }

    pub(super) fn median(&self) -> Option<f64> {
        let games = self.games() as usize;
        let sorted =
            || self.iter().flat_map(|(shots, games)| std::iter::repeat_n(shots, games as usize));
        let middle = sorted().nth(games.checked_sub(1)? / 2)? + sorted().nth(games / 2)?;
        Some(middle as f64 / 2.0)
    }

    fn sum_of(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.iter().map(|(shots, games)| term(shots as f64) * f64::from(games)).sum()
    }
}

/// Where a true win rate lies, with 95% confidence.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Interval {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Interval {
    /// Wilson's score interval, which stays honest when one side wins nearly every game.
    pub(super) fn of(wins: u32, games: u32) -> Self {
        let (wins, games) = (f64::from(wins), f64::from(games));
        let z_squared = Z_95 * Z_95;
        let centre = wins + z_squared / 2.0;
        let margin = Z_95 * (wins * (games - wins) / games + z_squared / 4.0).sqrt();
        let rate = |wins: f64| (wins / (games + z_squared)).clamp(0.0, 1.0);
        Self { low: rate(centre - margin), high: rate(centre + margin) }
    }
}

/// The time taken over some answers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    pub(super) answers: u64,
    pub(super) total: Duration,
}

impl Timing {
    pub(super) fn add(&mut self, answers: u64, time: Duration) {
        self.answers += answers;
        self.total += time;
    }

    pub(super) fn mean_ms(self) -> Option<f64> {
        (self.answers > 0).then(|| 1000.0 * self.total.as_secs_f64() / self.answers as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(shots: &[usize]) -> Histogram {
        let mut histogram = Histogram::default();
        shots.iter().for_each(|&shots| histogram.add(shots, 1));
        histogram
    }

    #[test]
    fn a_textbook_sample_gives_the_textbook_figures() {
        let sample = histogram(&[9, 2, 4, 4, 4, 5, 5, 7]);
        assert_eq!((sample.mean(), sample.median()), (Some(5.0), Some(4.5)));
        assert_eq!(format!("{:.4}", sample.standard_error().unwrap()), "0.7559");
        assert_eq!((sample.min(), sample.max()), (Some(2), Some(9)));
        assert_eq!(histogram(&[1, 2, 30]).median(), Some(2.0));
    }

    #[test]
    fn too_few_games_give_no_figure() {
        assert_eq!((histogram(&[]).mean(), histogram(&[]).median()), (None, None));
        assert_eq!(histogram(&[40]).standard_error(), None);
    }

    #[test]
    fn intervals_match_known_values() {
        let interval = |wins, games| {
            let Interval { low, high } = Interval::of(wins, games);
            format!("{low:.4} {high:.4}")
        };
        assert_eq!(interval(50, 100), "0.4038 0.5962");
        assert_eq!(interval(0, 20), "0.0000 0.1611");
        assert_eq!(interval(20, 20), "0.8389 1.0000");
    }
}
