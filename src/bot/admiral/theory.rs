//! The ways of hiding that the Admiral considers, and what each expects of the next fleet.
//!
//! A theory says how likely each fleet is. Most do so with a [`Model`], which gives every place a
//! weight. Two expect a few particular fleets instead, each of which is a [`Guess`].
//!
//! Beliefs are revised by Bayes' rule: multiply the belief in each theory by the chance that the
//! theory gave to what happened, and scale the results to add up to one. Suppose that two theories
//! are believed equally, and a fleet is revealed that the first made nine times as likely as the
//! second did. The beliefs are then 90% and 10%.

use std::iter::{self, zip};

use strum::{EnumCount, IntoEnumIterator};

use super::outlook::Outlook;
use crate::bot::Habit;
use crate::bot::hiding::Evasion;
use crate::bot::places::PlaceTable;
use crate::game::{Chart, Fleet, Orientation, Rules, Size, Span, Square, SquareSet, Symmetry};
use crate::layout;

/// A theory with a smaller share of the belief than this is left out of a game, to save time.
const LEAST_SHARE: f64 = 0.003;
/// Old fleets are gradually forgotten. As a sign of a habit, each counts for this share of the
/// fleet after it.
const HABIT_FADE: f32 = 0.95;
/// When guessing which fleet will be used again, each counts for this share of the fleet after it.
const REPEAT_FADE: f32 = 0.85;
/// Each place's uses are reduced by this, so that a place used only once is no favourite.
const COINCIDENCE: f32 = 0.85;
/// Each square is taken to have had this many uses before any fleet was seen, so that a few fleets
/// rule nothing out.
const IMAGINED_USES: f32 = 0.1;
/// How an opponent is expected to avoid the Admiral's search.
const EVASION: Evasion = Evasion { fade: 0.93, boldness: 0.45, least: 1e-5 };
/// This many fleets in a row with the same spacing are unlikely to be chance.
const SPACING_RUN: usize = 4;
/// How many others a ship in a tight fleet lies against, on average.
const TIGHT_NEIGHBOURS: f64 = 1.3;
/// The highest chance that a tight fleet is given of having two particular ships in contact.
const MOST_CONTACT: f64 = 0.9;

/// One account of how the opponent hides. Those from `Repeat` on are built from earlier games.
#[derive(
    Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::EnumIter, EnumCount,
)]
#[strum(serialize_all = "lowercase")]
pub(in crate::bot) enum Theory {
    /// Every fleet is equally likely.
    Random,
    /// Ships lean towards the rim, as most people's do.
    People,
    /// Ships never touch.
    Apart,
    /// Every ship lies along the rim.
    Rim,
    /// Ships lie against each other.
    Tight,
    /// An earlier fleet comes again.
    Repeat,
    /// An earlier fleet comes again, flipped or turned.
    Mirror,
    /// Most ships stay where they were in the last game.
    Stay,
    /// Some ships have favourite places.
    Favourites,
    /// Some parts of the board are used more than others, or one direction more than the other.
    Area,
    /// Ships keep to where the Admiral has been searching last.
    Evasive,
}

impl Theory {
    /// The belief in each theory before any fleet is seen. A dossier's line leaves out beliefs that
    /// still have these values, so changing one changes what old lines mean.
    pub(in crate::bot) const FIRST_BELIEFS: [u32; Self::COUNT] =
        [600_000, 200_000, 150_000, 10_000, 60_000, 30_000, 20_000, 20_000, 20_000, 20_000, 20_000];
}

/// What the Admiral knows of an opponent that bears on a game under some rules.
pub(in crate::bot) struct Experience<'a> {
    pub(in crate::bot) rules: &'a Rules,
    /// Indexed by theory.
    pub(in crate::bot) beliefs: [u32; Theory::COUNT],
    /// The opponent's latest fleets that the rules allow, oldest first.
    pub(in crate::bot) fleets: Vec<Fleet>,
    /// The Admiral's search shots in its latest games on this board, oldest first.
    pub(in crate::bot) searches: &'a [Vec<Square>],
}

