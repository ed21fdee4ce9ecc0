//! A word or a number in large letters, three rows high.

use ratatui::text::{Line, Text};

use crate::ui::theme::{Charset, Theme};

/// The picture of a letter, in five rows of pixels.
fn pixels(letter: char) -> [&'static str; 5] {
    match letter {
        'A' => ["###", "# #", "###", "# #", "# #"],
        'B' => ["###", "# #", "## ", "# #", "###"],
        'D' => ["## ", "# #", "# #", "# #", "## "],
        'E' => ["###", "#  ", "## ", "#  ", "###"],
        'H' => ["# #", "# #", "###", "# #", "# #"],
        'I' => ["#", "#", "#", "#", "#"],
        'L' => ["#  ", "#  ", "#  ", "#  ", "###"],
        'N' => ["#  #", "## #", "# ##", "#  #", "#  #"],
        'P' => ["###", "# #", "###", "#  ", "#  "],
        'S' | '5' => ["###", "#  ", "###", "  #", "###"],
        'T' => ["###", " # ", " # ", " # ", " # "],
        'U' => ["# #", "# #", "# #", "# #", "###"],
        'W' => ["#   #", "#   #", "# # #", "# # #", " # # "],
        'Y' => ["# #", "# #", "###", " # ", " # "],
        'O' | '0' => ["###", "# #", "# #", "# #", "###"],
        '1' => [" # ", "## ", " # ", " # ", "###"],
        '2' => ["###", "  #", "###", "#  ", "###"],
        '3' => ["###", "  #", " ##", "  #", "###"],
        '4' => ["# #", "# #", "###", "  #", "  #"],
        '6' => ["###", "#  ", "###", "# #", "###"],
        '7' => ["###", "  #", "  #", "  #", "  #"],
        '8' => ["###", "# #", "###", "# #", "###"],
        '9' => ["###", "# #", "###", "  #", "###"],
        '!' => ["#", "#", "#", " ", "#"],
        _ => [" "; 5],
    }
}

/// It knows the digits, and the letters of BATTLESHIP, YOU, WIN, LOSE and END. Without half blocks, it
/// is the word as it is.
pub(crate) fn headline(word: &str, theme: Theme) -> Text<'static> {
    if theme.capabilities.charset != Charset::Unicode {
        return Text::from(word.to_owned());
    }
    let row = |y: usize| -> Vec<bool> {
        let rows: Vec<_> =
            word.chars().map(|letter| pixels(letter).get(y).copied().unwrap_or("")).collect();
        rows.join(" ").chars().map(|pixel| pixel == '#').collect()
    };
    let line = |y| {
        let (upper, lower) = (row(y), row(y + 1));
        let cell = |(x, &is_upper)| match (is_upper, lower.get(x) == Some(&true)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        Line::from(upper.iter().enumerate().map(cell).collect::<String>())
    };
    [0, 2, 4].into_iter().map(line).collect()
}
