//! Where a ship lies, as people write it: `a1 h`, `c3 down`, `a1 to e1`, `A1,A5`.

use std::iter;

use super::{NotationError, squares};
use crate::game::{Direction, Letters, Span, Square, text};

/// Reads whatever a [`Span`] reads, its two ends, or one end and the way that a ship of `length`
/// squares runs from there in the picture.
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
    // Squares come first, since the `h` of `1a 1h` is a column.
    let not_squares = match squares(&dashed) {
        Ok(_) => return ends_or_every_square(&dashed),
        Err(cause) => malformed(cause),
    };
    let before_last_word = words.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let direction = direction(&words[before_last_word.len()..]).ok_or(not_squares)?;
    let end = before_last_word.parse().map_err(malformed)?;
    span_from(end, letters.on_the_board(direction), length).ok_or(NotationError::OverTheEdge(end))
}

/// Reads a span whose two ends need no dash between them.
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

/// `d`, `l`, `r` and `u` are left out: `a1 d` may as well be `a1 d1` with a key missed.
fn direction(word: &str) -> Option<Direction> {
    match word {
        "h" | "horizontal" | "horizontally" | "across" | "right" | "east" => Some(Direction::Right),
        "v" | "vertical" | "vertically" | "down" | "south" => Some(Direction::Down),
        "left" | "west" => Some(Direction::Left),
        "up" | "north" => Some(Direction::Up),
        _ => None,
    }
}