/// What the Admiral believes before the first shot of a game. A theory is missing if the rules
/// allow none of its fleets, or if there are no games yet to build it from.
#[derive(Clone, Debug)]
pub struct Prior {
    pub(in crate::bot) rules: Rules,
    pub(super) models: Vec<Model>,
    pub(super) guesses: Vec<Guess>,
}

/// A theory that gives every fleet a weight, and expects each in proportion to that. The weight is
/// the product of the weights of the fleet's places, times [`Spacing::fleet_weight`].
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) theory: Theory,
    pub(super) weights: PlaceTable,
    pub(super) spacing: Spacing,
    /// The belief in the theory, divided by the weight of all fleets. So the weight of some fleets,
    /// times this, is the belief that the theory holds and that the real fleet is one of those.
    pub(super) scale: f64,
}

/// One whole fleet that a theory expects.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) theory: Theory,
    pub(super) spans: Vec<Span>,
    pub(super) squares: SquareSet,
    /// The part of the belief in the theory that falls to this fleet.
    pub(super) belief: f64,
}

impl Prior {
    /// The theories that are believed enough to be worth weighing at every shot.
    pub(in crate::bot) fn for_play(known: &Experience<'_>) -> Self {
        let least = LEAST_SHARE * Theory::iter().map(|theory| known.belief(theory)).sum::<f64>();
        // Random always stays, since only it can explain every chart. Repeat and Mirror stay
        // because they take next to no time.
        let always = [Theory::Random, Theory::Repeat, Theory::Mirror];
        Self::of(known, |theory| known.belief(theory) >= least || always.contains(&theory))
    }

    /// Works out the wanted theories from what is `known` of the opponent.
    pub(in crate::bot) fn of(known: &Experience<'_>, is_wanted: impl Fn(Theory) -> bool) -> Self {
        let wanted = || Theory::iter().filter(|&theory| is_wanted(theory));
        let models = wanted().filter_map(|theory| known.model(theory)).collect();
        let mut prior = Self { rules: known.rules.clone(), models, guesses: Vec::new() };

        // Every fleet agrees with an empty chart. So while the scales are still one, a model's
        // evidence on that chart is the weight of all its fleets.
        let start = Outlook::of(&Chart::new(known.rules), &prior);
        prior.models.retain_mut(|model| {
            let all_fleets = start.as_ref().map_or(0.0, |at| at.evidence[model.theory as usize]);
            model.scale = known.belief(model.theory) / all_fleets;
            all_fleets > 0.0
        });
        prior.guesses = wanted().flat_map(|theory| known.guesses(theory)).collect();
        prior
    }

    /// Each theory's share of the belief once this fleet is revealed, by Bayes' rule. The list is
    /// empty if no theory allows the fleet.
    pub(in crate::bot) fn shares_given(&self, fleet: &Fleet) -> Vec<(Theory, f64)> {
        let spans = fleet.spans();
        let belief_of = |model: &Model| {
            let places: f64 = spans.iter().map(|&at| f64::from(model.weights.get(at))).product();
            (model.theory, model.scale * places * model.spacing.fleet_weight(&self.rules, spans))
        };
        let mut shares: Vec<_> = self.models.iter().map(belief_of).collect();
        for guesses in self.guesses.chunk_by(|one, next| one.theory == next.theory) {
            // Two ships of one length may have traded places.
            let is_right = |guess: &&Guess| guess.spans.iter().all(|span| spans.contains(span));
            let belief = guesses.iter().filter(is_right).map(|guess| guess.belief).sum();
            shares.push((guesses[0].theory, belief));
        }
        let total: f64 = shares.iter().map(|(_, belief)| belief).sum();
        shares.iter_mut().for_each(|(_, belief)| *belief /= total);
        if total > 0.0 { shares } else { Vec::new() }
    }
}

