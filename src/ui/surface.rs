//! The frame being drawn, with its theme, and the drawing helpers that every screen uses.

use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::hotspots::{Hotspots, Visibility};
use super::layout::{self, GameLayout, below};
use super::text;
use super::theme::{Role, Theme};
use crate::game::{Game, Letters, Rules};

const NAME: &str = "BATTLESHIP";
/// The title bar shows the game's name only in a window at least this wide.
const WIDTH_FOR_NAME: u16 = 60;
const TALLEST_NOTICE: u16 = 5;
/// The room for the message on a screen that has nothing to list.
const EMPTY_PAGE: Size = Size::new(80, 4);
/// The distance from the outside of a dialog's border to its contents.
const DIALOG_MARGIN: Margin = Margin::new(3, 2);
/// The margin of a dialog that would not fit with the usual margin.
const TIGHT_MARGIN: Margin = Margin::new(2, 1);

pub(crate) struct Surface<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) window: Rect,
    pub(crate) title_bar: Rect,
    /// The window between the title bar and the key bar.
    pub(crate) body: Rect,
    pub(crate) theme: Theme,
    /// Whether letters name a board's columns or its rows.
    pub(crate) letters: Letters,
    pub(crate) hotspots: Hotspots,
    /// The area that the screen has kept for the chat panel, if any.
    pub(crate) chat_area: Option<Rect>,
}

impl<'a> Surface<'a> {
    /// Fills the buffer with the theme's page colour.
    pub(crate) fn new(buffer: &'a mut Buffer, theme: Theme, letters: Letters) -> Self {
        let (foreground, background) = (theme.color(Role::Text), theme.color(Role::Page));
        // This runs for every cell of every frame, and is quicker than `set_style`.
        for cell in &mut buffer.content {
            cell.set_fg(foreground).set_bg(background);
        }
        let window = buffer.area;
        let [title_bar, body, _] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(window);
        let hotspots = Hotspots::default();
        Self { buffer, window, title_bar, body, theme, letters, hotspots, chat_area: None }
    }

    /// Starts a screen or a dialog that lies on top. Whatever was drawn before can no longer be
    /// clicked on.
    pub(crate) fn start_layer(&mut self) {
        self.hotspots = Hotspots { scroll: self.hotspots.scroll, ..Hotspots::default() };
    }

    /// The layout for a screen that shows both players' seas, if the window has room for both.
    pub(crate) fn two_seas(&self, rules: &Rules) -> GameLayout {
        GameLayout::two_seas(self.body, self.letters.size(rules.size()))
    }

    /// The layout for a screen that shows only one sea.
    pub(crate) fn one_sea(&self, rules: &Rules) -> GameLayout {
        GameLayout::one_sea(self.body, self.letters.size(rules.size()))
    }

    /// The layout for a game, which has only one sea if just one side fires.
    pub(crate) fn game_layout(&self, game: &Game) -> GameLayout {
        if game.is_solo() { self.one_sea(game.rules()) } else { self.two_seas(game.rules()) }
    }

    /// An area in the middle of the body, at most this large and clear of the window's sides.
    pub(crate) fn page(&self, width: u16, height: u16) -> Rect {
        layout::centred(self.body.inner(Margin::new(1, 0)), width, height)
    }

