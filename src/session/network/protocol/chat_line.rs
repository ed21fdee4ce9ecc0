//! What one player says to the other.

use std::fmt;

use crate::game::text;

/// Text that is safe to show, and short enough for a line of the link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChatLine(String);

impl ChatLine {
    pub(crate) const MAX_CHARS: usize = 100;
    const MAX_BYTES: usize = 1000;

    pub(crate) fn new(typed: &str) -> Self {
        let mut line = text::clean_to(typed, Self::MAX_CHARS);
        while line.len() > Self::MAX_BYTES {
            line = text::clean_to(&line, text::length(&line) - 1);
        }
        Self(line)
    }

    pub(crate) fn is_blank(&self) -> bool {
        text::is_blank(&self.0)
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_only_text_and_fits_the_link() {
        let line = ChatLine::new(" nice\u{1b}[2J\u{9b}\u{7}\nresign\u{202e} ");
        assert_eq!(line.to_string(), "nice[2J resign");
        assert_eq!(ChatLine::new(&"x".repeat(500)).to_string(), "x".repeat(100));
        let family = "\u{1F468}\u{200D}\u{1F469}\u{200D}\u{1F467}\u{200D}\u{1F466}";
        assert_eq!(ChatLine::new(&family.repeat(100)).to_string(), family.repeat(40));
    }
}
