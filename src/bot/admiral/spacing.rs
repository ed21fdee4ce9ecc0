//! How near to each other a theory expects ships to lie.

use std::cell::OnceCell;

use crate::game::{Chart, Fleet, Rules, Span};
use crate::odds::{Hull, Puzzle};

/// This many fleets in a row with the same spacing are unlikely to be chance.
const RUN: usize = 4;
/// How many others a ship in a tight fleet lies against, on average.
const TIGHT_NEIGHBOURS: f64 = 1.3;
/// The most that a theory may expect two given ships to lie against each other.
const MOST_CONTACT: f64 = 0.9;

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
    /// The spacing that the last few of these fleets all had.
    pub(super) fn shared_by(fleets: &[Fleet]) -> Self {
        let Some(latest) = fleets.last_chunk::<RUN>() else { return Self::Any };
        let all_have = |spacing: &Self| latest.iter().all(|fleet| spacing.describes(fleet.spans()));
        [Self::Apart, Self::Tight].into_iter().find(all_have).unwrap_or(Self::Any)
    }

    pub(super) fn describes(self, spans: &[Span]) -> bool {
        match self {
            Self::Any => true,
            Self::Apart => pairs(spans).all(|(one, other)| one.distance(other) > 1),
            Self::Tight => {
                spans.iter().all(|one| spans.iter().any(|other| one.shares_edge(*other)))
            }
        }
    }

    /// The empty squares between any two ships.
    pub(super) fn gap(self, rules: &Rules) -> u8 {
        rules.gap().max(u8::from(self == Self::Apart))
    }

    /// How much likelier than chance it makes two ships to lie as these do, if they keep the gap.
    /// Over all the places of either ship that averages about one.
    pub(super) fn pair_weight(self, rules: &Rules, one: Span, other: Span) -> f64 {
        if self != Self::Tight {
            return 1.0;
        }
        let others = (rules.ships().len() - 1) as f64;
        let expected = (TIGHT_NEIGHBOURS / others).min(MOST_CONTACT);
        let by_chance = chance_of_contact(rules, one.length(), other.length()).min(expected);
        if one.shares_edge(other) {
            expected / by_chance
        } else {
            (1.0 - expected) / (1.0 - by_chance)
        }
    }

    /// The same for a whole fleet, or nothing if it does not keep the gap.
    pub(super) fn fleet_weight(self, rules: &Rules, spans: &[Span]) -> f64 {
        match self {
            Self::Any => 1.0,
            Self::Apart => f64::from(self.describes(spans)),
            Self::Tight => {
                pairs(spans).map(|(one, other)| self.pair_weight(rules, one, other)).product()
            }
        }
    }
}

/// Whether tight fleets can be told from random ones, in which the ships of a crowded board touch
/// anyway.
pub(super) fn can_be_tight(rules: &Rules) -> bool {
    let ships = rules.ships().len();
    let length = (rules.ship_squares() / ships) as u8;
    let neighbours = (ships - 1) as f64 * chance_of_contact(rules, length, length);
    rules.touching() && ships > 1 && neighbours < TIGHT_NEIGHBOURS
}

/// Roughly how often two ships laid at random share an edge. It counts the places of one around
/// the other as if the board had no rim.
fn chance_of_contact(rules: &Rules, one: u8, other: u8) -> f64 {
    let (one, other) = (f64::from(one), f64::from(other));
    let against = 4.0 * (one + other);
    let overlapping = one * other + one + other - 1.0;
    against / (2.0 * rules.size().area() as f64 - overlapping).max(against)
}

fn pairs(spans: &[Span]) -> impl Iterator<Item = (Span, Span)> {
    let earlier = |(at, &one): (usize, &Span)| spans[..at].iter().map(move |&other| (one, other));
    spans.iter().enumerate().flat_map(earlier)
}

/// A chart's puzzle for each spacing, made when it is first needed and shared among the theories.
pub(super) struct Puzzles<'a> {
    chart: &'a Chart,
    by_gap: [OnceCell<Puzzle>; 2],
    hulls_by_gap: [OnceCell<Vec<Hull>>; 2],
}

impl<'a> Puzzles<'a> {
    pub(super) fn new(chart: &'a Chart) -> Self {
        Self { chart, by_gap: Default::default(), hulls_by_gap: Default::default() }
    }

    pub(super) fn chart(&self) -> &'a Chart {
        self.chart
    }

    pub(super) fn get(&self, spacing: Spacing) -> &Puzzle {
        let gap = spacing.gap(self.chart.rules());
        self.by_gap[usize::from(gap)].get_or_init(|| Puzzle::with_gap(self.chart, gap))
    }

    /// Of the ships afloat in that puzzle, in its order.
    pub(super) fn hulls(&self, spacing: Spacing) -> &[Hull] {
        let Puzzle { grid, ships, sunk, .. } = self.get(spacing);
        self.hulls_by_gap[usize::from(grid.gap())].get_or_init(|| {
            ships[*sunk..].iter().map(|ship| Hull::new(*grid, ship.length)).collect()
        })
    }
}
