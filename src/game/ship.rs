//! A kind of ship, which is a name and a length.

use std::fmt;
use std::sync::Arc;

use thiserror::Error;

use super::{Size, text};

/// A kind of ship. Two ships with the same name and length are interchangeable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ship {
    name: Arc<str>,
    length: u8,
}

/// Why a ship's name or length is refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ShipError {
    #[error("a ship's length is a number from 1 to {}, not \"{}\"", Size::MAX, .0)]
    Length(String),
    #[error("a ship's name has 1 to {} characters and no comma or colon, unlike \"{}\"", Ship::MAX_NAME_CHARS, .0)]
    Name(String),
}

impl Ship {
    pub(crate) const MAX_NAME_CHARS: usize = 32;

    /// A ship of 1 to 26 squares. Control characters are dropped from its name. What is left must
    /// have 1 to 32 characters, and no comma or colon, which would make a fleet's list ambiguous.
    pub fn new(name: &str, length: u8) -> Result<Self, ShipError> {
        let name = text::clean(name);
        let chars = name.chars().count();
        let has_separator = name.chars().map(text::narrow).any(|c| matches!(c, ',' | ':'));
        if !(1..=Self::MAX_NAME_CHARS).contains(&chars) || has_separator {
            return Err(ShipError::Name(text::excerpt(&name)));
        }
        if !(1..=Size::MAX).contains(&length) {
            return Err(ShipError::Length(length.to_string()));
        }
        Ok(Self::unchecked(&name, length))
    }

    /// A ship whose name and length are known to be valid, such as a preset's.
    pub(super) fn unchecked(name: &str, length: u8) -> Self {
        Self { name: name.into(), length }
    }

    /// A ship with the default name for its length. The length is not checked.
    pub(super) fn usual(length: u8) -> Self {
        let name = match length {
            1 => "Patrol Boat",
            2 => "Destroyer",
            3 => "Cruiser",
            4 => "Battleship",
            5 => "Aircraft Carrier",
            6 => "Dreadnought",
            _ => &format!("{length}-ship"),
        };
        Self::unchecked(name, length)
    }

    /// The ship's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of squares it covers.
    pub const fn length(&self) -> u8 {
        self.length
    }

    /// How many of `ships` have this ship's name and length.
    pub(crate) fn count_in(&self, ships: &[Self]) -> usize {
        ships.iter().filter(|&other| other == self).count()
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
