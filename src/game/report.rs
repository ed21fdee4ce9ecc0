use std::fmt;

use super::{NotationError, Rules, Ship, Side, Span, Square, text};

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
    /// Whether the shot missed, hit or sank a ship.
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
    /// The side that fired.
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

    /// Reads a report about the ships of `rules`, in any letter case and spacing.
    pub fn parse(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let malformed = || NotationError::NotAReport(text::excerpt(line));
        let folded = text::fold(line);
        let (start, verb) = ["miss", "hit", "sunk"]
            .into_iter()
            .filter_map(|verb| Some((folded.find(verb)?, verb)))
            .min()
            .ok_or_else(malformed)?;
        let square = folded[..start].trim_end().trim_end_matches(':').parse()?;
        let outcome = match (verb, folded[start + verb.len()..].trim()) {
            ("miss", "") => Outcome::Miss,
            ("hit", "") => Outcome::Hit,
            ("hit", name) => {
                let ship = ship_called(name, rules).ok_or_else(malformed)?;
                return Ok(Self::hit_on(square, ship.clone()));
            }
            ("sunk", wreck) if !wreck.is_empty() => sinking(wreck, rules)?,
            _ => return Err(malformed()),
        };
        Ok(Self::new(square, outcome))
    }

    /// The ship that the report names, as hit or as sunk.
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

    /// A miss is 0, a hit 1 and a sinking 2, for finding the best of several shots.
    pub(crate) fn rank(&self) -> u8 {
        match self {
            Self::Miss => 0,
            Self::Hit => 1,
            Self::Sunk { .. } => 2,
        }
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

fn ship_called<'a>(folded_name: &str, rules: &'a Rules) -> Option<&'a Ship> {
    rules.ships().iter().find(|ship| text::fold(ship.name()) == folded_name)
}

/// Reads what follows `sunk`. A ship's name may look like anything, even a span, so it is matched
/// from the end. The longest name that matches is the right one, since "Big Tug" also ends in
/// "Tug".
fn sinking(wreck: &str, rules: &Rules) -> Result<Outcome, NotationError> {
    let named = rules.ships().iter().filter_map(|ship| {
        let before = wreck.strip_suffix(&text::fold(ship.name()))?;
        (before.is_empty() || before.ends_with([' ', ','])).then_some((ship, before))
    });
    let (ship, before) = named
        .min_by_key(|(_, before)| before.len())
        .ok_or_else(|| NotationError::UnknownShip(text::excerpt(wreck)))?;
    let span = (!before.is_empty()).then(|| before.parse::<Span>()).transpose()?;
    Ok(Outcome::Sunk { ship: ship.clone(), span })
}
