//! Fits the coach's estimate to the misses that the Admiral still makes from each position.
//!
//! The fleets are uniform, as the coach's odds take them to be.

use battleship::admiral_fitting::ROOMY;
use battleship::coach_figures::estimate_terms;
use battleship::game::Rules;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::admiral::choices;
use crate::games::{Learner, Position, Trainer};

/// The first two rounds only teach the critic.
const ROUNDS: [u64; 3] = [200, 500, 3_000];
/// Only squares that all but tie with the best are chosen.
const TEMPERATURE: f32 = 1e-5;

struct Admiral;

pub(crate) fn fit(seed: u64) {
    let mut trainer = Trainer::new(seed, Rules::classic(), false);
    let [.., samples] = ROUNDS.map(|games| trainer.round(&Admiral, games));
    println!("const WEIGHTS: [f64; 5] = {:.2?};", samples.solve(&[0.0; 5], 0.0));
}

impl Learner<5> for Admiral {
    fn shoot(&self, position: &Position, rng: &mut impl Rng) -> (usize, [f64; 5]) {
        let worths = position.survey.features().worths(&ROOMY);
        let choices = choices(position, &worths, TEMPERATURE);
        let &(shot, _) = choices.choose(rng).expect("a ship afloat has a square untried");
        // Features of zero leave a position that is too tangled for the coach out of the fit.
        (shot, estimate_terms(&position.chart).unwrap_or_default())
    }

    fn target(needed: f64, _: f64, unhit: f64) -> f64 {
        needed - unhit
    }
}
