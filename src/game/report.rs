//! A shot and its answer, and the strict form in which saves and both protocols write them.

use std::fmt;

use strum::{Display, EnumDiscriminants, VariantArray};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
// `OutcomeKind` has these variants without their fields. It sorts from a miss up to a sinking, and
// is displayed as `miss`, `hit` or `sunk`.
#[strum_discriminants(name(OutcomeKind), vis(pub(crate)), strum(serialize_all = "lowercase"))]
#[strum_discriminants(derive(PartialOrd, Ord, Display, VariantArray))]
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
        // The earliest verb is the outcome, since a ship's name may hold another, as "White" does.
        let (start, verb) = ["miss", "hit", "sunk"]
            .into_iter()
            .filter_map(|verb| Some((folded.find(verb)?, verb)))
            .min()
            .ok_or_else(malformed)?;
        let square = folded[..start].trim_end().trim_end_matches(':').parse()?;
        match (verb, folded[start + verb.len()..].trim()) {
            ("miss", "") => Ok(Self::new(square, Outcome::Miss)),
            ("hit", "") => Ok(Self::new(square, Outcome::Hit)),
            ("hit", name) => {
                let ship = rules.ships().iter().find(|ship| text::fold(ship.name()) == name);
                Ok(Self::hit_on(square, ship.ok_or_else(malformed)?.clone()))
            }
            ("sunk", rest) if !rest.is_empty() => {
                Ok(Self::new(square, parse_sinking(rest, rules)?))
            }
            _ => Err(malformed()),
        }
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

    /// Whether the shot was reported to have sunk a ship.
    pub fn is_sunk(&self) -> bool {
        self.kind() == OutcomeKind::Sunk
    }

    pub(crate) fn kind(&self) -> OutcomeKind {
        self.into()
    }

    /// Where the ship lay, if this is a sinking that says so.
    pub(crate) fn span(&self) -> Option<Span> {
        if let Self::Sunk { span, .. } = self { *span } else { None }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.square, self.outcome.kind())?;
        self.outcome.span().iter().try_for_each(|span| write!(f, " {span}"))?;
        self.ship().iter().try_for_each(|ship| write!(f, " {ship}"))
    }
}

/// Reads what follows `sunk`. A ship's name may look like anything, even a span, so it is matched
/// from the end. The longest name that matches is the right one, since "Big Tug" also ends in
/// "Tug".
fn parse_sinking(details: &str, rules: &Rules) -> Result<Outcome, NotationError> {
    let named = rules.ships().iter().filter_map(|ship| {
        let before = details.strip_suffix(&text::fold(ship.name()))?;
        (before.is_empty() || before.ends_with([' ', ','])).then_some((ship, before))
    });
    let (ship, before) = named
        .min_by_key(|(_, before)| before.len())
        .ok_or_else(|| NotationError::UnknownShip(text::excerpt(details)))?;
    let span = (!before.is_empty()).then(|| before.parse::<Span>()).transpose()?;
    Ok(Outcome::Sunk { ship: ship.clone(), span })
}
