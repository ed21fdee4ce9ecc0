//! Fitting words into the room there is.

use ratatui::text::{Line, Span};

/// The same less as many of its last clauses as it takes, if it is too wide. So a sentence for the
/// screen says the most important thing first.
pub(super) fn abridged(span: Span<'_>, width: u16) -> Span<'_> {
    let width = usize::from(width);
    if span.width() <= width {
        return span;
    }
    let text = &span.content;
    let full_stop = if text.ends_with(['.', '!']) { "." } else { "" };
    let pauses = text.rmatch_indices(['.', '!', ',', ';', ':']);
    let mut shorter = (pauses.filter(|(at, _)| text[at + 1..].starts_with(' ')))
        .map(|(at, _)| Span::styled(format!("{}{full_stop}", &text[..at]), span.style));
    shorter.find(|shorter| shorter.width() <= width).unwrap_or_else(|| span.clone())
}

/// How many rows a line takes when it is wrapped.
pub(super) fn wrapped_height(line: &Line<'_>, width: u16) -> u16 {
    let width = usize::from(width.max(1));
    if line.width() <= width {
        return 1;
    }
    let (mut rows, mut used) = (1, 0);
    for word in line.to_string().split(' ').map(|word| Span::raw(word).width()) {
        if used > 0 && used + word > width {
            (rows, used) = (rows + 1, 0);
        }
        let breaks = word.saturating_sub(1) / width;
        (rows, used) = (rows + breaks, used + word - breaks * width + 1);
    }
    rows as u16
}

pub(super) fn total_height(lines: &[Line<'_>], width: u16) -> u16 {
    lines.iter().map(|line| wrapped_height(line, width)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_loses_whole_clauses() {
        let within = |width| abridged("All 5 chosen. Enter fires, or not.".into(), width).content;
        assert_eq!(within(34), "All 5 chosen. Enter fires, or not.");
        assert_eq!(within(33), "All 5 chosen. Enter fires.");
        assert_eq!(within(13), "All 5 chosen.");
    }

    #[test]
    fn words_wrap_whole_unless_they_are_too_long() {
        let height = |text: &str| wrapped_height(&text.into(), 7);
        assert_eq!(["", "one two", "one two six", "a abcdefghijklmno"].map(height), [1, 1, 2, 4]);
    }
}
