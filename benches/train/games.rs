//! Games against one kind of fleet, scored with their luck taken out.
//!
//! A critic guesses the shots still needed in any position. A shot's luck is the mean of that guess
//! over the shot's possible answers, less the guess after the real answer. Luck averages zero however
//! poor the critic is, so adding it to a game's shots keeps their mean, and cuts their deviation from
//! eight shots to about one. The chances are the Admiral's estimates, which can move that mean by a
//! tenth of a shot, so the manual's figures are plain counts from the arena.

use std::iter::zip;

use battleship::admiral_fitting::{self as fitting, Prior, Survey};
use battleship::game::{Chart, Fleet, Orientation, Outcome, Report, Rules, Span, Square};
use battleship::layout::{self, Mode};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::least_squares::LeastSquares;

/// How many numbers the critic sees in a position.
const TERMS: usize = 15;
/// Games are summed in batches of this many, and the batches in order, so that rounding does not
/// depend on the threads.
const BATCH: u64 = 50;

/// Plays rounds of games, and improves its critic after each.
pub(crate) struct Trainer {
    rng: Xoshiro256PlusPlus,
    rules: Rules,
    /// Whether the fleets are like people's, rather than uniform. The Admiral is told which.
    are_peoples: bool,
    prior: Prior,
    critic: [f64; TERMS],
}

/// Whatever is being fitted.
pub(crate) trait Learner<const N: usize>: Sync {
    /// The index of the square to fire at, and the features to fit to the shot's result.
    fn shoot(&self, position: &Position, rng: &mut impl Rng) -> (usize, [f64; N]);

    /// What the features should predict, given the luck-adjusted shots still needed.
    fn target(needed: f64, guess: f64, unhit: f64) -> f64;
}

/// A game that is not over.
pub(crate) struct Position {
    pub(crate) chart: Chart,
    pub(crate) survey: Survey,
    terms: [f64; TERMS],
}

/// The samples of some games, for the learner and for the critic.
struct Samples<const N: usize> {
    learner: LeastSquares<N>,
    critic: LeastSquares<TERMS>,
    shots: f64,
}

