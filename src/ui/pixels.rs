//! Pictures made of square pixels, two to a cell, and the large letters that are written in them.

use std::sync::LazyLock;

use ratatui::layout::{Position, Rect};
use ratatui::text::Text;

use super::surface::Surface;
use super::theme::{Charset, Role, Theme, glyph};

/// The first row names each letter, and the rows under it draw the letter. Bars separate letters.
static FONT: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    include_str!("../../assets/font.txt").lines().map(|row| row.split('|').collect()).collect()
});
pub(crate) const LETTER_HEIGHT: i32 = 5;

/// A picture that starts transparent. Pixels are counted from its top left corner, and whatever is
/// drawn beyond its edges is cut off.
pub(crate) struct Pixels {
    area: Rect,
    pub(crate) width: i32,
    pub(crate) height: i32,
    colours: Vec<Option<Role>>,
}

impl Pixels {
    /// A picture that fills these cells of the screen.
    pub(crate) fn new(area: Rect) -> Self {
        let (width, height) = (i32::from(area.width), 2 * i32::from(area.height));
        Self { area, width, height, colours: vec![None; (width * height) as usize] }
    }

    pub(crate) fn set(&mut self, x: i32, y: i32, colour: Role) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            self.colours[(y * self.width + x) as usize] = Some(colour);
        }
    }

    /// Fills a square whose top left pixel is given.
    pub(crate) fn fill(&mut self, left: i32, top: i32, side: i32, colour: Role) {
        for y in top..top + side {
            (left..left + side).for_each(|x| self.set(x, y, colour));
        }
    }

    /// The upper and the lower pixel of the cell at this position on the screen.
    pub(crate) fn cell(&self, at: Position) -> [Option<Role>; 2] {
        let (column, row) = (usize::from(at.x - self.area.x), usize::from(at.y - self.area.y));
        let upper = 2 * row * self.width as usize + column;
        [self.colours[upper], self.colours[upper + self.width as usize]]
    }

    /// Draws another picture of the same size over this one.
    pub(crate) fn cover_with(&mut self, other: &Self) {
        for (under, over) in self.colours.iter_mut().zip(&other.colours) {
            *under = over.or(*under);
        }
    }

    /// Puts the picture on the screen in half blocks. Transparent pixels get the page's colour.
    pub(crate) fn draw(&self, surface: &mut Surface<'_>) {
        let theme = surface.theme;
        for at in self.area.intersection(surface.window).positions() {
            let [upper, lower] = self.cell(at).map(|role| theme.color(role.unwrap_or(Role::Page)));
            let cell = surface.buffer[at].set_fg(upper).set_bg(lower);
            if upper != lower {
                cell.set_char(glyph::TOP_HALF);
            }
        }
    }
}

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
