//! The ways of hiding that the Admiral considers. In a game each takes one of two forms: a
//! [`Model`] that weighs every fleet, or a [`Guess`] at each of a few.

use super::spacing::Spacing;
use crate::bot::Habit;
use crate::bot::places::PlaceTable;
use crate::game::{Chart, Rules, Sinking, Span, SquareSet};

/// One account of how the opponent hides. Those from `Repeat` on are built from earlier games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(in crate::bot) enum Theory {
    /// Every fleet is equally likely.
    Random,
    /// By one of the listed habits.
    #[strum(transparent)]
    Habit(Habit),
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
    /// Ships lie across more than down, or the reverse.
    Direction,
    /// Some parts of the board are used more than others.
    Area,
    /// Some rows and columns are.
    Lines,
    /// Some squares are.
    Squares,
    /// Ships lean towards where the Admiral has been searching last.
    Wary,
    /// Ships keep to such places.
    Evasive,
    /// Ships keep to where it searched last in the last game or two.
    Dodging,
}

impl Theory {
    pub(in crate::bot) const ALL: [Self; 17] = [
        Self::Random,
        Self::Habit(Habit::People),
        Self::Habit(Habit::Apart),
        Self::Habit(Habit::Rim),
        Self::Habit(Habit::Admiral),
        Self::Tight,
        Self::Repeat,
        Self::Mirror,
        Self::Stay,
        Self::Favourites,
        Self::Direction,
        Self::Area,
        Self::Lines,
        Self::Squares,
        Self::Wary,
        Self::Evasive,
        Self::Dodging,
    ];

    /// Its position in [`Self::ALL`].
    pub(in crate::bot) fn index(self) -> usize {
        Self::ALL.iter().position(|&theory| theory == self).expect("every theory is listed")
    }

    /// The belief in it before any fleet is seen. A dossier's line leaves out beliefs that still
    /// have these values, so to change one is to change what old lines mean.
    pub(in crate::bot) fn first_belief(self) -> u32 {
        match self {
            Self::Random => 600_000,
            Self::Habit(Habit::People) => 200_000,
            Self::Habit(Habit::Apart) => 150_000,
            Self::Habit(Habit::Rim) => 10_000,
            Self::Habit(Habit::Admiral) => 40_000,
            Self::Tight => 60_000,
            Self::Repeat => 30_000,
            Self::Wary | Self::Evasive | Self::Dodging => 20_000,
            Self::Mirror | Self::Stay | Self::Favourites | Self::Direction => 20_000,
            Self::Area | Self::Lines | Self::Squares => 20_000,
        }
    }
}

/// A theory under which a fleet weighs the product of its places' weights and its spacing's.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) theory: Theory,
    pub(super) weights: PlaceTable,
    pub(super) spacing: Spacing,
    /// Turns the weight of some fleets into the belief that this theory holds and gave one of them.
    pub(super) scale: f64,
}

/// One whole fleet that a theory expects.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) theory: Theory,
    pub(super) spans: Vec<Span>,
    pub(super) squares: SquareSet,
    /// That this theory holds and gave this fleet.
    pub(super) belief: f64,
}

impl Model {
    /// The belief that this theory holds and gave a fleet on these spans.
    pub(super) fn belief_in(&self, rules: &Rules, spans: &[Span]) -> f64 {
        let places: f64 = spans.iter().map(|&span| f64::from(self.weights.get(span))).product();
        self.scale * places * self.spacing.fleet_weight(rules, spans)
    }
}

impl Guess {
    pub(super) fn agrees_with(&self, chart: &Chart) -> bool {
        let sunk = self.spans.iter().filter(|&&span| chart.hits().covers(span));
        (self.squares & *chart.misses()).is_empty()
            && (*chart.hits() - self.squares).is_empty()
            && chart
                .sinkings()
                .all(|wreck| wreck.spans.iter().any(|span| self.spans.contains(span)))
            && (chart.rules().sinking() == Sinking::None
                || sunk.count() == chart.sinkings().count())
    }
}
