//! What a shot at each square would do, as features: numbers for the fitted weights to multiply.
//!
//! The likeliest square is not the best, because a game lasts until its last ship is found, and
//! that is usually the shortest. A good search leaves no gaps that must then be tried one by one,
//! so it keeps to a *net*, which the coach calls a grid. A net for a ship of n squares is every nth
//! diagonal, rising or falling:
//!
//! ```text
//!     x . . x . .
//!     . . x . . x      One of the six nets for a ship of three. It cannot lie between the `x`s.
//!     . x . . x .
//! ```
//!
//! The search for the unfound ships of each length is a [`Hunt`]. Six *measures* say how well a
//! square serves a hunt, and five *stakes* say how much that hunt matters just now. Each measure
//! times each stake is a feature. None of these numbers is exact. Each need only go up or down with
//! the worth of a shot, and the fitting finds out by how much.
//!
//! Every list of squares here is in reading order, and every list of places is as
//! [`PlaceTable::of_length`](crate::bot::places::PlaceTable::of_length) gives it.

use std::iter::zip;

use super::outlook::Outlook;
use super::theory::Prior;
use crate::bot::places::decay;
use crate::game::{Chart, Size};

/// A square this likely to hold a ship must almost surely be tried some time, so it is tried first.
const SURE: f32 = 0.97;
/// A square this likely to hold a ship already hit is a lead, and is tried before any search.
const LEAD: f32 = 0.1;
/// How strongly the cheapest net is preferred. For each extra square that a net has left to try,
/// its share is multiplied by `exp(-NET_SHARPNESS)`.
const NET_SHARPNESS: f32 = 0.8;
/// How many times [`Hunt::refine`] is applied to a plan. With each round, a square's part depends
/// on squares one ship's length further off.
const PLAN_ROUNDS: usize = 3;
/// Every place is taken to have this much of the plan on it, besides its squares' parts. A place's
/// chance is divided by that amount, so a place that the plan misses would otherwise swamp the
/// rest.
const LEAST_PLANNED: f32 = 0.2;
/// Ships less likely than this to be still unfound are not searched for.
const NEGLIGIBLE: f32 = 1e-6;

/// The shots that one unit of each feature saves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    /// For following up a hit: the chance of striking a wounded ship, the square root of that
    /// chance, the chance of sinking it, and how well the square suits the nets of the other ships.
    pub follow_up: [f32; 4],
    /// For searching: a row for each of a hunt's measures, and a column for each of its stakes.
    pub search: [[f32; 5]; 6],
}

/// The state of the game as the Admiral sees it.
pub struct Survey {
    /// Where the ships are likely to be.
    pub outlook: Outlook,
    /// For each square, the chance of a hit.
    pub chances: Vec<f32>,
    /// One for each length of ship that may not have been hit yet, shortest first.
    pub hunts: Vec<Hunt>,
    /// How many ship squares have not been hit.
    pub unhit: f32,
}

/// The search for the unfound ships of one length.
pub struct Hunt {
    /// How many ships of this length are still unfound, on average.
    pub count: f32,
    /// For each square, the chance that one particular unfound ship lies there.
    pub chances: Vec<f32>,
    /// How many squares the cheapest net has left to try. Unlikely squares count for less than one.
    pub cost: f32,
    /// The cost of every net: the rising ones, then the falling ones.
    net_costs: Vec<f32>,
    /// For each place, the chance that one particular unfound ship lies there.
    places: Vec<f32>,
    size: Size,
    length: usize,
}

/// The numbers that [`Weights`] multiply, each for every square.
pub struct Features {
    /// In the order of [`Weights::follow_up`].
    pub follow_up: [Vec<f32>; 4],
    /// Each hunt's measures and stakes. A feature is a measure times a stake, summed over the
    /// hunts.
    pub search: Vec<([Vec<f32>; 6], [f32; 5])>,
}

impl Survey {
    /// Returns `None` if the hits are too tangled to count, or if no theory explains the reports.
    pub fn of(chart: &Chart, prior: &Prior) -> Option<Self> {
        let (rules, outlook) = (chart.rules(), Outlook::of(chart, prior)?);
        let hunt = |length| Hunt::new(rules.size(), length, outlook.unfound.of_length(length));
        let hunts: Vec<Hunt> = outlook.unfound.lengths().filter_map(hunt).collect();
        let mut chances = outlook.wounded.clone();
        hunts.iter().for_each(|hunt| add(&mut chances, &hunt.chances, hunt.count));
        let unhit = (rules.ship_squares() - chart.hits().len()) as f32;
        Some(Self { outlook, chances, hunts, unhit })
    }

