//! What each mark on a board means. Each sample is painted as a sea of one square, so that it
//! always looks as the board does.

use ratatui::layout::{Offset, Rect, Size};
use ratatui::text::Line;

use super::sea::{Marker, Sea, Tile};
use super::ship::{Class, DrawnShip, Paint};
use super::{glyphs, picture};
use crate::game::{Letters, Square};
use crate::ui::grid::Grid;
use crate::ui::layout::right_of;
use crate::ui::surface::Surface;
use crate::ui::theme::Theme;

/// A label, the marker on its sample square, and the paint of any ship on that square.
type Entry = (&'static str, Marker, Option<Paint>);

const ENTRIES: [Entry; 7] = [
    ("water", Marker::Nothing, None),
    ("ship", Marker::Nothing, Some(Paint::Grey)),
    ("miss", Marker::Miss, None),
    ("hit", Marker::Hit(None), None),
    ("sunk", Marker::Sunk, Some(Paint::Wrecked)),
    ("mark", Marker::Pencil, None),
    ("must be water", Marker::Cleared, None),
];
/// The space between two entries. It is wider than that between a sample and its meaning.
const GAP: u16 = 2;
/// Samples are drawn at this scale at most, since larger squares look much the same.
const LARGEST_SAMPLE: u16 = 2;

pub(crate) struct Legend {
    /// Each entry, and its place from the legend's top left corner.
    entries: Vec<(Entry, Rect)>,
    is_picture: bool,
}

impl Legend {
    /// A legend for a board of this scale, laid out on as many lines of this width as it takes.
    /// `shows_cleared` adds the entry for squares that must be water.
    pub(crate) fn new(theme: Theme, scale: u16, shows_cleared: bool, width: u16) -> Self {
        let (scale, is_picture) = (scale.min(LARGEST_SAMPLE), scale > 1 && theme.has_pixels());
        // A square in glyphs also colours the column before it.
        let sample_width = u16::from(!is_picture) + 2 * scale;
        let (mut entries, mut x, mut y) = (Vec::new(), 0, 0);
        for entry in ENTRIES.into_iter().filter(|it| shows_cleared || it.1 != Marker::Cleared) {
            let entry_width = sample_width + 1 + entry.0.len() as u16;
            if x + entry_width > width {
                // Lines of large samples have a blank row between them.
                (x, y) = (0, y + scale + u16::from(scale > 1));
            }
            entries.push((entry, Rect::new(x, y, entry_width, scale)));
            x += entry_width + GAP;
        }
        Self { entries, is_picture }
    }

    pub(crate) fn size(&self) -> Size {
        self.entries.iter().fold(Rect::ZERO, |all, &(_, place)| all.union(place)).as_size()
    }

    /// Draws the legend at the top left of an area, and leaves out any lines that do not fit.
    pub(crate) fn draw(self, area: Rect, surface: &mut Surface<'_>) {
        let paint_sea = if self.is_picture { picture::paint } else { glyphs::paint };
        let fitting = self.entries.into_iter().filter(|(_, place)| place.bottom() <= area.height);
        for ((meaning, marker, paint), place) in fitting {
            let place = place.offset(Offset::new(area.x.into(), area.y.into()));
            let origin = right_of(place, u16::from(!self.is_picture)).as_position();
            let view = Size::new(1, 1).into();
            let grid = Grid { origin, view, scale: place.height, letters: Letters::Columns };
            let tiles = vec![Tile::new(Square::A1, marker)];
            let mut sea = Sea { grid, tiles, ships: Vec::new(), rings: Vec::new(), peril: None };
            if let Some(paint) = paint {
                let boat = DrawnShip { span: Square::A1.into(), class: Class::Boat, paint };
                sea.add_ship(boat, 0, true);
            }
            surface.render(Line::from(meaning).right_aligned(), place);
            paint_sea(&sea, None, surface);
        }
    }
}
