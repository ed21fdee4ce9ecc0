//! A quick estimate of the shots that a good player still needs to sink a fleet.
//!
//! Every ship square not yet hit takes one shot, so only the misses need estimating. They are of
//! three kinds: misses while searching for ships, while finishing the *wounded* ships (those hit
//! but still afloat), and while finishing the others once they are found.
//!
//! Playing the game out many times would be far too slow. Instead the chart is described by five
//! numbers, [`Estimate::terms`], and each is multiplied by a weight. The weights are those that
//! best predicted the Admiral's misses in thousands of games.

use std::collections::BTreeMap;
use std::iter::zip;

use crate::game::{Chart, Size, Span, Square};
use crate::odds::{Budget, Cover, Puzzle, ShipPlaces};

/// The budget for listing the ways to cover the hits. Only a tangle of hits on many ships needs
/// more.
const COVERING_STEPS: usize = 400_000;
/// A [`Case`] that is less likely than this is not worth a search of its own.
const UNLIKELY: f64 = 0.001;
/// A search is cut short once it is this unlikely to be still going on.
const NEGLIGIBLE: f64 = 0.002;

/// The misses for each unit of [`Estimate::terms`], as `cargo bench --bench train -- coach` prints.
const WEIGHTS: [f64; 5] = [0.95, -1.30, -3.08, 0.48, 0.21];
/// The least share of a plain search's misses that a good player makes, however crowded the board.
const LEAST_SEARCHING: f64 = 0.3;

/// The shots that a good player still needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct StillNeeded {
    pub(super) shots: f64,
    /// The part of `shots` that will miss while searching for a ship.
    pub(super) searching: f64,
}

impl StillNeeded {
    /// The estimate for a chart. If its hits are too tangled to estimate, the player is taken to
    /// need every ship square and half of the water that is left.
    pub(super) fn on(chart: &Chart) -> Self {
        let unhit = chart.hits_needed();
        let searching =
            if unhit == 0 { 0.0 } else { (chart.untried().count() - unhit) as f64 / 2.0 };
        let guess = Self { shots: unhit as f64 + searching, searching };
        Estimate::of(chart).map_or(guess, |estimate| estimate.still_needed())
    }
}

/// A rough count of the fleets that agree with a chart. It lists every way to cover the hits, as
/// the exact odds do, but then lets the other ships lie anywhere, as if they could overlap.
pub(super) struct Estimate {
    puzzle: Puzzle,
    /// How many ship squares have not been hit.
    unhit: usize,
    /// Roughly how many fleets agree with the chart. If this is zero, none does.
    pub(super) fleets: f64,
    /// For each square in reading order, the chance that it is untried and on a wounded ship.
    wounded: Vec<f64>,
    /// How uncertain it is where the wounded ships lie, as an entropy: zero if they can lie in only
    /// one way, and the logarithm of n if they have n equally likely ways.
    wounded_doubt: f64,
    /// The fleets, grouped by the length of their shortest ship that has not been hit. That ship
    /// decides how closely the board must be searched.
    cases: BTreeMap<u8, Case>,
}

/// Some of the fleets that agree with the chart.
struct Case {
    fleets: f64,
    /// For each ship of the puzzle, the number of these fleets in which it has not been hit.
    unfound: Vec<f64>,
}

/// A ship that may not have been hit yet.
struct HiddenShip<'a> {
    places: &'a ShipPlaces,
    /// The chance that it has not been hit.
    unfound: f64,
}

impl Estimate {
    /// Returns `None` if the hits are too tangled.
    pub(super) fn of(chart: &Chart) -> Option<Self> {
        let (puzzle, size) = (Puzzle::of(chart), chart.rules().size());
        let (mut wounded, mut cases) = (vec![0.0; size.area()], BTreeMap::new());
        let (mut all, mut sum_of_logs) = (0.0, 0.0);
        let add = |cover: &Cover, budget: &mut Budget| {
            let free = cover.free.iter().map(|ship| &puzzle.ships[ship]);
            let ways: f64 = free.clone().map(|ship| ship.off_hits.len() as f64).product();
            let fleets = cover.copies as f64 * ways;
            all += fleets;
            sum_of_logs += fleets * fleets.max(1.0).ln();
            let squares = cover.places[puzzle.sunk..].iter().flat_map(|place| place.span.squares());
            for square in squares.filter(|&square| !chart.is_tried(square)) {
                wounded[size.index(square)] += fleets;
            }
            if let Some(shortest) = free.map(|ship| ship.length).min() {
                let empty = || Case { fleets: 0.0, unfound: vec![0.0; puzzle.ships.len()] };
                let case = cases.entry(shortest).or_insert_with(empty);
                case.fleets += fleets;
                cover.free.iter().for_each(|ship| case.unfound[ship] += fleets);
            }
            budget.spend(puzzle.ships.len())
        };
        puzzle.for_each_cover(&mut Budget { steps: COVERING_STEPS }, add).ok()?;
        wounded.iter_mut().for_each(|fleets| *fleets /= f64::max(all, 1.0));
        // The entropy is the sum of -p ln p over the covers, where p is `fleets / all`. This form
        // of it can be added up before `all` is known.
        let wounded_doubt = if all > 0.0 { all.ln() - sum_of_logs / all } else { 0.0 };
        Some(Self {
            puzzle,
            unhit: chart.hits_needed(),
            fleets: all,
            wounded,
            wounded_doubt,
            cases,
        })
    }

