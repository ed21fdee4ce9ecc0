//! Making text from outside safe to show and easy to parse.
//!
//! Text that will be shown goes through [`clean`], so that it can hold no escape code. Text that
//! will be parsed goes through [`fold`], so that letter case and the look of a dash do not matter.

use unicode_segmentation::UnicodeSegmentation;

/// The most graphemes that [`excerpt`] keeps.
const EXCERPT_GRAPHEMES: usize = 40;
/// A grapheme can carry any number of accents, so [`cut`] also limits the text to this many bytes
/// per grapheme. The longest emoji has 35.
const BYTES_PER_GRAPHEME: usize = 40;

/// The text without control or invisible characters, trimmed, and with each run of whitespace as
/// one plain space. A zero-width joiner is kept only between two characters that it can join.
pub(crate) fn clean(text: &str) -> String {
    let is_kept = |&c: &char| c.is_whitespace() || is_joiner(c) || !is_invisible(c);
    let kept: String = text.chars().filter(is_kept).collect();
    let words = kept.split_whitespace().map(without_stray_joiners).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Removes each zero-width joiner that is not between two non-ASCII characters.
fn without_stray_joiners(word: &str) -> String {
    let can_be_joined = |c: char| !c.is_ascii() && !is_joiner(c);
    let mut kept = String::with_capacity(word.len());
    for (at, c) in word.char_indices() {
        let after = &word[at + c.len_utf8()..];
        if !is_joiner(c) || (kept.ends_with(can_be_joined) && after.starts_with(can_be_joined)) {
            kept.push(c);
        }
    }
    kept
}

/// The cleaned text, cut to at most `limit` graphemes.
pub(crate) fn clean_to(text: &str, limit: usize) -> String {
    // The cut may leave a space or a joiner at the end.
    clean(cut(&clean(text), limit))
}

/// Enough of the cleaned text to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let cleaned = clean(text);
    let start = cut(&cleaned, EXCERPT_GRAPHEMES);
    if start == cleaned { cleaned } else { format!("{start}...") }
}

/// The number of graphemes, which are what a reader takes for characters: a letter with its
/// accents, or a whole emoji.
pub(crate) fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

/// The start of the text: at most `limit` graphemes, each of them whole.
pub(crate) fn cut(text: &str, limit: usize) -> &str {
    let max_bytes = limit.saturating_mul(BYTES_PER_GRAPHEME);
    let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
    let end = ends.take(limit).take_while(|&end| end <= max_bytes).last();
    &text[..end.unwrap_or(0)]
}

/// The text in the form that parsers compare: cleaned, in lower case and without joiners.
/// Full-width forms and typographic dashes become ASCII.
pub(crate) fn fold(text: &str) -> String {
    clean(text)
        .chars()
        .filter(|&c| !is_joiner(c))
        .map(narrow)
        .flat_map(char::to_lowercase)
        .collect()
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

/// Splits a line at its first space, into its first word and the rest.
pub(crate) fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// The part of a pasted line that follows the word `command`, or the whole line if that word is
/// missing. The result is folded, and has no quotes, shell prompt, box border or closing
/// punctuation.
pub(crate) fn pasted_after(command: &str, pasted: &str) -> String {
    let is_wrapping = |c: char| "`'\"‘’“”$|".contains(c) || ('─'..='╿').contains(&c);
    let line = fold(&fold(pasted).replace(is_wrapping, " "));
    let words: Vec<&str> = line.trim_end_matches(['.', ',', '!', ' ']).split(' ').collect();
    words.rsplit(|word| *word == command).next().unwrap_or_default().join(" ")
}

/// What follows the keyword, if the text starts with it in any letter case. The keyword is ASCII.
pub(crate) fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// Whether this is a control character, or a formatting character that hides or reorders text.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Whether this is the zero-width joiner or non-joiner. They are invisible, but Persian and emoji
/// are spelled with them.
pub(crate) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}')
}

/// Whether the text would leave no mark on the screen.
pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || is_invisible(c) || has_no_glyph(c))
}

/// Whether this character is safe to print, but draws nothing.
fn has_no_glyph(c: char) -> bool {
    let is_filler = matches!(c, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}');
    let is_empty_symbol = matches!(c, '\u{2800}' | '\u{FFFC}' | '\u{1D159}');
    let is_selector_or_tag =
        matches!(c, '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0000}'..='\u{E0FFF}');
    let is_formatting = matches!(c, '\u{34F}' | '\u{17B4}' | '\u{17B5}' | '\u{206A}'..='\u{206F}')
        || matches!(c, '\u{FFF0}'..='\u{FFFB}' | '\u{1BCA0}'..='\u{1BCA3}')
        || matches!(c, '\u{1D173}'..='\u{1D17A}');
    is_filler || is_empty_symbol || is_selector_or_tag || is_formatting
}
