use std::fmt;

use super::{Ship, Side, Span, Square};

/// A shot and its answer, such as `E6 sunk E5-E6 Destroyer`. Both sides hear it.
///
/// ```
/// use battleship::game::{Outcome, Report, Rules};
///
/// let report = Report::parse("e5 hit destroyer", &Rules::classic())?;
/// assert_eq!(report.to_string(), "E5 hit Destroyer");
/// assert_eq!(report.outcome, Outcome::Hit);
/// # Ok::<(), battleship::game::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    /// Where the shot fell.
    pub square: Square,
    /// What it did.
    pub outcome: Outcome,
    /// The ship that an [`Outcome::Hit`] struck, under [`super::Hits::Named`].
    pub ship_hit: Option<Ship>,
}

/// The answer to a shot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Water.
    Miss,
    /// A ship, which is still afloat unless the rules keep sinkings secret.
    Hit,
    /// The last square of a ship.
    Sunk {
        /// The ship that went down.
        ship: Ship,
        /// Where it lay, unless the rules only name it.
        span: Option<Span>,
    },
}

/// One shot of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Who fired it.
    pub by: Side,
    /// What both sides heard.
    pub report: Report,
}

impl Report {
    /// A report that tells no more than its outcome.
    pub fn new(square: Square, outcome: Outcome) -> Self {
        Self { square, outcome, ship_hit: None }
    }

    /// A hit that names its ship.
    pub fn hit_on(square: Square, ship: Ship) -> Self {
        Self { square, outcome: Outcome::Hit, ship_hit: Some(ship) }
    }

    /// The ship that it names, as hit or as sunk.
    pub(crate) fn ship(&self) -> Option<&Ship> {
        match &self.outcome {
            Outcome::Miss => None,
            Outcome::Hit => self.ship_hit.as_ref(),
            Outcome::Sunk { ship, .. } => Some(ship),
        }
    }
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
            Outcome::Hit => match &self.ship_hit {
                Some(ship) => write!(f, "{square} hit {ship}"),
                None => write!(f, "{square} hit"),
            },
            Outcome::Sunk { ship, span: Some(span) } => write!(f, "{square} sunk {span} {ship}"),
            Outcome::Sunk { ship, span: None } => write!(f, "{square} sunk {ship}"),
        }
    }
}
