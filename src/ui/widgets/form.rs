//! The rows of a menu or a form.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::app::keys::Action;
use crate::app::parts::field::Field;
use crate::app::parts::form::Form;
use crate::game::{Direction, text};
use crate::session::wording;
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{Role, glyph};

const CURSOR_WIDTH: u16 = 3;
const LABEL_WIDTH: u16 = 15;
/// Before a value, for the arrow of a choice.
const ARROW_WIDTH: u16 = 2;

pub(crate) struct FormItem {
    pub(crate) label: &'static str,
    pub(crate) value: ItemValue,
    /// What to say about it while it is chosen.
    pub(crate) about: String,
}

pub(crate) enum ItemValue {
    Button,
    /// A button that does nothing just now.
    Disabled,
    /// A button with words where a value would be.
    Offer(String),
    /// A second button on the row, and what a click on it does.
    Second {
        label: &'static str,
        action: Action,
        is_chosen: bool,
    },
    Choice(String),
    /// A choice that Enter opens a screen about.
    Submenu(String),
    Text {
        field: Field,
        placeholder: &'static str,
    },
}

impl FormItem {
    pub(crate) fn button(label: &'static str, about: impl Into<String>) -> Self {
        Self { label, value: ItemValue::Button, about: about.into() }
    }

    pub(crate) fn choice(
        label: &'static str,
        value: impl ToString,
        about: impl Into<String>,
    ) -> Self {
        Self { label, value: ItemValue::Choice(wording::capital(&value)), about: about.into() }
    }

    pub(crate) fn text(
        label: &'static str,
        field: &Field,
        placeholder: &'static str,
        about: &str,
    ) -> Self {
        Self {
            label,
            value: ItemValue::Text { field: field.clone(), placeholder },
            about: about.into(),
        }
    }
}

/// Draws a row for each of the form's, and returns what to say about the chosen one.
pub(crate) fn draw<Row: Copy>(
    form: &Form<Row>,
    item: impl Fn(Row) -> FormItem,
    area: Rect,
    canvas: &mut Canvas<'_>,
) -> String {
    for ((index, &row), line) in form.rows().iter().enumerate().zip(area.rows()) {
        draw_row(&item(row), index, index == form.at(), line, canvas);
    }
    item(form.row()).about
}

/// Marks the row that the cursor is on, and returns the room for its text.
pub(crate) fn cursor(is_chosen: bool, area: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let [margin, rest] = Layout::horizontal([Length(CURSOR_WIDTH), Fill(1)]).areas(area);
    if is_chosen {
        canvas.cursor = rest.as_position();
        canvas.tint(Role::Band, area);
        canvas.write(format!(" {}", glyph::CHOSEN), Role::Accent, margin);
    }
    rest
}

fn draw_row(item: &FormItem, index: usize, is_chosen: bool, area: Rect, canvas: &mut Canvas<'_>) {
    let [label, value] =
        Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]).areas(cursor(is_chosen, area, canvas));
    let [arrow_room, words_room] = Layout::horizontal([Length(ARROW_WIDTH), Fill(1)]).areas(value);
    let style = match item.value {
        ItemValue::Disabled => canvas.theme.fg(Role::Dim),
        ItemValue::Second { is_chosen: true, .. } => canvas.theme.fg(Role::Text),
        _ if is_chosen => canvas.theme.bold(Role::Accent),
        _ => canvas.theme.fg(Role::Text),
    };
    canvas.render(Span::styled(item.label, style), label);

    let step = |direction| Target::Row(index, Some(Action::Move(direction)));
    let opens =
        !matches!(item.value, ItemValue::Disabled | ItemValue::Choice(_) | ItemValue::Text { .. });
    canvas.hotspots.add(area, Target::Row(index, opens.then_some(Action::Confirm)));
    match &item.value {
        ItemValue::Button | ItemValue::Disabled => {}
        ItemValue::Offer(words) => canvas.render(Span::styled(words, style), words_room),
        &ItemValue::Second { label, action, is_chosen } => {
            let button = match is_chosen {
                true => canvas.strong(format!("{} {label}", glyph::CHOSEN), Role::Accent),
                false => canvas.span(format!("  {label}"), Role::Text),
            };
            canvas.render(button, value);
            canvas.hotspots.add(value, Target::Row(index, Some(action)));
        }
        ItemValue::Choice(choice) | ItemValue::Submenu(choice) => {
            let arrow =
                |glyph: char| canvas.span(glyph, if is_chosen { Role::Accent } else { Role::Dim });
            let line =
                vec![arrow(glyph::PREVIOUS), format!(" {choice} ").into(), arrow(glyph::NEXT)];
            canvas.render(Line::from(line), value);
            canvas.hotspots.add(value, step(Direction::Right));
            canvas.hotspots.add(arrow_room, step(Direction::Left));
        }
        ItemValue::Text { field: typed, placeholder } => {
            field(typed, placeholder, is_chosen, words_room, canvas);
        }
    }
}

/// A line of text, which has a caret while it is being typed.
pub(crate) fn field(
    field: &Field,
    placeholder: &str,
    is_chosen: bool,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    let placeholder =
        canvas.span(if field.text().is_empty() { placeholder } else { "" }, Role::Dim);
    if !is_chosen {
        return canvas.render(Line::from(vec![field.text().into(), placeholder]), area);
    }
    let mut line = Line::from(with_caret(field, canvas));
    line.push_span(placeholder);
    // Too long a line scrolls, to keep the caret in view.
    let caret = Span::raw(field.split_at_caret().0).width() as u16;
    let scroll = (caret + 1).saturating_sub(area.width);
    canvas.render(Paragraph::new(line).scroll((0, scroll)), area);
    canvas.cursor = Position::new(area.x + caret.saturating_sub(scroll), area.y);
}

/// The caret is a mark at the end of the line, and elsewhere a character in reverse.
pub(crate) fn with_caret(field: &Field, canvas: &Canvas<'_>) -> Vec<Span<'static>> {
    let (before, after) = field.split_at_caret();
    let (under, rest) = after.split_at(text::cut(after, 1).len());
    let caret = match under {
        "" => canvas.span(glyph::CARET, Role::Accent),
        under => canvas.span(under, Role::Accent).reversed(),
    };
    vec![before.to_owned().into(), caret, rest.to_owned().into()]
}
