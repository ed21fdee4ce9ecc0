//! The line editor that is used for every name, rule, invitation, line of chat and typed square.

use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use crate::app::keys::{Action, LineState, Typing};
use crate::game::{Size, Square, text};

/// A line of text being typed.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    input: Input,
    /// The most graphemes that the line may have.
    limit: usize,
}

impl Field {
    pub(in crate::app) fn new(text: Option<impl ToString>, limit: usize) -> Self {
        Self { input: Input::new(text.map(|text| text.to_string()).unwrap_or_default()), limit }
    }

    pub(crate) fn text(&self) -> &str {
        self.input.value()
    }

    /// The text before the caret, and that after it.
    pub(crate) fn split_at_caret(&self) -> (&str, &str) {
        let caret = self.text().char_indices().nth(self.input.cursor());
        self.text().split_at(caret.map_or(self.text().len(), |(at, _)| at))
    }

    /// Applies an action that types or edits, and ignores any other.
    pub(in crate::app) fn edit(&mut self, action: Action) {
        match action {
            Action::Type(c) if text::is_joiner(c) || !text::is_invisible(c) => {
                self.request(InputRequest::InsertChar(c));
            }
            Action::Edit(request) => self.request(request),
            Action::Erase => self.erase(),
            _ => {}
        }
    }

    /// Applies an edit, unless it would make the text longer than the limit.
    fn request(&mut self, request: InputRequest) {
        let mut edited = self.input.clone();
        edited.handle(request);
        let value = edited.value();
        if value.len() <= self.text().len() || text::cut(value, self.limit) == value {
            self.input = edited;
        }
    }

    /// Backspace erases an emoji whole, but a letter's accents and vowel signs one at a time, as
    /// they were typed.
    fn erase(&mut self) {
        let (before, _) = self.split_at_caret();
        let mut kept = before.graphemes(true).next_back().unwrap_or_default().to_owned();
        kept.pop();
        self.input.handle(InputRequest::DeletePrevChar);
        if kept.starts_with(char::is_alphabetic) {
            kept.chars().for_each(|c| self.request(InputRequest::InsertChar(c)));
        }
    }
}

/// A line at a board has room for the longest ship, spelled square by square.
const MAX_TYPED_CHARS: usize = 130;

/// The line that is typed at a board: a square, a ship's place, or a friend's answer.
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

    /// What the keys do to this line, at a board of this size.
    pub(in crate::app) fn typing(&self, size: Size) -> Typing {
        let state = match text::fold(self.text()).as_str() {
            _ if self.0.is_none() => LineState::NotBegun,
            "q" | "quit" => LineState::Quit,
            line if line.len() <= 1 || line.parse::<Square>().is_ok() => LineState::Square,
            _ => LineState::Words,
        };
        Typing::Squares { columns: size.width(), line: state }
    }

    /// Applies an action that types or edits. Returns false for any other action.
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backspace_takes_a_sign_from_its_letter_and_an_emoji_whole() {
        for (typed, left) in [("กิ", "ก"), ("कि", "क"), ("Sam", "Sa"), ("a👩‍👧", "a"), ("🇳🇿", "")]
        {
            let mut field = Field::new(Some(typed), 10);
            field.edit(Action::Erase);
            assert_eq!(field.text(), left);
        }
    }

    #[test]
    fn nothing_passes_the_limit() {
        let mut field = Field::new(Some("abc"), 4);
        field.edit(Action::Edit(InputRequest::DeleteFromStart));
        (0..2).for_each(|_| field.edit(Action::Edit(InputRequest::Yank)));
        "de".chars().for_each(|c| field.edit(Action::Type(c)));
        assert_eq!(field.text(), "abcd");
    }
}
