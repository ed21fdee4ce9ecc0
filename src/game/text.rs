//! Making text from outside safe to show and easy to parse.

const EXCERPT_CHARS: usize = 40;

/// The text without control or invisible characters, with each run of spaces of any kind as one
/// plain space, and none at the ends.
pub(crate) fn clean(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| c.is_whitespace() || !is_invisible(c)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The cleaned text, cut to at most `limit` characters.
pub(crate) fn clean_to(text: &str, limit: usize) -> String {
    clean(text).chars().take(limit).collect::<String>().trim_end().to_owned()
}

/// Enough of the cleaned text to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let cleaned = clean(text);
    match cleaned.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}...", &cleaned[..end]),
        None => cleaned,
    }
}

/// The cleaned text in lower case, with full-width forms and typographic dashes as ASCII.
pub(crate) fn fold(text: &str) -> String {
    clean(text).chars().map(narrow).flat_map(char::to_lowercase).collect()
}

/// The ASCII character that a full-width form or a typographic dash stands for.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{3000}' => ' ',
        '\u{3001}' => ',',
        _ => c,
    }
}

/// The first word, and the rest after one space.
pub(crate) fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// What follows an ASCII keyword in any letter case, if the text starts with that.
pub(crate) fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// Control characters, and the formatting ones that hide or reorder what is shown.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}
