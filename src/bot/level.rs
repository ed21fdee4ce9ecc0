//! The strengths that a bot can play at.

use std::str::FromStr;

use strum::VariantArray;
use thiserror::Error;

use crate::game::{notation, text};

/// How well a bot plays. Levels sort weakest first.
///
/// ```
/// use battleship::bot::Level;
///
/// assert_eq!("Captain".parse(), Ok(Level::Captain));
/// assert!(Level::Commander < Level::Captain);
/// assert_eq!(Level::all().last(), Some(&Level::Admiral));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::Display, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Fires at any untried square.
    Random,
    /// Fires next to a hit, and forgets it after one shot.
    Rookie,
    /// Hunts at random, remembers open hits and follows lines.
    #[default]
    Hunter,
    /// Does the same, but hunts on one colour of a chessboard.
    Commander,
    /// Fires where the most placements of the ships afloat cross.
    Captain,
    /// Weighs whole fleets, plans its search, learns its opponent's habits and hides well.
    Admiral,
}

/// Why some text does not name a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("a level is {}, not \"{found}\"", notation::one_of(Level::all()))]
pub struct LevelError {
    found: String,
}

impl Level {
    /// Every level, weakest first. A later version may have more.
    pub fn all() -> &'static [Self] {
        Self::VARIANTS
    }

    /// Its name in the log.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Rookie => "Rookie",
            Self::Hunter => "Hunter",
            Self::Commander => "Commander",
            Self::Captain => "Captain",
            Self::Admiral => "Admiral",
        }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        notation::choice(Self::all(), name).ok_or_else(|| LevelError { found: text::excerpt(name) })
    }
}
