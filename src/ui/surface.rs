//! The frame being drawn, with the theme, and the drawing helpers that every screen uses.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, StatefulWidget, Widget};

use super::geometry::{self, GameLayout, Scroll};
use super::hotspots::{Hotspots, Visibility};
use super::text;
use super::theme::{Role, Theme};
use crate::game::{Letters, Rules};

const NAME: &str = " BATTLESHIP ";
/// The title bar shows the game's name only in a window at least this wide.
const NAMED_FROM: u16 = 60;
const TALLEST_NOTICE: u16 = 5;
const DIALOG_MARGIN: Margin = Margin::new(3, 2);
/// The margin of a dialog that would not fit with the usual margin.
const TIGHT_MARGIN: Margin = Margin::new(2, 1);

pub(crate) struct Surface<'a> {
    buffer: &'a mut Buffer,
    window: Rect,
    pub(crate) theme: Theme,
    pub(crate) letters: Letters,
    pub(crate) scroll: Scroll,
    pub(crate) hotspots: Hotspots,
    /// Where the terminal's cursor rests, for the braille displays and magnifiers that follow it.
    pub(crate) cursor: Position,
    /// The room that the screen has kept for the chat, if any.
    pub(crate) chat_area: Option<Rect>,
}

impl<'a> Surface<'a> {
    pub(crate) fn new(
        buffer: &'a mut Buffer,
        theme: Theme,
        letters: Letters,
        scroll: Scroll,
    ) -> Self {
        let (ink, paper) = (theme.color(Role::Text), theme.color(Role::Page));
        // This runs for every cell of every frame, and is quicker than `set_style`.
        for cell in &mut buffer.content {
            cell.set_fg(ink).set_bg(paper);
        }
        Self {
            window: buffer.area,
            buffer,
            theme,
            letters,
            scroll,
            hotspots: Hotspots::default(),
            cursor: Position::ORIGIN,
            chat_area: None,
        }
    }

    pub(crate) fn window(&self) -> Rect {
        self.window
    }

    pub(crate) fn buffer(&mut self) -> &mut Buffer {
        self.buffer
    }

    pub(crate) fn body(&self) -> Rect {
        geometry::body(self.window())
    }

    /// Where the parts of a game under these rules go.
    pub(crate) fn two_seas(&self, rules: &Rules) -> GameLayout {
        GameLayout::two_seas(self.window(), self.letters.size(rules.size()))
    }

    /// Where the parts of a screen with only one sea go.
    pub(crate) fn one_sea(&self, rules: &Rules) -> GameLayout {
        GameLayout::one_sea(self.window(), self.letters.size(rules.size()))
    }

    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    /// Renders a widget that says where it can be clicked.
    pub(crate) fn render_clickable(
        &mut self,
        widget: impl StatefulWidget<State = Hotspots>,
        area: Rect,
    ) {
        widget.render(area, self.buffer, &mut self.hotspots);
    }

    pub(crate) fn span(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.fg(role))
    }

    pub(crate) fn strong(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.bold(role))
    }

    pub(crate) fn write(&mut self, text: impl Into<String>, role: Role, area: Rect) {
        self.render(self.span(text, role), area);
    }

    pub(crate) fn wrap<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect) {
        self.render(text::wrapped(text), area);
    }

    /// Wraps a line at the top of an area, and returns the rest of it.
    pub(crate) fn paragraph<'t>(&mut self, line: impl Into<Line<'t>>, area: Rect) -> Rect {
        text::paragraph(&line.into(), area, self.buffer)
    }

    /// Writes as many of a sentence's clauses as fit on one line.
    pub(crate) fn abridge(&mut self, sentence: Span<'_>, line: Rect) {
        self.render(text::abridged(sentence, line.width), line);
    }

    /// Colours the background, and keeps what is written there.
    pub(crate) fn tint(&mut self, paper: Role, area: Rect) {
        self.buffer.set_style(area, self.theme.on(Role::Text, paper));
    }

    pub(crate) fn erase(&mut self, paper: Role, area: Rect) {
        self.render(Clear, area);
        self.tint(paper, area);
    }

    /// The top line: the game's name if there is room, what this screen is, and a note at the right.
    pub(crate) fn title(&mut self, subject: &str, note: &str) {
        let [bar, _, _] = geometry::bands(self.window());
        let (subject, note) = (Span::raw(subject), self.span(format!(" {note} "), Role::Dim));
        let wanted = NAME.len() + 2 + subject.width() + note.width();
        let has_name = bar.width >= NAMED_FROM && wanted <= bar.width.into();
        let indent = if has_name { NAME.len() as u16 + 2 } else { 1 };
        let [left, middle, right] =
            Layout::horizontal([Length(indent), Fill(1), Length(note.width() as u16)]).areas(bar);

        self.tint(Role::Band, bar);
        if has_name {
            self.render(Span::styled(NAME, self.theme.badge(Role::Accent)), left);
        }
        self.abridge(subject, middle);
        self.render(note, right);
    }

    /// The title of a screen that is shown a page at a time. Returns which page, from zero, is
    /// shown after the player has turned the page `turns` times.
    pub(crate) fn title_of_page(&mut self, subject: &str, turns: usize, pages: usize) -> usize {
        self.hotspots.visibility = Visibility::Part;
        self.title(subject, &format!("{} of {pages}", turns % pages + 1));
        turns % pages
    }

    /// Writes a notice over the title bar, which the player can do without for a moment.
    pub(crate) fn notice(&mut self, notice: &str, role: Role) {
        let window = self.window();
        let height = text::wrapped_height(&notice.into(), window.width - 2).min(TALLEST_NOTICE);
        let [area] = Layout::vertical([Length(height)]).areas(window);
        self.render(Clear, area);
        self.buffer.set_style(area, self.theme.badge(role));
        self.wrap(notice, area.inner(Margin::new(1, 0)));
    }

    pub(crate) fn frame(&self, title: &str, role: Role) -> Block<'static> {
        let title = Line::from(vec!["─".into(), self.strong(format!(" {title} "), role)]);
        let frame = Block::bordered().border_type(BorderType::Rounded).title(title);
        frame.border_style(self.theme.fg(role))
    }

    /// How wide the inside of a dialog that asks for this width will be.
    pub(crate) fn dialog_width(&self, wanted: u16) -> u16 {
        wanted.min(self.window().width - 2 * TIGHT_MARGIN.horizontal)
    }

    /// A framed box in the middle of the window. Returns the room inside it.
    pub(crate) fn dialog(&mut self, title: &str, width: u16, height: u16) -> Rect {
        self.dialog_in(self.body(), title, width, height)
    }

    pub(crate) fn dialog_in(&mut self, room: Rect, title: &str, width: u16, height: u16) -> Rect {
        let spare = |room: u16, wanted: u16| room.saturating_sub(wanted) / 2;
        let margin = Margin::new(
            spare(room.width, width).clamp(TIGHT_MARGIN.horizontal, DIALOG_MARGIN.horizontal),
            spare(room.height, height).clamp(TIGHT_MARGIN.vertical, DIALOG_MARGIN.vertical),
        );
        let area =
            geometry::centred(room, width + 2 * margin.horizontal, height + 2 * margin.vertical);
        self.erase(Role::Page, area);
        self.render(self.frame(title, Role::Accent), area);
        let inside = area.inner(margin);
        self.cursor = inside.as_position();
        inside
    }
}
