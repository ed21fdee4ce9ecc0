//! A ship's place as it is typed, a key at a time.

use strum::VariantArray;

use super::hand::Hand;
use crate::app::parts::typed_squares::TypedSquares;
use crate::game::{Direction, Letters, NotationError, Size, Span, Square, notation};

#[derive(Debug, Default)]
pub(crate) struct TypedShip {
    /// Decides which way "down" is.
    pub(super) letters: Letters,
    pub(crate) line: TypedSquares,
}

impl TypedShip {
    pub(crate) fn text(&self) -> &str {
        self.line.text()
    }

    /// Where the typing puts a ship that is shown at `shown`. Since the ship can be seen, two short
    /// forms are safe here: one square means just there, and its neighbour gives a direction.
    pub(super) fn span(&self, shown: Span, size: Size) -> Result<Span, NotationError> {
        if self.line.is_empty() {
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
        let span = match (spelled.filter(|span| span.length() == length), &self.line.squares()[..])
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
    notation::span_from(from, Direction::VARIANTS.iter().copied().find(leads_there)?, length)
}
