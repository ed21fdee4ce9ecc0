//! Sharing a window out between the seas, the words and the side panel.
//!
//! ```text
//! Beside               Stacked                Below
//! sea  other  words    sea  words             sea  other  side
//!             side          side  other       words
//! ```
//!
//! The layout depends only on the window and the board's size, so nothing moves during a game.

use ratatui::layout::{self, Rect};

use super::{BoardPlace, LABELS_WIDTH, body};
use crate::game::Size;

/// The scales of the sea and of the other sea, in order of preference.
const PAIRS: [(u16, u16); 6] = [(3, 3), (3, 2), (2, 2), (3, 1), (2, 1), (1, 1)];
/// As tall as a small classic board, which is room for both sides of the race.
const SIDE_HEIGHT: u16 = 12;
const NARROWEST_SIDE: u16 = 12;
/// Beside a lone sea, the side panel lists the ships by name.
const NARROWEST_LONE_SIDE: u16 = 20;
const NARROWEST_COLUMN: u16 = 30;
const WIDEST_COLUMN: u16 = 38;
/// The words and the side panel, one over the other.
const COLUMN_HEIGHT: u16 = 22;
/// Under large squares, the words have room for a face.
const WORDS_UNDER_LARGE_SQUARES: u16 = 6;
const WORDS_UNDER_SMALL_SQUARES: u16 = 4;
const TALLEST_WORDS_BELOW: u16 = 8;
/// Under the boards, the words are at least this wide if the window is.
const USUAL_LINE: u16 = 76;
/// A sea this wide has room for the status in its caption.
const WIDE_CAPTION: u16 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameLayout {
    /// The sea that the screen is about, such as the one being fired at.
    pub(crate) sea: BoardPlace,
    /// There is none in a window with room for only one board.
    pub(crate) other: Option<BoardPlace>,
    /// The line that says whose turn it is. If there is none, the sea's caption says so.
    pub(crate) status: Option<Rect>,
    pub(crate) words: Rect,
    pub(crate) side: Rect,
}

impl GameLayout {
    /// Two seas if they fit, and otherwise one. The window is at least the smallest.
    pub(crate) fn two_seas(window: Rect, size: Size) -> Self {
        let fit = |(sea, other)| {
            let other = BoardPlace { is_picture: sea > 1, ..BoardPlace::whole(size, other) };
            Self::fit(body(window), BoardPlace::whole(size, sea), Some(other))
        };
        PAIRS.into_iter().find_map(fit).unwrap_or_else(|| Self::one_sea(window, size))
    }

    /// The largest squares that fit, and as a last resort a part of the board.
    pub(crate) fn one_sea(window: Rect, size: Size) -> Self {
        let room = body(window);
        let most = layout::Size::new(
            room.width - NARROWEST_LONE_SIDE - 1,
            room.height - WORDS_UNDER_SMALL_SQUARES - 1,
        );
        let seas = [
            BoardPlace::whole(size, 3),
            BoardPlace::whole(size, 2),
            BoardPlace::within(size, most),
        ];
        let fitting = seas.into_iter().find_map(|sea| Self::fit(room, sea, None));
        fitting.expect("the last sea is cut to fit")
    }

    /// The same sea without the other, for placing a fleet on squares of the battle's size.
    pub(crate) fn alone(self, window: Rect) -> Self {
        Self::fit(body(window), self.sea, None).unwrap_or(Self { other: None, ..self })
    }

    /// The room for words, on a screen that has no status line.
    pub(crate) fn text(self) -> Rect {
        self.status.map_or(self.words, |status| status.union(self.words))
    }

    /// The bottom line of the layout, from end to end.
    pub(crate) fn last_row(self) -> Rect {
        let all = self.sea.area.union(self.words).union(self.side);
        let left = if self.words.y > self.sea.area.y { self.words.x } else { all.x + LABELS_WIDTH };
        Rect::new(left, all.bottom() - 1, all.right() - left, 1)
    }

    fn fit(room: Rect, sea: BoardPlace, other: Option<BoardPlace>) -> Option<Self> {
        let in_a_column =
            || Self::beside(room, sea, other).or_else(|| Self::stacked(room, sea, other?));
        let has_wide_caption = sea.is_picture && sea.area.width >= WIDE_CAPTION;
        has_wide_caption
            .then(in_a_column)
            .flatten()
            .or_else(|| Self::below(room, sea, other, has_wide_caption))
    }

    fn beside(room: Rect, sea: BoardPlace, other: Option<BoardPlace>) -> Option<Self> {
        let seas = sea.area.width + other.map_or(0, |other| 1 + other.area.width);
        let width = room.width.checked_sub(seas + 2)?.clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        let all = middle(room, seas + 2 + width, sea.area.height.max(COLUMN_HEIGHT))?;
        let words = Rect::new(all.right() - width, all.y, width, all.height - SIDE_HEIGHT);
        Some(Self {
            sea: sea.at(all.x, all.y),
            other: other.map(|other| other.at(all.x + sea.area.width + 1, all.y)),
            status: None,
            words,
            side: Rect { y: words.bottom(), height: SIDE_HEIGHT, ..words },
        })
    }

