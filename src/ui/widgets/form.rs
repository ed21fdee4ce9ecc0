//! The rows of a menu or a form.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::app::keys::Action;
use crate::app::parts::field::Field;
use crate::app::parts::form::{Row, Value};
use crate::game::{Direction, text};
use crate::ui::Target;
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};

const CURSOR_WIDTH: u16 = 3;
const LABEL_WIDTH: u16 = 15;
/// Before a value, for the arrow of a choice.
const ARROW_WIDTH: u16 = 2;

/// Draws the rows, with the cursor on the one at this index.
pub(crate) fn draw<Screen: 'static>(
    rows: &[Row<Screen>],
    at: usize,
    area: Rect,
    surface: &mut Surface<'_>,
) {
    for ((index, row), line) in rows.iter().enumerate().zip(area.rows()) {
        surface.hotspots.add(line, Target::Row(index, row.is_button().then_some(Action::Confirm)));
        draw_row(row, index, index == at, line, surface);
    }
}

/// Marks the row that the cursor is on, and returns the room for its text.
pub(crate) fn cursor(is_chosen: bool, area: Rect, surface: &mut Surface<'_>) -> Rect {
    let [margin, rest] = Layout::horizontal([Length(CURSOR_WIDTH), Fill(1)]).areas(area);
    if is_chosen {
        surface.cursor = rest.as_position();
        surface.tint(Role::Band, area);
        surface.write(format!(" {}", glyph::CHOSEN), Role::Accent, margin);
    }
    rest
}

fn draw_row<Screen>(
    row: &Row<Screen>,
    index: usize,
    is_chosen: bool,
    area: Rect,
    surface: &mut Surface<'_>,
) {
    let [label, value] =
        Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]).areas(cursor(is_chosen, area, surface));
    let [arrow_room, words_room] = Layout::horizontal([Length(ARROW_WIDTH), Fill(1)]).areas(value);
    let style = match row.value {
        Value::Disabled => surface.theme.fg(Role::Dim),
        _ if is_chosen => surface.theme.bold(Role::Accent),
        _ => surface.theme.fg(Role::Text),
    };
    surface.render(Span::styled(row.label, style), label);

    let step = |direction| Target::Row(index, Some(Action::Move(direction)));
    match &row.value {
        Value::Disabled => {}
        Value::Button(words) => surface.render(Span::styled(words, style), words_room),
        Value::Choice(choice) => {
            let arrow =
                |glyph: char| surface.span(glyph, if is_chosen { Role::Accent } else { Role::Dim });
            let line =
                vec![arrow(glyph::PREVIOUS), format!(" {choice} ").into(), arrow(glyph::NEXT)];
            surface.render(Line::from(line), value);
            surface.hotspots.add(value, step(Direction::Right));
            surface.hotspots.add(arrow_room, step(Direction::Left));
        }
        Value::Text { field: typed, placeholder } => {
            field(typed, placeholder, is_chosen, words_room, surface);
        }
    }
}

/// A line of text, which has a caret while it is being typed.
pub(crate) fn field(
    field: &Field,
    placeholder: &str,
    is_chosen: bool,
    area: Rect,
    surface: &mut Surface<'_>,
) {
    let placeholder =
        surface.span(if field.text().is_empty() { placeholder } else { "" }, Role::Dim);
    if !is_chosen {
        return surface.render(Line::from(vec![field.text().into(), placeholder]), area);
    }
    let mut line = Line::from(with_caret(field, surface));
    line.push_span(placeholder);
    // Too long a line scrolls, to keep the caret in view.
    let caret = Span::raw(field.split_at_caret().0).width() as u16;
    let scroll = (caret + 1).saturating_sub(area.width);
    surface.render(Paragraph::new(line).scroll((0, scroll)), area);
    surface.cursor = Position::new(area.x + caret.saturating_sub(scroll), area.y);
}

/// The caret is a mark at the end of the line, and elsewhere a character in reverse.
pub(crate) fn with_caret(field: &Field, surface: &Surface<'_>) -> Vec<Span<'static>> {
    let (before, after) = field.split_at_caret();
    let (under, rest) = after.split_at(text::cut(after, 1).len());
    let caret = match under {
        "" => surface.span(glyph::CARET, Role::Accent),
        under => surface.span(under, Role::Accent).reversed(),
    };
    vec![before.to_owned().into(), caret, rest.to_owned().into()]
}
