//! What the Admiral has learned of one opponent.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::Habit;
use crate::game::{Fleet, notation, text};

/// Beliefs are whole parts of this, so that a dossier can be written down exactly.
const CERTAIN: u32 = 1_000_000;

/// What has been learned of one opponent from the fleets they revealed.
///
/// It is written as one line: the number of fleets seen, then the belief in each way of hiding
/// them, in parts per million.
///
/// ```
/// use battleship::bot::Dossier;
/// use battleship::game::{Fleet, Rules};
///
/// let mut dossier = Dossier::default();
/// dossier.observe(&Fleet::parse("A1-E1 G1-J1 A3-A5 J4-J6 C10-D10", &Rules::classic())?);
/// assert_eq!(dossier.fleets(), 1);
/// assert_eq!(dossier.to_string().parse(), Ok(dossier));
/// # Ok::<(), battleship::game::PlacementError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dossier {
    fleets: u32,
    /// The belief in each of [`Habit::ALL`]. What is left over is the belief in no habit.
    beliefs: [u32; Habit::ALL.len()],
}

/// Why some text is not a [`Dossier`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DossierError {
    #[error("\"{0}\" is not an entry of a dossier")]
    UnknownName(String),
    #[error("the dossier gives {0} twice")]
    Repeated(String),
    #[error("in a dossier, {0} takes a whole number from 0 to {CERTAIN}")]
    BadNumber(String),
}

impl Default for Dossier {
    fn default() -> Self {
        Self { fleets: 0, beliefs: [350_000, 250_000, 20_000] }
    }
}

impl Dossier {
    /// Learns from a revealed fleet, under any rules. Give the oldest first.
    pub fn observe(&mut self, _fleet: &Fleet) {
        self.fleets = (self.fleets + 1).min(CERTAIN);
    }

    /// How many fleets it has seen.
    pub fn fleets(&self) -> usize {
        self.fleets as usize
    }
}

impl fmt::Display for Dossier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fleets {}", self.fleets)?;
        Habit::ALL
            .iter()
            .zip(self.beliefs)
            .try_for_each(|(habit, belief)| write!(f, " {habit} {belief}"))
    }
}

impl FromStr for Dossier {
    type Err = DossierError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let (mut dossier, mut seen) = (Self::default(), Vec::new());
        let mut words = line.split_whitespace();
        while let Some(name) = words.next() {
            let entry = match notation::choice(&Habit::ALL, name) {
                Some(habit) => &mut dossier.beliefs[habit as usize],
                None if name == "fleets" => &mut dossier.fleets,
                None => return Err(DossierError::UnknownName(text::excerpt(name))),
            };
            let number = words.next().and_then(|word| word.parse().ok());
            *entry = number
                .filter(|&number| number <= CERTAIN)
                .ok_or_else(|| DossierError::BadNumber(name.into()))?;
            if seen.contains(&name) {
                return Err(DossierError::Repeated(name.into()));
            }
            seen.push(name);
        }
        Ok(dossier)
    }
}
