//! Menus and forms. Each is one table of [`Row`]s, which says both what is drawn and what a key
//! does.

use crate::app::Context;
use crate::app::keys::{Action, Typing};
use crate::app::parts::field::Field;
use crate::game::Direction;
use crate::session::preferences::Preferences;
use crate::session::wording;

/// A screen that is a list of rows with a cursor on one of them.
pub(crate) trait Form: Sized + 'static {
    /// The rows as they stand. There is always at least one.
    fn rows(&self, preferences: &Preferences) -> Vec<Row<Self>>;
}

type Handler<F> = Box<dyn FnOnce(&mut F, Action, &mut Context)>;

/// A row of a [`Form`] of type `F`.
pub(crate) struct Row<F> {
    pub(crate) label: &'static str,
    pub(crate) value: Value,
    /// What to say about the row while the cursor is on it.
    pub(crate) about: String,
    /// What Enter does.
    confirm: Option<Handler<F>>,
    /// What the other keys do.
    change: Option<Handler<F>>,
}

/// What is drawn beside a row's label.
pub(crate) enum Value {
    /// A button, with any words that go with it.
    Button(String),
    /// A button that does nothing just now.
    Disabled,
    /// The current one of several choices, between arrows.
    Choice(String),
    Text {
        field: Field,
        placeholder: &'static str,
    },
}

impl<F: 'static> Row<F> {
    /// A button that does nothing until it is given [`Self::on_enter`].
    pub(in crate::app) fn new(label: &'static str) -> Self {
        let value = Value::Button(String::new());
        Self { label, value, about: String::new(), confirm: None, change: None }
    }

    pub(in crate::app) fn button(label: &'static str, press: fn(&mut Context)) -> Self {
        Self::new(label).on_enter(move |_, context| press(context))
    }

    /// Left and Right step from `current` through the `choices`, going round at the ends. If
    /// `current` is not among them, the first is next.
    pub(in crate::app) fn choice<T: Clone + PartialEq + 'static>(
        label: &'static str,
        shown: impl ToString,
        (choices, current): (&[T], &T),
        choose: impl FnOnce(&mut F, T, &mut Context) + 'static,
    ) -> Self {
        let (choices, at) = (choices.to_vec(), choices.iter().position(|it| it == current));
        let change: Handler<F> = Box::new(move |screen, action, context| {
            let step = match action {
                Action::Move(Direction::Left) => choices.len() - 1,
                Action::Move(Direction::Right) | Action::Confirm => 1,
                _ => return,
            };
            let next = at.map_or(0, |at| (at + step) % choices.len());
            choose(screen, choices[next].clone(), context);
        });
        let value = Value::Choice(wording::capital(&shown));
        Self { value, change: Some(change), ..Self::new(label) }
    }

    /// A line of text. `field_of` finds the same field again when a key is to edit it.
    pub(in crate::app) fn text(
        label: &'static str,
        field: &Field,
        placeholder: &'static str,
        field_of: fn(&mut F) -> &mut Field,
    ) -> Self {
        let edit: Handler<F> = Box::new(move |screen, key, _| field_of(screen).edit(key));
        let value = Value::Text { field: field.clone(), placeholder };
        Self { value, change: Some(edit), ..Self::new(label) }
    }

    pub(in crate::app) fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Sets what is drawn beside the label.
    pub(in crate::app) fn beside(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(in crate::app) fn on_enter(
        self,
        press: impl FnOnce(&mut F, &mut Context) + 'static,
    ) -> Self {
        Self { confirm: Some(Box::new(|screen, _, context| press(screen, context))), ..self }
    }

    /// Characters are typed into the row if it is a line of text.
    pub(in crate::app) fn typing(&self) -> Typing {
        if matches!(self.value, Value::Text { .. }) { Typing::Text } else { Typing::Nothing }
    }

    /// Whether the row has its own use for Enter. A click on its label then does the same.
    pub(crate) fn is_button(&self) -> bool {
        self.confirm.is_some()
    }
}

/// Moves a form's cursor, or gives the action to the row under it. Esc closes the form.
pub(in crate::app) fn act<F: Form>(
    screen: &mut F,
    cursor: fn(&mut F) -> &mut usize,
    action: Action,
    context: &mut Context,
) {
    let mut rows = screen.rows(&context.preferences);
    let at = cycled(*cursor(screen), action, rows.len());
    *cursor(screen) = at;
    let Row { confirm, change, .. } = rows.swap_remove(at);
    let handler = match action {
        Action::Back => return context.close(),
        Action::Confirm => confirm.or(change),
        _ => change,
    };
    handler.into_iter().for_each(|handle| handle(screen, action, context));
}

/// Where an action takes the cursor in a list that fits one page. It goes round at the ends.
pub(in crate::app) fn cycled(at: usize, action: Action, rows: usize) -> usize {
    match action {
        Action::Move(Direction::Up) => (at + rows - 1) % rows,
        Action::Move(Direction::Down) => (at + 1) % rows,
        Action::ToStart | Action::Page(Direction::Up) => 0,
        Action::ToEnd | Action::Page(Direction::Down) => rows - 1,
        Action::Select(row) if row < rows => row,
        _ => at,
    }
}

/// Where an action takes the cursor in a long list or a line of buttons. It stops at the ends.
pub(in crate::app) fn moved(at: usize, action: Action, rows: usize) -> usize {
    /// A page has as many rows as the smallest window shows.
    const PAGE_ROWS: usize = 12;

    let wanted = match action {
        Action::Move(Direction::Up | Direction::Left) => at.saturating_sub(1),
        Action::Move(Direction::Down | Direction::Right) => at + 1,
        Action::Page(Direction::Up) => at.saturating_sub(PAGE_ROWS),
        Action::Page(Direction::Down) => at + PAGE_ROWS,
        Action::ToStart => 0,
        Action::ToEnd => rows,
        Action::Select(row) => row,
        _ => at,
    };
    wanted.min(rows.saturating_sub(1))
}
