//! One sea, with its frame and labels.
//!
//! A [`Board`] draws a [`Chart`] and only the ships it is handed, so the enemy's cannot leak. It
//! first decides what is on each square (`tile`), and then paints that in `glyphs` or `pixels`.

mod effects;
mod glyphs;
mod pixels;
mod tile;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

pub(super) use glyphs::legend;
pub(super) use tile::{DrawnShip, Paint};

use super::canvas::{self, Canvas};
use crate::app::play::flash::Flash;
use crate::game::{Chart, Span, Square, SquareSet, text};
use crate::ui::geometry::{BoardPlace, Grid, NUMBERS_WIDTH};
use crate::ui::theme::{Role, Theme};

/// The corners, a dash and two spaces.
const TITLE_TRIM: usize = 5;

pub(super) struct Board<'a> {
    pub(super) title: String,
    pub(super) chart: &'a Chart,
    pub(super) ships: &'a [Span],
    /// A ship being placed, over everything else.
    pub(super) in_hand: Option<DrawnShip>,
    /// Squares that must be water.
    pub(super) cleared: SquareSet,
    pub(super) pencil: SquareSet,
    pub(super) last_shots: SquareSet,
    /// A chance for each untried square.
    pub(super) heat: Option<&'a dyn Fn(Square) -> f64>,
    pub(super) crosshair: Option<Square>,
    pub(super) flashes: Vec<Flash>,
    /// Whether this is where the next move is made.
    pub(super) is_active: bool,
}

impl<'a> Board<'a> {
    pub(super) fn new(title: impl Into<String>, chart: &'a Chart) -> Self {
        Self {
            title: title.into(),
            chart,
            ships: &[],
            in_hand: None,
            cleared: chart.cleared(),
            pencil: SquareSet::default(),
            last_shots: SquareSet::default(),
            heat: None,
            crosshair: None,
            flashes: Vec::new(),
            is_active: false,
        }
    }

    /// Returns where its squares are, for a caller that wants their clicks.
    pub(super) fn draw(self, place: BoardPlace, canvas: &mut Canvas<'_>) -> Grid {
        let theme = canvas.theme;
        let in_pixels = place.scale > 1 && theme.has_pixels();
        // A glyph stands between two gaps, so there is one more gap than there are squares.
        let first_gap = u16::from(!in_pixels);
        let Rect { x, y, width, height } = place.area;
        let frame = Rect::new(x + NUMBERS_WIDTH, y, width - NUMBERS_WIDTH - 1 + first_gap, height);
        let origin = Position::new(frame.x + 1 + first_gap, y + 2);
        let grid = Grid { origin, size: self.chart.rules().size(), scale: place.scale };
        canvas.render(Placed { board: self, grid, theme, in_pixels }, frame);
        grid
    }
}

struct Placed<'a> {
    board: Board<'a>,
    grid: Grid,
    theme: Theme,
    in_pixels: bool,
}

impl Widget for Placed<'_> {
    fn render(self, frame: Rect, buffer: &mut Buffer) {
        let Self { board, grid, theme, in_pixels } = &self;
        let role = if board.is_active { Role::Accent } else { Role::Frame };
        let fits = board.title.chars().count() + TITLE_TRIM <= frame.width.into();
        let title = if fits { &board.title } else { text::first_word(&board.title).0 };
        canvas::frame(*theme, title, role).render(frame, buffer);
        self.label(frame, buffer);
        let tiles = tile::tiles(board);
        if *in_pixels {
            pixels::paint(&tiles, *grid, *theme, buffer);
        } else {
            glyphs::paint(&tiles, *grid, *theme, buffer);
        }
    }
}

impl Placed<'_> {
    fn label(&self, frame: Rect, buffer: &mut Buffer) {
        let Self { board, grid, theme, .. } = self;
        let aimed = board.crosshair.or(board.in_hand.map(|hull| hull.span.first()));
        let style =
            |is_lit: bool| if is_lit { theme.badge(Role::Accent) } else { theme.fg(Role::Dim) };
        for square in grid.size.squares() {
            let centre = centre(grid.area_of(square));
            if square.row() == 0 {
                let is_lit = aimed.is_some_and(|aimed| aimed.column() == square.column());
                buffer[(centre.x, frame.y + 1)].set_char(square.letter()).set_style(style(is_lit));
            }
            if square.column() == 0 {
                let is_lit = aimed.is_some_and(|aimed| aimed.row() == square.row());
                let number = format!("{:>2}", square.row() + 1);
                buffer.set_string(frame.x - NUMBERS_WIDTH, centre.y, number, style(is_lit));
            }
        }
    }
}

/// The cell of a square that holds its glyph.
fn centre(square: Rect) -> Position {
    Position::new(square.x + (square.width - 1) / 2, square.y + (square.height - 1) / 2)
}
