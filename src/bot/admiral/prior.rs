//! What the Admiral believes before a game: each theory, made exact for the rules in force.

use super::estimate::{ESTIMATING, Estimate};
use super::learning::{self, Usage};
use super::spacing::{self, Puzzles, Spacing};
use super::theory::{Guess, Model, Theory};
use crate::bot::Habit;
use crate::bot::lateness::Evasion;
use crate::bot::places::PlaceTable;
use crate::game::{Chart, Fleet, Rules, Span, Square};

/// What an earlier fleet counts for, as one that may come again, beside the fleet after it.
const REPEAT_FADE: f32 = 0.85;
/// An opponent who evades the search may still use any place now and then.
const LEAST_EVADING: f32 = 1e-5;
/// A theory with a smaller share of the belief than this sits a game out.
const LEAST_SHARE: f64 = 0.003;

/// What the Admiral knows of an opponent that bears on a game under some rules.
pub(in crate::bot) struct Experience<'a> {
    pub(in crate::bot) rules: &'a Rules,
    /// In the order of [`Theory::ALL`].
    pub(in crate::bot) beliefs: [u32; Theory::ALL.len()],
    /// The opponent's latest fleets that the rules allow, oldest first.
    pub(in crate::bot) fleets: Vec<Fleet>,
    /// The Admiral's search shots in its latest games on this board, oldest first.
    pub(in crate::bot) searches: &'a [Vec<Square>],
}

impl Experience<'_> {
    pub(super) fn belief(&self, theory: Theory) -> f64 {
        self.beliefs[theory.index()].into()
    }
}

/// A mixture of theories. A theory is missing if the rules leave no room for it, or if there are
/// no games yet to build it from.
#[derive(Clone, Debug)]
pub(in crate::bot) struct Prior {
    rules: Rules,
    pub(super) models: Vec<Model>,
    pub(super) guesses: Vec<Guess>,
}

impl Prior {
    /// Every theory, however little believed.
    pub(in crate::bot) fn whole(known: &Experience<'_>) -> Self {
        Self::of(known, |_| true)
    }

    /// The theories worth their time at every shot.
    pub(in crate::bot) fn for_play(known: &Experience<'_>) -> Self {
        let least = LEAST_SHARE * known.beliefs.map(f64::from).iter().sum::<f64>();
        // Only the first explains every chart, and the other two cost next to nothing.
        let always = [Theory::Random, Theory::Repeat, Theory::Mirror];
        Self::of(known, |theory| known.belief(theory) >= least || always.contains(&theory))
    }

    fn of(known: &Experience<'_>, is_wanted: impl Fn(Theory) -> bool) -> Self {
        let Experience { rules, ref fleets, .. } = *known;
        let usage = (!fleets.is_empty()).then(|| Usage::new(rules, fleets));
        let empty = Chart::new(rules);
        let puzzles = Puzzles::new(&empty);
        let mut prior = Self { rules: rules.clone(), models: Vec::new(), guesses: Vec::new() };
        for theory in Theory::ALL.into_iter().filter(|&theory| is_wanted(theory)) {
            let belief = known.belief(theory);
            prior.guesses.extend(guesses(theory, belief, fleets));
            let Some(weights) = weights(theory, known, usage.as_ref()) else { continue };
            let spacing = spacing(theory, rules, fleets);
            let mut model = Model { theory, weights, spacing, scale: 1.0 };
            let estimate = Estimate::new(&puzzles, &model, &mut { ESTIMATING });
            let all_fleets = estimate.map_or(0.0, |estimate| estimate.mass());
            if all_fleets > 0.0 {
                model.scale = belief / all_fleets;
                prior.models.push(model);
            }
        }
        prior
    }

    pub(in crate::bot) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each theory's share of the belief once this fleet is revealed. There are none if no theory
    /// allows the fleet.
    pub(in crate::bot) fn shares_given(&self, fleet: &Fleet) -> Vec<(Theory, f64)> {
        let spans = fleet.spans();
        let mut shares: Vec<(Theory, f64)> = self
            .models
            .iter()
            .map(|model| (model.theory, model.belief_in(&self.rules, spans)))
            .collect();
        for guesses in self.guesses.chunk_by(|one, next| one.theory == next.theory) {
            let right = guesses.iter().filter(|guess| is_same_fleet(&guess.spans, spans));
            shares.push((guesses[0].theory, right.map(|guess| guess.belief).sum()));
        }
        let total: f64 = shares.iter().map(|(_, belief)| belief).sum();
        shares
            .into_iter()
            .filter(|_| total > 0.0)
            .map(|(theory, belief)| (theory, belief / total))
            .collect()
    }
}

/// Whether the same places are taken, whichever of two ships of one length takes which.
fn is_same_fleet(one: &[Span], other: &[Span]) -> bool {
    one.iter().all(|span| other.contains(span))
}

fn guesses(theory: Theory, belief: f64, fleets: &[Fleet]) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for (fleet, count) in learning::faded(fleets, REPEAT_FADE) {
        let expected = match theory {
            Theory::Repeat => vec![fleet.spans().to_vec()],
            Theory::Mirror => learning::mirror_images(fleet).collect(),
            _ => break,
        };
        for spans in expected {
            let squares = spans.iter().flat_map(|span| span.squares()).collect();
            guesses.push(Guess { theory, spans, squares, belief: count.into() });
        }
    }
    let total: f64 = guesses.iter().map(|guess| guess.belief).sum();
    guesses.iter_mut().for_each(|guess| guess.belief *= belief / total);
    guesses
}

fn weights(
    theory: Theory,
    known: &Experience<'_>,
    usage: Option<&Usage<'_>>,
) -> Option<PlaceTable> {
    let Experience { rules, searches, .. } = *known;
    let even = || PlaceTable::new(rules, |_| 1.0);
    let evading = |fade, boldness| {
        let evasion = Evasion { fade, boldness, least: LEAST_EVADING };
        (!searches.is_empty()).then(|| evasion.weights(rules, searches))
    };
    match theory {
        Theory::Random => Some(even()),
        Theory::Habit(habit) => {
            Some(PlaceTable::new(rules, |span| habit.weight(rules.size(), span).into()))
        }
        Theory::Tight => spacing::can_be_tight(rules).then(even),
        Theory::Repeat | Theory::Mirror => None,
        Theory::Stay => usage.map(Usage::stay),
        Theory::Favourites => usage.map(Usage::favourites),
        Theory::Direction => usage.map(Usage::direction),
        Theory::Area => usage.map(Usage::area),
        Theory::Lines => usage.map(Usage::lines),
        Theory::Squares => usage.map(Usage::squares),
        Theory::Wary => evading(0.95, 0.15),
        Theory::Evasive => evading(0.93, 0.45),
        Theory::Dodging => evading(0.6, 0.25),
    }
}

fn spacing(theory: Theory, rules: &Rules, fleets: &[Fleet]) -> Spacing {
    match theory {
        Theory::Habit(Habit::Apart) => Spacing::Apart,
        Theory::Random | Theory::Habit(_) => Spacing::Any,
        Theory::Tight => Spacing::Tight,
        _ => match Spacing::shared_by(fleets) {
            Spacing::Tight if !spacing::can_be_tight(rules) => Spacing::Any,
            spacing => spacing,
        },
    }
}
