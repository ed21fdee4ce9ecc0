use std::fmt;

use super::{Ship, Span, Square};

/// A shot and its answer, such as `E6 sunk E5-E6 Destroyer`. Both sides hear it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    /// Where the shot fell.
    pub square: Square,
    /// What it did.
    pub outcome: Outcome,
}

/// The answer to a shot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship that is still afloat. Which one is not told.
    Hit,
    /// The last square of a ship.
    Sunk {
        /// The ship that went down.
        ship: Ship,
        /// Where it lay, unless the rules only name it.
        span: Option<Span>,
    },
}

impl Outcome {
    /// Whether the shot struck a ship, sinking it or not.
    pub fn is_hit(&self) -> bool {
        *self != Self::Miss
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = self.square;
        match &self.outcome {
            Outcome::Miss => write!(f, "{square} miss"),
            Outcome::Hit => write!(f, "{square} hit"),
            Outcome::Sunk { ship, span: Some(span) } => write!(f, "{square} sunk {span} {ship}"),
            Outcome::Sunk { ship, span: None } => write!(f, "{square} sunk {ship}"),
        }
    }
}