    /// A key that sorts sure hits highest, then leads, then the rest. The weights choose only among
    /// the most urgent squares.
    pub fn urgency(&self, square: usize) -> (bool, bool) {
        (self.chances[square] > SURE, self.outlook.wounded[square] > LEAD)
    }

    /// What a shot at each square would do.
    pub fn features(&self) -> Features {
        let Outlook { wounded, sinks, .. } = &self.outlook;
        let has_lead = f32::from(highest(wounded) > LEAD);
        // Squaring the costs makes the longest hunts stand out.
        let all_costs: f32 = self.hunts.iter().map(|hunt| hunt.count * hunt.cost * hunt.cost).sum();
        let (mut search, mut on_nets) = (Vec::new(), vec![0.0; wounded.len()]);
        for hunt @ &Hunt { count, cost, length, .. } in &self.hunts {
            // The game's length depends most on the hunt that will end last. `ends_last` is roughly
            // the chance that this hunt does. It is near one if its `rivals`, the other hunts, are
            // short beside it, and otherwise small.
            let rivals = all_costs / (cost * cost) - count.min(1.0);
            let ends_last = count / (1.0 + rivals / 2.0);
            // This is the share of the board that sinking the other ships will clear. The larger it
            // is, the less a plan can be relied on.
            let others = (self.unhit - length as f32).max(0.0) / wounded.len() as f32;
            // A hunt matters by its number of ships, more if they are short, and by its chance of
            // ending last. The final two stakes let the weights adjust that chance while other
            // ships are left, and while there is a hit to follow up.
            let (amid_others, amid_leads) = (5.0 * ends_last * others, ends_last * has_lead);
            let stakes = [count, count / length as f32, ends_last, amid_others, amid_leads];
            let measures = hunt.measures();
            let [_, _, on_net, ..] = &measures;
            add(&mut on_nets, on_net, ends_last);
            search.push((measures, stakes));
        }
        let best = highest(&on_nets);
        let suits_nets = map(&on_nets, |on_nets| has_lead * on_nets * on_nets / best);
        // The square root makes small chances much larger. With secret sinkings, such chances
        // linger around finished ships, so the root counts only while there is a real lead.
        let root = map(wounded, |chance| has_lead * chance.sqrt());
        let follow_up = [wounded.clone(), root, sinks.clone(), suits_nets];
        Features { follow_up, search }
    }
}

impl Features {
    /// For each square, the shots that firing there saves. Only the differences mean anything.
    pub fn worths(&self, weights: &Weights) -> Vec<f32> {
        let mut worths = vec![0.0; self.follow_up[0].len()];
        for (feature, weight) in zip(&self.follow_up, weights.follow_up) {
            add(&mut worths, feature, weight);
        }
        for (measures, stakes) in &self.search {
            for (measure, row) in zip(measures, weights.search) {
                add(&mut worths, measure, zip(row, stakes).map(|(one, other)| one * other).sum());
            }
        }
        worths
    }
}

impl Hunt {
    /// `places` has the chance of an unfound ship of this length in each place. Returns `None` if
    /// all such ships are almost surely found.
    fn new(size: Size, length: u8, places: &[f32]) -> Option<Self> {
        let count = Some(places.iter().sum::<f32>()).filter(|&count| count > NEGLIGIBLE)?;
        let (length, places) = (usize::from(length), map(places, |chance| chance / count));
        let (chances, net_costs) = Default::default();
        let mut hunt = Self { count, chances, cost: 0.0, net_costs, places, size, length };
        hunt.chances = hunt.onto_squares(&hunt.places);

        // A net's cost adds up the square roots of its squares' chances, and squares the sum. If n
        // squares each have a chance of 1/n, that comes to n. If a few hold most of the chance, it
        // comes to less, as the ship will probably be found on those.
        let mut roots = vec![0.0; 2 * length];
        for (nets, root) in zip(hunt.nets(), map(&hunt.chances, f32::sqrt)) {
            nets.into_iter().for_each(|net| roots[net] += root);
        }
        hunt.net_costs = map(&roots, |root| root * root);
        hunt.cost = hunt.net_costs.iter().copied().fold(f32::MAX, f32::min);
        Some(hunt)
    }

