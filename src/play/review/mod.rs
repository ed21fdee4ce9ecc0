//! Judging each shot of a game by the odds as they stood. `docs/review.md` defines the measures.

mod verdict;

pub(crate) use verdict::Verdict;

use crate::game::{Chart, Game, PerSide, Side, SquareSet};
use crate::odds::{Effort, Odds};

/// How many of a side's worst shots are picked out.
const COSTLIEST: usize = 3;
/// A game on a board of more squares than this has too many shots for the finest odds.
const LARGE_BOARD: usize = 15 * 15;

/// The verdicts on a game. They take a while, so the caller works out the [`Self::odds`] of the
/// [`Self::charts`], on any threads, and hands them to [`Self::take`] in any order.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    game: Game,
    /// One for each shot of the game.
    findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
enum Finding {
    Awaited,
    Judged(Verdict),
    /// No fleet agrees with the reports before the shot, so someone had lied.
    NoOdds,
}

impl Review {
    pub(crate) fn new(game: &Game) -> Self {
        Self { game: game.clone(), findings: vec![Finding::Awaited; game.shots().len()] }
    }

    /// The positions that shots not yet judged were fired into, earliest first.
    pub(crate) fn charts(&self) -> Vec<Chart> {
        let mut seas = PerSide::from_fn(|_| Chart::new(self.game.rules()));
        let mut charts = Vec::new();
        for (index, shot) in self.game.shots().iter().enumerate() {
            let sea = &mut seas[shot.by.other()];
            if self.findings[index] == Finding::Awaited && self.game.volley_start(index) == index {
                charts.push(sea.clone());
            }
            sea.record_full(shot.report.clone()).expect("these shots were accepted once");
        }
        charts
    }

    /// The slow part. There are none only if the reports are false.
    pub(crate) fn odds(chart: &Chart) -> Option<Odds> {
        let is_large = chart.rules().size().area() > LARGE_BOARD;
        Odds::with_effort(chart, if is_large { Effort::Quick } else { Effort::Full }).ok()
    }

    /// Judges the shots that were fired into this position. One from another game has none.
    pub(crate) fn take(&mut self, chart: &Chart, odds: Option<&Odds>) {
        for side in Side::BOTH {
            let mut chosen = SquareSet::default();
            for (earlier, index) in self.shots_into(chart, side).into_iter().enumerate() {
                let shot = self.game.shots()[index].clone();
                let (number, square) = (chart.reports().len() + earlier + 1, shot.report.square);
                let on_offer = chart.untried().filter(|&square| !chosen.contains(square));
                self.findings[index] = match odds {
                    Some(odds) => {
                        let odds = odds.clone().with_best_among(on_offer);
                        Finding::Judged(Verdict { index, number, shot, odds })
                    }
                    None => Finding::NoOdds,
                };
                chosen.insert(square);
            }
        }
    }

    /// The first of [`Self::charts`].
    pub(crate) fn next_chart(&self) -> Option<Chart> {
        self.game.chart_before(self.findings.iter().position(|it| *it == Finding::Awaited)?)
    }

    /// Takes the odds of [`Self::next_chart`].
    pub(crate) fn judge(&mut self, odds: Option<Odds>) {
        if let Some(chart) = self.next_chart() {
            self.take(&chart, odds.as_ref());
        }
    }

    /// The share of the shots judged so far, until all are.
    pub(crate) fn progress(&self) -> Option<f64> {
        let awaited = self.findings.iter().filter(|&finding| *finding == Finding::Awaited).count();
        (awaited > 0).then(|| 1.0 - awaited as f64 / self.findings.len() as f64)
    }

    pub(crate) fn verdict(&self, index: usize) -> Option<&Verdict> {
        self.findings.get(index)?.verdict()
    }

    /// The numbers of the side's shots that have no verdict because the reports were false.
    pub(crate) fn unjudged(&self, side: Side) -> Vec<usize> {
        let shots = (1..).zip(self.shots_by(side));
        let unjudged = shots.filter(|&(_, index)| self.findings[index] == Finding::NoOdds);
        unjudged.map(|(number, _)| number).collect()
    }

    pub(crate) fn verdicts(&self, side: Side) -> impl Iterator<Item = &Verdict> + Clone {
        self.findings
            .iter()
            .filter_map(Finding::verdict)
            .filter(move |verdict| verdict.shot.by == side)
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
        let mut mistakes: Vec<_> = (self.findings.iter().filter_map(Finding::verdict))
            .filter(|verdict| side.is_none_or(|side| side == verdict.shot.by))
            .filter(|verdict| !verdict.is_best(verdict.square()))
            .collect();
        mistakes.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
        mistakes.truncate(COSTLIEST);
        mistakes
    }

    fn shots_by(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.findings.len()).filter(move |&index| self.game.shots()[index].by == side)
    }

    /// The indices of the shot or the volley that a side fired into this position, if it met it.
    fn shots_into(&self, chart: &Chart, side: Side) -> Vec<usize> {
        let (sea, fired) = (self.game.chart(side.other()), chart.reports().len());
        if sea.rules() != chart.rules() || !sea.full_reports().take(fired).eq(chart.full_reports())
        {
            return Vec::new();
        }
        let first = self.shots_by(side).nth(fired);
        let later = self.shots_by(side).skip(fired);
        later.take_while(|&index| Some(self.game.volley_start(index)) == first).collect()
    }
}

impl Finding {
    fn verdict(&self) -> Option<&Verdict> {
        match self {
            Self::Judged(verdict) => Some(verdict),
            Self::Awaited | Self::NoOdds => None,
        }
    }
}

#[cfg(test)]
mod tests;
