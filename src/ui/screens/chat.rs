//! The chat panel, over the key bar: the recent lines, and the one being typed.
//!
//! Once there is something to show, it keeps rows of its own. Where there are none to spare, it
//! covers a part of the game until its last line has been read.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Borders, Padding};

use crate::app::chat::{Author, ChatPrompt};
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::{App, Screen};
use crate::session::{Network, Rematch, wording};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, SMALLEST_WINDOW, Table};
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const PROMPT: &str = "Say: ";
/// The least and the most, with the title.
const HEIGHTS: [u16; 2] = [4, 8];
/// In a window this wide, it can cover just the corner that the log leaves blank.
const CORNER_FROM: u16 = 116;
const CORNER_WIDTH: u16 = 44;
/// The frame and a space, on both sides.
const SIDES_WIDTH: u16 = 4;

pub(in crate::ui) struct ChatPanel<'a> {
    game: &'a GameScreen,
    prompt: Option<&'a ChatPrompt>,
    /// What has happened in the game under a review.
    news: Option<String>,
    place: PanelPlace,
    height: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PanelPlace {
    OwnRows,
    /// Beside the log, in a wide window whose squares would otherwise shrink.
    Corner,
    OverTheLog,
    /// The end screen has its buttons where the log was.
    OverTheTop,
}

impl<'a> ChatPanel<'a> {
    /// There is none while it would be empty.
    pub(in crate::ui) fn of(app: &'a App, canvas: &Canvas<'_>) -> Option<Self> {
        let game = app.game().filter(|game| game.session.network().is_some())?;
        let prompt = match app.top() {
            Screen::Chat(prompt) => Some(&**prompt),
            _ => None,
        };
        let is_reviewing = app.screens().iter().any(|screen| matches!(screen, Screen::Replay(_)));
        let news = rematch_news(game).filter(|_| is_reviewing);
        let height = (canvas.window().height / 6).clamp(HEIGHTS[0], HEIGHTS[1]);
        let is_empty = game.conversation.lines.is_empty() && prompt.is_none() && news.is_none();
        let place = PanelPlace::choose(height, game, is_reviewing, canvas);
        (!is_empty).then_some(Self { game, prompt, news, place, height })
    }

    /// The rows that everything else has to do without.
    pub(in crate::ui) fn own_rows(&self) -> u16 {
        if self.place == PanelPlace::OwnRows { self.height } else { 0 }
    }

    pub(in crate::ui) fn draw(&self, canvas: &mut Canvas<'_>) {
        let is_typing = self.prompt.is_some();
        let shows_talk = !self.is_in_the_way() || is_typing || self.game.conversation.is_fresh();
        let mut lines = if shows_talk { self.talk(canvas) } else { Vec::new() };
        lines.extend(self.news.iter().map(|news| canvas.strong(news, Role::Accent).into()));
        if lines.is_empty() && !is_typing {
            return;
        }

        let area = self.area(&lines, canvas.body());
        let (title, role) =
            if is_typing { ("Chat", Role::Accent) } else { ("Chat (press :)", Role::Dim) };
        let block = canvas.frame(title, role).borders(!Borders::BOTTOM);
        let block = block.padding(Padding::horizontal(1));
        let [said, typing] =
            Layout::vertical([Fill(1), Length(is_typing.into())]).areas(block.inner(area));
        canvas.erase(Role::Page, area);
        canvas.render(block, area);

        let older = text::total_height(&lines, said.width).saturating_sub(said.height);
        canvas.render(text::wrapped(lines).scroll((older, 0)), said);
        if let Some(ChatPrompt { line }) = self.prompt {
            let [prompt, field] =
                Layout::horizontal([Length(PROMPT.len() as u16), Fill(1)]).areas(typing);
            canvas.render(canvas.strong(PROMPT, Role::Accent), prompt);
            form::field(line, "", true, field, canvas);
        }
    }

    fn is_in_the_way(&self) -> bool {
        match self.place {
            PanelPlace::OwnRows => false,
            PanelPlace::Corner => !matches!(self.game.phase, Phase::Battle(_)),
            PanelPlace::OverTheLog | PanelPlace::OverTheTop => true,
        }
    }

    /// When it covers the game, it covers no more than it must.
    fn area(&self, lines: &[Line<'_>], body: Rect) -> Rect {
        let width = if self.place == PanelPlace::Corner { CORNER_WIDTH } else { body.width };
        let typing = u16::from(self.prompt.is_some());
        let wanted = 1 + text::total_height(lines, width - SIDES_WIDTH) + typing;
        let most = match self.place {
            PanelPlace::OwnRows | PanelPlace::Corner => self.height.max(HEIGHTS[0] + typing),
            // That leaves the line that says whose turn it is.
            PanelPlace::OverTheLog | PanelPlace::OverTheTop => HEIGHTS[0] - 1 + typing,
        };
        let height = wanted.clamp(self.own_rows(), most);
        let flex = if self.place == PanelPlace::OverTheTop { Flex::Start } else { Flex::End };
        let [rows] = Layout::vertical([Length(height)]).flex(flex).areas(body);
        let [area] = Layout::horizontal([Length(width)]).flex(Flex::End).areas(rows);
        area
    }

    /// What has been said. The last of the player's own lines may not have gone yet.
    fn talk(&self, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
        let session = &self.game.session;
        let mut unsent = session.network().map_or(0, Network::unsent_lines);
        let mut lines = Vec::new();
        for said in self.game.conversation.lines.iter().rev() {
            let mut line = Line::from(match said.author {
                Author::Player => canvas.span(&said.text, Role::Dim),
                Author::Friend => canvas.span(&said.text, Role::Text),
                Author::Game => canvas.span(&said.text, Role::Good),
            });
            if said.author == Author::Player && unsent > 0 {
                unsent -= 1;
                line.push_span(canvas.span(wording::unsent(session), Role::Bad));
            }
            lines.insert(0, line);
        }
        lines
    }
}

fn rematch_news(game: &GameScreen) -> Option<String> {
    let news = match (&game.phase, game.session.rematch_offer()) {
        (Phase::GameOver(_), Rematch::TheyAsked) => wording::rematch(&game.session)?,
        (Phase::GameOver(_), Rematch::Unasked | Rematch::WeAsked) => return None,
        _ => "The rematch has begun.".into(),
    };
    Some(format!("{news} Esc goes back."))
}

impl PanelPlace {
    fn choose(rows: u16, game: &GameScreen, is_reviewing: bool, canvas: &Canvas<'_>) -> Self {
        let window = canvas.window();
        let [shorter, _] = Layout::vertical([Fill(1), Length(rows)]).areas(window);
        let size = canvas.letters.size(game.session.game().rules().size());
        let board_in = |window| Table::fit(window, size).right.area.as_size();
        let has_rows = geometry::holds(shorter, SMALLEST_WINDOW);
        if window.width >= CORNER_FROM && !(has_rows && board_in(shorter) == board_in(window)) {
            Self::Corner
        } else if has_rows {
            Self::OwnRows
        } else if matches!(game.phase, Phase::GameOver(_)) && !is_reviewing {
            Self::OverTheTop
        } else {
            Self::OverTheLog
        }
    }
}
