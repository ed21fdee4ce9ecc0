//! A small chart of how a measure went.

use std::iter;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Sparkline, SparklineBar, Widget};

use crate::ui::theme::{Role, Theme};

const STEPS_PER_ROW: u64 = 8;
/// Keeps a chart from running into the one above.
const HEADROOM: u64 = 1;
const WIDEST_BAR: usize = 3;

pub(in crate::ui) struct TrendChart {
    pub(in crate::ui) theme: Theme,
    pub(in crate::ui) points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(in crate::ui) struct Point {
    /// From 0 to 1.
    pub(in crate::ui) height: f64,
    pub(in crate::ui) role: Role,
}

impl Widget for TrendChart {
    /// With more points than columns, a column is the mean of several, and in the accent colour if
    /// any of them is.
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let steps = (STEPS_PER_ROW * u64::from(area.height)).max(1);
        let per_column = self.points.len().div_ceil(usize::from(area.width).max(1)).max(1);
        let columns = (usize::from(area.width) / self.points.len().max(1)).clamp(1, WIDEST_BAR);
        let bars =
            self.points.chunks(per_column).flat_map(|points| iter::repeat_n(points, columns));
        let bars = bars.map(|points| {
            let mean = points.iter().map(|point| point.height).sum::<f64>() / points.len() as f64;
            let marked =
                points.iter().find(|point| point.role == Role::Accent).unwrap_or(&points[0]);
            let needs_marking = marked.role == Role::Accent && !self.theme.has_color();
            let style = if needs_marking {
                self.theme.badge(marked.role)
            } else {
                self.theme.fg(marked.role)
            };
            SparklineBar::from(
                1 + (mean * steps.saturating_sub(1 + HEADROOM) as f64).round() as u64,
            )
            .style(style)
        });
        Sparkline::default().data(bars).max(steps).render(area, buffer);
    }
}
