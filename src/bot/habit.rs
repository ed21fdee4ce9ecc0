//! The ways of hiding a fleet that the Admiral knows.

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::game::{Fleet, Orientation, Rules, Size, Span};
use crate::layout::{self, LayoutError, Mode};

/// Whole fleets drawn before a habit is given up as not fitting.
const DRAWS: usize = 200_000;

/// A way of placing ships other than uniformly at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    /// Spread as people spread them, which fills every square about equally often.
    People,
    /// Never touching.
    Apart,
    /// All along the rim.
    Rim,
}

impl Habit {
    pub(crate) const ALL: [Self; 3] = [Self::People, Self::Apart, Self::Rim];

    /// A fleet with this habit, after a bounded amount of work.
    pub(crate) fn fleet(self, rules: &Rules, rng: &mut impl Rng) -> Result<Fleet, LayoutError> {
        let spans = match self {
            Self::Apart => {
                let apart = rules.clone().with_touching(false);
                layout::suggest(&apart, Mode::Random, rng)?.spans().to_vec()
            }
            Self::People | Self::Rim => match self.draw(rules, rng) {
                Some(spans) => spans,
                // A board too crowded to draw blind on leaves little room for taste.
                None if self == Self::People => return layout::suggest(rules, Mode::Random, rng),
                None => {
                    return Err(LayoutError::GaveUp { size: rules.size(), gap: self.gap(rules) });
                }
            },
        };
        Ok(Fleet::new(rules, spans).expect("a habit is at least as strict as the rules"))
    }

    /// The empty squares that it keeps between any two ships.
    pub(super) fn gap(self, rules: &Rules) -> u8 {
        u8::from(self == Self::Apart || !rules.touching())
    }

    /// How much it favours a place. A fleet's chance is in proportion to the product of its ships'.
    pub(super) fn weight(self, size: Size, span: Span) -> u8 {
        let (first, last, corner) = (span.first(), span.last(), size.last());
        let at_side = first.column() == 0 || last.column() == corner.column();
        let at_top_or_foot = first.row() == 0 || last.row() == corner.row();
        let (along_rim, end_on_rim) = match span.orientation() {
            _ if span.length() == 1 => (at_side || at_top_or_foot, false),
            Orientation::Across => (at_top_or_foot, at_side),
            Orientation::Down => (at_side, at_top_or_foot),
        };
        match (self, along_rim, end_on_rim) {
            (Self::Apart, ..) => 1,
            (Self::Rim, ..) => along_rim.into(),
            (Self::People, false, false) => 10,
            (Self::People, false, true) => 20,
            (Self::People, true, false) => 15,
            (Self::People, true, true) => 33,
        }
    }

    /// Draws all the ships again on any clash, which keeps the weights true.
    fn draw(self, rules: &Rules, rng: &mut impl Rng) -> Option<Vec<Span>> {
        let (size, gap) = (rules.size(), self.gap(rules));
        let tickets = |span| std::iter::repeat_n(span, self.weight(size, span).into());
        let urns = rules.ships().iter().map(|ship| size.spans(ship.length()).flat_map(tickets));
        let urns: Vec<Vec<Span>> = urns.map(Iterator::collect).collect();
        (0..DRAWS).find_map(|_| {
            urns.iter().try_fold(Vec::new(), |mut spans: Vec<Span>, urn| {
                let span = *urn.choose(rng)?;
                spans.iter().all(|other| other.distance(span) > gap).then(|| spans.push(span))?;
                Some(spans)
            })
        })
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::People => "people",
            Self::Apart => "apart",
            Self::Rim => "rim",
        })
    }
}
