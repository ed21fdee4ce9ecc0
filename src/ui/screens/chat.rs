//! The chat panel: the recent lines, and the one being typed.
//!
//! A battle keeps a place for it, where an opponent's face would be. On other screens, and in a
//! small window, it covers a few rows until its last line has been read.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Borders, Padding};

use crate::app::chat::Author;
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::{App, Screen};
use crate::session::{Network, Rematch, wording};
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const PROMPT: &str = "Say: ";
/// When the panel covers the game, it shows at most this many rows of talk.
const MOST_COVERING_ROWS: u16 = 3;

pub(in crate::ui) fn draw(app: &App, surface: &mut Surface<'_>) {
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
    // The end screen has its buttons at the bottom.
    let is_at_top = matches!(game.phase, Phase::GameOver(_)) && !is_reviewing;
    let area = place.unwrap_or_else(|| covering(&lines, typing_rows, is_at_top, surface.body()));
    let (title, role) =
        if prompt.is_some() { ("Chat", Role::Accent) } else { ("Chat (press :)", Role::Dim) };
    let block = surface.frame(title, role).borders(Borders::TOP).padding(Padding::horizontal(1));
    let [said, typing] = Layout::vertical([Fill(1), Length(typing_rows)]).areas(block.inner(area));
    surface.erase(Role::Page, area);
    surface.render(block, area);

    let older = text::total_height(&lines, said.width).saturating_sub(said.height);
    surface.render(text::wrapped(lines).scroll((older, 0)), said);
    if let Some(line) = prompt {
        let [prompt, field] =
            Layout::horizontal([Length(PROMPT.len() as u16), Fill(1)]).areas(typing);
        surface.render(surface.strong(PROMPT, Role::Accent), prompt);
        form::field(line, "", true, field, surface);
    }
}

/// As few rows of the screen as the title, the lines and the typing need.
fn covering(lines: &[Line<'_>], typing_rows: u16, is_at_top: bool, body: Rect) -> Rect {
    let height =
        1 + text::total_height(lines, body.width - 2).min(MOST_COVERING_ROWS) + typing_rows;
    let flex = if is_at_top { Flex::Start } else { Flex::End };
    let [rows] = Layout::vertical([Length(height)]).flex(flex).areas(body);
    rows
}

/// What has been said. The last of the player's own lines may not have been sent yet.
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
        lines.insert(0, line);
    }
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
