//! What is said of a poor shot: the kind of [`Mistake`] that it was, and the [`Reason`].
//!
//! A reason holds facts about the board, and its sentence states those and nothing else. No
//! sentence says "you", so it is true of whoever fired.

use strum::{Display, EnumString, VariantArray};

use crate::game::{Direction, Letters, Ship, Span, Square, SquareSet};

/// Why a shot was clearly worse than the advice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lesson {
    pub(crate) mistake: Mistake,
    pub(crate) played: Square,
    pub(crate) advice: Square,
    pub(super) reason: Reason,
    /// The squares that show why: where the ship had room, or the grid to keep to.
    pub(crate) evidence: SquareSet,
}

/// The kinds of mistake. Their names as text are in JSON and in files, and so must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mistake {
    /// The shot could not hit.
    Impossible,
    /// The shot went far from a hit that should have been followed up.
    #[strum(serialize = "dropped")]
    DroppedHit,
    /// The shot was near a hit, but on a less likely square.
    #[strum(serialize = "misread")]
    MisreadHit,
    /// The shot took the less likely end of a line of hits.
    WrongEnd,
    /// The shot searched a less likely square.
    Cramped,
    /// The shot searched off the quickest grid.
    OffGrid,
}

/// The facts behind a lesson. Each `way` leads from the hits to the advice, which is next to them.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reason {
    /// The shot was beside a ship, where ships cannot touch.
    Touching,
    /// No ship afloat fits through the shot.
    NoRoom,
    /// A ship fits through the shot, but then the rest of the fleet does not.
    NoFleet,
    /// The shot was not near any open hit.
    LeftHit { hit: Square, way: Direction },
    /// The shot was out of line with some hits.
    OffLine { line: Span, way: Direction },
    /// The shot was at the end of a line of hits that has less `room`, counted in untried squares.
    ShortEnd { line: Span, way: Direction, room: Counts },
    /// A ship can lie on both the hit and the shot in few `ways`, compared with the advice.
    FewWaysFromHit { hit: Square, way: Direction, ways: Counts },
    /// A ship can lie on the shot in few ways, compared with the advice.
    FewWays(Counts),
    /// The shot was off the quickest grid for the shortest `ship` afloat, which may be the last.
    OffGrid { ship: Ship, is_last: bool },
    /// Nothing simple accounts for the gap between these chances.
    Chances { played: String, advice: String },
}

/// Something counted for the shot and for the advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) played: usize,
    pub(super) advice: usize,
}

impl Mistake {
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

    /// The words for making this mistake again and again.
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

impl Lesson {
    /// A hint that names no square. It is the mistake's usual cure, unless following that would not
    /// have led to the advice.
    pub(crate) fn nudge(&self) -> &'static str {
        match self.reason {
            Reason::Chances { .. } | Reason::NoFleet if self.mistake != Mistake::DroppedHit => {
                "Think where the ships still afloat can all fit."
            }
            _ => self.mistake.cure(),
        }
    }

    /// The reason, in words. "Up" and "left" are as the player sees the board, which depends on
    /// whether the `letters` label its columns or its rows.
    pub(crate) fn sentence(&self, letters: Letters) -> String {
        let Self { played, advice, .. } = self;
        let seen = |way: &Direction| letters.on_the_board(*way);
        match &self.reason {
            Reason::Touching => format!("Ships cannot touch, so {played} has to be water."),
            Reason::NoRoom => format!("No ship still afloat fits through {played}."),
            Reason::NoFleet => {
                format!("With a ship on {played}, the fleet cannot fit the reports.")
            }
            Reason::LeftHit { hit, way } => format!(
                "{played} leaves the hit on {hit} unfinished. Go {} from it, to {advice}.",
                seen(way)
            ),
            Reason::OffLine { line, way } => format!(
                "The hits on {line} make a line, and {played} is off it. Go on {}, to {advice}.",
                seen(way)
            ),
            Reason::ShortEnd { line, way, room } => format!(
                "The hits on {line} have more room going {}: {} squares from {advice}, and only {} from {played}.",
                seen(way),
                room.advice,
                room.played
            ),
            Reason::FewWaysFromHit { hit, way, ways: Counts { played: 0, .. } } => format!(
                "The ship hit on {hit} cannot reach {played}. It has room going {}, to {advice}.",
                seen(way)
            ),
            Reason::FewWaysFromHit { hit, way, ways } => format!(
                "The ship hit on {hit} has more room going {}: it can reach {advice} in {} ways, and {played} in only {}.",
                seen(way),
                ways.advice,
                ways.played
            ),
            Reason::FewWays(ways) => format!(
                "A ship fits through {advice} in {} ways, and through {played} in only {}.",
                ways.advice, ways.played
            ),
            Reason::OffGrid { ship, is_last } => {
                format!("{} {played} is off the quickest such grid.", spacing(ship, *is_last))
            }
            Reason::Chances { played: low, advice: high } => {
                format!("The chance of a hit is {high} at {advice}, and only {low} at {played}.")
            }
        }
    }
}

/// `Only the Cruiser is left, so every third square is enough.`
fn spacing(shortest: &Ship, is_last: bool) -> String {
    let spacing = match shortest.length() {
        2 => "every second square".into(),
        3 => "every third square".into(),
        length => format!("one square in {length}"),
    };
    match is_last {
        true => format!("Only the {shortest} is left, so {spacing} is enough."),
        false => format!("No ship left is shorter than the {shortest}, so {spacing} is enough."),
    }
}
