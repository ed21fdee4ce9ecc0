//! Large letters, from the pixel font in `assets/font.txt`.

use std::sync::LazyLock;

use ratatui::text::Text;

use super::theme::{Charset, Theme};

/// The font's rows, each split into letters at its `|` signs. The first row names the letters, and
/// the rows under it draw them.
static FONT: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    include_str!("../../assets/font.txt").lines().map(|row| row.split('|').collect()).collect()
});
/// In pixels.
pub(crate) const LETTER_HEIGHT: i32 = 5;

/// Which pixels are set in one row of a word in large letters. A letter that the font lacks is
/// left out.
pub(crate) fn lettering(word: &str, row: i32) -> Vec<bool> {
    let Some(shapes) = FONT.get(1 + row as usize) else { return Vec::new() };
    let letters = word.chars().filter_map(|c| FONT[0].iter().position(|name| name.starts_with(c)));
    let spaced = letters.flat_map(|letter| " ".bytes().chain(shapes[letter].bytes()));
    spaced.skip(1).map(|pixel| pixel == b'#').collect()
}

/// A word in large letters, three rows high. If the terminal has no half blocks, the word comes
/// back as one row of ordinary text.
pub(crate) fn headline(word: &str, theme: Theme) -> Text<'static> {
    if theme.capabilities.charset != Charset::Unicode {
        return Text::from(word.to_owned());
    }
    let line = |row| {
        let (upper, lower) = (lettering(word, row), lettering(word, row + 1));
        let cell = |(x, &is_upper)| match (is_upper, lower.get(x) == Some(&true)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        upper.iter().enumerate().map(cell).collect::<String>()
    };
    Text::from_iter([0, 2, 4].map(line))
}
