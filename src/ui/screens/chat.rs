//! The last lines of chat, over the one being typed. They cover the log, and leave the boards in view.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin};
use ratatui::text::Line;

use crate::app::chat::Chat;
use crate::app::game_screen::GameScreen;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::below;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const PROMPT: &str = "Say: ";

pub(crate) fn draw(chat: &Chat, game: &GameScreen, canvas: &mut Canvas<'_>) {
    let height = canvas.window().height / 4;
    let [_, panel] = Layout::vertical([Fill(1), Length(height)]).areas(canvas.body());
    let [mut said, typing] =
        Layout::vertical([Fill(1), Length(1)]).areas(panel.inner(Margin::new(2, 0)));
    let [prompt, field] = Layout::horizontal([Length(PROMPT.len() as u16), Fill(1)]).areas(typing);

    canvas.erase(Role::Band, panel);
    canvas.render(canvas.strong(PROMPT, Role::Accent), prompt);
    form::field(&chat.line, "", true, field, canvas);

    for line in game.conversation.lines.iter().rev() {
        let line = Line::from(line.as_str());
        let height = text::wrapped_height(&line, said.width);
        let Some(top) = said.height.checked_sub(height) else { break };
        canvas.wrap(line, below(said, top));
        said.height = top;
    }
}
