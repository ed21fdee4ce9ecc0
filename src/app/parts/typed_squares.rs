//! Squares and ships as they are typed on the board's screens, a key at a time.

use crate::app::keys::Typing;
use crate::game::{NotationError, Size, Span, Square, notation, text};

/// Room for the longest ship spelled square by square.
const MAX_TYPED_CHARS: usize = 130;

/// Squares being spelled out.
#[derive(Clone, Debug, Default)]
pub(crate) struct TypedSquares(Option<String>);

impl TypedSquares {
    pub(crate) fn text(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    pub(in crate::app) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub(in crate::app) fn is_half_a_square(&self) -> bool {
        !self.is_empty() && self.squares().is_empty()
    }

    pub(in crate::app) fn typing(&self, size: Size) -> Typing {
        Typing::Squares { columns: size.width(), started: self.0.is_some() }
    }

    pub(in crate::app) fn start(&mut self) {
        self.0 = Some(String::new());
    }

    pub(in crate::app) fn push(&mut self, c: char) {
        let text = self.0.get_or_insert_default();
        if text.chars().count() < MAX_TYPED_CHARS {
            text.push(text::narrow(c).to_ascii_uppercase());
        }
    }

    pub(in crate::app) fn erase(&mut self) {
        let mut text = self.0.take().unwrap_or_default();
        text.pop();
        self.0 = (!text.is_empty()).then_some(text);
    }

    pub(in crate::app) fn take(&mut self) -> Option<String> {
        self.0.take().filter(|text| !text.is_empty())
    }

    /// The whole squares so far, less any half-typed one at the end.
    pub(in crate::app) fn squares(&self) -> Vec<Square> {
        let whole = self.text().trim_end_matches(|c: char| !c.is_ascii_digit());
        notation::squares(self.text()).or_else(|_| notation::squares(whole)).unwrap_or_default()
    }
}

/// Where some typing puts a ship that is shown at `shown`. One square means just there, and its
/// neighbour or the far end gives a direction. Anything longer must spell the whole ship.
pub(in crate::app) fn span(typed: &str, shown: Span, size: Size) -> Result<Span, NotationError> {
    let short_form = match notation::squares(typed)?[..] {
        [only] if size.contains(only) => Some(shown),
        [first, second] if !typed.contains('-') => Span::between(first, second)
            .filter(|pair| [2, shown.length()].contains(&pair.length()))
            .and_then(|_| reaching(first, second, shown.length())),
        _ => None,
    };
    short_form.map_or_else(|| typed.parse(), Ok)
}

/// The span of this length that starts at `from` and runs towards `towards`.
pub(in crate::app) fn reaching(from: Square, towards: Square, length: u8) -> Option<Span> {
    Span::between(from, towards).filter(|_| from != towards)?;
    let reach = |axis: fn(Square) -> u8| axis(towards).cmp(&axis(from)) as i8 * (length as i8 - 1);
    Span::between(from, from.offset(reach(Square::column), reach(Square::row))?)
}
