//! Where the ships afloat are likely to be, to within a few percentage points and in microseconds.
//!
//! The exact odds are too slow to work out for every theory at every shot, so this is an estimate.
//! It uses the terms of [`crate::odds`]: a *cover* puts some ships *on the hits*, and leaves the
//! other ships *free* to take places *off the hits*.
//!
//! Every cover is listed, as for the exact odds. The ways to add the free ships are then estimated:
//! multiply the weights of all their places as if each ship were alone, and multiply that by the
//! chance that each pair of ships does not clash. That treats the pairs as having no bearing on
//! each other, which is true enough when a place clashes with few of another ship's.

use std::cell::OnceCell;
use std::iter::zip;

use strum::EnumCount;

use super::theory::{Guess, Model, Prior, Spacing, Theory, tightness};
use crate::bot::places::PlaceTable;
use crate::game::{Chart, Rules, Sinking, Span};
use crate::odds::{Budget, Cover, OddsError, Puzzle, Shape, ShipPlaces, product, total};

/// The budget for all the theories of one shot together. Only a tangle of hits on many ships needs
/// more.
const COUNTING_STEPS: usize = 12_000_000;
/// The chance that a place is clear is only estimated, so it is never taken to be less than this.
const LEAST_CLEAR: f32 = 0.001;

/// What the Admiral believes in the middle of a game. Squares are in reading order.
pub struct Outlook {
    /// For each untried square, the chance that a wounded ship lies there: one that is hit but
    /// afloat.
    pub wounded: Vec<f32>,
    /// For each untried square, the chance that a shot there is reported to sink such a ship.
    pub sinks: Vec<f32>,
    /// For each theory, the belief in it before the game, times the chance that it gives to the
    /// reports so far.
    pub evidence: [f64; Theory::COUNT],
    /// For each place, the chance that a ship which has not been hit lies there.
    pub(super) unfound: PlaceTable,
}

impl Outlook {
    /// Returns `None` if the hits are too tangled to count, or if no theory explains the reports.
    pub(super) fn of(chart: &Chart, prior: &Prior) -> Option<Self> {
        let (rules, mut budget) = (chart.rules(), Budget { steps: COUNTING_STEPS });
        let (mut evidence, mut counts) = ([0.0; Theory::COUNT], Vec::new());
        // Theories that expect ships to lie apart need a puzzle of their own. The others share one.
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

        // The outlook is the average of the theories' chances, each counting by its share.
        let (wounded, unfound) = (vec![0.0; rules.size().area()], PlaceTable::zeros(rules));
        let mut outlook = Self { sinks: wounded.clone(), wounded, evidence, unfound };
        for (theory, counter, chances) in counts {
            let share = outlook.share(theory) as f32;
            for (ship, chances) in zip(counter.puzzle.afloat(), chances) {
                for place in &ship.on_hits {
                    outlook.add(chart, place.span, share * chances.on_hits[place.slot]);
                }
                for place in &ship.off_hits {
                    outlook.unfound.add(place.span, share * chances.off_hits[place.slot]);
                }
            }
        }
        for guess in guesses {
            let chance = (guess.belief / all_evidence) as f32;
            guess.spans.iter().for_each(|&span| outlook.add(chart, span, chance));
        }
        Some(outlook)
    }

    /// The chance that this theory holds, by Bayes' rule: its share of all the evidence.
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
            self.wounded[at] += chance;
            self.sinks[at] += if would_sink { chance } else { 0.0 };
        }
    }
}

/// Whether the guessed fleet would have given the reports on the chart.
fn agrees(guess: &Guess, chart: &Chart) -> bool {
    let sunk = guess.spans.iter().filter(|&&span| chart.hits().covers(span));
    (guess.squares & *chart.misses()).is_empty()
        && (*chart.hits() - guess.squares).is_empty()
        && chart.sinkings().all(|wreck| wreck.spans.iter().any(|span| guess.spans.contains(span)))
        && (chart.rules().sinking() == Sinking::None || sunk.count() == chart.sinkings().count())
}

/// Adds up the weights of the fleets that agree with a chart and keep some gap between their ships.
/// Here a ship is named by its index among the ships afloat.
struct Counter<'a> {
    rules: &'a Rules,
    puzzle: Puzzle,
    /// One for each ship afloat.
    shapes: Vec<Shape>,
}

/// One ship's chance of taking each place, as two tables.
struct Chances {
    on_hits: Vec<f32>,
    off_hits: Vec<f32>,
}

/// One ship afloat, while the fleets are being counted.
struct Tally {
    /// The total weight of the ship's places off the hits.
    room: f64,
    /// For each place off the hits, its share of `room`.
    off_hits: Vec<f32>,
    /// For each other ship, if it is free, the chance that it clashes with each place of this ship.
    clashes: Vec<Vec<f32>>,
    /// For each other ship, if both are free, the chance that they do not clash.
    both_fit: Vec<f64>,
    /// For each place on the hits, the total weight of the fleets that put this ship there.
    on_hits: Vec<f64>,
    /// For each ship, this one included, the total weight of the fleets in which both are free.
    both_free: Vec<f64>,
}

impl<'a> Counter<'a> {
    fn new(chart: &'a Chart, gap: u8) -> Self {
        let puzzle = Puzzle::with_gap(chart, gap);
        let shapes = puzzle.afloat().iter().map(|it| Shape::new(puzzle.board, it.length)).collect();
        Self { rules: chart.rules(), puzzle, shapes }
    }

