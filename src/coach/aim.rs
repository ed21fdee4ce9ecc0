//! The one measure of skill, and the scale that it is read against.

use crate::game::{Rules, Turn};

/// A game that ends early says too little until one square in this many has been fired at.
const SQUARES_TO_A_SHOT: usize = 5;
/// Players lose this many times more late in a game than early, when any square is a fair shot.
/// `benches/coach.rs` fits it, by least squares, so that the Commander's and the Hunter's games
/// show their true means when they are cut short.
const LATE_LOSSES: f64 = 3.2;
/// Nobody is taken to waste more of their shots than this, which keeps the sum finite.
const MOST_WASTE: f64 = 0.8;
/// Within this many shots of a benchmark, a player aims like it.
const ALIKE: f64 = 4.0;

/// How many shots a player would have needed with even luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub(crate) shots: ShotTotals,
    /// The shots that this player would still have needed: none if the fleet was sunk.
    pub(crate) left: f64,
    /// Nobody needs fewer shots than the ships have squares, or more than the board has.
    least: f64,
    most: f64,
}

/// A player's shots, summed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShotTotals {
    pub(crate) fired: usize,
    /// The shots that luck saved. Bad luck is negative.
    pub(crate) luck: f64,
    /// Those that were lost beside the advice.
    pub(crate) lost: f64,
}

/// The mean shots that people need for a classic fleet.
pub(crate) const PEOPLE: f64 = 49.5;
/// Mean shots against classic fleets laid at random. `docs/reference/opponents.md` gives the source
/// of each figure.
const SCALE: [(&str, f64); 7] = [
    ("the Admiral", 43.7),
    ("the Captain", 44.4),
    ("most people", PEOPLE),
    ("the Commander", 51.2),
    ("the Hunter", 59.6),
    ("the Rookie", 90.2),
    ("random fire", 95.4),
];

impl ShotTotals {
    /// The shots lost for each one that was put to use.
    pub(super) fn waste(self) -> f64 {
        let share = (self.lost / self.fired as f64).clamp(0.0, MOST_WASTE);
        share / (1.0 - share)
    }
}

impl Aim {
    /// There is none for too few shots. The rest of a game that ended early is played at the
    /// player's own rate of waste.
    pub(super) fn new(rules: &Rules, shots: ShotTotals, good_player_needs: f64) -> Option<Self> {
        let area = rules.size().area();
        let is_enough = good_player_needs == 0.0 || shots.fired * SQUARES_TO_A_SHOT >= area;
        let left = good_player_needs * (1.0 + LATE_LOSSES * shots.waste());
        let (least, most) = (rules.ship_squares() as f64, area as f64);
        is_enough.then_some(Self { shots, left, least, most })
    }

    /// In shots, so less is better.
    pub(crate) fn worth(self) -> f64 {
        (self.shots.fired as f64 + self.left + self.shots.luck).clamp(self.least, self.most)
    }
}

/// Whether sinking a fleet is about the same task as in a classic game. Extra shots in a turn make
/// no difference to that, as long as each is answered at once. The boxed game has the same board
/// and fleet, and only words its answers differently.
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
