//! What a frame offers the mouse. Drawing makes this, so a click always means what was seen.

use ratatui::layout::{Position, Rect};

use crate::app::keys::Action;
use crate::game::Square;
use crate::ui::geometry::Grid;

#[derive(Debug, Default)]
pub(crate) struct Hotspots {
    pub(crate) visibility: Visibility,
    pub(super) grid: Option<Grid>,
    buttons: Vec<(Rect, Target)>,
}

/// How much of the app the window has room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Whole,
    /// The boards do not fit, but the pause menu would.
    MenusOnly,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Square(Square),
    Button(Action),
    /// A row to select, and what to do there.
    Row(usize, Option<Action>),
}

impl Hotspots {
    pub(super) fn add(&mut self, area: Rect, target: Target) {
        self.buttons.push((area, target));
    }

    /// What was drawn last at this position.
    pub(crate) fn at(&self, position: Position) -> Option<Target> {
        let button = self.buttons.iter().rfind(|(area, _)| area.contains(position));
        button
            .map(|(_, target)| *target)
            .or_else(|| self.grid?.square_at(position).map(Target::Square))
    }
}
