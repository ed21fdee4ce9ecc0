//! Where things go in a window of a given size.

use ratatui::layout::{self, Position, Rect};

use crate::game::{Letters, Size, Square};

/// The least that any screen needs. It leaves room for a multiplexer's status lines at 80x24.
pub(crate) const SMALLEST_WINDOW: layout::Size = layout::Size::new(80, 22);

pub(crate) const LARGEST_SCALE: u16 = 3;
/// Left of a board's frame, for the row numbers.
pub(crate) const NUMBERS_WIDTH: u16 = 2;
const PANEL_WIDTHS: [u16; 2] = [20, 22];
/// Enough for both classic fleets, beside a board of any height.
const PANEL_HEIGHT: u16 = 13;
const WIDEST_GAP: u16 = 3;
const FOOTER_HEIGHTS: [u16; 2] = [6, 10];
/// It takes the line above it too, so that 120x30 has room for large boards.
const SHORTEST_FOOTER: u16 = 5;
/// The title, the key bar and the line between the boards and the footer.
const TRIM_HEIGHT: u16 = 3;

/// The squares of one board's picture on the screen. A square is `2 * scale` by `scale` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) origin: Position,
    pub(crate) size: Size,
    pub(crate) scale: u16,
    pub(crate) letters: Letters,
}

impl Grid {
    pub(crate) fn area_of(self, square: Square) -> Rect {
        let (width, height) = (2 * self.scale, self.scale);
        let (x, y) = (u16::from(square.column()) * width, u16::from(square.row()) * height);
        Rect::new(self.origin.x + x, self.origin.y + y, width, height)
    }

    /// The square of the board that is pictured here.
    pub(crate) fn square_at(self, position: Position) -> Option<Square> {
        let column = position.x.checked_sub(self.origin.x)? / (2 * self.scale);
        let row = position.y.checked_sub(self.origin.y)? / self.scale;
        Square::new(column.try_into().ok()?, row.try_into().ok()?)
            .filter(|&at| self.size.contains(at))
            .map(|at| self.letters.square(at))
    }
}

/// The room that a board takes, with its labels and frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoardPlace {
    pub(crate) area: Rect,
    pub(crate) scale: u16,
}

impl BoardPlace {
    pub(crate) fn extent(size: Size, scale: u16) -> layout::Size {
        let (columns, rows) = (u16::from(size.width()), u16::from(size.height()));
        layout::Size::new(NUMBERS_WIDTH + 2 * scale * columns + 3, scale * rows + 3)
    }
}

/// Two boards side by side, a panel to their right, and a footer under all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub(crate) left: BoardPlace,
    pub(crate) right: BoardPlace,
    pub(crate) panel: Rect,
    pub(crate) footer: Rect,
}

impl Table {
    /// The layout with the largest equal boards that fit, or else the window that is needed.
    pub(crate) fn fit(window: Rect, size: Size) -> Result<Self, layout::Size> {
        let roomy = |scale| Scales { left: scale, right: scale, footer: FOOTER_HEIGHTS[0] + 2 };
        let candidates = (2..=LARGEST_SCALE).rev().map(roomy).chain([Scales::SMALL]);
        Self::first_that_fits(candidates, window, size)
    }

    /// The same for a game, where the right board is made as large as it can be, at the cost of a
    /// shorter footer or a smaller left board.
    pub(crate) fn fit_game(window: Rect, size: Size) -> Result<Self, layout::Size> {
        let with_each_left = |right| {
            (1..=right).rev().map(move |left| Scales { left, right, footer: SHORTEST_FOOTER - 1 })
        };
        let candidates = (2..=LARGEST_SCALE).rev().flat_map(with_each_left).chain([Scales::SMALL]);
        Self::first_that_fits(candidates, window, size)
    }

    fn first_that_fits(
        mut candidates: impl Iterator<Item = Scales>,
        window: Rect,
        size: Size,
    ) -> Result<Self, layout::Size> {
        let scales = candidates.find(|scales| holds(window, scales.needs(size)));
        let scales = scales.ok_or(Scales::SMALL.needs(size))?;
        let [left, right] =
            [scales.left, scales.right].map(|scale| BoardPlace::extent(size, scale));

        let beside = window.width - left.width - right.width;
        let panel_width = (beside - 2).min(PANEL_WIDTHS[1]);
        let gap = ((beside - panel_width) / 2).min(WIDEST_GAP);
        let top_height = right.height.max(PANEL_HEIGHT);
        let below = body(window).height - top_height;
        let footer_height = (below - 2).clamp(FOOTER_HEIGHTS[0], FOOTER_HEIGHTS[1]).min(below);

        let width = left.width + right.width + 2 * gap + panel_width;
        let all = centred(body(window), width, top_height + 1 + footer_height);
        let board_at = |x, extent: layout::Size, scale| BoardPlace {
            area: Rect::new(x, all.y, extent.width, extent.height),
            scale,
        };
        Ok(Self {
            left: board_at(all.x, left, scales.left),
            right: board_at(all.x + left.width + gap, right, scales.right),
            panel: Rect::new(all.right() - panel_width, all.y, panel_width, top_height),
            footer: Rect::new(
                all.x + NUMBERS_WIDTH,
                all.bottom() - footer_height,
                width - NUMBERS_WIDTH,
                footer_height,
            ),
        })
    }

