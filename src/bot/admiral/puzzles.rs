//! Sharing the work of reading a chart among the theories.

use std::cell::OnceCell;

use super::spacing::Spacing;
use crate::game::Chart;
use crate::odds::Puzzle;

/// A chart's puzzle for each spacing, made when it is first needed.
pub(super) struct Puzzles<'a> {
    chart: &'a Chart,
    by_gap: [OnceCell<Puzzle>; 2],
}

impl<'a> Puzzles<'a> {
    pub(super) fn new(chart: &'a Chart) -> Self {
        Self { chart, by_gap: Default::default() }
    }

    pub(super) fn chart(&self) -> &'a Chart {
        self.chart
    }

    pub(super) fn get(&self, spacing: Spacing) -> &Puzzle {
        let gap = spacing.gap(self.chart.rules());
        self.by_gap[usize::from(gap)].get_or_init(|| Puzzle::with_gap(self.chart, gap))
    }
}