    /// The chance that this untried square is on a wounded ship.
    pub(super) fn wounded_chance(&self, square: Square) -> f64 {
        self.wounded[self.puzzle.size.index(square)]
    }

    pub(super) fn still_needed(&self) -> StillNeeded {
        if self.unhit == 0 {
            return StillNeeded::default();
        }
        let terms @ [plain_search, ..] = self.terms();
        let misses: Vec<f64> = zip(terms, WEIGHTS).map(|(term, weight)| term * weight).collect();
        // The first three terms are about searching, and the last two about finishing ships.
        let searching = misses[..3].iter().sum::<f64>().max(LEAST_SEARCHING * plain_search);
        let finishing: f64 = misses[3..].iter().sum();
        StillNeeded { shots: self.unhit as f64 + searching + finishing, searching }
    }

    /// The five numbers that the misses to come are estimated from.
    ///
    /// 1. The misses of a plain search: one that stops when every ship has been hit once.
    /// 2. Those misses, times the share of the board that is under the unfound ships other than the
    ///    shortest. Sinking those ships tries squares that the search then need not, so this term's
    ///    weight is negative.
    /// 3. Likewise, those misses times the share of the board that is under wounded ships.
    /// 4. The doubt about where the wounded ships lie, since settling it takes misses.
    /// 5. The doubt about where the unfound ships lie: the logarithm of each one's number of
    ///    places.
    pub(super) fn terms(&self) -> [f64; 5] {
        let (mut search, mut spared, mut unfound_doubt) = (0.0, 0.0, 0.0);
        let is_likely = |(_, case): &(_, &Case)| case.fleets > UNLIKELY * self.fleets;
        for (&shortest, case) in self.cases.iter().filter(is_likely) {
            let hidden: Vec<_> = zip(&self.puzzle.ships, &case.unfound)
                .filter(|&(_, &fleets)| fleets > 0.0)
                .map(|(places, fleets)| HiddenShip { places, unfound: fleets / case.fleets })
                .collect();
            // The sum of some amount over the ships, each counting by its chance of being unfound.
            let sum = |amount: fn(&ShipPlaces) -> f64| -> f64 {
                hidden.iter().map(|ship| ship.unfound * amount(ship.places)).sum()
            };
            // One of the search's shots for each ship is a hit, and the rest are misses.
            let share = case.fleets / self.fleets;
            let misses = share * (shots_to_find(self.puzzle.size, &hidden) - sum(|_| 1.0));
            search += misses;
            spared += misses * (sum(|ship| ship.length.into()) - f64::from(shortest));
            unfound_doubt += share * sum(|ship| (ship.off_hits.len() as f64).ln());
        }
        let (area, wounded) = (self.puzzle.size.area() as f64, self.wounded.iter().sum::<f64>());
        [search, spared / area, search * wounded / area, self.wounded_doubt, unfound_doubt]
    }
}

/// One place where a hidden ship may lie.
struct HidingPlace {
    /// The ship's index among the hidden ships.
    ship: usize,
    span: Span,
    chance: f64,
    /// How much the search wants to try this place. It favours short ships strongly, since they are
    /// the last to be found and so decide how long it lasts.
    worth: f64,
}

/// The mean number of shots until each ship has been hit once. The ships are taken to lie
/// independently of each other.
///
/// One search is played out, always firing at the most promising square. Each shot rules out the
/// places through its square, and so lowers each ship's chance of being still unfound. A shot is
/// needed only if some ship is still unfound, so the mean is the sum of that chance over the shots.
fn shots_to_find(size: Size, hidden: &[HiddenShip<'_>]) -> f64 {
    // A place becomes `None` once it is ruled out. Each square has the total worth of the places on
    // it, and their indices.
    let mut places = Vec::new();
    let (mut worths, mut places_on) = (vec![0.0; size.area()], vec![Vec::new(); size.area()]);
    for (ship, HiddenShip { places: own, unfound }) in hidden.iter().enumerate() {
        let chance = unfound / own.off_hits.len() as f64;
        let worth = chance / f64::from(own.length).powi(3);
        for span in own.off_hits.iter().map(|place| place.span) {
            for square in span.squares() {
                worths[size.index(square)] += worth;
                places_on[size.index(square)].push(places.len());
            }
            places.push(Some(HidingPlace { ship, span, chance, worth }));
        }
    }

    let mut unfound: Vec<f64> = hidden.iter().map(|ship| ship.unfound).collect();
    let mut shots = 0.0;
    for _ in 0..size.area() {
        let goes_on = 1.0 - unfound.iter().map(|chance| 1.0 - chance).product::<f64>();
        if goes_on < NEGLIGIBLE {
            break;
        }
        shots += goes_on;
        for place in places_on[highest(&worths)].iter().filter_map(|&index| places[index].take()) {
            unfound[place.ship] -= place.chance;
            place.span.squares().for_each(|square| worths[size.index(square)] -= place.worth);
        }
    }
    shots
}

/// The index of the first of the highest values. Rounding errors do not break ties.
fn highest(values: &[f64]) -> usize {
    let most = values.iter().copied().fold(0.0, f64::max);
    values.iter().position(|&value| value >= most * (1.0 - 1e-9)).unwrap_or(0)
}
