//! Pictures made of square pixels, two to a cell.

use ratatui::layout::{Position, Rect};

use super::surface::Surface;
use super::theme::{Role, glyph};

/// A picture that starts transparent. Pixels are counted from its top left corner, and whatever is
/// drawn beyond its edges is cut off.
pub(crate) struct Pixels {
    area: Rect,
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// In reading order. `None` is transparent.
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
