//! Reports: `E5 miss`, `E5 hit`, `E5 hit Destroyer`, `E6 sunk E5-E6 Destroyer` and
//! `E6 sunk Destroyer`.

use super::NotationError;
use crate::game::{Outcome, Report, Rules, Ship, Span, text};

impl Report {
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
}

fn ship_called<'a>(folded_name: &str, rules: &'a Rules) -> Option<&'a Ship> {
    rules.ships().iter().find(|ship| text::fold(ship.name()) == folded_name)
}

/// A name may look like anything, even a span, so it is matched from the end. Of the names that
/// match, the longest is right: "Big Tug" also ends in "Tug".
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