    /// The same, centred again for a screen with something this wide in place of the right board.
    /// In the usual window the board stays where the battle will have it.
    pub(crate) fn for_one_board(mut self, width: u16) -> Self {
        // The one board takes the larger size.
        self.right.area.x += self.right.area.width - self.left.area.width;
        self.left =
            BoardPlace { area: Rect { x: self.left.area.x, ..self.right.area }, ..self.right };
        let unused = self.panel.right().saturating_sub(self.right.area.x + NUMBERS_WIDTH + width);
        let shift = if self.footer.width > SMALLEST_WINDOW.width { unused / 2 } else { 0 };
        self.left.area.x += shift;
        self.right.area.x += shift;
        [_, self.footer] = split(self.footer, shift);
        self
    }

    /// The same, centred again for a screen with only the right board and the panel.
    pub(crate) fn for_enemy_alone(mut self) -> Self {
        let shift = (self.right.area.x - self.left.area.x) / 2;
        self.right.area.x -= shift;
        self.panel.x -= shift;
        // In the usual window the footer needs all its width.
        if self.footer.width > SMALLEST_WINDOW.width {
            [_, self.footer] = split(self.footer, shift);
        }
        self
    }
}

/// One way to share out a window.
#[derive(Clone, Copy)]
struct Scales {
    left: u16,
    right: u16,
    /// The rows that the footer needs, besides the one above it.
    footer: u16,
}

impl Scales {
    const SMALL: Self = Self { left: 1, right: 1, footer: FOOTER_HEIGHTS[0] };

    fn needs(self, size: Size) -> layout::Size {
        let [left, right] = [self.left, self.right].map(|scale| BoardPlace::extent(size, scale));
        let width = left.width + right.width + 2 + PANEL_WIDTHS[0];
        let height = right.height.max(PANEL_HEIGHT) + TRIM_HEIGHT + self.footer;
        layout::Size::new(width.max(SMALLEST_WINDOW.width), height.max(SMALLEST_WINDOW.height))
    }
}

pub(crate) fn holds(window: Rect, needed: layout::Size) -> bool {
    window.width >= needed.width && window.height >= needed.height
}

/// What lies between the title and the key bar.
pub(crate) fn body(window: Rect) -> Rect {
    window.inner(layout::Margin::new(0, 1))
}

pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height).div_ceil(2),
        width,
        height,
    )
}

/// The cell of a square that holds its glyph.
pub(crate) fn centre(square: Rect) -> Position {
    Position::new(square.x + (square.width - 1) / 2, square.y + (square.height - 1) / 2)
}

/// One line of an area, or an empty one if the area has too few.
pub(crate) fn row(area: Rect, row: u16) -> Rect {
    Rect { height: u16::from(row < area.height), ..below(area, row) }
}

/// An area less its first rows.
pub(crate) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// An area's first columns, and the rest.
pub(crate) fn split(area: Rect, columns: u16) -> [Rect; 2] {
    let width = columns.min(area.width);
    [Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area }]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(board: &str, width: u16, height: u16) -> Result<u16, layout::Size> {
        Table::fit(Rect::new(0, 0, width, height), board.parse().unwrap())
            .map(|table| table.left.scale)
    }

    #[test]
    fn a_game_makes_the_enemys_board_as_large_as_it_can() {
        let scales = |width, height| {
            let table =
                Table::fit_game(Rect::new(0, 0, width, height), "10x10".parse().unwrap()).unwrap();
            [table.left.scale, table.right.scale]
        };
        assert_eq!([scales(80, 24), scales(100, 30), scales(120, 30)], [[1, 1], [1, 2], [2, 2]]);
        assert_eq!([scales(120, 29), scales(140, 40), scales(160, 48)], [[1, 1], [2, 3], [3, 3]]);
    }

    #[test]
    fn squares_grow_with_the_window() {
        assert_eq!(scale("10x10", 80, 24), Ok(1));
        assert_eq!(scale("12x10", 80, 24), Ok(1));
        assert_eq!(scale("10x10", 120, 36), Ok(2));
        assert_eq!(scale("10x10", 160, 45), Ok(3));
        assert_eq!(scale("26x26", 80, 24), Err(layout::Size::new(136, 38)));
    }
}
