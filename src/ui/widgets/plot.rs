//! A titled chart of lines and dots, with a scale on each axis and a key.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Layout, Rect};
use ratatui::symbols::{Marker, line};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::ui::theme::{Role, Theme};

pub(in crate::ui) struct Plot {
    pub(in crate::ui) theme: Theme,
    pub(in crate::ui) title: Line<'static>,
    /// What the horizontal axis counts, and from where to where.
    pub(in crate::ui) noun: &'static str,
    pub(in crate::ui) across: [f64; 2],
    /// The vertical axis covers this at least. Its ends are multiples of twice `step`.
    pub(in crate::ui) least_range: [f64; 2],
    pub(in crate::ui) step: f64,
    /// Later ones are drawn over earlier ones.
    pub(in crate::ui) series: Vec<Series>,
}

pub(in crate::ui) struct Series {
    /// For the key, which leaves out a series without one.
    pub(in crate::ui) name: String,
    pub(in crate::ui) role: Role,
    pub(in crate::ui) stroke: Stroke,
    pub(in crate::ui) points: Vec<(f64, f64)>,
}

/// None of these is drawn in Braille dots, which many fonts lack.
#[derive(Clone, Copy)]
pub(in crate::ui) enum Stroke {
    Dots,
    Thin,
    Thick,
}

impl Series {
    /// A line at one height, to read the others against.
    pub(in crate::ui) fn level(name: String, role: Role, height: f64, across: [f64; 2]) -> Self {
        Self { name, role, stroke: Stroke::Thin, points: across.map(|x| (x, height)).into() }
    }
}

impl Stroke {
    fn glyph(self) -> char {
        match self {
            Self::Dots => '∙',
            Self::Thin => '─',
            Self::Thick => '━',
        }
    }
}

impl Plot {
    fn range(&self) -> [f64; 2] {
        let heights = self.series.iter().flat_map(|series| &series.points).map(|point| point.1);
        let low = heights.clone().fold(self.least_range[0], f64::min);
        let high = heights.fold(self.least_range[1], f64::max);
        let unit = 2.0 * self.step;
        [(low / unit).floor() * unit, (high / unit).ceil() * unit]
    }

    fn key(&self, width: u16) -> Line<'static> {
        let named = self.series.iter().rev().filter(|series| !series.name.is_empty());
        let spaced = |gap: &str| {
            let entry = |series: &Series| {
                let sample = series.stroke.glyph();
                Span::styled(format!("{sample} {}{gap}", series.name), self.theme.fg(series.role))
            };
            named.clone().map(entry).collect::<Line<'_>>()
        };
        Some(spaced("  ")).filter(|key| key.width() <= width.into()).unwrap_or_else(|| spaced(" "))
    }

    fn dataset<'a>(&self, series: &'a Series) -> Dataset<'a> {
        let (marker, graph) = match series.stroke {
            Stroke::Thick if self.theme.has_half_blocks() => (Marker::HalfBlock, GraphType::Line),
            Stroke::Dots => (Marker::Custom(series.stroke.glyph()), GraphType::Scatter),
            stroke => (Marker::Custom(stroke.glyph()), GraphType::Line),
        };
        let dataset = Dataset::default().data(&series.points).graph_type(graph);
        dataset.marker(marker).style(self.theme.fg(series.role))
    }
}

impl Widget for Plot {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (theme, [low, high], [first, last]) = (self.theme, self.range(), self.across);
        let label = |text: String| Span::styled(text, theme.fg(Role::Dim));
        let axis = |bounds| Axis::default().bounds(bounds).style(theme.fg(Role::Frame));
        let heights = [low, (low + high) / 2.0, high].map(|height| format!("{:>3}", height + 0.0));
        let ends = [format!("{} {first}", self.noun), last.to_string()];
        let chart = Chart::new(self.series.iter().map(|series| self.dataset(series)).collect())
            .style(theme.on(Role::Text, Role::Page))
            .x_axis(axis(self.across).labels(ends.map(label)).labels_alignment(Alignment::Right))
            .y_axis(axis([low, high]).labels(heights.map(label)));

        let key = self.key(area.width);
        // The key goes beside the title if there is room, and otherwise under it.
        let is_beside = self.title.width() + key.width() < area.width.into();
        let [heading, area] =
            Layout::vertical([Length(2 - u16::from(is_beside)), Fill(1)]).areas(area);
        let [_, key_line] = Layout::vertical([Fill(1), Length(1)]).areas(heading);
        (&self.title).render(heading, buffer);
        key.right_aligned().render(key_line, buffer);
        chart.render(area, buffer);
        // Every other corner on the screen is round.
        for position in area.positions() {
            if buffer[position].symbol() == line::BOTTOM_LEFT {
                buffer[position].set_symbol(line::ROUNDED_BOTTOM_LEFT);
            }
        }
    }
}