    /// Text in the colour of a role.
    pub(crate) fn span(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.fg(role))
    }

    /// Bold text in the colour of a role.
    pub(crate) fn strong(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.bold(role))
    }

    /// Bold text on a block of a role's colour, with a space on each side.
    pub(crate) fn badge(&self, text: impl Display, role: Role) -> Span<'static> {
        Span::styled(format!(" {text} "), self.theme.badge(role))
    }

    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    /// Writes one line at the top of an area, and cuts off what does not fit.
    pub(crate) fn write(&mut self, text: impl Into<String>, role: Role, area: Rect) {
        self.render(self.span(text, role), area);
    }

    /// Writes text in an area, and wraps any line that is too wide.
    pub(crate) fn wrap<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect) {
        self.render(text::wrapped(text), area);
    }

    /// Writes a line at the top of an area, wrapped if it is too wide. Returns the rest of the
    /// area.
    pub(crate) fn paragraph<'t>(&mut self, line: impl Into<Line<'t>>, area: Rect) -> Rect {
        let line = line.into();
        let height = text::wrapped_height(&line, area.width);
        match line.width() <= area.width.into() {
            true => self.render(line, area),
            false => self.wrap(line, area),
        }
        below(area, height)
    }

    /// Writes paragraphs down an area for as long as they fit whole, with blank rows between them
    /// if there is room for that. Returns the paragraphs that are left over.
    pub(crate) fn stack<'t>(&mut self, mut lines: Vec<Line<'t>>, mut area: Rect) -> Vec<Line<'t>> {
        let spaced_height = text::total_height(&lines, area.width) + lines.len() as u16;
        let gap = u16::from(spaced_height <= area.height);
        while !lines.is_empty() && text::wrapped_height(&lines[0], area.width) <= area.height {
            area = below(self.paragraph(lines.remove(0), area), gap);
        }
        lines
    }

    /// Colours the background, and keeps what is written there.
    pub(crate) fn tint(&mut self, background: Role, area: Rect) {
        self.buffer.set_style(area, self.theme.on(Role::Text, background));
    }

    /// Colours the background, and removes what is written there.
    pub(crate) fn erase(&mut self, background: Role, area: Rect) {
        self.render(Clear, area);
        self.tint(background, area);
    }

    /// Draws the title bar: the game's name if there is room, what this screen is about, and a
    /// note at the right.
    pub(crate) fn title(&mut self, subject: &str, note: &str) {
        let (bar, name) = (self.title_bar, self.badge(NAME, Role::Accent));
        let (subject, note) = (Span::raw(subject), self.span(format!(" {note} "), Role::Dim));
        let wanted = name.width() + 2 + subject.width() + note.width();
        let has_name = bar.width >= WIDTH_FOR_NAME && wanted <= bar.width.into();
        let indent = if has_name { name.width() as u16 + 2 } else { 1 };
        let [left, middle, right] =
            Layout::horizontal([Length(indent), Fill(1), Length(note.width() as u16)]).areas(bar);

        self.tint(Role::Band, bar);
        if has_name {
            self.render(name, left);
        }
        self.render(text::abridged(subject, middle.width), middle);
        self.render(note, right);
    }

    /// Draws the title of a screen that may take several pages. Returns which page, from zero, is
    /// shown after the player has turned the page `turns` times.
    pub(crate) fn title_of_page(&mut self, subject: &str, turns: usize, pages: usize) -> usize {
        if pages == 1 {
            self.title(subject, "");
        } else {
            self.hotspots.visibility = Visibility::Part;
            self.title(subject, &format!("{} of {pages}", turns % pages + 1));
        }
        turns % pages
    }

    /// Draws a screen that has nothing to list, and so has only a title and a message.
    pub(crate) fn empty_page(&mut self, subject: &str, message: &str) {
        self.title(subject, "");
        let area = self.page(EMPTY_PAGE.width, EMPTY_PAGE.height);
        self.wrap(Line::from(self.span(message, Role::Dim)).centered(), area);
    }

    /// Writes a warning across the top of the window. It covers the title bar, because that is
    /// the row that the player needs least.
    pub(crate) fn notice(&mut self, notice: &str) {
        let height = text::wrapped_height(&notice.into(), self.window.width - 2);
        let area = Rect { height: height.min(TALLEST_NOTICE), ..self.window };
        self.render(Clear, area);
        self.buffer.set_style(area, self.theme.badge(Role::Bad));
        self.wrap(notice, area.inner(Margin::new(1, 0)));
    }

    /// A rounded border with a title in it.
    pub(crate) fn border(&self, title: &str, role: Role) -> Block<'static> {
        let title = Span::raw("─") + self.strong(format!(" {title} "), role);
        let block = Block::bordered().border_type(BorderType::Rounded).title(title);
        block.border_style(self.theme.fg(role))
    }

    /// The width that a dialog's contents get: the width wanted, or less in a narrow window.
    pub(crate) fn dialog_width(&self, wanted: u16) -> u16 {
        wanted.min(self.window.width - 2 * TIGHT_MARGIN.horizontal)
    }

    /// Draws a box in the middle of `room`, for contents of this size. Returns the area inside it.
    pub(crate) fn dialog(&mut self, room: Rect, title: &str, width: u16, height: u16) -> Rect {
        let spare = |room: u16, wanted: u16| room.saturating_sub(wanted) / 2;
        let x = spare(room.width, width).clamp(TIGHT_MARGIN.horizontal, DIALOG_MARGIN.horizontal);
        let y = spare(room.height, height).clamp(TIGHT_MARGIN.vertical, DIALOG_MARGIN.vertical);
        let area = layout::centred(room, width + 2 * x, height + 2 * y);
        self.erase(Role::Page, area);
        self.render(self.border(title, Role::Accent), area);
        let inside = area.inner(Margin::new(x, y));
        self.hotspots.cursor = inside.as_position();
        inside
    }

    /// Draws a dialog that is as tall as its text, once that is wrapped.
    pub(crate) fn text_dialog(&mut self, title: &str, width: u16, text: Text<'_>) {
        let height = text::total_height(&text.lines, self.dialog_width(width));
        let area = self.dialog(self.body, title, width, height);
        self.wrap(text, area);
    }
}
