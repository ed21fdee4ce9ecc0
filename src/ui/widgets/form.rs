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
use crate::ui::canvas::Canvas;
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
    canvas: &mut Canvas<'_>,
) {
    for ((index, row), line) in rows.iter().enumerate().zip(area.rows()) {
        canvas.hotspots.add(line, Target::Row(index, row.is_button().then_some(Action::Confirm)));
        draw_row(row, index, index == at, line, canvas);
    }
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

fn draw_row<Screen>(
    row: &Row<Screen>,
    index: usize,
    is_chosen: bool,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    let [label, value] =
        Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]).areas(cursor(is_chosen, area, canvas));
    let [arrow_room, words_room] = Layout::horizontal([Length(ARROW_WIDTH), Fill(1)]).areas(value);
    let style = match row.value {
        Value::Disabled => canvas.theme.fg(Role::Dim),
        _ if is_chosen => canvas.theme.bold(Role::Accent),
        _ => canvas.theme.fg(Role::Text),
    };
    canvas.render(Span::styled(row.label, style), label);

    let step = |direction| Target::Row(index, Some(Action::Move(direction)));
    match &row.value {
        Value::Disabled => {}
        Value::Button(words) => canvas.render(Span::styled(words, style), words_room),
        Value::Choice(choice) => {
            let arrow =
                |glyph: char| canvas.span(glyph, if is_chosen { Role::Accent } else { Role::Dim });
            let line =
                vec![arrow(glyph::PREVIOUS), format!(" {choice} ").into(), arrow(glyph::NEXT)];
            canvas.render(Line::from(line), value);
            canvas.hotspots.add(value, step(Direction::Right));
            canvas.hotspots.add(arrow_room, step(Direction::Left));
        }
        Value::Text { field: typed, placeholder } => {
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
