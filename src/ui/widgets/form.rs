//! The controls that menus and dialogs are made of: rows with a cursor, buttons and text fields.

use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::app::keys::Action;
use crate::app::parts::field::Field;
use crate::app::parts::form::{Row, Value};
use crate::game::{Direction, text};
use crate::ui::Target;
use crate::ui::layout::right_of;
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};

const CURSOR_WIDTH: u16 = 3;
const LABEL_WIDTH: u16 = 15;
/// The room before a value, for the left arrow of a choice.
const ARROW_WIDTH: u16 = 2;

/// Draws a form's rows, with the cursor on the one at index `at`.
pub(crate) fn draw<S: 'static>(rows: &[Row<S>], at: usize, area: Rect, surface: &mut Surface<'_>) {
    for ((index, row), line) in rows.iter().enumerate().zip(area.rows()) {
        let is_chosen = index == at;
        let label = cursor(is_chosen, line, surface);
        let value = right_of(label, LABEL_WIDTH);
        let words = right_of(value, ARROW_WIDTH);
        let style = match row.value {
            Value::Disabled => surface.theme.fg(Role::Dim),
            _ if is_chosen => surface.theme.bold(Role::Accent),
            _ => surface.theme.fg(Role::Text),
        };
        surface.render(Span::styled(row.label, style), Rect { width: LABEL_WIDTH, ..label });
        surface.hotspots.add(line, Target::Row(index, row.is_button().then_some(Action::Confirm)));

        match &row.value {
            Value::Disabled => {}
            Value::Button(text) => surface.render(Span::styled(text, style), words),
            Value::Choice(choice) => {
                let role = if is_chosen { Role::Accent } else { Role::Dim };
                let [left, right] = [glyph::PREVIOUS, glyph::NEXT].map(|it| surface.span(it, role));
                surface.render(left + Span::raw(format!(" {choice} ")) + right, value);
                let step = |direction| Target::Row(index, Some(Action::Move(direction)));
                surface.hotspots.add(value, step(Direction::Right));
                surface.hotspots.add(Rect { width: ARROW_WIDTH, ..value }, step(Direction::Left));
            }
            Value::Text { field, placeholder } if is_chosen => {
                draw_field(field, placeholder, words, surface);
            }
            Value::Text { field, placeholder } => match field.text() {
                "" => surface.write(*placeholder, Role::Dim, words),
                text => surface.render(Line::from(text), words),
            },
        }
    }
}

/// Marks a row if the cursor is on it. Returns the room for the row's text.
pub(crate) fn cursor(is_chosen: bool, row: Rect, surface: &mut Surface<'_>) -> Rect {
    let rest = right_of(row, CURSOR_WIDTH);
    if is_chosen {
        surface.hotspots.cursor = rest.as_position();
        surface.tint(Role::Band, row);
        surface.write(format!(" {}", glyph::CHOSEN), Role::Accent, row);
    }
    rest
}

/// Draws buttons side by side, `gap` columns apart, and highlights the one at index `chosen`.
/// Returns the part of the line that they take.
pub(crate) fn draw_buttons(
    buttons: &[(impl AsRef<str>, Target)],
    chosen: Option<usize>,
    gap: u16,
    line: Rect,
    surface: &mut Surface<'_>,
) -> Rect {
    let widths = buttons.iter().map(|(label, _)| label.as_ref().len() as u16 + 2);
    let areas = Layout::horizontal(widths).spacing(gap).split(line);
    for (index, ((label, target), &area)) in buttons.iter().zip(areas.iter()).enumerate() {
        let mut style = surface.theme.on(Role::Text, Role::Band);
        if chosen == Some(index) {
            style = surface.theme.badge(Role::Accent);
            surface.hotspots.cursor = area.as_position();
        }
        surface.render(Span::styled(format!(" {} ", label.as_ref()), style), area);
        surface.hotspots.add(area, *target);
    }
    areas.iter().copied().reduce(Rect::union).unwrap_or_default()
}

/// Draws a field that is being typed in. Too long a line scrolls, to keep the caret in view.
pub(crate) fn draw_field(field: &Field, placeholder: &str, area: Rect, surface: &mut Surface<'_>) {
    let mut line = with_caret(field, surface);
    line.extend(field.text().is_empty().then(|| surface.span(placeholder, Role::Dim)));
    let caret = Span::raw(field.split_at_caret().0).width() as u16;
    let scroll = (caret + 1).saturating_sub(area.width);
    surface.render(Paragraph::new(line).scroll((0, scroll)), area);
    surface.hotspots.cursor = Position::new(area.x + caret.saturating_sub(scroll), area.y);
}

/// A field's text with its caret. At the end of the text the caret is an underscore, and elsewhere
/// it shows the character under it in reverse video.
pub(crate) fn with_caret(field: &Field, surface: &Surface<'_>) -> Line<'static> {
    let (before, after) = field.split_at_caret();
    let (under, rest) = after.split_at(text::cut(after, 1).len());
    let caret = match under {
        "" => surface.span(glyph::CARET, Role::Accent),
        under => surface.span(under, Role::Accent).reversed(),
    };
    Span::raw(before.to_owned()) + caret + Span::raw(rest.to_owned())
}