impl Experience<'_> {
    pub(super) fn belief(&self, theory: Theory) -> f64 {
        self.beliefs[theory as usize].into()
    }

    /// The theory's model. Returns `None` for a theory that makes guesses instead, or that has no
    /// games to be built from.
    fn model(&self, theory: Theory) -> Option<Model> {
        let rules = self.rules;
        let even = || PlaceTable::new(rules, |_| 1.0);
        let by = |habit: Habit| PlaceTable::new(rules, |at| habit.weight(rules.size(), at).into());
        let (weights, spacing) = match theory {
            Theory::Random => (even(), Spacing::Any),
            Theory::People => (by(Habit::People), Spacing::Any),
            Theory::Apart => (even(), Spacing::Apart),
            Theory::Rim => (by(Habit::Rim), Spacing::Any),
            Theory::Tight => (even(), Spacing::Tight),
            Theory::Evasive if self.searches.is_empty() => return None,
            Theory::Evasive => (EVASION.weights(rules, self.searches), self.spacing()),
            _ if self.fleets.is_empty() => return None,
            Theory::Repeat | Theory::Mirror => return None,
            Theory::Stay => (self.reused_places(0.0, 0.0), self.spacing()),
            Theory::Favourites => (self.reused_places(HABIT_FADE, COINCIDENCE), self.spacing()),
            Theory::Area => (self.used_areas(), self.spacing()),
        };
        Some(Model { theory, weights, spacing, scale: 1.0 })
    }

    /// The earlier fleets, or their flipped and turned images, for the theories that expect those.
    /// The belief in the theory is shared among them, with more going to the recent ones.
    fn guesses(&self, theory: Theory) -> Vec<Guess> {
        let size = self.rules.size();
        // Symmetry zero leaves a fleet as it is.
        let symmetries = match theory {
            Theory::Repeat => 0..1,
            Theory::Mirror => 1..Symmetry::count(size),
            _ => 0..0,
        };
        let total = self.games(REPEAT_FADE) * symmetries.clone().count() as f32;
        let mut guesses = Vec::new();
        for (fleet, count) in self.faded(REPEAT_FADE) {
            for symmetry in symmetries.clone().map(|choice| Symmetry::new(size, choice)) {
                let spans: Vec<Span> = fleet.spans().iter().map(|&at| symmetry.span(at)).collect();
                let squares = spans.iter().flat_map(|span| span.squares()).collect();
                let belief = self.belief(theory) * f64::from(count / total);
                guesses.push(Guess { theory, spans, squares, belief });
            }
        }
        guesses
    }

    /// Weighs each place by how often earlier fleets used it. A `fade` of zero counts only the last
    /// fleet.
    ///
    /// Each place's uses are reduced by `discount`. What that takes away, and one use more, is
    /// spread evenly over all the places, so that a place never used before is still possible.
    fn reused_places(&self, fade: f32, discount: f32) -> PlaceTable {
        let mut uses = PlaceTable::zeros(self.rules);
        self.used_places(fade).for_each(|(span, count)| uses.add(span, count));
        let uses = &uses;
        PlaceTable::per_length(self.rules, |length| {
            let taken: f32 = uses.of_length(length).iter().map(|uses| uses.min(discount)).sum();
            let spread = (taken + 1.0) / self.rules.size().spans(length).count() as f32;
            move |span| (uses.get(span) - discount).max(0.0) + spread
        })
    }

    /// Favours the direction that has been used more, and the squares around which there have been
    /// more ships than chance would put there.
    fn used_areas(&self) -> PlaceTable {
        let (size, games) = (self.rules.size(), self.games(HABIT_FADE));
        // As many ships as were seen, but spread evenly over all their places.
        let by_chance = self.rules.ships().iter().flat_map(|ship| {
            let count = games / size.spans(ship.length()).count() as f32;
            size.spans(ship.length()).map(move |span| (span, count))
        });
        let (seen, expected) = (blur(size, self.used_places(HABIT_FADE)), blur(size, by_chance));
        // A square's rarity is above one if the opponent uses it less than chance would.
        let rarity = |at: usize| (expected[at] + IMAGINED_USES) / (seen[at] + IMAGINED_USES);

        let mut by_direction = Orientation::BOTH.map(|_| 1.0);
        for (span, count) in self.used_places(HABIT_FADE).filter(|(span, _)| span.length() > 1) {
            by_direction[span.orientation() as usize] += count;
        }
        // Dividing by the sum of the rarities makes a place unlikely if any one of its squares is
        // avoided, however popular the others are.
        PlaceTable::new(self.rules, |span| {
            let rarity: f32 = span.squares().map(|square| rarity(size.index(square))).sum();
            by_direction[span.orientation() as usize] / rarity
        })
    }

    /// The spacing that the last few fleets all had, if there is one.
    fn spacing(&self) -> Spacing {
        let Some(latest) = self.fleets.last_chunk::<SPACING_RUN>() else { return Spacing::Any };
        let all_have = |spacing: &Spacing| latest.iter().all(|at| spacing.describes(at.spans()));
        [Spacing::Apart, Spacing::Tight].into_iter().find(all_have).unwrap_or(Spacing::Any)
    }

    /// Each fleet, newest first, with what it counts for: one for the newest, `fade` for the one
    /// before, `fade` squared for the one before that, and so on.
    fn faded(&self, fade: f32) -> impl Iterator<Item = (&Fleet, f32)> {
        zip(self.fleets.iter().rev(), iter::successors(Some(1.0), move |count| Some(count * fade)))
    }

    /// What all the fleets count for together.
    fn games(&self, fade: f32) -> f32 {
        self.faded(fade).map(|(_, count)| count).sum()
    }

    /// Each ship's place in each fleet, with what that fleet counts for.
    fn used_places(&self, fade: f32) -> impl Iterator<Item = (Span, f32)> {
        self.faded(fade).flat_map(|(fleet, count)| fleet.spans().iter().map(move |&at| (at, count)))
    }
}

