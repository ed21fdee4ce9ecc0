//! What is said of a poor shot. A [`Reason`] holds facts about the board, and its sentence states
//! those and nothing else. No sentence says "you", so it is true of whoever fired.

use super::mistake::Mistake;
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

/// Each `way` leads from the hits to the advice, which is next to them.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reason {
    /// The shot was beside a ship, where ships cannot touch.
    Touching,
    /// No ship afloat fits through the shot.
    NoRoom,
    /// One does, but then no whole fleet does.
    NoFleet,
    /// The shot was not near any open hit.
    LeftHit { hit: Square, way: Direction },
    /// The shot was out of line with some hits.
    OffLine { line: Span, way: Direction },
    /// The shot was at their other end. The room is in untried squares.
    ShortEnd { line: Span, way: Direction, room: Counts },
    /// The ways for a ship to lie on both the hit and the square.
    FewWaysFromHit { hit: Square, way: Direction, ways: Counts },
    /// The ways for a ship to lie on the square.
    FewWays(Counts),
    /// The shot was not on the shortest grid for the shortest ship.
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

impl Lesson {
    /// A push the right way that names no square. The usual cure is offered only where it works.
    pub(crate) fn nudge(&self) -> &'static str {
        match self.reason {
            Reason::Chances { .. } | Reason::NoFleet if self.mistake != Mistake::DroppedHit => {
                "Think where the ships still afloat can all fit."
            }
            _ => self.mistake.cure(),
        }
    }

    /// Its directions are those of the picture, which depends on what the `letters` label.
    pub(crate) fn sentence(&self, letters: Letters) -> String {
        let Self { played, advice, .. } = self;
        let seen = |way: &Direction| match letters.on_the_board(*way) {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        };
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
