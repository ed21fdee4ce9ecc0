//! A ship's place as it is typed, a key at a time.

use super::hand::Hand;
use crate::app::keys::Typing;
use crate::app::parts::typed_squares::TypedSquares;
use crate::game::{Direction, Letters, NotationError, Size, Span, Square, notation};

/// On a board this wide `q` names a column, so it does not quit, and `r` still rotates.
const COLUMNS_UP_TO_Q: u8 = 17;

#[derive(Debug, Default)]
pub(crate) struct TypedShip {
    /// Decides which way "down" is.
    pub(super) letters: Letters,
    typed: TypedSquares,
    /// Whether a stray `q` would throw away ships placed by hand.
    guards_against_quitting: bool,
}

impl TypedShip {
    pub(crate) fn text(&self) -> &str {
        self.typed.text()
    }

    /// Letters that would otherwise be commands are typed, when a word like `right` may follow.
    pub(in crate::app) fn typing(&self, size: Size) -> Typing {
        let is_past_first_square = !self.typed.squares().is_empty()
            && !self.text().ends_with(|c: char| c.is_ascii_digit());
        if is_past_first_square {
            self.typed.typing_columns(Size::MAX)
        } else if self.guards_against_quitting {
            self.typed.typing_columns(size.width().max(COLUMNS_UP_TO_Q))
        } else {
            self.typed.typing(size)
        }
    }

    pub(super) fn guard_against_quitting(&mut self, has_work: bool) {
        self.guards_against_quitting = has_work;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.typed.is_empty()
    }

    pub(super) fn is_one_square(&self) -> bool {
        self.text().parse::<Square>().is_ok()
    }

    pub(super) fn start(&mut self) {
        self.typed.start();
    }

    pub(super) fn push(&mut self, c: char) {
        self.typed.push(c);
    }

    pub(super) fn erase(&mut self) {
        self.typed.erase();
    }

    pub(super) fn clear(&mut self) {
        self.typed.take();
    }

    /// Where the typing puts a ship that is shown at `shown`. Since the ship can be seen, two short
    /// forms are safe here: one square means just there, and its neighbour gives a direction.
    pub(super) fn span(&self, shown: Span, size: Size) -> Result<Span, NotationError> {
        if self.is_empty() {
            return Ok(shown);
        }
        let short_form = match notation::squares(self.text()).unwrap_or_default()[..] {
            [only] if size.contains(only) => Some(shown),
            [first, second] if !self.text().contains('-') => {
                let is_neighbour = size.neighbours(first).any(|square| square == second);
                reaching(first, second, shown.length()).filter(|_| is_neighbour)
            }
            _ => None,
        };
        short_form
            .map_or_else(|| notation::ship_span(self.text(), shown.length(), self.letters), Ok)
    }

    /// The ship in hand, moved to show what the typing says so far.
    pub(super) fn preview(&self, hand: Hand, size: Size) -> Hand {
        let length = hand.span.length();
        let spelled = notation::ship_span(self.text(), length, self.letters).ok();
        let span = match (spelled.filter(|span| span.length() == length), &self.typed.squares()[..])
        {
            (Some(span), _) => Some(span),
            (None, &[first]) if size.contains(first) => return hand.moved_to(first, size),
            (None, &[first, second, ..]) => reaching(first, second, length),
            (None, _) => None,
        };
        span.map_or(hand, |span| hand.held_at(span.first(), span.orientation(), size))
    }
}

/// The span of this length that starts at `from` and runs towards `towards`.
fn reaching(from: Square, towards: Square, length: u8) -> Option<Span> {
    let leads_there = |direction: &Direction| {
        let mut onwards = std::iter::successors(from.step(*direction), |at| at.step(*direction));
        onwards.any(|square| square == towards)
    };
    notation::span_from(from, Direction::ALL.into_iter().find(leads_there)?, length)
}
