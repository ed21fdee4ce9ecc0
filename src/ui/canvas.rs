//! The frame being drawn, and the few strokes that every screen uses.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget, Wrap};

use super::Hotspots;
use crate::game::Letters;
use crate::ui::geometry::{self, row};
use crate::ui::theme::{Role, Theme};

const TALLEST_NOTICE: u16 = 3;

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) letters: Letters,
    pub(super) hotspots: Hotspots,
    /// Where the terminal's cursor rests, for the braille displays and magnifiers that follow it.
    pub(super) cursor: Position,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, theme: Theme, letters: Letters) -> Self {
        buffer.set_style(buffer.area, theme.on(Role::Text, Role::Page));
        Self { buffer, theme, letters, hotspots: Hotspots::default(), cursor: Position::ORIGIN }
    }

    pub(super) fn window(&self) -> Rect {
        self.buffer.area
    }

    pub(super) fn body(&self) -> Rect {
        geometry::body(self.window())
    }

    pub(super) fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    pub(super) fn span(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.fg(role))
    }

    pub(super) fn strong(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.bold(role))
    }

    pub(super) fn write(&mut self, text: impl Into<String>, role: Role, area: Rect) {
        self.render(self.span(text, role), area);
    }

    pub(super) fn wrap<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect) {
        self.render(Paragraph::new(text).wrap(Wrap { trim: false }), area);
    }

    /// Colours the background, and keeps what is written there.
    pub(super) fn tint(&mut self, paper: Role, area: Rect) {
        self.buffer.set_style(area, self.theme.on(Role::Text, paper));
    }

    pub(super) fn erase(&mut self, paper: Role, area: Rect) {
        self.render(Clear, area);
        self.tint(paper, area);
    }

    /// The top line: the game's name, what this screen is, and a note at the right.
    pub(super) fn title(&mut self, subject: &str, note: &str) {
        let bar = row(self.window(), 0);
        self.tint(Role::Band, bar);
        let name = Span::styled(" BATTLESHIP ", self.theme.badge(Role::Accent));
        self.render(Line::from(vec![name, "  ".into(), subject.into()]), bar);
        self.render(Line::from(self.span(format!(" {note} "), Role::Dim)).right_aligned(), bar);
    }

    /// Covers the title, which can be spared.
    pub(super) fn notice(&mut self, notice: &str, role: Role) {
        let window = self.window();
        let lines = (Line::from(notice).width() as u16).div_ceil(window.width - 2);
        let height = if lines > 1 { TALLEST_NOTICE } else { 1 };
        let area = Rect { height, ..window };
        self.render(Clear, area);
        self.buffer.set_style(area, self.theme.badge(role));
        self.wrap(notice, area.inner(Margin::new(1, 0)));
    }

    /// A framed box in the middle of the window. Returns the room inside it.
    pub(super) fn dialog(&mut self, title: &str, width: u16, height: u16) -> Rect {
        let margin = Margin::new(3, 2);
        let area = geometry::centred(
            self.body(),
            width + 2 * margin.horizontal,
            height + 2 * margin.vertical,
        );
        self.erase(Role::Page, area);
        let block = frame(self.theme, title, Role::Accent);
        self.render(block, area);
        let inside = area.inner(margin);
        self.cursor = inside.as_position();
        inside
    }
}

/// The frame round a board or a dialog.
pub(super) fn frame(theme: Theme, title: &str, role: Role) -> Block<'static> {
    let title_role = if role == Role::Frame { Role::Text } else { role };
    let title =
        Line::from(vec!["─".into(), Span::styled(format!(" {title} "), theme.bold(title_role))]);
    Block::bordered().border_type(BorderType::Rounded).border_style(theme.fg(role)).title(title)
}
