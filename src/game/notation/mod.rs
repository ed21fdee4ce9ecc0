//! The one parser of squares, ships and rules, for the screen, plain mode, files and the network.
//! It only reads the text. Fleets, charts and games decide whether the move is legal.
//!
//! `squares` and `rules`, with [`Report::parse`](super::Report::parse), read the strict forms that
//! saves and both protocols use.

mod rules;
mod squares;

use std::fmt::Display;

use thiserror::Error;

pub(crate) use rules::{Rule, RulesDraft, rule_lines, ships};
pub(crate) use squares::{
    ends_or_every_square, other_alphabet, ship_span, span_from, spans, square_list, squares,
};

use super::{Square, text};

/// Why some text is not a square, a ship or a report.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum NotationError {
    #[error("no square given; a square is a letter and a number, like B3")]
    Empty,
    #[error("\"{0}\" is not a square; a square is a letter and a number, like B3")]
    NotASquare(String),
    #[error("{0} is off the board")]
    OffBoard(String),
    #[error("one square at a time, please")]
    SeveralSquares,
    #[error("the squares are not in a line")]
    NotInLine,
    #[error("there is a gap; give every square in order, or the two ends with a dash")]
    Gap,
    #[error("\"{0}\" is not a report; try \"E5 miss\", \"E5 hit\" or \"E6 sunk E5-E6 Destroyer\"")]
    NotAReport(String),
    #[error("\"{0}\" does not name a ship of this fleet")]
    UnknownShip(String),
    #[error("\"{0}\" is from another alphabet; columns are Latin letters, A to Z")]
    NotLatin(char),
    #[error("\"{0}\" is not a place; try A1-C1, \"A1 across\" or \"A1 down\"")]
    NotAShip(String),
    #[error("that way from {0} runs off the board")]
    OverTheEdge(Square),
    #[error("\"{name}\" does not name a ship of this fleet; try {fleet}")]
    NotInFleet { name: String, fleet: String },
}

/// The choice that is displayed as `word`, in any letter case.
pub(crate) fn choice<T: Display + Clone>(choices: &[T], word: &str) -> Option<T> {
    let word = text::fold(word);
    choices.iter().find(|choice| text::fold(&choice.to_string()) == word).cloned()
}

/// The choices as a phrase for a message: `a, b or c`.
pub(crate) fn one_of<T: Display>(choices: &[T]) -> String {
    let words: Vec<String> = choices.iter().map(T::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
