//! The rules that are a choice between a few words.

use std::fmt;

/// How many shots make a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// One.
    Single,
    /// One, and another after each hit.
    Streak,
    /// One for each of the shooter's ships afloat, each answered at once.
    Salvo,
    /// One for each of the shooter's ships afloat, all chosen before any is answered.
    Volley,
}

/// What a sinking gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sinking {
    /// The ship's name and its squares.
    Cells,
    /// Only its name.
    Name,
    /// Nothing: it is reported as a hit. Every ship counts as afloat until the last is sunk.
    None,
}

/// What a hit gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hits {
    /// Only that a ship was struck.
    Plain,
    /// Which ship was struck. [`super::Report`] carries the name.
    Named,
}

impl Turn {
    pub(crate) const ALL: [Self; 4] = [Self::Single, Self::Streak, Self::Salvo, Self::Volley];
}

impl Sinking {
    pub(crate) const ALL: [Self; 3] = [Self::Cells, Self::Name, Self::None];
}

impl Hits {
    pub(crate) const ALL: [Self; 2] = [Self::Plain, Self::Named];
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Single => "single",
            Self::Streak => "streak",
            Self::Salvo => "salvo",
            Self::Volley => "volley",
        })
    }
}

impl fmt::Display for Sinking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cells => "cells",
            Self::Name => "name",
            Self::None => "none",
        })
    }
}

impl fmt::Display for Hits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Plain => "plain",
            Self::Named => "named",
        })
    }
}
