//! Where the ships afloat are likely to be, to within a few points and in microseconds.
//!
//! ```text
//!     A B C D E     A berth is one place for one ship. A1-C1 is a struck berth, as it lies on
//!   1 . x . . .     a hit, and C2-E2 is a loose one. A cover puts ships on all the hits, here
//!   2 . . . . .     one ship on B1, and leaves the others free to take loose berths.
//! ```
//!
//! Every cover is listed. The free ships are taken to get in the way of others two at a time,
//! independently, which is true enough when a berth clashes with few of another ship's.

use std::cell::OnceCell;
use std::iter::zip;

use strum::EnumCount;

use super::theory::{Guess, Model, Prior, Spacing, Theory, tightness};
use crate::bot::places::PlaceTable;
use crate::game::{Chart, Rules, Sinking, Span};
use crate::odds::{Budget, Choices, Cover, Exhausted, Hull, Puzzle, product, total};

/// For all the theories of one shot together. Only a tangle of hits on many ships needs more.
const COUNTING: Budget = Budget::new(12_000_000);
/// The chance that a berth is clear is only estimated, so it is never taken to be less than this.
const LEAST_CLEAR: f32 = 0.001;

/// What the Admiral believes in the middle of a game. Squares are in reading order.
pub struct Outlook {
    /// For each untried square, the chance that a ship already hit lies there.
    pub struck: Vec<f32>,
    /// For each untried square, the chance that a shot there is reported to sink such a ship.
    pub sinks: Vec<f32>,
    /// For each theory, the belief that it holds and would have given these reports.
    pub evidence: [f64; Theory::COUNT],
    /// For each place, the chance that a ship which has not been hit lies there.
    pub(super) unfound: PlaceTable,
}

impl Outlook {
    /// Returns `None` if the hits are too tangled to count, or if no theory explains the reports.
    pub(super) fn of(chart: &Chart, prior: &Prior) -> Option<Self> {
        let (rules, mut budget) = (chart.rules(), COUNTING);
        let (mut evidence, mut counts) = ([0.0; Theory::COUNT], Vec::new());
        let counters_by_gap = [OnceCell::new(), OnceCell::new()];
        for model in &prior.models {
            let gap = rules.gap().max(u8::from(model.spacing == Spacing::Apart));
            let counter =
                counters_by_gap[usize::from(gap)].get_or_init(|| Counter::new(chart, gap));
            let (weight, chances) = counter.count(model, &mut budget).ok()?;
            evidence[model.theory as usize] = model.scale * weight;
            counts.push((model.theory, counter, chances));
        }
        let guesses = Vec::from_iter(prior.guesses.iter().filter(|guess| agrees(guess, chart)));
        guesses.iter().for_each(|guess| evidence[guess.theory as usize] += guess.belief);
        let all_evidence = Some(evidence.iter().sum::<f64>()).filter(|&sum| sum > 0.0)?;

        // Each theory counts by how well it explains the reports, which is Bayes' rule.
        let (struck, unfound) = (vec![0.0; rules.size().area()], PlaceTable::zeros(rules));
        let mut outlook = Self { sinks: struck.clone(), struck, evidence, unfound };
        for (theory, counter, chances) in counts {
            let (share, grid) = (outlook.share(theory) as f32, counter.puzzle.grid);
            for (ship, chances) in zip(counter.afloat(), chances) {
                for span in ship.struck.iter().map(|berth| berth.span) {
                    outlook.add(chart, span, share * chances.struck[grid.slot(span)]);
                }
                for span in ship.loose.iter().map(|berth| berth.span) {
                    outlook.unfound.add(span, share * chances.loose[grid.slot(span)]);
                }
            }
        }
        for guess in guesses {
            let chance = (guess.belief / all_evidence) as f32;
            guess.spans.iter().for_each(|&span| outlook.add(chart, span, chance));
        }
        Some(outlook)
    }

    /// The chance that this theory holds.
    pub(super) fn share(&self, theory: Theory) -> f64 {
        self.evidence[theory as usize] / self.evidence.iter().sum::<f64>()
    }

