//! The parts that menus and forms are made of.

use crate::app::keys::Action;
use crate::game::Direction;

/// Rows with a cursor on one of them. There is always at least one.
#[derive(Clone, Debug)]
pub(crate) struct Form<Row> {
    rows: Vec<Row>,
    at: usize,
}

impl<Row: Copy> Form<Row> {
    pub(in crate::app) fn new(rows: impl Into<Vec<Row>>) -> Self {
        Self { rows: rows.into(), at: 0 }
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn at(&self) -> usize {
        self.at
    }

    pub(crate) fn row(&self) -> Row {
        self.rows[self.at]
    }

    pub(in crate::app) fn select(&mut self, wanted: Row)
    where
        Row: PartialEq,
    {
        self.at = self.rows.iter().position(|&row| row == wanted).unwrap_or(self.at);
    }

    /// Moves the cursor if that is what the action asks, going round at the ends.
    pub(in crate::app) fn navigate(&mut self, action: Action) {
        let rows = self.rows.len();
        match action {
            Action::Move(Direction::Up) => self.at = (self.at + rows - 1) % rows,
            Action::Move(Direction::Down) => self.at = (self.at + 1) % rows,
            // A form is never longer than a page.
            Action::ToStart | Action::Page(Direction::Up) => self.at = 0,
            Action::ToEnd | Action::Page(Direction::Down) => self.at = rows - 1,
            Action::Select(row) if row < rows => self.at = row,
            _ => {}
        }
    }
}

/// Where an action takes a cursor in a long list. It stops at the ends.
pub(in crate::app) fn moved(at: usize, action: Action, rows: usize) -> usize {
    /// As many rows as the smallest window shows.
    const PAGE_ROWS: usize = 12;

    let wanted = match action {
        Action::Move(Direction::Up) => at.saturating_sub(1),
        Action::Move(Direction::Down) => at + 1,
        Action::Page(Direction::Up) => at.saturating_sub(PAGE_ROWS),
        Action::Page(Direction::Down) => at + PAGE_ROWS,
        Action::ToStart => 0,
        Action::ToEnd => rows,
        Action::Select(row) => row,
        _ => at,
    };
    wanted.min(rows.saturating_sub(1))
}

/// A step through a row's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Shift {
    Back,
    Forward,
}

impl Shift {
    pub(in crate::app) fn of(action: Action) -> Option<Self> {
        match action {
            Action::Move(Direction::Left) => Some(Self::Back),
            Action::Move(Direction::Right) => Some(Self::Forward),
            _ => None,
        }
    }

    /// The neighbour of `current`, going round at the ends, or the first if it is no choice.
    pub(in crate::app) fn through<T: Clone + PartialEq>(
        self,
        choices: &[T],
        current: impl Into<Option<T>>,
    ) -> T {
        let (current, count) = (current.into(), choices.len());
        let at = choices.iter().position(|choice| Some(choice) == current.as_ref());
        choices[at.map_or(0, |at| (at + if self == Self::Back { count - 1 } else { 1 }) % count)]
            .clone()
    }
}
