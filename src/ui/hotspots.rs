//! What drawing a frame tells the input code: what can be clicked on, and how much was in view.
//! The drawing code records these as it draws, so a click always means what the player saw.

use ratatui::layout::{Position, Rect};

use crate::app::keys::Action;
use crate::game::Square;
use crate::ui::grid::{Grid, Scroll};

#[derive(Debug, Default)]
pub(crate) struct Hotspots {
    pub(crate) visibility: Visibility,
    /// How far a large board had scrolled. The next frame starts from there, so that the board
    /// holds still under the mouse.
    pub(crate) scroll: Scroll,
    /// The first line in view of a text that scrolls. The app is told of it, because only drawing
    /// finds out how far the text can scroll.
    pub(crate) first_line: usize,
    /// Where the terminal's hidden cursor rests, for the braille displays and magnifiers that
    /// follow it.
    pub(crate) cursor: Position,
    /// The board whose squares can be clicked on.
    pub(super) grid: Option<Grid>,
    pub(super) buttons: Vec<(Rect, Target)>,
}

/// How much of the app the window has room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Whole,
    /// There is another board or page, which [`Action::NextView`] brings into view.
    Part,
    /// The window is too small for any screen.
    Nothing,
}

/// Something that can be clicked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Square(Square),
    Button(Action),
    /// The index of a row for the click to select, and any action to take on that row.
    Row(usize, Option<Action>),
}

impl Visibility {
    /// Whether a key with this action works. There is no next view if everything is in view
    /// already, and in a window that shows nothing the player can only quit or suspend.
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

    /// What a click at this position hits. Where buttons overlap, the one drawn last wins.
    pub(crate) fn at(&self, position: Position) -> Option<Target> {
        let square = || self.grid?.square_at(position).map(Target::Square);
        let button = self.buttons.iter().rfind(|(area, _)| area.contains(position));
        button.map(|&(_, target)| target).or_else(square)
    }
}