    /// Adds a chance that some ship lies on the span.
    fn add(&mut self, chart: &Chart, span: Span, chance: f32) {
        if !chart.hits().meets(span) {
            return self.unfound.add(span, chance);
        }
        let untried = || span.squares().filter(|&square| !chart.hits().contains(square));
        let would_sink = untried().count() == 1 && chart.rules().sinking() != Sinking::None;
        for at in untried().map(|square| chart.rules().size().index(square)) {
            self.struck[at] += chance;
            self.sinks[at] += if would_sink { chance } else { 0.0 };
        }
    }
}

fn agrees(guess: &Guess, chart: &Chart) -> bool {
    let sunk = guess.spans.iter().filter(|&&span| chart.hits().covers(span));
    (guess.squares & *chart.misses()).is_empty()
        && (*chart.hits() - guess.squares).is_empty()
        && chart.sinkings().all(|wreck| wreck.spans.iter().any(|span| guess.spans.contains(span)))
        && (chart.rules().sinking() == Sinking::None || sunk.count() == chart.sinkings().count())
}

/// Counts the fleets that agree with a chart and keep some gap between their ships.
struct Counter<'a> {
    rules: &'a Rules,
    puzzle: Puzzle,
    /// One for each ship afloat.
    hulls: Vec<Hull>,
}

/// One ship's chance of taking each berth, indexed by the puzzle's slots.
struct Chances {
    struck: Vec<f32>,
    loose: Vec<f32>,
}

/// One ship afloat, while the fleets are being counted.
struct Tally {
    /// The total weight of the ship's loose berths.
    room: f64,
    /// Each loose berth's share of `room`.
    loose: Vec<f32>,
    /// For each other ship, if it is free, the chance that it clashes with each berth of this ship.
    clashes: Vec<Vec<f32>>,
    /// For each other ship, if both are free, the chance that they do not clash.
    both_fit: Vec<f64>,
    /// For each struck berth, the weight of the fleets that put this ship there.
    struck: Vec<f64>,
    /// For each ship, this one included, the weight of the fleets in which both are free.
    both_free: Vec<f64>,
}

impl<'a> Counter<'a> {
    fn new(chart: &'a Chart, gap: u8) -> Self {
        let puzzle = Puzzle::with_gap(chart, gap);
        let afloat = puzzle.ships[puzzle.sunk..].iter();
        let hulls = afloat.map(|ship| Hull::new(puzzle.grid, ship.length)).collect();
        Self { rules: chart.rules(), puzzle, hulls }
    }

    fn afloat(&self) -> &[Choices] {
        &self.puzzle.ships[self.puzzle.sunk..]
    }

    /// The total weight of the fleets, and the chances of each ship afloat.
    fn count(&self, model: &Model, budget: &mut Budget) -> Result<(f64, Vec<Chances>), Exhausted> {
        let mut ships: Vec<Tally> = self.afloat().iter().map(|at| self.tally(at, model)).collect();
        for other in 0..ships.len() {
            let shadow = self.hulls[other].cast(&ships[other].loose);
            for (at, ship) in ships.iter_mut().enumerate().filter(|&(at, _)| at != other) {
                ship.clashes[other] = self.hulls[at].clashes(&shadow);
                let clash = total(&product(&ship.loose, &ship.clashes[other]));
                ship.both_fit[other] = (1.0 - clash).max(0.0);
            }
        }
        let mut all = 0.0;
        self.puzzle.for_each_cover(budget, |cover, budget| {
            all += self.add(cover, model, &mut ships);
            budget.spend(ships.len() * ships.len())
        })?;
        Ok((all, if all > 0.0 { self.chances(&ships, all) } else { Vec::new() }))
    }