impl Trainer {
    pub(crate) fn new(seed: u64, rules: Rules, are_peoples: bool) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let prior = fitting::prior(&rules, are_peoples);
        // At first the critic counts the squares to hit and the search, and nothing else.
        let critic = std::array::from_fn(|term| if term < 2 { 1.0 } else { 0.0 });
        Self { rng, rules, are_peoples, prior, critic }
    }

    /// Plays this many games, and returns the learner's samples.
    pub(crate) fn round<const N: usize>(
        &mut self,
        learner: &impl Learner<N>,
        games: u64,
    ) -> LeastSquares<N> {
        let seeds: Vec<u64> = (0..games / BATCH).map(|_| self.rng.next_u64()).collect();
        let play_batch = |&seed: &u64| {
            let (mut samples, rng) = (Samples::new(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
            (0..BATCH).for_each(|_| self.play(learner, rng, &mut samples));
            samples
        };
        let mut all = Samples::new();
        for batch in seeds.par_iter().map(play_batch).collect::<Vec<_>>() {
            all.learner.merge(&batch.learner, 1.0);
            all.critic.merge(&batch.critic, 1.0);
            all.shots += batch.shots;
        }
        let (size, kind) =
            (self.rules.size(), if self.are_peoples { "people's" } else { "uniform" });
        eprintln!("{games} {kind} fleets on {size}: {:.3} shots", all.shots / games as f64);
        self.critic = all.critic.solve(&self.critic, 1.0);
        all.learner
    }

    fn play<const N: usize, L: Learner<N>>(
        &self,
        learner: &L,
        rng: &mut impl Rng,
        samples: &mut Samples<N>,
    ) {
        let fleet = match self.are_peoples {
            true => fitting::peoples_fleet(&self.rules, rng),
            false => layout::suggest(&self.rules, Mode::Random, rng),
        };
        let fleet = fleet.expect("the fleet fits");
        let mut shots = Vec::new();
        let mut next = Position::of(Chart::new(&self.rules), &self.prior);
        while let Some(position) = next {
            let (at, features) = learner.shoot(&position, rng);
            let luck;
            (next, luck) = self.fire(&position, at, &fleet);
            shots.push((features, position.terms, position.survey.unhit, luck));
        }
        let mut needed = 0.0;
        for (features, terms, unhit, luck) in shots.into_iter().rev() {
            needed += 1.0 + luck;
            samples.learner.add(&features, L::target(needed, self.guess(&terms), unhit.into()));
            samples.critic.add(&terms, needed);
        }
        samples.shots += needed;
    }

    /// The position after a shot, unless the shot ends the game, and the shots that its luck saved.
    fn fire(&self, from: &Position, at: usize, fleet: &Fleet) -> (Option<Position>, f64) {
        let square = fleet.rules().size().squares().nth(at).expect("the shot is on the board");
        let (hit, sinking) = (from.survey.chances[at].min(1.0), from.survey.outlook.sinks[at]);
        let kinds = [
            (1.0 - hit, vec![Outcome::Miss]),
            (hit - sinking, vec![Outcome::Hit]),
            (sinking, sinkings(&from.chart, square)),
        ];
        let truth = fleet.spans().iter().find(|span| span.contains(square)).map(|&span| {
            span.squares()
                .all(|other| other == square || from.chart.is_tried(other))
                .then_some(span)
        });

        let (mut next, mut mean) = (None, 0.0);
        for (chance, outcomes) in kinds {
            // Answers of one kind share its chance by the weight of the fleets that give each.
            let (mut weights, mut guesses) = (f64::MIN_POSITIVE, 0.0);
            for outcome in outcomes {
                let is_true = match outcome {
                    Outcome::Miss => truth.is_none(),
                    Outcome::Hit => truth == Some(None),
                    Outcome::Sunk { span, .. } => truth == Some(span),
                };
                let mut chart = from.chart.clone();
                let is_wanted = is_true || chance > 1e-6;
                if is_wanted
                    && chart.record(Report::new(square, outcome)).is_ok()
                    && let Some(after) = Position::of(chart, &self.prior)
                {
                    let weight: f64 = after.survey.outlook.evidence.iter().sum();
                    weights += weight;
                    guesses += weight * self.guess(&after.terms);
                    next = if is_true { Some(after) } else { next };
                }
            }
            mean += f64::from(chance) * guesses / weights;
        }
        let guess = next.as_ref().map_or(0.0, |next| self.guess(&next.terms));
        (next, mean - guess)
    }

    fn guess(&self, terms: &[f64; TERMS]) -> f64 {
        zip(terms, self.critic).map(|(term, weight)| term * weight).sum()
    }
}

impl<const N: usize> Samples<N> {
    fn new() -> Self {
        Self { learner: LeastSquares::new(), critic: LeastSquares::new(), shots: 0.0 }
    }
}

impl Position {
    /// Returns `None` if the game is over, or if no fleet agrees with the chart.
    fn of(chart: Chart, prior: &Prior) -> Option<Self> {
        let survey = Survey::of(&chart, prior).filter(|survey| survey.unhit > 0.0)?;
        Some(Self { terms: terms(&survey).map(f64::from), chart, survey })
    }
}

/// The ways in which a shot at the square could sink a ship. Ships of one length count as one.
fn sinkings(chart: &Chart, square: Square) -> Vec<Outcome> {
    let hits: Vec<Square> = chart.open_hits().chain([square]).collect();
    let mut sinkings = Vec::new();
    for ships in chart.afloat().chunk_by(|one, next| one.length() == next.length()) {
        for way in [Orientation::Across, Orientation::Down] {
            let spans = hits.iter().filter_map(|&first| Span::new(first, way, ships[0].length()));
            let is_sunk = |span: &Span| {
                span.contains(square) && span.squares().all(|other| hits.contains(&other))
            };
            let sunk = |span| Outcome::Sunk { ship: ships[0].clone(), span: Some(span) };
            sinkings.extend(spans.filter(is_sunk).map(sunk));
        }
    }
    sinkings
}

/// What the critic sees: the squares to hit, the search to come, and the doubt about ships hit.
fn terms(survey: &Survey) -> [f32; TERMS] {
    let (hunts, outlook, unhit) = (&survey.hunts, &survey.outlook, survey.unhit);
    let [search, quick_search] = [|left| left, |left| left * left].map(|it| search(survey, it));
    let over_hunts = |term: fn(f32, &[f32]) -> f32| -> f32 {
        hunts.iter().map(|hunt| hunt.count * term(hunt.cost, &hunt.chances)).sum()
    };
    let over_wounded = |term: fn(f32) -> f32| -> f32 {
        outlook.wounded.iter().filter(|&&chance| chance > 0.0).map(|&chance| term(chance)).sum()
    };
    let ships = over_hunts(|_, _| 1.0);
    [
        unhit,
        search,
        quick_search,
        search.sqrt(),
        search * search,
        search * unhit,
        search * ships,
        search * over_wounded(|chance| chance),
        ships,
        over_hunts(|cost, _| cost),
        over_hunts(|cost, _| cost.sqrt()),
        over_hunts(|_, chances| 1.0 / chances.iter().copied().fold(0.0, f32::max)),
        over_wounded(|chance| chance * (1.0 - chance)),
        over_wounded(|chance| chance.sqrt() - chance),
        outlook.sinks.iter().sum(),
    ]
}

/// The mean shots until every ship is found, if each had its own shooter working through its
/// cheapest net. `unfound` gives a ship's chance of being unfound, from the share of its net left.
fn search(survey: &Survey, unfound: fn(f32) -> f32) -> f32 {
    const STEPS: u8 = 16;
    let step = survey.hunts.iter().map(|hunt| hunt.cost).fold(0.0, f32::max) / f32::from(STEPS);
    let goes_on = |shots: f32| {
        let mut all_found = 1.0;
        for hunt in &survey.hunts {
            let unfound = unfound((1.0 - shots / hunt.cost).max(0.0));
            for twin in 0..hunt.count.ceil() as u8 {
                all_found *= 1.0 - unfound * (hunt.count - f32::from(twin)).min(1.0);
            }
        }
        1.0 - all_found
    };
    (0..STEPS).map(|at| step * goes_on((f32::from(at) + 0.5) * step)).sum()
}
