//! The last lines of chat, over the one being typed. They cover the log, and leave the boards in view.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::app::chat::Chat;
use crate::app::game_screen::GameScreen;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{row, split};
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const PROMPT: &str = "Say: ";

pub(in crate::ui) fn draw(chat: &Chat, game: &GameScreen, canvas: &mut Canvas<'_>) {
    let window = canvas.window();
    let height = window.height / 4;
    let panel = Rect { height, ..row(window, window.height - 1 - height) };
    canvas.erase(Role::Band, panel);
    let area = panel.inner(Margin::new(2, 0));

    let mut bottom = height - 1;
    let [prompt, field] = split(row(area, bottom), PROMPT.len() as u16);
    canvas.render(canvas.strong(PROMPT, Role::Accent), prompt);
    form::field(chat.line.text(), "", true, field, canvas);

    for line in game.conversation.lines.iter().rev() {
        let line = Line::from(line.as_str());
        let height = text::wrapped_height(&line, area.width);
        let Some(top) = bottom.checked_sub(height) else { break };
        canvas.wrap(line, Rect { height, ..row(area, top) });
        bottom = top;
    }
}