/// How often these places cover each square, averaged twice with the squares beside it. That
/// spreads each ship over its neighbourhood, so that a few fleets show an area rather than exact
/// squares.
fn blur(size: Size, places: impl Iterator<Item = (Span, f32)>) -> Vec<f32> {
    let mut counts = vec![0.0; size.area()];
    for (span, count) in places {
        span.squares().for_each(|square| counts[size.index(square)] += count);
    }
    (0..2).fold(counts, |counts, _| {
        let mean_around = |square| {
            let around = || size.neighbours(square).chain([square]);
            around().map(|at| counts[size.index(at)]).sum::<f32>() / around().count() as f32
        };
        size.squares().map(mean_around).collect()
    })
}

/// How near to each other a theory expects ships to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// However the rules allow.
    Any,
    /// Never touching, even at a corner.
    Apart,
    /// Often sharing an edge.
    Tight,
}

impl Spacing {
    pub(super) fn describes(self, spans: &[Span]) -> bool {
        match self {
            Self::Any => true,
            Self::Apart => pairs(spans).all(|(one, other)| one.distance(other) > 1),
            Self::Tight => layout::is_tight(spans),
        }
    }

    /// How much likelier than chance this spacing makes ships on these spans.
    pub(super) fn fleet_weight(self, rules: &Rules, spans: &[Span]) -> f64 {
        match self {
            Self::Any | Self::Apart => f64::from(self.describes(spans)),
            Self::Tight => pairs(spans).map(|(one, other)| tightness(rules, one, other)).product(),
        }
    }
}

/// How much likelier a tight fleet is than a random one to have two ships lie as these do: well
/// above one if they share an edge, and somewhat below one if not. Over all the places of either
/// ship, it averages about one.
pub(super) fn tightness(rules: &Rules, one: Span, other: Span) -> f64 {
    // `when_tight` and `by_chance` are the chances that two given ships share an edge, in a tight
    // fleet and in a random one.
    let when_tight = (TIGHT_NEIGHBOURS / (rules.ships().len() - 1) as f64).min(MOST_CONTACT);
    // The places of one ship against the other are counted as if the board had no rim.
    let against = 4.0 * f64::from(one.length() + other.length());
    let by_chance = (against / (2 * rules.size().area()) as f64).min(when_tight);
    if one.shares_edge(other) {
        when_tight / by_chance
    } else {
        (1.0 - when_tight) / (1.0 - by_chance)
    }
}

/// Every two of the spans, once each.
fn pairs(spans: &[Span]) -> impl Iterator<Item = (Span, Span)> {
    let earlier = |(at, &one): (usize, &Span)| spans[..at].iter().map(move |&other| (one, other));
    spans.iter().enumerate().flat_map(earlier)
}