    /// The total weight of the fleets, and the chances of each ship afloat.
    fn count(&self, model: &Model, budget: &mut Budget) -> Result<(f64, Vec<Chances>), OddsError> {
        let mut ships = Vec::from_iter(self.puzzle.afloat().iter().map(|it| self.tally(it, model)));
        for other in 0..ships.len() {
            let coverage = self.shapes[other].coverage(&ships[other].off_hits);
            for (at, ship) in ships.iter_mut().enumerate().filter(|&(at, _)| at != other) {
                ship.clashes[other] = self.shapes[at].clashes(&coverage);
                let clash = total(&product(&ship.off_hits, &ship.clashes[other]));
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

    /// Starts a ship's tally, with the weights that the model gives to its places off the hits.
    fn tally(&self, ship: &ShipPlaces, model: &Model) -> Tally {
        let Puzzle { board, ref ships, sunk, .. } = self.puzzle;
        let (mut off_hits, places) = (vec![0.0; board.slots()], &ship.off_hits);
        places.iter().for_each(|place| off_hits[place.slot] = model.weights.get(place.span));
        if model.spacing == Spacing::Tight {
            // A wreck that was only named is taken to lie in the first place that it might.
            for wreck in ships[..sunk].iter().filter_map(|wreck| wreck.on_hits.first()) {
                let tightness = |span| tightness(self.rules, span, wreck.span) as f32;
                places.iter().for_each(|place| off_hits[place.slot] *= tightness(place.span));
            }
        }
        Tally {
            room: rescale(&mut off_hits, 1.0),
            off_hits,
            clashes: vec![Vec::new(); self.shapes.len()],
            both_fit: vec![1.0; self.shapes.len()],
            on_hits: vec![0.0; board.slots()],
            both_free: vec![0.0; self.shapes.len()],
        }
    }

    /// Tallies the fleets that complete a cover, and returns their weight.
    fn add(&self, cover: &Cover, model: &Model, ships: &mut [Tally]) -> f64 {
        let sunk = self.puzzle.sunk;
        let placed = cover.places[sunk..].iter().map(|place| (place.ship - sunk, place.slot));
        let free = cover.free.iter().map(|ship| ship - sunk);
        let spans = cover.places.iter().map(|place| place.span);

        let places: f64 = spans.clone().map(|span| f64::from(model.weights.get(span))).product();
        let mut weight = cover.copies as f64 * places;
        if model.spacing == Spacing::Tight {
            weight *= model.spacing.fleet_weight(self.rules, &Vec::from_iter(spans));
        }
        // Each free ship multiplies the weight by its room, and by its chance of being clear of
        // each placed ship and each earlier free one.
        for (earlier, ship) in free.clone().enumerate() {
            weight *= ships[ship].room;
            for (other, slot) in placed.clone() {
                weight *= f64::from(1.0 - ships[other].clashes[ship][slot]).max(0.0);
            }
            free.clone().take(earlier).for_each(|other| weight *= ships[ship].both_fit[other]);
        }
        placed.for_each(|(ship, slot)| ships[ship].on_hits[slot] += weight);
        for ship in free.clone() {
            free.clone().for_each(|other| ships[ship].both_free[other] += weight);
        }
        weight
    }

    /// Turns tallies into chances, given the weight of `all` the fleets.
    ///
    /// The places on the hits were tallied one by one, but those off the hits were not. They start
    /// from the model's weights, and each is reduced by the chance that another ship is in its way.
    fn chances(&self, ships: &[Tally], all: f64) -> Vec<Chances> {
        let of_ship = |ship: &Tally| Chances {
            on_hits: ship.on_hits.iter().map(|weight| (weight / all) as f32).collect(),
            off_hits: ship.off_hits.clone(),
        };
        let mut chances: Vec<Chances> = ships.iter().map(of_ship).collect();
        // For each ship, the coverage of its places, supposing that it lies on the hits.
        let if_on_hits = |(shape, chances): (&Shape, &Chances)| {
            let mut on_hits = chances.on_hits.clone();
            (rescale(&mut on_hits, 1.0) > 0.0).then(|| shape.coverage(&on_hits))
        };
        let coverages_on_hits: Vec<_> = zip(&self.shapes, &chances).map(if_on_hits).collect();

        for (at, (ship, Chances { off_hits, .. })) in zip(ships, &mut chances).enumerate() {
            // Free ships get in the way independently, so their chances of being clear multiply.
            // Ships on the hits are mostly alternatives for the same hit, so their chances of
            // clashing add up.
            let mut clear = vec![1.0; off_hits.len()];
            for other in (0..ships.len()).filter(|&other| other != at && ship.both_free[at] > 0.0) {
                // The chance that the other ship is free, if this one is.
                let free = (ship.both_free[other] / ship.both_free[at]) as f32;
                zip(&mut *off_hits, &ship.clashes[other])
                    .for_each(|(chance, clash)| *chance *= (1.0 - free * clash).max(0.0));
                if let Some(coverage) = &coverages_on_hits[other] {
                    zip(&mut clear, self.shapes[at].clashes(coverage))
                        .for_each(|(clear, clash)| *clear -= (1.0 - free) * clash);
                }
            }
            zip(&mut *off_hits, clear).for_each(|(at, clear)| *at *= clear.max(LEAST_CLEAR));
            // The places off the hits add up to the chance that the ship is free.
            rescale(off_hits, ship.both_free[at] / all);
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
