//! The slow parts of a review, cut into pieces that any thread can work on.

use std::sync::Arc;

use super::Verdict;
use crate::coach::{self, Concealment, Decision, luck};
use crate::game::{Chart, Game, Side, Square};
use crate::odds::{Effort, Odds};

/// A game on a board of more squares than this has too many shots for the finest odds.
const LARGE_BOARD: usize = 15 * 15;

#[derive(Debug)]
pub(crate) struct Task {
    pub(super) game: Arc<Game>,

    pub(super) subject: Subject,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    /// The shot at this index.
    Shot(usize),
    /// The shots that this side still needed at the end.
    Rest(Side),
    Fleet(Side),
}

/// What a [`Task`] found out.
#[derive(Debug)]
pub(crate) enum Finding {
    /// There is no verdict if no fleet agrees with the reports before the shot.
    Shot(usize, Option<Box<Verdict>>),
    Rest(Side, f64),
    Fleet(Side, Option<Concealment>),
}

impl Task {
    pub(crate) fn run(self) -> Finding {
        match self.subject {
            Subject::Shot(index) => Finding::Shot(index, judge(&self.game, index).map(Box::new)),
            Subject::Rest(side) => {
                Finding::Rest(side, luck::shots_left(self.game.chart(side.other())))
            }
            Subject::Fleet(side) => {
                Finding::Fleet(side, self.game.fleet(side).and_then(Concealment::of))
            }
        }
    }
}

fn judge(game: &Game, index: usize) -> Option<Verdict> {
    let (shot, chart) = (game.shots()[index].clone(), game.chart_before(index)?);
    let (played, start) = (shot.report.square, game.volley_start(index));
    let volley = (start..game.shots().len()).take_while(|&other| game.volley_start(other) == start);
    let others: Vec<Square> =
        volley.filter(|&other| other != index).map(|at| game.shots()[at].report.square).collect();
    let earlier = &others[..index - start];

    let on_offer = chart.untried().filter(|square| !earlier.contains(square));
    let odds = odds_of(&chart)?.with_best_among(on_offer);
    // The order within a volley means nothing, so each shot is judged as if it were chosen last.
    let advice = coach::advice(&chart, &others).unwrap_or(played);
    let lesson = Decision { chart: &chart, odds: &odds, played, advice }.lesson();
    let shots_saved = match earlier {
        [] => luck::of(&shot.report, &chart, &odds, odds_of),
        _ => luck_within_volley(game, index),
    };
    let number = chart.reports().len() + earlier.len() + 1;
    Some(Verdict { index, number, shot, odds, advice, lesson, shots_saved })
}

/// The answers to a volley come one by one, and each is a surprise only given those before it.
fn luck_within_volley(game: &Game, index: usize) -> f64 {
    let (shot, before) = (&game.shots()[index], game.rewound(index));
    let chart = before.chart(shot.by.other());
    odds_of(chart).map_or(0.0, |odds| luck::of(&shot.report, chart, &odds, odds_of))
}

/// There are none only if the reports are false.
fn odds_of(chart: &Chart) -> Option<Odds> {
    let is_large = chart.rules().size().area() > LARGE_BOARD;
    Odds::with_effort(chart, if is_large { Effort::Quick } else { Effort::Full }).ok()
}