    /// Six ways in which a square can serve this hunt. Each is near one on a good square.
    ///
    /// 1. Its chance, as a share of the likeliest square's.
    /// 2. Its chance, compared with that of a typical square of the cheapest net.
    /// 3. The same, but only as far as it lies on the cheap nets.
    /// 4. Its part in a plan: a net that is bent around the earlier shots. See [`Self::refine`].
    /// 5. The chance of the places through it that the rest of the plan would miss.
    /// 6. How evenly its chance is split between a ship across and a ship down.
    fn measures(&self) -> [Vec<f32>; 6] {
        let best = highest(&self.chances);
        let beside_best = map(&self.chances, |chance| chance / best);
        let likely = map(&self.chances, |chance| (chance * self.cost).sqrt());

        // The nets share out a total of one, most of which goes to the cheapest.
        let shares = map(&self.net_costs, |cost| decay(NET_SHARPNESS * (cost - self.cost)));
        let all_shares: f32 = shares.iter().sum();
        let share_of = |nets: [usize; 2]| (shares[nets[0]] + shares[nets[1]]) / all_shares;
        let net_share: Vec<f32> = self.nets().map(share_of).collect();
        let on_net = zip_with(&net_share, &likely, |share, likely| share * likely);

        // Shots off the net break the water into patches, each of which may want a net of its own.
        let start = zip_with(&net_share, &likely, |share, likely| (1.0 + share) * likely * likely);
        let plan = (0..PLAN_ROUNDS).fold(start, |plan, _| self.refine(&plan));
        let unplanned = self.shared_out(&plan, LEAST_PLANNED);

        // A hit where the ship could lie either way takes more misses to follow up.
        let across = self.onto_squares(&self.places[..self.size.area()]);
        let either_way =
            zip_with(&across, &self.chances, |one, all| one.min(all - one) * self.cost);
        [beside_best, likely, on_net, map(&plan, f32::sqrt), unplanned, either_way]
    }

    /// Makes a plan more decided. A plan gives each square the chance that the ship will be found
    /// by a shot there.
    ///
    /// One shot is enough to try a place. So each place hands its chance to its squares, and gives
    /// most to those that already had most: a square with twice the part gets four times as much.
    /// After a few rounds a few squares, which between them cross every place, hold nearly all the
    /// chance.
    fn refine(&self, plan: &[f32]) -> Vec<f32> {
        // The tiny addition keeps a place that the plan misses from dividing by zero.
        let pull = map(plan, |chance| chance * chance + 1e-9);
        zip_with(&pull, &self.shared_out(&pull, 0.0), |pull, chance| pull * chance)
    }

    /// Divides each place's chance by `least` plus the `amounts` on its squares, and adds up the
    /// results for each square. They are multiplied by the hunt's cost, so that a good square comes
    /// near one however long the hunt is.
    fn shared_out(&self, amounts: &[f32], least: f32) -> Vec<f32> {
        let mut sums = vec![least; self.places.len()];
        for (sums, step) in zip(sums.chunks_mut(amounts.len()), self.steps()) {
            for shift in (0..amounts.len()).step_by(step).take(self.length) {
                zip(&mut *sums, &amounts[shift..]).for_each(|(sum, amount)| *sum += amount);
            }
        }
        self.onto_squares(&zip_with(&self.places, &sums, |chance, sum| self.cost * chance / sum))
    }

    /// For each square, the sum of the numbers of the places that cover it.
    fn onto_squares(&self, places: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; self.size.area()];
        for (places, step) in zip(places.chunks(sums.len()), self.steps()) {
            for shift in (0..sums.len()).step_by(step).take(self.length) {
                zip(&mut sums[shift..], places).for_each(|(sum, number)| *sum += number);
            }
        }
        sums
    }

    /// How far apart in reading order a ship's squares are, when it lies across and when down.
    fn steps(&self) -> [usize; 2] {
        [1, self.size.width().into()]
    }

    /// For each square, the rising net and the falling net that pass through it.
    fn nets(&self) -> impl Iterator<Item = [usize; 2]> {
        let (mesh, width) = (self.length as u8, self.size.width());
        (0..self.size.height()).flat_map(move |row| {
            let rising = move |column| (column + row) % mesh;
            // Adding `Size::MAX` keeps the subtraction from going below zero.
            let falling = move |column| mesh + (column + Size::MAX - row) % mesh;
            (0..width).map(move |column| [rising(column), falling(column)].map(usize::from))
        })
    }
}

/// The highest of the numbers, but never zero, so that it can be divided by.
fn highest(numbers: &[f32]) -> f32 {
    numbers.iter().copied().fold(f32::MIN_POSITIVE, f32::max)
}

fn map(numbers: &[f32], change: impl Fn(f32) -> f32) -> Vec<f32> {
    numbers.iter().map(|&number| change(number)).collect()
}

/// Two lists combined entry by entry.
fn zip_with(one: &[f32], other: &[f32], combine: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    zip(one, other).map(|(&one, &other)| combine(one, other)).collect()
}

/// Adds a multiple of each number to the sum at the same index.
fn add(sums: &mut [f32], numbers: &[f32], times: f32) {
    zip(sums, numbers).for_each(|(sum, number)| *sum += times * number);
}
