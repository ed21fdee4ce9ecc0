//! Judging one shot.

use crate::coach::estimate::StillNeeded;
use crate::coach::price::{Outcomes, Price};
use crate::coach::{self, Decision, Lesson};
use crate::game::{Chart, Game, Letters, Outcome, Report, Shot, Square};
use crate::odds::{Effort, Odds, OddsError};

/// A lesson is given only for a shot that cost this much. `benches/coach.rs` counts the lessons at
/// other prices: this one gives the Commander about five a game.
const WORTH_A_LESSON: f64 = 0.4;
/// A game on a board of more squares than this has too many shots for the finest odds.
pub(super) const LARGE_BOARD: usize = 15 * 15;

/// One shot beside the advice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// Its place among both sides' shots, from zero.
    pub(crate) index: usize,
    /// Its number among its own side's shots, from one.
    pub(crate) number: usize,
    pub(crate) shot: Shot,
    /// The odds before the shot. Their best square is never one chosen earlier in the same volley.
    pub(crate) odds: Odds,
    pub(crate) advice: Square,
    /// What was wrong with it, however little that cost.
    pub(crate) flaw: Option<Lesson>,
    pub(super) price: Price,
    /// The shots that its answer saved.
    pub(crate) luck: f64,
    /// What a good player would need after it.
    pub(in crate::coach) remaining: StillNeeded,
}

impl Verdict {
    /// There is none if no fleet agrees with the reports before the shot.
    pub(crate) fn of(game: &Game, index: usize) -> Option<Self> {
        let (shot, chart) = (game.shots()[index].clone(), game.chart_before(index)?);
        let (played, others) = (shot.report.square, rest_of_volley(game, index));
        let earlier = &others[..index - game.volley_start(index)];
        let on_offer = chart.untried().filter(|square| !earlier.contains(square));
        let odds = odds_of(&chart).ok()?.with_best_among(on_offer);

        // The order within a volley means nothing, so each shot is judged as if it were chosen last.
        let advice = coach::advice(&chart, &odds, &others).unwrap_or(played);
        let flaw = Decision { chart: &chart, odds: &odds, played, advice }.lesson();
        let outcomes = Outcomes::of(played, &chart, &odds);
        let price = match played == advice {
            true => Price::default(),
            false => Price::of(&outcomes, &Outcomes::of(advice, &chart, &odds)),
        };

        // The answers to a volley come one by one, and each is a surprise only given those before.
        let number = chart.reports().len() + earlier.len() + 1;
        let sea = game.chart(shot.by.other());
        let luck = match earlier {
            [] => outcomes.luck(&shot.report, &odds, count_fleets),
            _ => luck_on(&sea.rewound(number - 1), &shot.report),
        };

        let remaining = StillNeeded::on(&sea.rewound(number));
        Some(Self { index, number, shot, odds, advice, flaw, price, luck, remaining })
    }

    pub(crate) fn square(&self) -> Square {
        self.shot.report.square
    }

    /// The shots that it is estimated to have lost, beside the advice: from 0 to 1.
    pub(crate) fn cost(&self) -> f64 {
        self.loss().max(0.0)
    }

    /// The shots lost, which are negative for a shot that looks better than the advice.
    pub(super) fn loss(&self) -> f64 {
        self.price.loss(self.remaining.searching)
    }

    /// Its flaw, if that cost enough to matter.
    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.flaw.as_ref().filter(|_| self.cost() >= WORTH_A_LESSON)
    }

    /// The sentence of its lesson. A poor shot that happened to hit is told so first.
    pub(crate) fn why(&self, letters: Letters) -> Option<String> {
        let sentence = self.lesson()?.sentence(letters);
        Some(match self.shot.report.outcome.is_hit() {
            true => format!("It hit, but {} was the better try. {sentence}", self.advice),
            false => sentence,
        })
    }

    pub(crate) fn result(&self) -> &'static str {
        match self.shot.report.outcome {
            Outcome::Miss => "miss",
            Outcome::Hit => "hit",
            Outcome::Sunk { .. } => "sunk",
        }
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

    pub(crate) fn chance_given_up(&self) -> f64 {
        self.best_chance() - self.chance()
    }

    pub(crate) fn accuracy(&self) -> f64 {
        if self.best_chance() > 0.0 { self.chance() / self.best_chance() } else { 1.0 }
    }

    pub(crate) fn lucky_hits(&self) -> f64 {
        f64::from(self.shot.report.outcome.is_hit()) - self.chance()
    }
}

/// The other shots that were fired together with this one, in order.
fn rest_of_volley(game: &Game, index: usize) -> Vec<Square> {
    let start = game.volley_start(index);
    let volley = (start..game.shots().len()).take_while(|&other| game.volley_start(other) == start);
    volley.filter(|&other| other != index).map(|at| game.shots()[at].report.square).collect()
}

fn luck_on(chart: &Chart, report: &Report) -> f64 {
    let Ok(odds) = odds_of(chart) else { return 0.0 };
    Outcomes::of(report.square, chart, &odds).luck(report, &odds, count_fleets)
}

fn count_fleets(chart: &Chart) -> Option<u128> {
    odds_of(chart).map_or(Some(0), |odds| odds.layouts())
}

fn odds_of(chart: &Chart) -> Result<Odds, OddsError> {
    let is_large = chart.rules().size().area() > LARGE_BOARD;
    Odds::with_effort(chart, if is_large { Effort::Quick } else { Effort::Full })
}
