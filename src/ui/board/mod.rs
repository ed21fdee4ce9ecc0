//! One sea, with its frame and labels.
//!
//! A [`Board`] draws a [`Chart`] and only the ships it is handed, so the enemy's cannot leak. It
//! first decides what is on each square (`tiling`), and then paints that in `glyphs` or `pixels`.

mod contents;
mod effects;
mod glyphs;
mod pixels;
mod silhouette;
mod tile;
mod tiling;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

pub(super) use contents::Board;
pub(super) use glyphs::legend;
pub(super) use silhouette::{BEAM, Class};
pub(super) use tile::{DrawnShip, Paint};

use super::canvas::{self, Canvas};
use crate::game::{Square, text};
use crate::ui::geometry::{BoardPlace, Grid, NUMBERS_WIDTH, centre};
use crate::ui::theme::{Role, Theme};

/// The corners, a dash and two spaces.
const TITLE_TRIM: usize = 5;

impl Board<'_> {
    /// Returns where its squares are, for a caller that wants their clicks.
    pub(super) fn draw(self, place: BoardPlace, canvas: &mut Canvas<'_>) -> Grid {
        let theme = canvas.theme;
        let in_pixels = place.scale > 1 && theme.has_pixels();
        // A glyph stands between two gaps, so there is one more gap than there are squares.
        let first_gap = u16::from(!in_pixels);
        let Rect { x, y, width, height } = place.area;
        let frame = Rect::new(x + NUMBERS_WIDTH, y, width - NUMBERS_WIDTH - 1 + first_gap, height);
        let origin = Position::new(frame.x + 1 + first_gap, y + 2);
        let (letters, scale) = (canvas.letters, place.scale);
        let grid = Grid { origin, size: letters.size(self.chart.rules().size()), scale, letters };
        if let Some(square) = self.aimed_square() {
            canvas.cursor = centre(grid.area_of(letters.square(square)));
        }
        canvas.render(BoardWidget { board: self, grid, theme, in_pixels }, frame);
        grid
    }

    /// The square under the crosshair, or under the stern of the ship in hand.
    fn aimed_square(&self) -> Option<Square> {
        self.crosshair.or(self.in_hand.map(|ship| ship.span.first()))
    }
}

struct BoardWidget<'a> {
    board: Board<'a>,
    grid: Grid,
    theme: Theme,
    in_pixels: bool,
}

impl Widget for BoardWidget<'_> {
    fn render(self, frame: Rect, buffer: &mut Buffer) {
        let Self { board, grid, theme, in_pixels } = &self;
        let role = if board.is_active { Role::Accent } else { Role::Frame };
        let fits = board.title.chars().count() + TITLE_TRIM <= frame.width.into();
        let title = if fits { &board.title } else { text::first_word(&board.title).0 };
        canvas::frame(*theme, title, role).render(frame, buffer);
        self.label(frame, buffer);
        let tiles = tiling::pictured(tiling::tiles(board), grid.letters);
        if *in_pixels {
            pixels::paint(&tiles, *grid, *theme, buffer);
        } else {
            glyphs::paint(&tiles, *grid, *theme, buffer);
        }
    }
}

impl BoardWidget<'_> {
    fn label(&self, frame: Rect, buffer: &mut Buffer) {
        let Self { board, grid, theme, .. } = self;
        let aimed = board.aimed_square().map(|square| grid.letters.square(square));
        let style =
            |is_lit: bool| if is_lit { theme.badge(Role::Accent) } else { theme.fg(Role::Dim) };
        for square in grid.size.squares() {
            let centre = centre(grid.area_of(square));
            if square.row() == 0 {
                let is_lit = aimed.is_some_and(|aimed| aimed.column() == square.column());
                let mut label = grid.letters.column_label(square);
                // Small squares leave no room between numbers of two digits, except for the last.
                if grid.scale == 1 && square.column() + 1 < grid.size.width() {
                    label.drain(..label.len() - 1);
                }
                buffer.set_string(centre.x, frame.y + 1, label, style(is_lit));
            }
            if square.column() == 0 {
                let is_lit = aimed.is_some_and(|aimed| aimed.row() == square.row());
                let label = format!("{:>2}", grid.letters.row_label(square));
                buffer.set_string(frame.x - NUMBERS_WIDTH, centre.y, label, style(is_lit));
            }
        }
    }
}
