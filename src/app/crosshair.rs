//! Picking a square with the arrows, the mouse or by typing its name.

use crate::game::{Chart, Size, Square, notation, text};
use crate::keys::{Action, Typing};

/// Room for the longest ship spelled square by square.
const MAX_TYPED_CHARS: usize = 130;

/// Squares being spelled out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling(Option<String>);

impl Spelling {
    pub(crate) fn text(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub(super) fn typing(&self, size: Size) -> Typing {
        Typing::Squares { columns: size.width(), started: self.0.is_some() }
    }

    pub(super) fn start(&mut self) {
        self.0 = Some(String::new());
    }

    pub(super) fn push(&mut self, c: char) {
        let text = self.0.get_or_insert_default();
        if text.chars().count() < MAX_TYPED_CHARS {
            text.push(text::narrow(c).to_ascii_uppercase());
        }
    }

    pub(super) fn erase(&mut self) {
        self.0 = self.0.take().and_then(|mut text| text.pop().map(|_| text));
        self.0.take_if(|text| text.is_empty());
    }

    pub(super) fn take(&mut self) -> Option<String> {
        self.0.take().filter(|text| !text.is_empty())
    }

    /// The whole squares so far, less any half-typed one at the end.
    pub(super) fn squares(&self) -> Vec<Square> {
        let whole = self.text().trim_end_matches(|c: char| !c.is_ascii_digit());
        notation::squares(self.text()).or_else(|_| notation::squares(whole)).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Crosshair {
    pub(crate) square: Square,
    pub(crate) spelling: Spelling,
    /// Why the last try at firing was refused.
    pub(crate) complaint: Option<String>,
    /// Whether a click put it here, so that the next one fires.
    clicked: bool,
}

impl Crosshair {
    pub(super) fn at(square: Square) -> Self {
        Self { square, spelling: Spelling::default(), complaint: None, clicked: false }
    }

    /// Follows an action. Returns the square to fire at, if it asks for a shot that the chart allows.
    pub(super) fn act(&mut self, action: Action, chart: &Chart) -> Option<Square> {
        let size = chart.rules().size();
        let was_clicked = std::mem::replace(&mut self.clicked, matches!(action, Action::Click(_)));
        self.complaint = None;
        match action {
            Action::Click(square) if was_clicked && square == self.square => {
                return self.fire(chart);
            }
            Action::Confirm => return self.fire(chart),
            Action::Click(square) => self.jump(square),
            Action::Move(direction) => {
                self.jump(size.step(self.square, direction).unwrap_or(self.square))
            }
            Action::Mark => self.jump(self.square),
            Action::StartTyping => self.spelling.start(),
            Action::Erase => self.spelling.erase(),
            Action::Type(c) => {
                // A letter after a whole square is a change of mind.
                if c.is_ascii_alphabetic() && !self.spelling.squares().is_empty() {
                    self.spelling.start();
                }
                self.spelling.push(c);
            }
            _ => {}
        }
        // A letter alone already shows its column.
        let column = || format!("{}{}", self.spelling.text(), self.square.row() + 1).parse();
        let spelled = self.spelling.text().parse().or_else(|_| column());
        self.square = spelled.ok().filter(|&square| size.contains(square)).unwrap_or(self.square);
        None
    }

    fn jump(&mut self, square: Square) {
        self.spelling.take();
        self.square = square;
    }

    fn fire(&mut self, chart: &Chart) -> Option<Square> {
        let target = self.spelling.take().map_or(Ok(self.square), |typed| typed.parse());
        let checked = target.map_err(|error| error.to_string()).and_then(|square| {
            chart.check_target(square).map(|()| square).map_err(|error| error.to_string())
        });
        checked.map_err(|cause| self.complaint = Some(cause)).ok()
    }
}
