//! Where a board's squares are on the screen, and which of them are in view.
//!
//! With `--letters rows`, a board is shown flipped about its diagonal. The squares and sizes here
//! are as they lie on the screen, and `Letters` converts between those and the game's own.

use std::ops::Range;

use ratatui::layout::{self, Position, Rect};

use super::layout::{holds, last_row, right_of};
use crate::game::{Letters, Size, Span, Square};

/// The columns to the left of a board's squares, for the rows' labels and a space.
pub(crate) const LABELS_WIDTH: u16 = 3;
/// A row above the squares for the columns' labels, and a row below them for the caption.
const BORDER_HEIGHT: u16 = 2;

/// Where a board goes on the screen, and how large it is drawn. If the place is too small for every
/// square, the board scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoardPlace {
    /// This includes the labels, the caption and any scroll bars.
    pub(crate) area: Rect,
    /// How many rows a square takes, from 1 to 3.
    pub(crate) scale: u16,
    /// Whether the board is drawn in pixels and not in glyphs, if the terminal allows. A board of
    /// the smallest squares is a picture only beside a larger one, so that the two match.
    pub(crate) is_picture: bool,
    /// How many columns and rows of squares there is room for.
    pub(super) squares: layout::Size,
}

/// How many columns and rows of a board have scrolled out of view, to the left and above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scroll {
    columns: u16,
    rows: u16,
}

/// The squares of one board on the screen. A square is `2 * scale` by `scale` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    /// The top left cell of the first square in view.
    pub(crate) origin: Position,
    /// The part of the board that is in view, counted in squares.
    pub(crate) view: Rect,
    pub(crate) scale: u16,
    pub(crate) letters: Letters,
}

impl BoardPlace {
    /// A place for the whole board, with squares of this scale. [`Self::at`] then moves it into
    /// position.
    pub(super) fn whole(size: Size, scale: u16) -> Self {
        let squares = layout::Size::new(size.width().into(), size.height().into());
        let width = LABELS_WIDTH + 2 * scale * squares.width;
        let height = BORDER_HEIGHT + scale * squares.height;
        Self { area: Rect::new(0, 0, width, height), scale, is_picture: scale > 1, squares }
    }

    /// A place for as many of the smallest squares as fit in `room`. If some squares are left out,
    /// scroll bars take a column and a row.
    pub(super) fn within(size: Size, room: layout::Size) -> Self {
        let whole = Self::whole(size, 1);
        if holds(room.into(), whole.area.as_size()) {
            return whole;
        }
        let columns = whole.squares.width.min((room.width - LABELS_WIDTH - 1) / 2);
        let rows = whole.squares.height.min(room.height - BORDER_HEIGHT - 1);
        let area = Rect::new(0, 0, LABELS_WIDTH + 2 * columns + 1, BORDER_HEIGHT + rows + 1);
        Self { area, squares: layout::Size::new(columns, rows), ..whole }
    }

    pub(super) fn at(self, x: u16, y: u16) -> Self {
        Self { area: Rect { x, y, ..self.area }, ..self }
    }

    pub(crate) fn caption(self) -> Rect {
        right_of(last_row(self.area), LABELS_WIDTH)
    }

    pub(crate) fn shows_all_of(self, size: Size) -> bool {
        usize::from(self.squares.width * self.squares.height) == size.area()
    }

    /// The squares that are in view here, when a board of this size has scrolled this far.
    pub(crate) fn grid(self, size: Size, scroll: Scroll, letters: Letters) -> Grid {
        let board = Rect::new(0, 0, size.width().into(), size.height().into());
        let view = Rect { x: scroll.columns, y: scroll.rows, ..self.squares.into() }.clamp(board);
        let origin = Position::new(self.area.x + LABELS_WIDTH, self.area.y + 1);
        Grid { origin, view, scale: self.scale, letters }
    }
}

impl Scroll {
    /// Moves the view as little as it takes to show these squares and a margin round them.
    pub(crate) fn to_show(span: Span, margin: u16, view: Rect) -> Self {
        let wanted = |axis: fn(Square) -> u8| {
            let (first, last) = (u16::from(axis(span.first())), u16::from(axis(span.last())));
            first.saturating_sub(margin)..last + 1 + margin
        };
        let slide = |start: u16, length: u16, wanted: Range<u16>| {
            start.max(wanted.end.saturating_sub(length)).min(wanted.start)
        };
        Self {
            columns: slide(view.x, view.width, wanted(Square::column)),
            rows: slide(view.y, view.height, wanted(Square::row)),
        }
    }
}

impl Grid {
    /// The squares in view, in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        self.view.positions().filter_map(|at| Square::new(at.x as u8, at.y as u8))
    }

    /// The index of a square in [`Self::squares`], if it is in view.
    pub(crate) fn index(self, square: Square) -> Option<usize> {
        let (at, view) = (Position::new(square.column().into(), square.row().into()), self.view);
        view.contains(at).then(|| usize::from((at.y - view.y) * view.width + at.x - view.x))
    }

    /// The cells that the squares in view cover.
    pub(crate) fn area(self) -> Rect {
        let Position { x, y } = self.origin;
        Rect::new(x, y, 2 * self.scale * self.view.width, self.scale * self.view.height)
    }

    /// The length of a square's side, in pixels.
    pub(crate) fn side(self) -> i32 {
        2 * i32::from(self.scale)
    }

    /// The top left pixel of a square. It is outside the picture if the square is out of view.
    pub(crate) fn first_pixel(self, square: Square) -> (i32, i32) {
        let pixel = |line: u8, first: u16| (i32::from(line) - i32::from(first)) * self.side();
        (pixel(square.column(), self.view.x), pixel(square.row(), self.view.y))
    }

    /// The cells of a square that is in view.
    pub(crate) fn area_of(self, square: Square) -> Rect {
        let (width, height) = (2 * self.scale, self.scale);
        let x = self.origin.x + (u16::from(square.column()) - self.view.x) * width;
        let y = self.origin.y + (u16::from(square.row()) - self.view.y) * height;
        Rect { x, y, width, height }
    }

    /// The square at this position on the screen. Unlike the other squares here, it has been
    /// converted back to the game's own coordinates.
    pub(crate) fn square_at(self, position: Position) -> Option<Square> {
        let column = position.x.checked_sub(self.origin.x)? / (2 * self.scale);
        let row = position.y.checked_sub(self.origin.y)? / self.scale;
        let (column, row) = (column + self.view.x, row.saturating_add(self.view.y));
        let square = Square::new(column.try_into().ok()?, row.try_into().ok()?)?;
        self.index(square).map(|_| self.letters.square(square))
    }
}
