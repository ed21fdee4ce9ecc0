//! The kinds of mistake, and what they are called.

use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub(crate) enum Mistake {
    Impossible,
    DroppedHit,
    MisreadHit,
    WrongEnd,
    Cramped,
    OffGrid,
}

impl Mistake {
    /// Its fixed name, in JSON and in files.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Impossible => "impossible",
            Self::DroppedHit => "dropped",
            Self::MisreadHit => "misread",
            Self::WrongEnd => "wrong-end",
            Self::Cramped => "cramped",
            Self::OffGrid => "off-grid",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|mistake| mistake.word() == word)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Impossible => "Sure miss",
            Self::DroppedHit => "Left a hit",
            Self::MisreadHit => "Wrong side",
            Self::WrongEnd => "Wrong end",
            Self::Cramped => "Tight spot",
            Self::OffGrid => "Off the grid",
        }
    }

    /// Doing it again and again.
    pub(crate) fn habit(self) -> &'static str {
        match self {
            Self::Impossible => "firing where no ship can be",
            Self::DroppedHit => "leaving a hit unfinished",
            Self::MisreadHit => "trying the wrong side of a hit",
            Self::WrongEnd => "trying the wrong end of a line",
            Self::Cramped => "searching where few ships fit",
            Self::OffGrid => "searching with no pattern",
        }
    }

    /// What to do instead.
    pub(crate) fn cure(self) -> &'static str {
        match self {
            Self::Impossible => "Check that a ship still afloat could lie there.",
            Self::DroppedHit => "Sink the ship you have hit before you search again.",
            Self::MisreadHit => "Fire next to the hit, where the ship has most room.",
            Self::WrongEnd => "Go on at the end of the line with more open water.",
            Self::Cramped => "Search the widest open water first.",
            Self::OffGrid => "Space your shots by the smallest ship left.",
        }
    }
}
