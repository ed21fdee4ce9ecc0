//! Fits the Admiral's weights by policy iteration.
//!
//! The Admiral plays with a little chance in its choices. Each shot then shows how its features
//! differed from those of the usual choice, and how many shots the game went on to save. Regressing
//! the savings on the differences gives better weights for the next round.

use std::iter::zip;

use battleship::admiral_fitting::Weights;
use battleship::game::{Rules, Size};
use rand::{Rng, RngExt};

use crate::games::{Learner, Position, Trainer};
use crate::least_squares::LeastSquares;

const FEATURES: usize = 34;
const ROUNDS: u64 = 24;
/// A square that is worth this many shots less than the best is chosen about a third as often.
/// The temperature falls each round, until it is the least.
const FIRST_TEMPERATURE: f32 = 0.05;
const COOLING: f32 = 0.88;
const LEAST_TEMPERATURE: f32 = 0.011;
/// What a round's samples count for in the next round's fit.
const MEMORY: f64 = 0.85;
/// The weights move only this share of the way to each fit, which holds only near the old ones.
const STEP: f64 = 0.5;
const PULL: f64 = 1_000.0;

struct Explorer {
    weights: Weights,
    temperature: f32,
}

pub(crate) fn fit(seed: u64) {
    print("pub const ROOMY", roomy(seed));
    println!();
    print("pub(super) const CROWDED", crowded(seed));
}

pub(crate) fn roomy(seed: u64) -> Weights {
    let [uniform, peoples] = [false, true].map(|kind| Trainer::new(seed, Rules::classic(), kind));
    improve([(uniform, 400), (peoples, 50)])
}

pub(crate) fn crowded(seed: u64) -> Weights {
    // These are the classic ships, less the longest and with two more of the shortest.
    let classic = Rules::classic();
    let ships = [1, 2, 3, 4, 4, 4].map(|ship| classic.ships()[ship].clone());
    let size = Size::new(6, 6).expect("the size is valid");
    let packed = Rules::new(size, ships.into()).expect("the ships fit");
    let [mini, packed] = [Rules::mini(), packed].map(|rules| Trainer::new(seed, rules, false));
    improve([(mini, 200), (packed, 50)])
}

/// Each trainer comes with its games in the first round. It plays that many more each round, since
/// the differences left to tell are finer.
fn improve(mut trainers: [(Trainer, u64); 2]) -> Weights {
    // The first Admiral follows up its hits, and searches likely squares on a net.
    let mut search = [[0.0; 5]; 6];
    search[0][2] = 0.1;
    search[2][1] = 0.1;
    search[3][2] = 0.1;
    let weights = Weights { follow_up: [0.3, 0.3, 0.3, 0.0], search };
    let mut explorer = Explorer { weights, temperature: FIRST_TEMPERATURE };

    // This round only teaches the critics.
    for (trainer, games) in &mut trainers {
        trainer.round(&explorer, *games);
    }
    let mut earlier = LeastSquares::new();
    for round in 1..=ROUNDS {
        let mut samples = LeastSquares::new();
        samples.merge(&earlier, MEMORY);
        for (trainer, games) in &mut trainers {
            samples.merge(&trainer.round(&explorer, round * *games), 1.0);
        }
        let old = flat(&explorer.weights);
        let Weights { follow_up, search } = &mut explorer.weights;
        let weights = follow_up.iter_mut().chain(search.as_flattened_mut());
        for (weight, (old, best)) in zip(weights, zip(old, samples.solve(&old, PULL))) {
            *weight = (old + STEP * (best - old)) as f32;
        }
        explorer.temperature = (explorer.temperature * COOLING).max(LEAST_TEMPERATURE);
        earlier = samples;
    }
    explorer.weights
}

pub(crate) fn print(name: &str, Weights { follow_up, search }: Weights) {
    println!("{name}: Weights = Weights {{");
    println!("    follow_up: {follow_up:.3?},\n    search: [");
    search.iter().for_each(|row| println!("        {row:.3?},"));
    println!("    ],\n}};");
}

fn flat(weights: &Weights) -> [f64; FEATURES] {
    let all = [&weights.follow_up, weights.search.as_flattened()].concat();
    std::array::from_fn(|at| all[at].into())
}

impl Learner<FEATURES> for Explorer {
    fn shoot(&self, position: &Position, rng: &mut impl Rng) -> (usize, [f64; FEATURES]) {
        let features = position.survey.features();
        let choices = choices(position, &features.worths(&self.weights), self.temperature);
        let mut ticket = rng.random::<f32>();
        let is_drawn = |&&(_, chance): &&(usize, f32)| {
            ticket -= chance;
            ticket < 0.0
        };
        let (shot, _) = *choices.iter().find(is_drawn).unwrap_or(&choices[0]);

        let beside_usual = |feature: &Vec<f32>| {
            feature[shot] - choices.iter().map(|&(at, chance)| chance * feature[at]).sum::<f32>()
        };
        let follow_up = features.follow_up.each_ref().map(beside_usual);
        let mut differences = Weights { follow_up, ..Weights::default() };
        for (measures, stakes) in &features.search {
            for (row, measure) in zip(&mut differences.search, measures.iter().map(beside_usual)) {
                zip(row, stakes).for_each(|(difference, stake)| *difference += measure * stake);
            }
        }
        (shot, flat(&differences))
    }

    fn target(needed: f64, guess: f64, _: f64) -> f64 {
        guess - needed
    }
}

/// The squares that might be fired at, each with its chance of being chosen.
pub(crate) fn choices(position: &Position, worths: &[f32], temperature: f32) -> Vec<(usize, f32)> {
    let survey = &position.survey;
    let possible = (0..worths.len()).filter(|&at| survey.chances[at] > 0.0);
    let most_urgent = possible.clone().map(|at| survey.urgency(at)).max();
    let urgent = possible.filter(|&at| Some(survey.urgency(at)) == most_urgent);
    let best = urgent.clone().map(|at| worths[at]).fold(f32::MIN, f32::max);
    // This is close to an exponential. The platform's `exp` may round differently on another machine.
    let odds = |at: usize| {
        let root = (1.0 + (worths[at] - best) / temperature / 16.0).max(0.0);
        (0..4).fold(root, |power, _| power * power)
    };
    let odds: Vec<_> = urgent.map(|at| (at, odds(at))).filter(|&(_, odds)| odds > 1e-4).collect();
    let all: f32 = odds.iter().map(|(_, odds)| odds).sum();
    odds.into_iter().map(|(at, odds)| (at, odds / all)).collect()
}