    fn stacked(room: Rect, sea: BoardPlace, other: BoardPlace) -> Option<Self> {
        let lower = other.area.height.max(SIDE_HEIGHT);
        let width = (NARROWEST_SIDE + 1 + other.area.width).max(NARROWEST_COLUMN);
        let height = sea.area.height.max(COLUMN_HEIGHT - SIDE_HEIGHT + lower);
        let gap = room.width.checked_sub(sea.area.width + width)?.clamp(1, 3);
        let all = middle(room, sea.area.width + gap + width, height)?;
        let words = Rect::new(all.right() - width, all.y, width, height - lower);
        Some(Self {
            sea: sea.at(all.x, all.y),
            other: Some(other.at(all.right() - other.area.width, words.bottom())),
            status: None,
            words,
            side: Rect::new(words.x, words.bottom(), width - other.area.width - 1, lower),
        })
    }

    fn below(
        room: Rect,
        sea: BoardPlace,
        other: Option<BoardPlace>,
        has_wide_caption: bool,
    ) -> Option<Self> {
        let seas = sea.area.width + other.map_or(0, |other| 1 + other.area.width);
        let narrowest = if other.is_some() { NARROWEST_SIDE } else { NARROWEST_LONE_SIDE };
        let spare = room.width.checked_sub(seas + narrowest)?;
        let gap = spare.clamp(1, 2);
        let side_width = (narrowest + spare.saturating_sub(gap)).min(NARROWEST_COLUMN);
        let upper = sea.area.height.max(SIDE_HEIGHT);
        let status_height = u16::from(!has_wide_caption);
        let shortest =
            if sea.is_picture { WORDS_UNDER_LARGE_SQUARES } else { WORDS_UNDER_SMALL_SQUARES };
        let lower =
            room.height.checked_sub(upper + status_height)?.clamp(shortest, TALLEST_WORDS_BELOW);
        let all = middle(room, seas + gap + side_width, upper + status_height + lower)?;

        let width = (all.width - LABELS_WIDTH).max(USUAL_LINE).min(room.width - 2);
        let left = (all.x + LABELS_WIDTH).min(room.right() - 1 - width).max(room.x + 1);
        let status = Rect::new(left, all.y + upper, width, 1);
        Some(Self {
            sea: sea.at(all.x, all.y),
            other: other.map(|other| other.at(all.x + sea.area.width + 1, all.y)),
            status: (!has_wide_caption).then_some(status),
            words: Rect { y: status.y + status_height, height: lower, ..status },
            side: Rect::new(all.right() - side_width, all.y, side_width, upper),
        })
    }
}

/// An area of this size in the middle of the room, if it fits.
fn middle(room: Rect, width: u16, height: u16) -> Option<Rect> {
    let (spare_columns, spare_rows) =
        (room.width.checked_sub(width)?, room.height.checked_sub(height)?);
    Some(Rect::new(room.x + spare_columns / 2, room.y + spare_rows / 2, width, height))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::geometry::SMALLEST_WINDOW;

    fn layout(board: &str, width: u16, height: u16) -> GameLayout {
        GameLayout::two_seas(Rect::new(0, 0, width, height), board.parse().unwrap())
    }

    fn scales(width: u16, height: u16) -> Vec<u16> {
        let layout = layout("10x10", width, height);
        [layout.sea].into_iter().chain(layout.other).map(|board| board.scale).collect()
    }

    #[test]
    fn the_enemys_sea_is_large_from_80x24_and_wider_windows_show_both_large() {
        assert_eq!([scales(80, 24), scales(100, 30), scales(120, 24)], [[2, 1], [2, 2], [2, 2]]);
        assert_eq!([scales(80, 23), scales(140, 40), scales(160, 48)], [[1, 1], [3, 3], [3, 3]]);
    }

    #[test]
    fn a_narrow_window_has_one_board() {
        assert_eq!(scales(60, 19), [1, 1]);
        assert_eq!([scales(59, 24), scales(46, 19)], [[1], [1]]);
    }

    #[test]
    fn the_parts_never_overlap_or_leave_the_window() {
        let widths = SMALLEST_WINDOW.width..170;
        let windows =
            widths.flat_map(|width| (SMALLEST_WINDOW.height..50).map(move |h| (width, h)));
        for (width, height) in windows {
            let window = Rect::new(0, 0, width, height);
            for board in ["4x4", "7x7", "10x10", "4x26", "26x4", "15x15", "26x26"] {
                let both = layout(board, width, height);
                for layout in
                    [both, both.alone(window), GameLayout::one_sea(window, board.parse().unwrap())]
                {
                    let mut parts = vec![layout.sea.area, layout.words, layout.side];
                    parts.extend(
                        layout.other.map(|other| other.area).into_iter().chain(layout.status),
                    );
                    while let Some(part) = parts.pop() {
                        assert_eq!(body(window).union(part), body(window), "{layout:?}");
                        assert!(!parts.iter().any(|other| other.intersects(part)), "{layout:?}");
                    }
                }
            }
        }
    }
}
