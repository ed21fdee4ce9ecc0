//! The rules that are a choice between a few words.

use strum::VariantArray;

/// How many shots make a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Hits {
    /// Only that a ship was struck.
    Plain,
    /// Which ship was struck. [`super::Report`] carries the name.
    Named,
}
