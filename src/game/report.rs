use std::fmt;

use super::{Ship, Side, Span, Square};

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

/// A [`Report`], and beside it whatever more the rules tell.
///
/// ```
/// use battleship::game::{FullReport, Outcome, Report, Rules};
///
/// let full = FullReport::parse("e5 hit destroyer", &Rules::classic())?;
/// assert_eq!(full.to_string(), "E5 hit Destroyer");
/// assert_eq!(Report::from(full).outcome, Outcome::Hit);
/// # Ok::<(), battleship::game::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FullReport {
    /// Where the shot fell.
    pub square: Square,
    /// What it did.
    pub outcome: Outcome,
    /// The ship that an [`Outcome::Hit`] struck, under [`super::Hits::Named`].
    pub ship_hit: Option<Ship>,
}

/// One shot of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// Who fired it.
    pub by: Side,
    /// What both sides heard.
    pub report: FullReport,
}

impl FullReport {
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

impl From<Report> for FullReport {
    fn from(Report { square, outcome }: Report) -> Self {
        Self { square, outcome, ship_hit: None }
    }
}

impl From<FullReport> for Report {
    fn from(FullReport { square, outcome, .. }: FullReport) -> Self {
        Self { square, outcome }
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
            Outcome::Hit => write!(f, "{square} hit"),
            Outcome::Sunk { ship, span: Some(span) } => write!(f, "{square} sunk {span} {ship}"),
            Outcome::Sunk { ship, span: None } => write!(f, "{square} sunk {ship}"),
        }
    }
}

impl fmt::Display for FullReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.outcome, &self.ship_hit) {
            (Outcome::Hit, Some(ship)) => write!(f, "{} hit {ship}", self.square),
            _ => Report::from(self.clone()).fmt(f),
        }
    }
}
