//! The kinds of mistake, and what is said of one.

use crate::game::SquareSet;

/// A shot that was clearly worse than the advice, explained.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lesson {
    pub(crate) mistake: Mistake,
    pub(crate) sentence: String,
    /// The squares that show why: where the ship had room, or the grid to keep to.
    pub(crate) evidence: SquareSet,
    /// Roughly how much of the shot was thrown away, up to 1.
    pub(crate) waste: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mistake {
    Impossible,
    DroppedHit,
    MisreadHit,
    WrongEnd,
    Cramped,
    OffGrid,
}

impl Mistake {
    pub(crate) const ALL: [Self; 6] = [
        Self::Impossible,
        Self::DroppedHit,
        Self::MisreadHit,
        Self::WrongEnd,
        Self::Cramped,
        Self::OffGrid,
    ];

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

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Impossible => "No room",
            Self::DroppedHit => "Dropped hit",
            Self::MisreadHit => "Misread hit",
            Self::WrongEnd => "Wrong end",
            Self::Cramped => "Cramped",
            Self::OffGrid => "Off the grid",
        }
    }

    /// Doing it again and again.
    pub(crate) fn habit(self) -> &'static str {
        match self {
            Self::Impossible => "firing where no ship fits",
            Self::DroppedHit => "leaving a hit behind",
            Self::MisreadHit => "misreading a hit",
            Self::WrongEnd => "trying the wrong end of a line",
            Self::Cramped => "firing at cramped squares",
            Self::OffGrid => "searching off the grid",
        }
    }

    /// What to do instead.
    pub(crate) fn cure(self) -> &'static str {
        match self {
            Self::Impossible => "Check that a ship still afloat could lie there.",
            Self::DroppedHit => "Sink the ship you have hit before you search again.",
            Self::MisreadHit => "Fire next to the hit, where the ship has most room.",
            Self::WrongEnd => "Go on at the end with more open water.",
            Self::Cramped => "Search the widest open water first.",
            Self::OffGrid => "Space your shots by the smallest ship left.",
        }
    }
}
