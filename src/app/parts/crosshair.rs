//! The crosshair, which picks a square by the arrows, the mouse or its typed name.

use super::field::TypedSquares;
use crate::app::keys::Action;
use crate::game::{Chart, Square, notation};

#[derive(Clone, Debug)]
pub(crate) struct Crosshair {
    pub(crate) square: Square,
    pub(crate) typed: TypedSquares,
    /// Why the last try at firing was refused.
    pub(crate) error: Option<String>,
    /// Whether a click put the crosshair here, so that a second click fires.
    pub(crate) clicked: bool,
}

impl Crosshair {
    pub(in crate::app) fn at(square: Square) -> Self {
        Self { square, typed: TypedSquares::default(), error: None, clicked: false }
    }

    /// Starts on the untried square nearest the middle. That is close to every other square, and
    /// gives no hint of where to fire.
    pub(in crate::app) fn in_the_middle_of(chart: &Chart) -> Self {
        let size = chart.rules().size();
        let off_centre = |line: u8, lines: u8| (2 * line + 1).abs_diff(lines);
        let distance = |at: &Square| {
            off_centre(at.column(), size.width()) + off_centre(at.row(), size.height())
        };
        Self::at(chart.untried().min_by_key(distance).unwrap_or(Square::A1))
    }

    /// Responds to an action. Returns the square to fire at, if it asks for a shot that the chart
    /// allows.
    pub(in crate::app) fn act(&mut self, action: Action, chart: &Chart) -> Option<Square> {
        let size = chart.rules().size();
        let was_clicked = std::mem::replace(&mut self.clicked, matches!(action, Action::Click(_)));
        self.error = None;
        match action {
            Action::Click(square) if was_clicked && square == self.square => {
                return self.fire(chart);
            }
            Action::Confirm => return self.fire(chart),
            Action::Click(_) | Action::Hover(_) | Action::Move(_) | Action::Mark => {
                self.typed.take();
                self.square = action.moves(self.square, size);
            }
            _ => _ = self.typed.edit(action),
        }
        self.error = notation::other_alphabet(self.typed.text()).map(|cause| cause.to_string());
        self.square = self.spelled().filter(|&square| size.contains(square)).unwrap_or(self.square);
        None
    }

    /// The square that the typed line names. A letter alone names that column in the current row.
    fn spelled(&self) -> Option<Square> {
        let line = self.typed.text();
        let column = format!("{line}{}", self.square.row() + 1);
        [line, &column].into_iter().chain(line.split(' ')).find_map(|text| text.parse().ok())
    }

    /// The typed square, or else the one under the crosshair, if the chart allows a shot there.
    fn fire(&mut self, chart: &Chart) -> Option<Square> {
        let target = self.typed.take().map_or(Ok(self.square), |typed| typed.parse());
        let checked = target.map_err(|error| error.to_string()).and_then(|square| {
            chart.check_target(square).map(|()| square).map_err(|error| error.to_string())
        });
        self.error = checked.as_ref().err().cloned();
        checked.ok()
    }
}
