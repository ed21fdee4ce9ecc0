//! The coach's inner numbers, for the benchmarks to fit and measure. They are not part of the
//! library's interface.

use super::Verdict;
use crate::bot::Level;
use crate::coach::aim;
use crate::coach::estimate::Estimate;
use crate::game::{Chart, Rules};
use crate::session::par;

/// The numbers for one shot, and for the game as if it had ended with that shot.
#[derive(Clone, Copy, Debug)]
pub struct ShotFigures {
    /// The share of the advice's chance that the shot gave up.
    pub given_up: f64,
    /// What the shot lost by the estimate alone.
    pub estimated: f64,
    /// What the coach says that the shot lost, which also allows for the typical cost. It is
    /// negative for a gain.
    pub loss: f64,
    /// Whether the shot was clearly worse than the advice.
    pub has_flaw: bool,
    /// Whether that flaw cost enough for a lesson.
    pub has_lesson: bool,
    /// The shots that its answer saved.
    pub luck: f64,
    /// The shots that a good player needs after it.
    pub left: f64,
    /// How many of those shots miss while searching.
    pub searching: f64,
    /// The aim so far, and the shots lost for each one put to use.
    pub aim_and_waste: Option<(f64, f64)>,
}

/// What the estimate of the shots still needed is made from, unless the hits are too tangled.
pub fn estimate_terms(chart: &Chart) -> Option<[f64; 5]> {
    Estimate::of(chart).map(|estimate| estimate.terms())
}

/// Every shot of a level's game against a classic fleet laid at random.
pub fn of_game(level: Level, seed: u64) -> Vec<ShotFigures> {
    let rules = Rules::classic();
    let game = par::against_random_fleet(&rules, level, seed).expect("the classic fleet fits");
    let verdicts: Vec<Verdict> =
        (0..game.shots().len()).filter_map(|index| Verdict::of(&game, index)).collect();
    let figures = |verdict: &Verdict| {
        let so_far = Vec::from_iter(&verdicts[..=verdict.index]);
        ShotFigures {
            given_up: verdict.price.given_up,
            estimated: verdict.price.estimated,
            loss: verdict.loss(),
            has_flaw: verdict.flaw.is_some(),
            has_lesson: verdict.lesson().is_some(),
            luck: verdict.luck,
            left: verdict.remaining.shots,
            searching: verdict.remaining.searching,
            aim_and_waste: aim::score(&so_far, &rules).map(|aim| (aim, aim::waste(&so_far))),
        }
    };
    verdicts.iter().map(figures).collect()
}
