//! Where a board's squares are on the screen, and which of them are in view.

use std::ops::Range;

use ratatui::layout::{self, Position, Rect};

use crate::game::{Letters, Size, Span, Square};

pub(crate) const LARGEST_SCALE: u16 = 3;
/// Left of a board's frame, for the row numbers.
pub(crate) const NUMBERS_WIDTH: u16 = 2;
/// What the labels and the frame add to a board's squares.
const TRIM: layout::Size = layout::Size::new(NUMBERS_WIDTH + 3, 3);

/// The room that a board takes, with its labels and frame. With too little, the board scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoardPlace {
    pub(crate) area: Rect,
    pub(crate) scale: u16,
}

/// How many columns and rows of a board have scrolled out of view, to the left and above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scroll {
    columns: u16,
    rows: u16,
}

/// The squares of one board's picture on the screen. A square is `2 * scale` by `scale` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    /// Of the first square in view.
    pub(crate) origin: Position,
    /// The part of the picture that is in view, counted in squares.
    pub(crate) view: Rect,
    pub(crate) scale: u16,
    pub(crate) letters: Letters,
}

impl BoardPlace {
    /// What a whole board needs.
    pub(crate) fn extent(size: Size, scale: u16) -> layout::Size {
        let (columns, rows) = (u16::from(size.width()), u16::from(size.height()));
        layout::Size::new(TRIM.width + 2 * scale * columns, TRIM.height + scale * rows)
    }

    /// What as much of a board of small squares as fits in this room needs.
    pub(super) fn extent_within(size: Size, room: layout::Size) -> layout::Size {
        let whole = Self::extent(size, 1);
        let width = room.width - (room.width - TRIM.width) % 2;
        layout::Size::new(whole.width.min(width), whole.height.min(room.height))
    }

    pub(super) fn at_top_of(self, column: Rect) -> Self {
        Self { area: column.resize(self.area.as_size()), ..self }
    }

    /// The squares that there is room for, from where the board has scrolled to.
    pub(crate) fn view(self, size: Size, scroll: Scroll) -> Rect {
        let columns = (self.area.width - TRIM.width) / (2 * self.scale);
        let rows = (self.area.height - TRIM.height) / self.scale;
        let board = Rect::new(0, 0, size.width().into(), size.height().into());
        Rect::new(scroll.columns, scroll.rows, columns, rows).clamp(board)
    }
}

impl Scroll {
    /// The least move of a view that shows these squares, and a margin round them.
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
    pub(crate) fn shows(self, square: Square) -> bool {
        self.view.contains(Position::new(square.column().into(), square.row().into()))
    }

    /// Of a square that is in view.
    pub(crate) fn area_of(self, square: Square) -> Rect {
        let (width, height) = (2 * self.scale, self.scale);
        let x = self.origin.x + (u16::from(square.column()) - self.view.x) * width;
        let y = self.origin.y + (u16::from(square.row()) - self.view.y) * height;
        Rect { x, y, width, height }
    }

    /// The square of the board that is pictured here.
    pub(crate) fn square_at(self, position: Position) -> Option<Square> {
        let column = position.x.checked_sub(self.origin.x)? / (2 * self.scale);
        let row = position.y.checked_sub(self.origin.y)? / self.scale;
        let (column, row) = (column + self.view.x, row.saturating_add(self.view.y));
        Square::new(column.try_into().ok()?, row.try_into().ok()?)
            .filter(|&at| self.shows(at))
            .map(|at| self.letters.square(at))
    }
}
