use thiserror::Error;

use super::{Report, Ship, Size, Square};

/// Why an action was not taken.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Refusal {
    #[error("the fleets are not both placed")]
    NotPlaced,
    #[error("that fleet is already placed")]
    AlreadyPlaced,
    #[error("that fleet was laid out for other rules")]
    OtherRules,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("the game is over")]
    Over,
    #[error("that fleet is on another machine")]
    Concealed,
    #[error("the report was \"{said}\", but the fleet gives \"{truth}\"")]
    Untrue { said: Box<Report>, truth: Box<Report> },
    #[error("this turn has {expected} {} at once, not {found}", if *expected == 1 { "shot" } else { "shots" })]
    ShotCount { expected: usize, found: usize },
    #[error("{0} is in the volley twice")]
    Repeated(Square),
    #[error(transparent)]
    Impossible(#[from] ImpossibleReport),
}

/// Why a report cannot be true.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ImpossibleReport {
    #[error("{} is off the board, which runs from A1 to {}", .0, .1.last())]
    OffBoard(Square, Size),
    #[error("already fired at {0}")]
    AlreadyFired(Square),
    #[error("every ship is already sunk")]
    AllSunk,
    #[error("no {0} is afloat")]
    NotAfloat(Ship),
    #[error("under these rules a sinking gives the ship's squares, as in \"sunk E5-E6 {0}\"")]
    SpanMissing(Ship),
    #[error("under these rules a sinking gives only the name, as in \"sunk {0}\"")]
    SpanGiven(Ship),
    #[error(
        "under these rules a sinking is reported as a hit; leave out --sinking none if yours are announced"
    )]
    SinkingAnnounced,
    #[error("under these rules a hit names its ship, as in \"{0} hit {1}\"")]
    NameMissing(Square, Ship),
    #[error("under these rules a hit does not name its ship; --hits named makes it do so")]
    NameGiven,
    #[error("the {0} cannot lie on {1} as well as where it was hit before")]
    OutOfReach(Ship, Square),
    #[error("the {} needs {} hits in a line through {} to sink", .0, .0.length(), .1)]
    NotHitEnough(Ship, Square),
    #[error("a ship at {0} would touch another")]
    Touching(Square),
    #[error("that is more hits than the ships afloat could take")]
    TooManyHits,
    #[error("that leaves too few squares for the ships afloat")]
    TooManyMisses,
}
