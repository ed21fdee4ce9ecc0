//! What each mark on a board means. The samples are painted as the board's own squares are.

use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::ship::{Class, DrawnShip, Paint};
use super::tile::{Marker, Tile};
use super::{glyphs, pixels};
use crate::game::{Letters, Square};
use crate::ui::geometry::Grid;
use crate::ui::theme::Theme;

const SAMPLES: [(Marker, Option<Paint>, &str); 7] = [
    (Marker::Nothing, None, "water"),
    (Marker::Nothing, Some(Paint::Grey), "ship"),
    (Marker::Miss, None, "miss"),
    (Marker::Hit, None, "hit"),
    (Marker::Sunk, Some(Paint::Wrecked), "sunk"),
    (Marker::Pencil, None, "mark"),
    (Marker::Cleared, None, "must be water"),
];
/// Wider than the space between a sample and its own meaning.
const GAP: u16 = 2;
const GLYPH_SAMPLE: Size = Size::new(3, 1);
const PIXEL_SAMPLE: Size = Size::new(4, 2);

pub(crate) struct Legend {
    theme: Theme,
    in_pixels: bool,
    samples: Vec<LegendItem>,
}

struct LegendItem {
    tile: Tile,
    meaning: &'static str,
    /// Of the sample and its meaning, from the legend's corner.
    area: Rect,
}

impl Legend {
    /// For a board of this scale, on as many lines of this width as it takes.
    pub(crate) fn new(theme: Theme, scale: u16, shows_cleared: bool, width: u16) -> Self {
        let in_pixels = scale > 1 && theme.has_pixels();
        let sample = if in_pixels { PIXEL_SAMPLE } else { GLYPH_SAMPLE };
        let (mut samples, mut at) = (Vec::new(), Position::ORIGIN);
        for (marker, paint, meaning) in SAMPLES {
            if marker == Marker::Cleared && !shows_cleared {
                continue;
            }
            let size = Size::new(sample.width + 1 + meaning.len() as u16, sample.height);
            if at.x + size.width > width {
                at = Position::new(0, at.y + sample.height + u16::from(in_pixels));
            }
            let boat = |paint| DrawnShip { span: Square::A1.into(), class: Class::Boat, paint };
            let hull = paint.map(boat);
            let tile = Tile { hull, stands_out: hull.is_some(), ..Tile::new(Square::A1, marker) };
            samples.push(LegendItem { tile, meaning, area: Rect::from((at, size)) });
            at.x += size.width + GAP;
        }
        Self { theme, in_pixels, samples }
    }

    pub(crate) fn size(&self) -> Size {
        self.samples.iter().fold(Rect::ZERO, |all, item| all.union(item.area)).as_size()
    }
}

impl Widget for Legend {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for LegendItem { tile, meaning, area: place } in self.samples {
            let place = place.offset(Offset::new(area.x.into(), area.y.into()));
            if area.union(place) != area {
                continue;
            }
            Line::from(meaning).right_aligned().render(place, buffer);
            // A glyph has a gap before it.
            let origin = Position::new(place.x + u16::from(!self.in_pixels), place.y);
            let (view, letters) = (Rect::new(0, 0, 1, 1), Letters::Columns);
            let grid = Grid { origin, view, scale: place.height, letters };
            let paint = if self.in_pixels { pixels::paint } else { glyphs::paint };
            paint(&[tile], grid, self.theme, buffer);
        }
    }
}