    fn tally(&self, ship: &Choices, model: &Model) -> Tally {
        let Puzzle { grid, ref ships, sunk, .. } = self.puzzle;
        let mut loose = vec![0.0; grid.slots()];
        let spans = || ship.loose.iter().map(|berth| berth.span);
        spans().for_each(|span| loose[grid.slot(span)] = model.weights.get(span));
        if model.spacing == Spacing::Tight {
            // A wreck that was only named is taken to lie in the first place that it might.
            for wreck in ships[..sunk].iter().filter_map(|wreck| wreck.struck.first()) {
                let tightness = |span| tightness(self.rules, span, wreck.span) as f32;
                spans().for_each(|span| loose[grid.slot(span)] *= tightness(span));
            }
        }
        Tally {
            room: rescale(&mut loose, 1.0),
            loose,
            clashes: vec![Vec::new(); self.hulls.len()],
            both_fit: vec![1.0; self.hulls.len()],
            struck: vec![0.0; grid.slots()],
            both_free: vec![0.0; self.hulls.len()],
        }
    }

    /// Tallies the fleets that complete a cover, and returns their weight.
    fn add(&self, cover: &Cover, model: &Model, ships: &mut [Tally]) -> f64 {
        let Puzzle { grid, sunk, .. } = self.puzzle;
        let placed = cover.berths[sunk..].iter().map(|at| (at.ship - sunk, grid.slot(at.span)));
        let free = cover.free_ships().map(|ship| ship - sunk);
        let spans = cover.berths.iter().map(|berth| berth.span);

        let places: f64 = spans.clone().map(|span| f64::from(model.weights.get(span))).product();
        let mut weight = cover.copies as f64 * places;
        if model.spacing == Spacing::Tight {
            weight *= model.spacing.fleet_weight(self.rules, &Vec::from_iter(spans));
        }
        // Each free ship adds its room, less what the placed ships and the earlier free ones take.
        for (earlier, ship) in free.clone().enumerate() {
            weight *= ships[ship].room;
            for (other, slot) in placed.clone() {
                weight *= f64::from(1.0 - ships[other].clashes[ship][slot]).max(0.0);
            }
            free.clone().take(earlier).for_each(|other| weight *= ships[ship].both_fit[other]);
        }
        placed.for_each(|(ship, slot)| ships[ship].struck[slot] += weight);
        for ship in free.clone() {
            free.clone().for_each(|other| ships[ship].both_free[other] += weight);
        }
        weight
    }

    /// Turns tallies into chances. A free ship lies less often where the others probably do.
    fn chances(&self, ships: &[Tally], all: f64) -> Vec<Chances> {
        let of_ship = |ship: &Tally| Chances {
            struck: ship.struck.iter().map(|weight| (weight / all) as f32).collect(),
            loose: ship.loose.clone(),
        };
        let mut chances: Vec<Chances> = ships.iter().map(of_ship).collect();
        let if_struck = |(hull, chances): (&Hull, &Chances)| {
            let mut struck = chances.struck.clone();
            (rescale(&mut struck, 1.0) > 0.0).then(|| hull.cast(&struck))
        };
        let struck_shadows: Vec<_> = zip(&self.hulls, &chances).map(if_struck).collect();

        for (at, (ship, Chances { loose, .. })) in zip(ships, &mut chances).enumerate() {
            // The ships on the hits are mostly rivals for the same ones, so their chances add up.
            let mut clear_of_struck = vec![1.0; loose.len()];
            for other in (0..ships.len()).filter(|&other| other != at && ship.both_free[at] > 0.0) {
                let free = (ship.both_free[other] / ship.both_free[at]) as f32;
                zip(&mut *loose, &ship.clashes[other])
                    .for_each(|(chance, clash)| *chance *= (1.0 - free * clash).max(0.0));
                if let Some(shadow) = &struck_shadows[other] {
                    zip(&mut clear_of_struck, self.hulls[at].clashes(shadow))
                        .for_each(|(clear, clash)| *clear -= (1.0 - free) * clash);
                }
            }
            zip(&mut *loose, clear_of_struck).for_each(|(at, clear)| *at *= clear.max(LEAST_CLEAR));
            rescale(loose, ship.both_free[at] / all);
        }
        chances
    }
}

/// Scales the weights to add up to `sum`, unless they are all zero, and returns the sum they had.
fn rescale(weights: &mut [f32], sum: f64) -> f64 {
    let old_sum = total(weights);
    if old_sum > 0.0 {
        weights.iter_mut().for_each(|weight| *weight = *weight / old_sum as f32 * sum as f32);
    }
    old_sum
}
