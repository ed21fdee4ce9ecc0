//! Judging one shot: its odds, its price, its luck and its lesson.

use crate::coach::estimate::StillNeeded;
use crate::coach::price::{self, Outcomes, Price, odds_of};
use crate::coach::{self, Decision, Lesson};
use crate::game::{Game, Letters, Shot, Square};
use crate::odds::Odds;

/// A lesson is given only for a shot that cost this much. `benches/coach.rs` counts the lessons at
/// other costs: this one gives the Commander about five a game.
const WORTH_A_LESSON: f64 = 0.4;

/// One shot, compared with the advice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// The shot's index among both sides' shots, from zero.
    pub(crate) index: usize,
    /// The shot's number among its own side's shots, from one.
    pub(crate) number: usize,
    pub(crate) shot: Shot,
    /// The odds before the shot. Their best square is never one chosen earlier in the same volley.
    pub(crate) odds: Odds,
    pub(crate) advice: Square,
    /// What was wrong with the shot, however little that cost. See [`Self::lesson`].
    pub(crate) flaw: Option<Lesson>,
    pub(in crate::coach) price: Price,
    /// The shots that the answer saved by luck. It is negative for bad luck.
    pub(crate) luck: f64,
    /// What a good player would still need after this shot.
    pub(in crate::coach) remaining: StillNeeded,
}

impl Verdict {
    /// Judges the shot at this index. Returns `None` if no fleet agrees with the reports before it.
    pub(crate) fn of(game: &Game, index: usize) -> Option<Self> {
        let (shot, chart) = (game.shots()[index].clone(), game.chart_before(index)?);
        let (played, others) = (shot.report.square, rest_of_volley(game, index));
        let earlier = &others[..index - game.volley_start(index)];
        let on_offer = chart.untried().filter(|square| !earlier.contains(square));
        let odds = odds_of(&chart).ok()?.with_best_among(on_offer);

        // The order within a volley means nothing, so each shot is judged as if it were chosen
        // last.
        let advice = coach::advice(&chart, &odds, &others).unwrap_or(played);
        let decision = Decision { chart: &chart, odds: &odds, played, advice };
        let outcomes = Outcomes::of(played, &chart);
        let (flaw, price) = (decision.lesson(), Price::of(decision, outcomes.as_ref()));

        // The answers to a volley come one by one, so the luck of each later one is measured on the
        // chart that already has the earlier answers.
        let number = chart.reports().len() + earlier.len() + 1;
        let sea = game.chart(shot.by.other());
        let luck = if earlier.is_empty() {
            price::luck(&shot.report, &odds, outcomes.as_ref())
        } else {
            let chart = sea.rewound(number - 1);
            let luck =
                |odds| price::luck(&shot.report, &odds, Outcomes::of(played, &chart).as_ref());
            odds_of(&chart).map_or(0.0, luck)
        };

        let remaining = StillNeeded::on(&sea.rewound(number));
        Some(Self { index, number, shot, odds, advice, flaw, price, luck, remaining })
    }

    pub(crate) fn square(&self) -> Square {
        self.shot.report.square
    }

    /// How many shots this one is estimated to have lost, compared with the advice: from 0 to 1.
    pub(crate) fn cost(&self) -> f64 {
        self.loss().max(0.0)
    }

    /// The shots lost, which are negative for a shot that looks better than the advice.
    pub(in crate::coach) fn loss(&self) -> f64 {
        self.price.loss(self.remaining.searching)
    }

    /// The shot's flaw, if that cost enough to be worth telling the player.
    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.flaw.as_ref().filter(|_| self.cost() >= WORTH_A_LESSON)
    }

    /// The sentence of the lesson. If the poor shot happened to hit, it says that first.
    pub(crate) fn why(&self, letters: Letters) -> Option<String> {
        let sentence = self.lesson()?.sentence(letters);
        Some(match self.shot.report.outcome.is_hit() {
            true => format!("It hit, but {} was the better try. {sentence}", self.advice),
            false => sentence,
        })
    }

    pub(crate) fn chance(&self) -> f64 {
        self.odds.chance(self.square())
    }

    /// The first of the likeliest squares. The advice may be another that ties with it.
    pub(crate) fn best(&self) -> Square {
        self.odds.best().unwrap_or(self.square())
    }

    pub(crate) fn best_chance(&self) -> f64 {
        self.odds.chance(self.best())
    }

    pub(super) fn chance_given_up(&self) -> f64 {
        self.best_chance() - self.chance()
    }
}

/// The other shots that were fired together with this one, in order.
fn rest_of_volley(game: &Game, index: usize) -> Vec<Square> {
    let start = game.volley_start(index);
    let volley = (start..game.shots().len()).take_while(|&other| game.volley_start(other) == start);
    volley.filter(|&other| other != index).map(|at| game.shots()[at].report.square).collect()
}
