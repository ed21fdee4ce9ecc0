//! The line that is typed at a board: a square, a ship's place, or a friend's answer.

use super::field::Field;
use crate::app::keys::{Action, SoFar, Typing};
use crate::game::{Size, Square, notation, text};

/// Room for the longest ship spelled square by square.
const MAX_TYPED_CHARS: usize = 130;

#[derive(Clone, Debug, Default)]
pub(crate) struct TypedSquares(Option<Field>);

impl TypedSquares {
    /// The line being typed, once one is begun.
    pub(crate) fn field(&self) -> Option<&Field> {
        self.0.as_ref()
    }

    pub(crate) fn text(&self) -> &str {
        self.field().map_or("", Field::text)
    }

    pub(in crate::app) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub(in crate::app) fn typing(&self, size: Size) -> Typing {
        let so_far = match text::fold(self.text()).as_str() {
            _ if self.0.is_none() => SoFar::NotBegun,
            "q" | "quit" => SoFar::Quit,
            line if line.len() <= 1 || line.parse::<Square>().is_ok() => SoFar::Square,
            _ => SoFar::Words,
        };
        Typing::Squares { columns: size.width(), so_far }
    }

    /// Follows an action. Returns whether it was one of typing.
    pub(in crate::app) fn edit(&mut self, action: Action) -> bool {
        let begin = || Field::new(None::<Square>, MAX_TYPED_CHARS);
        match action {
            Action::StartTyping => _ = self.0.get_or_insert_with(begin),
            Action::CancelTyping => self.0 = None,
            Action::Erase if self.0.is_none() => return false,
            Action::Type(_) | Action::Edit(_) | Action::Erase => {
                self.0.get_or_insert_with(begin).edit(action);
                self.0.take_if(|field| field.text().is_empty());
            }
            _ => return false,
        }
        true
    }

    /// Ends the line, and returns it unless it is empty.
    pub(in crate::app) fn take(&mut self) -> Option<String> {
        self.0.take().map(|field| field.text().to_owned()).filter(|text| !text.is_empty())
    }

    /// The whole squares so far, less any half-typed one at the end.
    pub(in crate::app) fn squares(&self) -> Vec<Square> {
        let whole = self.text().trim_end_matches(|c: char| !c.is_ascii_digit());
        notation::squares(self.text()).or_else(|_| notation::squares(whole)).unwrap_or_default()
    }
}
