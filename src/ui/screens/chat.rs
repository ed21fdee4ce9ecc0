//! The last lines of chat, over the one being typed.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::chat::Chat;
use crate::app::game_screen::GameScreen;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::row;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const WIDTH: u16 = 66;
const MOST_HISTORY_ROWS: u16 = 8;

pub(in crate::ui) fn draw(chat: &Chat, game: &GameScreen, canvas: &mut Canvas<'_>) {
    let lines = &game.conversation.lines;
    let history_rows = if lines.is_empty() { 0 } else { MOST_HISTORY_ROWS };
    let title = format!("Chat with {}", game.session.record().opponent_name());
    let area = canvas.dialog(&title, WIDTH, history_rows + 1);
    let last_row = area.height.saturating_sub(1);

    let mut bottom = last_row;
    for line in lines.iter().rev() {
        let line = Line::from(line.as_str());
        let height = text::wrapped_height(&line, area.width);
        let Some(top) = bottom.checked_sub(height) else { break };
        canvas.wrap(line, Rect { height, ..row(area, top) });
        bottom = top;
    }
    canvas.tint(Role::Band, row(area, last_row));
    form::field(chat.line.text(), "", true, row(area, last_row), canvas);
}
