//! Judging each shot of a game by the odds as they stood. `docs/review.md` defines the measures.

use crate::game::{Chart, Game, Shot, Side, Square};
use crate::odds::Odds;

/// How many of a side's worst shots are picked out.
const COSTLIEST: usize = 3;
/// A shot that gave up less than this is no mistake worth showing.
const NEGLIGIBLE_COST: f64 = 0.005;

/// One shot beside the best that was on offer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// Its place among both sides' shots, from zero.
    pub(crate) index: usize,
    /// Its number among its own side's shots, from one.
    pub(crate) number: usize,
    pub(crate) shot: Shot,
    pub(crate) odds: Odds,
}

impl Verdict {
    pub(crate) fn square(&self) -> Square {
        self.shot.report.square
    }

    pub(crate) fn chance(&self) -> f64 {
        self.odds.chance(self.square())
    }

    pub(crate) fn best(&self) -> Square {
        self.odds.best().unwrap_or(self.square())
    }

    pub(crate) fn best_chance(&self) -> f64 {
        self.odds.chance(self.best())
    }

    /// The chance of a hit that was given up.
    pub(crate) fn cost(&self) -> f64 {
        self.best_chance() - self.chance()
    }

    /// Whether a shot at this square would have been as good as the best.
    pub(crate) fn is_best(&self, square: Square) -> bool {
        self.best_chance() - self.odds.chance(square) < NEGLIGIBLE_COST
    }

    pub(crate) fn accuracy(&self) -> f64 {
        if self.best_chance() > 0.0 { self.chance() / self.best_chance() } else { 1.0 }
    }

    pub(crate) fn luck(&self) -> f64 {
        f64::from(self.shot.report.outcome.is_hit()) - self.chance()
    }
}

/// The verdicts on a game, which arrive one at a time because the early ones take a while.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    game: Game,
    verdicts: Vec<Verdict>,
    judged: usize,
}

impl Review {
    pub(crate) fn new(game: &Game) -> Self {
        Self { game: game.clone(), verdicts: Vec::new(), judged: 0 }
    }

    /// Works a whole game out at once, calling `progress` after each shot.
    pub(crate) fn of(game: &Game, mut progress: impl FnMut()) -> Self {
        let mut review = Self::new(game);
        while let Some(chart) = review.next_chart() {
            review.judge(Odds::of(&chart).ok());
            progress();
        }
        review
    }

    /// The position before the next shot to judge.
    pub(crate) fn next_chart(&self) -> Option<Chart> {
        self.game.chart_before(self.judged)
    }

    /// Takes the odds of [`Self::next_chart`]. A cheat's reports may leave none, and no verdict.
    pub(crate) fn judge(&mut self, odds: Option<Odds>) {
        let (index, shots) = (self.judged, self.game.shots());
        let Some(shot) = shots.get(index).cloned() else { return };
        let number = shots[..=index].iter().filter(|other| other.by == shot.by).count();
        self.verdicts.extend(odds.map(|odds| Verdict { index, number, shot, odds }));
        self.judged += 1;
    }

    /// The share of the shots judged so far, until all are.
    pub(crate) fn progress(&self) -> Option<f64> {
        let shots = self.game.shots().len();
        (self.judged < shots).then(|| self.judged as f64 / shots as f64)
    }

    pub(crate) fn verdict(&self, index: usize) -> Option<&Verdict> {
        self.verdicts.iter().find(|verdict| verdict.index == index)
    }

    pub(crate) fn verdicts(&self, side: Side) -> impl Iterator<Item = &Verdict> + Clone {
        self.verdicts.iter().filter(move |verdict| verdict.shot.by == side)
    }

    pub(crate) fn accuracy(&self, side: Side) -> Option<f64> {
        let shots = self.verdicts(side).count();
        (shots > 0).then(|| self.verdicts(side).map(Verdict::accuracy).sum::<f64>() / shots as f64)
    }

    /// The luck so far after each of the side's shots.
    pub(crate) fn running_luck(&self, side: Side) -> impl Iterator<Item = f64> {
        self.verdicts(side).scan(0.0, |luck, verdict| {
            *luck += verdict.luck();
            Some(*luck)
        })
    }

    pub(crate) fn luck(&self, side: Side) -> f64 {
        self.running_luck(side).last().unwrap_or(0.0)
    }

    /// The shots that gave up the most, worst first: one side's, or anyone's.
    pub(crate) fn costliest(&self, side: Option<Side>) -> Vec<&Verdict> {
        let mut mistakes: Vec<_> = (self.verdicts.iter())
            .filter(|verdict| side.is_none_or(|side| side == verdict.shot.by))
            .filter(|verdict| !verdict.is_best(verdict.square()))
            .collect();
        mistakes.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
        mistakes.truncate(COSTLIEST);
        mistakes
    }
}

#[cfg(test)]
mod tests;
