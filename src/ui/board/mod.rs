//! One sea, with its frame and labels.
//!
//! A [`Board`] draws a [`Chart`] and only the ships it is handed, so the enemy's cannot leak. It
//! first decides what is on each square (`contents`), and then paints that in `glyphs` or `pixels`.

mod contents;
mod effects;
mod glyphs;
mod legend;
mod pixels;
mod scroll_bars;
mod ship;
mod tile;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Styled;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

pub(super) use contents::Board;
pub(super) use legend::Legend;
pub(super) use ship::{BEAM, Class, DrawnShip, Paint};

use super::canvas::Canvas;
use crate::game::{Span, Square, text};
use crate::ui::geometry::{BoardPlace, Grid, NUMBERS_WIDTH, Scroll, centre};
use crate::ui::theme::{Role, Theme};
use scroll_bars::ScrollBars;

const CORNERS: usize = 2;
/// How many squares beyond the cursor a board that scrolls keeps in view.
const LOOK_AHEAD: u16 = 2;

impl Board<'_> {
    /// Returns where its squares are, for a caller that wants their clicks.
    pub(super) fn draw(self, place: BoardPlace, canvas: &mut Canvas<'_>) -> Grid {
        let theme = canvas.theme;
        let in_pixels = place.scale > 1 && theme.has_pixels();
        // A glyph stands between two gaps, so there is one more gap than there are squares.
        let first_gap = u16::from(!in_pixels);
        let [_, frame, _] =
            Layout::horizontal([Length(NUMBERS_WIDTH), Fill(1), Length(1 - first_gap)])
                .areas(place.area);
        let origin = Position::new(frame.x + 1 + first_gap, frame.y + 2);
        let (letters, scale) = (canvas.letters, place.scale);
        let size = letters.size(self.chart.rules().size());
        canvas.scroll = self.scroll(place.view(size, canvas.scroll), canvas);
        let grid = Grid { origin, view: place.view(size, canvas.scroll), scale, letters };
        let cursor = self.cursor().map(|span| letters.square(span.first()));
        if let Some(square) = cursor {
            canvas.cursor = centre(grid.area_of(square));
        }
        canvas.render(BoardWidget { board: self, grid, cursor, theme, in_pixels }, frame);
        canvas.render_clickable(ScrollBars { theme, size, grid, cursor }, frame);
        grid
    }

    /// The crosshair, the ship in hand, or the square looked at.
    fn cursor(&self) -> Option<Span> {
        self.crosshair.or(self.looked_at).map(Span::from).or(self.in_hand.map(|ship| ship.span))
    }

    /// The view follows the cursor, or else the last shot. It does not slide from under the mouse.
    fn scroll(&self, view: Rect, canvas: &Canvas<'_>) -> Scroll {
        let last_shot = self.chart.reports().last().map(|report| report.square.into());
        match self.cursor().or(last_shot).map(|span| canvas.letters.span(span)) {
            Some(span) if self.is_pointed_at => Scroll::to_show(span.first().into(), 0, view),
            Some(span) => Scroll::to_show(span, LOOK_AHEAD, view),
            None => canvas.scroll,
        }
    }
}

struct BoardWidget<'a> {
    board: Board<'a>,
    /// As in the picture.
    cursor: Option<Square>,
    grid: Grid,
    theme: Theme,
    in_pixels: bool,
}

impl Widget for BoardWidget<'_> {
    fn render(self, frame: Rect, buffer: &mut Buffer) {
        let Self { board, grid, theme, in_pixels, .. } = &self;
        self.frame(frame.width).render(frame, buffer);
        self.label(frame, buffer);
        let mut tiles = contents::pictured(board.tiles(), grid.letters);
        tiles.retain(|tile| grid.shows(tile.square));
        if *in_pixels {
            pixels::paint(&tiles, *grid, *theme, buffer);
        } else {
            glyphs::paint(&tiles, *grid, *theme, buffer);
        }
    }
}

impl BoardWidget<'_> {
    /// In a hot seat, the board in play has a heavy frame and a badge in its player's colour.
    fn frame(&self, width: u16) -> Block<'static> {
        let Self { board, theme, .. } = self;
        let role = match (board.is_active, board.player) {
            (false, _) => Role::Frame,
            (true, None) => Role::Accent,
            (true, Some(side)) => Role::Player(side),
        };
        let (border, style) = match (board.is_active, board.player) {
            (false, None) => (BorderType::Rounded, theme.bold(Role::Text)),
            (false, Some(side)) => (BorderType::Rounded, theme.fg(Role::Player(side))),
            (true, None) => (BorderType::Rounded, theme.bold(role)),
            (true, Some(_)) => (BorderType::Thick, theme.badge(role)),
        };
        let short = board.short_title.as_deref().unwrap_or(text::first_word(&board.title).0);
        let padded = |title: &str| {
            Line::from(vec![
                border.to_border_set().horizontal_top.into(),
                format!(" {title} ").set_style(style),
            ])
        };
        let fits = |title: &Line<'_>| title.width() + CORNERS <= width.into();
        let title = [&board.title, short].into_iter().map(padded).find(fits);
        let title = title.unwrap_or_else(|| short.to_owned().set_style(style).into());
        Block::bordered().border_type(border).border_style(theme.fg(role)).title(title)
    }

    fn label(&self, frame: Rect, buffer: &mut Buffer) {
        let Self { cursor, grid, theme, .. } = self;
        let style =
            |is_lit: bool| if is_lit { theme.badge(Role::Accent) } else { theme.fg(Role::Dim) };
        let (left, top) = (grid.view.x as u8, grid.view.y as u8);
        for square in (left..grid.view.right() as u8).filter_map(|x| Square::new(x, top)) {
            let is_lit = cursor.is_some_and(|cursor| cursor.column() == square.column());
            let mut label = grid.letters.column_label(square);
            // Small squares leave no room between numbers of two digits, except for the last.
            if grid.scale == 1 && u16::from(square.column()) + 1 < grid.view.right() {
                label.drain(..label.len() - 1);
            }
            buffer.set_string(centre(grid.area_of(square)).x, frame.y + 1, label, style(is_lit));
        }
        for square in (top..grid.view.bottom() as u8).filter_map(|y| Square::new(left, y)) {
            let is_lit = cursor.is_some_and(|cursor| cursor.row() == square.row());
            let label = format!("{:>2}", grid.letters.row_label(square));
            let y = centre(grid.area_of(square)).y;
            buffer.set_string(frame.x - NUMBERS_WIDTH, y, label, style(is_lit));
        }
    }
}
