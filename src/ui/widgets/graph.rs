//! A bar graph of values above and below zero, with a title and a scale. It is drawn by the pixel,
//! or in whole cells if the terminal cannot give a cell two colours.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::ui::pixels::Pixels;
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};

/// The scale reaches at least this far on each side of zero, and ends on a multiple of this.
const STEP: f64 = 5.0;
const SCALE_WIDTH: u16 = 4;
/// Bars at least this wide give up their last column, so that they can be told apart.
const WIDE_BAR: usize = 4;

pub(crate) struct Graph<'a> {
    pub(crate) title: String,
    /// The bars' heights, from left to right. There must be at least one. Higher is better.
    pub(crate) values: Vec<f64>,
    /// Gives the label for a value on the scale.
    pub(crate) scale: &'a dyn Fn(f64) -> String,
    /// The labels under the first value and the last.
    pub(crate) ends: [String; 2],
    /// Symbols to set just beyond the tips of some values, by index. Later ones cover earlier ones.
    pub(crate) marks: Vec<(usize, &'static str, Role)>,
    /// The index of the value to point at.
    pub(crate) cursor: Option<usize>,
}

impl Graph<'_> {
    /// Draws the graph. Returns the area of each column, with the index of the value that it shows.
    pub(crate) fn draw(self, area: Rect, surface: &mut Surface<'_>) -> Vec<(Rect, usize)> {
        let [title, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let [scale, rest] = Layout::horizontal([Length(SCALE_WIDTH), Fill(1)]).areas(rest);
        let [plot, axis] = Layout::vertical([Fill(1), Length(1)]).areas(rest);
        let (count, width) = (self.values.len(), usize::from(plot.width));
        let reach = |sign: f64| {
            let furthest = self.values.iter().map(|value| sign * value).fold(STEP, f64::max);
            sign * (furthest / STEP).ceil() * STEP
        };
        let (high, low) = (reach(1.0), reach(-1.0));
        let pixel_row = |value: f64| {
            ((high - value) / (high - low) * f64::from(2 * plot.height - 1)).round() as i32
        };
        // A column that several values share shows the last, so the graph ends on the final value.
        let index_in = |column: usize| ((column + 1) * count).div_ceil(width) - 1;
        let middle_of = |index: usize| index * width / count + (width - 1) / count / 2;
        let cursor = self.cursor.map(|index| middle_of(index) as u16);

        let (mut picture, zero) = (Pixels::new(plot), pixel_row(0.0));
        for x in 0..plot.width {
            let index = index_in(x.into());
            let is_gap = width >= WIDE_BAR * count && index_in(usize::from(x) + 1) != index;
            let tip = if is_gap { zero } else { pixel_row(self.values[index]) };
            for y in 0..picture.height {
                let colour = match y {
                    _ if cursor == Some(x) && y == tip => Role::Accent,
                    _ if cursor == Some(x) => Role::Ripple,
                    _ if (tip..zero).contains(&y) => Role::Good,
                    _ if y > zero && y <= tip => Role::Bad,
                    _ if y == zero => Role::Frame,
                    _ => Role::Band,
                };
                picture.set(x.into(), y, colour);
            }
        }
        match surface.theme.has_half_blocks() {
            true => picture.draw(surface),
            false => draw_in_blocks(&picture, plot, surface),
        }

        surface.render(surface.strong(self.title, Role::Text), title);
        for value in [high, low, 0.0] {
            let row = Rect { y: plot.y + pixel_row(value) as u16 / 2, height: 1, ..scale };
            surface.write(format!("{:>3} ", (self.scale)(value)), Role::Dim, row);
        }
        let [first, last] = self.ends.map(|label| Line::from(surface.span(label, Role::Dim)));
        surface.render(first, axis);
        surface.render(last.right_aligned(), axis);
        for (index, symbol, role) in self.marks {
            let x = middle_of(index);
            let tip = pixel_row(self.values[index_in(x)]);
            let beyond = if tip > zero { tip / 2 + 1 } else { tip / 2 - 1 };
            let y = plot.y + beyond.clamp(0, i32::from(plot.height) - 1) as u16;
            let mark = Span::styled(symbol, surface.theme.on(role, Role::Band).bold());
            surface.render(mark, Rect::new(plot.x + x as u16, y, 1, 1));
        }
        plot.columns().zip((0..width).map(index_in)).collect()
    }
}

/// Gives each cell the glyph for the more important of its two pixels.
fn draw_in_blocks(picture: &Pixels, plot: Rect, surface: &mut Surface<'_>) {
    let blocks = [
        (Role::Accent, 'o'),
        (Role::Ripple, '│'),
        (Role::Good, '█'),
        (Role::Bad, glyph::SUNK),
        (Role::Frame, '─'),
    ];
    for at in plot.positions() {
        let pixels = picture.cell(at);
        if let Some((role, block)) = blocks.into_iter().find(|it| pixels.contains(&Some(it.0))) {
            surface.write(block, role, Rect::new(at.x, at.y, 1, 1));
        }
    }
}
