//! How squares, spans and rules are written, on the screen, in plain mode, in files and over the
//! network. This module only reads the text. Fleets, charts and games decide whether a move is
//! legal.
//!
//! This file reads squares like `E5` and spans like `A1-C1`, and where a ship lies as people type
//! it, such as `c3 down`. `rules` reads the rules, and [`Report::parse`](super::Report::parse) a
//! report.

mod rules;

use std::fmt::Display;
use std::iter;
use std::str::FromStr;

use thiserror::Error;

use super::{Direction, Letters, Span, Square, text};
pub(crate) use rules::{Rule, RulesDraft, rule_lines, ships};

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
    join(choices, "or")
}

/// The items as a phrase, with commas between them but a conjunction before the last.
pub(crate) fn join(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        None | Some((_, [])) => words.concat(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// One square of a typed list.
struct ListedSquare {
    square: Square,
    /// Whether a dash joins this square to the previous one.
    joined: bool,
}

/// Reads a list of squares, each a letter and a number in either order.
fn parse_list(input: &str) -> Result<Vec<ListedSquare>, NotationError> {
    let folded = text::fold(input);
    let malformed =
        || other_alphabet(input).unwrap_or_else(|| NotationError::NotASquare(text::excerpt(input)));
    let mut listed = Vec::new();
    let mut rest = folded.as_str();
    while !rest.trim_matches(is_separator).is_empty() {
        let joined = take(&mut rest, is_separator).contains('-') && !listed.is_empty();
        let one = take_part(&mut rest);
        take(&mut rest, is_separator);
        let other = take_part(&mut rest);
        let (letter, number) = if is_number(one) { (other, one) } else { (one, other) };
        let (&[letter @ b'a'..=b'z'], true) = (letter.as_bytes(), is_number(number)) else {
            return Err(malformed());
        };
        let row = number.parse::<u8>().ok().and_then(|number| number.checked_sub(1));
        let square = row.and_then(|row| Square::new(letter - b'a', row)).ok_or_else(|| {
            let name = format!("{}{number}", char::from(letter.to_ascii_uppercase()));
            NotationError::OffBoard(text::excerpt(&name))
        })?;
        listed.push(ListedSquare { square, joined });
    }
    if listed.is_empty() { Err(NotationError::Empty) } else { Ok(listed) }
}

/// The error for the first letter that is not Latin, if there is one. Such a letter is never read
/// as the Latin one that it resembles, because on a Russian sheet Е is the sixth column.
pub(crate) fn other_alphabet(input: &str) -> Option<NotationError> {
    let mut letters = input.chars().map(text::narrow).filter(|c| c.is_alphabetic());
    letters.find(|&c| !c.is_ascii() && !text::is_invisible(c)).map(NotationError::NotLatin)
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | '-')
}

/// Whether the text starts with a digit. That is enough to tell a run of digits from a run of
/// letters.
pub(crate) fn is_number(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_digit())
}

/// Takes a whole run of digits or of letters, so that row 10 can never be read as row 1.
fn take_part<'a>(rest: &mut &'a str) -> &'a str {
    if is_number(rest) {
        take(rest, |c| c.is_ascii_digit())
    } else {
        take(rest, |c| c.is_ascii_alphabetic())
    }
}

/// Takes the `wanted` characters from the start of `rest`, and returns them.
fn take<'a>(rest: &mut &'a str, wanted: fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

/// Reads one or more squares.
pub(crate) fn squares(input: &str) -> Result<Vec<Square>, NotationError> {
    Ok(parse_list(input)?.iter().map(|listed| listed.square).collect())
}

/// Writes squares so that [`squares`] reads them back: `A1 C3`.
pub(crate) fn square_list(squares: impl IntoIterator<Item = Square>) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

/// Reads a fleet's spans, `A1-C1 A3-B3`. A square on its own is a span of one.
pub(crate) fn spans(input: &str) -> Result<Vec<Span>, NotationError> {
    parse_list(input)?.chunk_by(|_, next| next.joined).map(span).collect()
}

/// The span that some listed squares give, either as its two ends with a dash or as all its
/// squares.
fn span(listed: &[ListedSquare]) -> Result<Span, NotationError> {
    let squares = || listed.iter().map(|listed| listed.square);
    let (first, last) = squares().min().zip(squares().max()).ok_or(NotationError::Empty)?;
    let span = Span::between(first, last)
        .filter(|span| squares().all(|square| span.contains(square)))
        .ok_or(NotationError::NotInLine)?;
    let is_two_ends = matches!(listed, [_, ListedSquare { joined: true, .. }]);
    let is_every_square =
        listed.len() == usize::from(span.length()) && span.to_set() == squares().collect();
    if is_two_ends || is_every_square { Ok(span) } else { Err(NotationError::Gap) }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        match squares(input)?[..] {
            [square] => Ok(square),
            _ => Err(NotationError::SeveralSquares),
        }
    }
}

impl FromStr for Span {
    type Err = NotationError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        span(&parse_list(input)?)
    }
}

/// Reads where a ship of `length` squares lies: a [`Span`], its two ends, or one end and a
/// direction as the player sees the board.
pub(crate) fn ship_span(input: &str, length: u8, letters: Letters) -> Result<Span, NotationError> {
    let folded = text::fold(input).replace([';', ':'], " ");
    let words = folded.trim_end_matches(['.', '!', ' ']);
    let dashed = words.replace("to", "-").replace("..", "-");
    let malformed = |cause| match cause {
        NotationError::NotASquare(_) | NotationError::SeveralSquares => {
            NotationError::NotAShip(text::excerpt(input))
        }
        cause => cause,
    };
    // The text is tried as a list of squares first, since the `h` of `1a 1h` is a column and does
    // not stand for "horizontal".
    let Err(not_squares) = squares(&dashed) else { return ends_or_every_square(&dashed) };
    let place = words.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let direction = direction(&words[place.len()..]).ok_or(malformed(not_squares))?;
    let end = place.parse().map_err(malformed)?;
    span_from(end, letters.on_the_board(direction), length).ok_or(NotationError::OverTheEdge(end))
}

/// Reads a span from all its squares, or from its two ends with or without a dash between them.
pub(crate) fn ends_or_every_square(input: &str) -> Result<Span, NotationError> {
    match squares(input)?[..] {
        [one, other] => Span::between(one, other).ok_or(NotationError::NotInLine),
        _ => input.parse(),
    }
}

/// The span that runs from `end` in a direction, if the largest board has room for it.
pub(crate) fn span_from(end: Square, direction: Direction, length: u8) -> Option<Span> {
    let mut run = iter::successors(Some(end), |square| square.step(direction));
    Span::between(end, run.nth(usize::from(length).checked_sub(1)?)?)
}

/// The direction that a word names. `d`, `l`, `r` and `u` name none, because `a1 d` could be a
/// mistyped `a1 d1`.
fn direction(word: &str) -> Option<Direction> {
    match word {
        "h" | "horizontal" | "horizontally" | "across" | "right" | "east" => Some(Direction::Right),
        "v" | "vertical" | "vertically" | "down" | "south" => Some(Direction::Down),
        "left" | "west" => Some(Direction::Left),
        "up" | "north" => Some(Direction::Up),
        _ => None,
    }
}
