//! What each mark on a board means. The samples are painted as the board's own squares are.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Offset, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::contents::{Marker, Sea, Tile};
use super::ship::{Class, DrawnShip, Paint};
use super::{glyphs, picture};
use crate::game::{Letters, Square};
use crate::ui::geometry::Grid;
use crate::ui::pixels::Pixels;
use crate::ui::theme::Theme;

const SAMPLES: [LegendEntry; 7] = [
    LegendEntry { marker: Marker::Nothing, ship: None, meaning: "water" },
    LegendEntry { marker: Marker::Nothing, ship: Some(Paint::Grey), meaning: "ship" },
    LegendEntry { marker: Marker::Miss, ship: None, meaning: "miss" },
    LegendEntry { marker: Marker::Hit, ship: None, meaning: "hit" },
    LegendEntry { marker: Marker::Sunk, ship: Some(Paint::Wrecked), meaning: "sunk" },
    LegendEntry { marker: Marker::Pencil, ship: None, meaning: "mark" },
    LegendEntry { marker: Marker::Cleared, ship: None, meaning: "must be water" },
];
/// The space between two entries. It is wider than that between a sample and its meaning.
const GAP: u16 = 2;
/// Samples are drawn at this scale at most, since larger squares look much the same.
const LARGEST_SAMPLE: u16 = 2;

pub(crate) struct Legend {
    theme: Theme,
    scale: u16,
    lines: Vec<Vec<LegendEntry>>,
}

#[derive(Clone, Copy)]
struct LegendEntry {
    marker: Marker,
    ship: Option<Paint>,
    meaning: &'static str,
}

impl Legend {
    /// A legend for a board of this scale, laid out on as many lines of this width as it takes.
    pub(crate) fn new(theme: Theme, scale: u16, shows_cleared: bool, width: u16) -> Self {
        let mut legend = Self { theme, scale: scale.min(LARGEST_SAMPLE), lines: Vec::new() };
        for sample in SAMPLES.into_iter().filter(|it| shows_cleared || it.marker != Marker::Cleared)
        {
            let mut line = legend.lines.pop().unwrap_or_default();
            if legend.line_width(&line) + GAP + legend.width(sample) > width {
                legend.lines.push(std::mem::take(&mut line));
            }
            line.push(sample);
            legend.lines.push(line);
        }
        legend
    }

    pub(crate) fn size(&self) -> Size {
        let width = self.lines.iter().map(|line| self.line_width(line)).max().unwrap_or(0);
        Size::new(width, self.lines.len() as u16 * (self.scale + self.spacing()) - self.spacing())
    }

    fn in_pixels(&self) -> bool {
        self.scale > 1 && self.theme.has_pixels()
    }

    /// A glyph has a gap before it, as well as after.
    fn first_gap(&self) -> u16 {
        u16::from(!self.in_pixels())
    }

    /// The blank rows between two lines of the legend.
    fn spacing(&self) -> u16 {
        u16::from(self.scale > 1)
    }

    fn width(&self, sample: LegendEntry) -> u16 {
        self.first_gap() + 2 * self.scale + 1 + sample.meaning.len() as u16
    }

    fn line_width(&self, line: &[LegendEntry]) -> u16 {
        line.iter().map(|&sample| self.width(sample) + GAP).sum::<u16>().saturating_sub(GAP)
    }

    fn draw(
        &self,
        LegendEntry { marker, ship, meaning }: LegendEntry,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let hull =
            ship.map(|paint| DrawnShip { span: Square::A1.into(), class: Class::Boat, paint });
        let tile = Tile { hull, stands_out: hull.is_some(), ..Tile::new(Square::A1, marker) };
        let origin = area.offset(Offset::new(self.first_gap().into(), 0)).as_position();
        let view = Size::new(1, 1).into();
        let grid = Grid { origin, view, scale: self.scale, letters: Letters::Columns };
        let sea = Sea {
            tiles: vec![tile],
            hulls: Vec::from_iter(hull.map(|hull| (hull, 0))),
            peril: None,
        };
        let no_effects = Pixels::new(2 * self.scale, self.scale);
        Line::from(meaning).right_aligned().render(area, buffer);
        let paint = if self.in_pixels() { picture::paint } else { glyphs::paint };
        paint(&sea, no_effects, grid, self.theme, buffer);
    }
}

impl Widget for Legend {
    /// Lines that there is no room for are left out.
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let room = (area.height + self.spacing()) / (self.scale + self.spacing());
        let heights = self.lines.iter().take(room.into()).map(|_| Length(self.scale));
        let rows = Layout::vertical(heights).spacing(self.spacing()).split(area);
        for (line, &row) in self.lines.iter().zip(rows.iter()) {
            let widths = line.iter().map(|&sample| Length(self.width(sample)));
            let places = Layout::horizontal(widths).spacing(GAP).split(row);
            line.iter()
                .zip(places.iter())
                .for_each(|(&sample, &place)| self.draw(sample, place, buffer));
        }
    }
}
