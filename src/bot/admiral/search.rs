//! What a shot does towards finding the ships not yet hit.
//!
//! The likeliest square is not the best, because a game lasts until its last ship is found, and
//! that is usually the shortest. So the search favours short ships, and keeps to [`Nets`], which
//! leave no gaps to be tried one by one.

use std::iter::zip;

use super::outlook::Outlook;
use super::weights::{Balance, CHANCE, CHANCE_BESIDE, CHANCE_SQUARED, COLOUR, NET, OTHER_NET};
use crate::game::{Rules, Size, Square, Symmetry};

/// More ships of one length than this make their net worth no more.
const MOST_NETTED: f64 = 2.0;
/// A net that has this much more left to do than the cheapest, as a share of that, is half as good.
const HALVING_EXCESS: f64 = 0.1;

/// The worth of each square, in reading order: for finding a ship now, and for the plan of search.
pub(super) fn worth(outlook: &Outlook, rules: &Rules, facing: Symmetry) -> Vec<f64> {
    let (size, balance) = (rules.size(), Balance::of(rules));
    if outlook.unfound.contains_key(&1) {
        // No net spares any square from being tried, so only the chance of a hit counts.
        return (0..size.area()).map(|index| outlook.chance_unfound(index)).collect();
    }
    let has_lead = outlook.struck.iter().any(|&chance| chance > balance.lead);

    let (mut finds, mut plans) = (vec![0.0; size.area()], vec![0.0; size.area()]);
    let mut all_shorter_found = 1.0;
    for (&length, chances) in &outlook.unfound {
        let ships = UnfoundShips::new(size, length, chances, facing, all_shorter_found);
        all_shorter_found -= ships.shortest;
        for square in size.squares().filter(|&square| ships.chance(square) > 0.0) {
            finds[size.index(square)] += ships.finding_worth(square);
            plans[size.index(square)] += ships.planning_worth(square, has_lead);
        }
    }
    let (urgency, best) = (balance.search * (1.0 - all_shorter_found), highest(&finds));
    let worth = |(find, plan): (f64, f64)| urgency * find / best + balance.planning * plan.max(0.0);
    zip(finds, plans).map(worth).collect()
}

/// The ships of one length that have not been hit.
struct UnfoundShips<'a> {
    size: Size,
    length: u8,
    /// That one lies on each square, in reading order.
    chances: &'a [f64],
    best_chance: f64,
    nets: Nets,
    /// How many there are expected to be.
    count: f64,
    /// The chance that one of them is the shortest ship not yet found.
    shortest: f64,
}

impl<'a> UnfoundShips<'a> {
    fn new(
        size: Size,
        length: u8,
        chances: &'a [f64],
        facing: Symmetry,
        all_shorter_found: f64,
    ) -> Self {
        let nets = Nets::new(size, length, chances, facing);
        let count = (chances.iter().sum::<f64>() / f64::from(length)).min(MOST_NETTED);
        let shortest = count.min(1.0) * all_shorter_found;
        Self { size, length, chances, best_chance: highest(chances), nets, count, shortest }
    }

    fn chance(&self, square: Square) -> f64 {
        self.chances[self.size.index(square)]
    }

    /// The chance of a hit, counting for more the shorter the ship.
    fn finding_worth(&self, square: Square) -> f64 {
        let length = f64::from(self.length);
        self.chance(square) / (length * length)
    }

    /// The shortest ship steers the plan, and the others only ask that it keep to their nets.
    fn planning_worth(&self, square: Square, has_lead: bool) -> f64 {
        let merit = self.nets.merit(square);
        let as_others = (self.count - self.shortest) * OTHER_NET * merit / f64::from(self.length);
        self.shortest * self.worth_as_shortest(square, merit, has_lead) + as_others
    }

    fn worth_as_shortest(&self, square: Square, merit: f64, has_lead: bool) -> f64 {
        let relative = self.chance(square) / self.best_chance;
        let likely = (CHANCE + CHANCE_SQUARED * relative) * relative;
        let beside = CHANCE_BESIDE * self.chance_beside(square) / self.best_chance;
        let net = if has_lead { 0.0 } else { NET * merit };
        let colour = if self.length == 2 && self.nets.cheapest_has(square) { COLOUR } else { 0.0 };
        likely + beside + net + colour
    }

    /// The mean chance on the four sides of a square. There is none beyond the rim.
    fn chance_beside(&self, square: Square) -> f64 {
        self.size.neighbours(square).map(|side| self.chance(side)).sum::<f64>() / 4.0
    }
}

/// Never zero, so that it can be divided by.
fn highest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::MIN_POSITIVE, f64::max)
}

/// The nets for a ship of n squares. Each is every nth diagonal of the board, rising or falling,
/// which the ship must cross. For the shortest ships that is one colour of a chessboard.
///
/// ```text
///     x . . x . .
///     . . x . . x      One of the six nets for a ship of three. It cannot lie between the `x`s.
///     . x . . x .
/// ```
pub(super) struct Nets {
    mesh: usize,
    facing: Symmetry,
    /// What each has left to do.
    costs: Vec<f64>,
    cheapest: usize,
}

impl Nets {
    /// Takes the ship's chance of being on each square, in reading order. The root makes a cost a
    /// count of squares in which long shots count less.
    pub(super) fn new(size: Size, length: u8, chances: &[f64], facing: Symmetry) -> Self {
        let mesh = usize::from(length);
        let mut nets = Self { mesh, facing, costs: vec![0.0; 2 * mesh], cheapest: 0 };
        for (square, chance) in zip(size.squares(), chances) {
            for net in nets.through(square) {
                nets.costs[net] += chance.sqrt();
            }
        }
        nets.cheapest = (0..2 * mesh).min_by_key(|&net| rounded(nets.costs[net])).unwrap_or(0);
        nets
    }

    pub(super) fn cheapest_has(&self, square: Square) -> bool {
        self.through(square).contains(&self.cheapest)
    }

    /// How good the better net through this square is, where the cheapest of all is one.
    fn merit(&self, square: Square) -> f64 {
        let [rising, falling] = self.through(square).map(|net| self.costs[net]);
        let least = self.costs[self.cheapest].max(f64::MIN_POSITIVE);
        let excess = (rising.min(falling) / least - 1.0).max(0.0);
        1.0 / (1.0 + excess / HALVING_EXCESS)
    }

    fn through(&self, square: Square) -> [usize; 2] {
        let (square, mesh) = (self.facing.square(square), self.mesh);
        let (column, row) = (usize::from(square.column()), usize::from(square.row()));
        [(column + row) % mesh, mesh + (column + mesh - row % mesh) % mesh]
    }
}

/// Drops rounding errors, so that equal choices tie and the game's facing decides between them.
pub(super) fn rounded(worth: f64) -> u64 {
    (worth * 1e5).round() as u64
}
