//! The one line editor, behind every name, rule, invitation, line of chat and typed square.

use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use crate::app::keys::Action;
use crate::game::text;

/// A line of text being typed.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    input: Input,
    /// The most graphemes that it takes.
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

    /// Follows an action, if it is one of typing.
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

    /// Does nothing that would pass the limit.
    fn request(&mut self, request: InputRequest) {
        let mut edited = self.input.clone();
        edited.handle(request);
        let value = edited.value();
        if value.len() <= self.text().len() || text::cut(value, self.limit) == value {
            self.input = edited;
        }
    }

    /// An emoji goes whole, but a letter's signs go one at a time, as they were typed.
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
