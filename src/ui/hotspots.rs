//! What a frame offers the mouse. Drawing makes this, so a click always means what was seen.

use ratatui::layout::{Position, Rect};

use crate::app::keys::Action;
use crate::game::Square;
use crate::ui::geometry::{Grid, Scroll};

#[derive(Debug, Default)]
pub(crate) struct Hotspots {
    pub(crate) visibility: Visibility,
    /// How far the board had scrolled. The next frame keeps that, so the board holds still under the mouse.
    pub(crate) scroll: Scroll,
    /// The line that a long text was scrolled to.
    pub(crate) first_line: usize,
    /// Where the hidden cursor rests, for braille displays and magnifiers.
    pub(crate) cursor: Position,
    pub(super) grid: Option<Grid>,
    buttons: Vec<(Rect, Target)>,
}

/// How much of the app the window has room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Whole,
    /// There is another board or page, which a key brings into view.
    Part,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Square(Square),
    Button(Action),
    /// A row to select, and what to do there.
    Row(usize, Option<Action>),
}

impl Visibility {
    /// A key works only if the window would show what it does, or if it is a way out.
    pub(crate) fn allows(self, action: Option<Action>) -> bool {
        match self {
            Self::Whole => action != Some(Action::NextView),
            Self::Part => true,
            Self::Nothing => matches!(action, Some(Action::Quit | Action::Suspend)),
        }
    }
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
