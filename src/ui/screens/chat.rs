//! The chat panel: the recent lines, and the one being typed.
//!
//! A battle keeps a place for the panel, where a computer opponent's face would be. On other
//! screens, and in a small window, the panel covers a few rows while its last line is new or the
//! player is typing.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout};
use ratatui::text::Line;
use ratatui::widgets::{Borders, Padding};

use crate::app::chat::Author;
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::{App, Screen};
use crate::session::{Network, Rematch, wording};
use crate::ui::layout::right_of;
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const PROMPT: &str = "Say: ";
/// When the panel covers the game, it shows at most this many rows of talk.
const MOST_COVERING_ROWS: u16 = 3;

pub(crate) fn draw(app: &App, surface: &mut Surface<'_>) {
    let Some(game) = app.game().filter(|game| game.session.network().is_some()) else { return };
    let prompt = if let Screen::Chat(prompt) = app.top() { Some(&prompt.line) } else { None };
    let is_reviewing = app.screens().iter().any(|screen| matches!(screen, Screen::Replay(_)));
    let place = surface.chat_area.filter(|_| !matches!(app.top(), Screen::Pause(_)));
    let shows_talk = place.is_some() || prompt.is_some() || game.conversation.is_fresh();
    let mut lines = if shows_talk { talk(game, surface) } else { Vec::new() };
    let news = rematch_news(game).filter(|_| is_reviewing);
    lines.extend(news.map(|news| surface.strong(news, Role::Accent).into()));
    if lines.is_empty() && !shows_talk {
        return;
    }

    let typing_rows = u16::from(prompt.is_some());
    let area = place.unwrap_or_else(|| {
        let talk_rows = text::total_height(&lines, surface.body.width - 2).min(MOST_COVERING_ROWS);
        // The end screen has its buttons at the bottom, so there the panel covers the top.
        let is_at_top = matches!(game.phase, Phase::GameOver(_)) && !is_reviewing;
        let flex = if is_at_top { Flex::Start } else { Flex::End };
        Layout::vertical([1 + talk_rows + typing_rows]).flex(flex).split(surface.body)[0]
    });
    let (title, role) =
        if prompt.is_some() { ("Chat", Role::Accent) } else { ("Chat (press :)", Role::Dim) };
    let block = surface.border(title, role).borders(Borders::TOP).padding(Padding::horizontal(1));
    let [said, typing] = Layout::vertical([Fill(1), Length(typing_rows)]).areas(block.inner(area));
    surface.erase(Role::Page, area);
    surface.render(block, area);

    // The panel scrolls to its newest line.
    let older = text::total_height(&lines, said.width).saturating_sub(said.height);
    surface.render(text::wrapped(lines).scroll((older, 0)), said);
    if let Some(line) = prompt {
        surface.render(surface.strong(PROMPT, Role::Accent), typing);
        form::draw_field(line, "", right_of(typing, PROMPT.len() as u16), surface);
    }
}

/// What has been said, oldest first. The player's latest lines are marked if they are still unsent.
fn talk(game: &GameScreen, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let mut unsent = game.session.network().map_or(0, Network::unsent_lines);
    let mut lines = Vec::new();
    for said in game.conversation.lines.iter().rev() {
        let mut line = Line::from(match said.author {
            Author::Player => surface.span(&said.text, Role::Dim),
            Author::Friend => surface.span(&said.text, Role::Text),
            Author::Game => surface.span(&said.text, Role::Good),
        });
        if said.author == Author::Player && unsent > 0 {
            unsent -= 1;
            line.push_span(surface.span(wording::unsent(&game.session), Role::Bad));
        }
        lines.push(line);
    }
    lines.reverse();
    lines
}

/// What has happened to the game while its review is open.
fn rematch_news(game: &GameScreen) -> Option<String> {
    let news = match (&game.phase, game.session.rematch_offer()) {
        (Phase::GameOver(_), Rematch::TheyAsked) => wording::rematch(&game.session)?,
        (Phase::GameOver(_), Rematch::Unasked | Rematch::WeAsked) => return None,
        _ => "The rematch has begun.".into(),
    };
    Some(format!("{news} Esc goes back."))
}
