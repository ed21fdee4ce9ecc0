//! Squares as they are typed on the board's screens, a key at a time.

use crate::app::keys::Typing;
use crate::game::{Size, Square, notation, text};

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
        self.typing_columns(size.width())
    }

    pub(in crate::app) fn typing_columns(&self, columns: u8) -> Typing {
        Typing::Squares { columns, started: self.0.is_some() }
    }

    pub(in crate::app) fn start(&mut self) {
        self.0 = Some(String::new());
    }

    pub(in crate::app) fn push(&mut self, c: char) {
        let text = self.0.get_or_insert_default();
        // The player has switched to a Latin keyboard, and starts again.
        if c.is_ascii_alphabetic() && notation::other_alphabet(text).is_some() {
            text.clear();
        }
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
