//! The aim score, which is the coach's one measure of skill, and the scale that it is read against.
//!
//! The score is how many shots the player would have needed with even luck, so lower is better. It
//! is the shots that they fired, plus those that luck saved them. If the game ended before they had
//! sunk the fleet, the shots that they would still have needed are added too.

use super::review::Verdict;
use crate::game::{Rules, Turn};

/// A game that ends early gets no score until one square in this many has been fired at.
const SQUARES_PER_SHOT: usize = 5;
/// Players waste this many times more late in a game than early, when almost any square is a fair
/// shot. `benches/coach.rs` chooses it so that the Commander's and the Hunter's games, when cut
/// short, score as near as they can to those levels' true means.
const LATE_LOSSES: f64 = 3.2;
/// Nobody is taken to waste more than this share of their shots, which keeps the score finite.
const MOST_WASTE: f64 = 0.8;
/// Within this many shots of a benchmark, a player aims like it.
const ALIKE: f64 = 4.0;

/// The mean shots that people need for a classic fleet.
pub(crate) const PEOPLE: f64 = 49.5;
/// The benchmarks that a score is read against: mean shots against classic fleets laid at random.
/// The levels' figures are from `battleship arena LEVEL`.
const SCALE: [(&str, f64); 7] = [
    ("the Admiral", 43.7),
    ("the Captain", 44.3),
    ("most people", PEOPLE),
    ("the Commander", 51.2),
    ("the Hunter", 59.6),
    ("the Rookie", 90.2),
    ("random fire", 95.4),
];

/// The score of a player whose game ended after these shots, or `None` if they are too few.
pub(super) fn score(verdicts: &[&Verdict], rules: &Rules) -> Option<f64> {
    let (fired, left, area) = (verdicts.len(), shots_left(verdicts)?, rules.size().area());
    let luck: f64 = verdicts.iter().map(|verdict| verdict.luck).sum();
    // Nobody needs fewer shots than the ships have squares, or more than the board has.
    let score = (fired as f64 + left + luck).clamp(rules.ship_squares() as f64, area as f64);
    (left == 0.0 || fired * SQUARES_PER_SHOT >= area).then_some(score)
}

/// The shots that the player would still have needed after these: what a good player would need,
/// and more in proportion to what this one has wasted so far.
pub(super) fn shots_left(verdicts: &[&Verdict]) -> Option<f64> {
    Some(verdicts.last()?.remaining.shots * (1.0 + LATE_LOSSES * waste(verdicts)))
}

/// How many shots the player lost for each one that they put to use.
pub(super) fn waste(verdicts: &[&Verdict]) -> f64 {
    let lost: f64 = verdicts.iter().map(|verdict| verdict.loss()).sum();
    let share = (lost / verdicts.len() as f64).clamp(0.0, MOST_WASTE);
    share / (1.0 - share)
}

/// Whether a score under these rules can be read against [`SCALE`], because sinking a fleet is
/// about the same task as in a classic game. Extra shots in a turn make no difference to that, as
/// long as each is answered at once. The boxed game has the same board and fleet, and only words
/// its answers differently.
pub(crate) fn fits_scale(rules: &Rules) -> bool {
    let task = rules.clone().with_turn(Turn::Single);
    rules.turn() != Turn::Volley && (task == Rules::classic() || task == Rules::boxed())
}

/// `like the Captain`, or `worse than the Hunter` where no benchmark is near.
pub(super) fn likeness(aim: f64) -> String {
    let distance = |(_, shots): &(&str, f64)| (shots - aim).abs();
    let nearest = SCALE.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let (name, shots) = nearest.unwrap_or(SCALE[0]);
    let relation = match aim - shots {
        extra if extra > ALIKE => "worse than",
        extra if extra < -ALIKE => "better than",
        _ => "like",
    };
    format!("{relation} {name}")
}
