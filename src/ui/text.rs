//! Measuring text, and fitting it into a given width.

use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

/// Drops clauses from the end of a sentence until it fits this width. A sentence for the screen
/// should therefore say the most important thing first. If not even the first clause fits, the
/// sentence is returned whole.
pub(crate) fn abridged(span: Span<'_>, width: u16) -> Span<'_> {
    let width = usize::from(width);
    if span.width() <= width {
        return span;
    }
    let text = &span.content;
    let full_stop = if text.ends_with(['.', '!']) { "." } else { "" };
    let breaks = text.rmatch_indices(['.', '!', ',', ';', ':']);
    let mut shorter = (breaks.filter(|(at, _)| text[at + 1..].starts_with(' ')))
        .map(|(at, _)| Span::styled(format!("{}{full_stop}", &text[..at]), span.style));
    shorter.find(|shorter| shorter.width() <= width).unwrap_or_else(|| span.clone())
}

pub(crate) fn wrapped<'t>(text: impl Into<Text<'t>>) -> Paragraph<'t> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// How many rows a line takes when it is wrapped.
pub(crate) fn wrapped_height(line: &Line<'_>, width: u16) -> u16 {
    // Wrapping is slow, and most lines need none.
    if line.width() <= width.into() { 1 } else { wrapped(line.clone()).line_count(width) as u16 }
}

/// How many rows these lines take when they are wrapped.
pub(crate) fn total_height(lines: &[Line<'_>], width: u16) -> u16 {
    lines.iter().map(|line| wrapped_height(line, width)).sum()
}

/// Sets items side by side, `gap` columns apart, on as many lines of this width as they take.
/// Unlike wrapping, this never breaks a line inside an item.
pub(crate) fn flow<'t>(items: impl Iterator<Item = Line<'t>>, gap: usize, width: u16) -> Text<'t> {
    let mut text = Text::default();
    for item in items {
        match text.lines.last_mut() {
            Some(line) if line.width() + gap + item.width() <= width.into() => {
                line.extend([Span::raw(" ".repeat(gap))].into_iter().chain(item));
            }
            _ => text.push_line(item),
        }
    }
    text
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
}
