//! The frame being drawn, and the few strokes that every screen uses.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, StatefulWidget, Widget, Wrap};

use super::{Hotspots, Visibility, text};
use crate::game::Letters;
use crate::ui::geometry::{self, Scroll, below, row};
use crate::ui::theme::{Role, Theme};

const NAME: &str = " BATTLESHIP ";
/// In a narrower window, the title bar has better uses for the room.
const NAMED_FROM: u16 = 60;
const TALLEST_NOTICE: u16 = 5;
const DIALOG_MARGIN: Margin = Margin::new(3, 2);
/// For a dialog that would not fit with the usual one.
const TIGHT_MARGIN: Margin = Margin::new(2, 1);

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) letters: Letters,
    pub(super) scroll: Scroll,
    pub(super) hotspots: Hotspots,
    /// Where the terminal's cursor rests, for the braille displays and magnifiers that follow it.
    pub(super) cursor: Position,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        buffer: &'a mut Buffer,
        theme: Theme,
        letters: Letters,
        scroll: Scroll,
    ) -> Self {
        let (ink, paper) = (theme.color(Role::Text), theme.color(Role::Page));
        // Quicker than `set_style`, and this is every cell of every frame.
        for cell in &mut buffer.content {
            cell.set_fg(ink).set_bg(paper);
        }
        Self {
            buffer,
            theme,
            letters,
            scroll,
            hotspots: Hotspots::default(),
            cursor: Position::ORIGIN,
        }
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

    pub(super) fn render_with<W: StatefulWidget>(
        &mut self,
        widget: W,
        state: &mut W::State,
        area: Rect,
    ) {
        widget.render(area, self.buffer, state);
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

    /// Wraps a line at the top of an area, and returns the rest of it.
    pub(super) fn paragraph<'t>(&mut self, line: impl Into<Line<'t>>, area: Rect) -> Rect {
        let line = line.into();
        let height = text::wrapped_height(&line, area.width);
        // Wrapping is slow, and most lines need none.
        if height == 1 {
            self.render(line, area)
        } else {
            self.wrap(line, area)
        }
        below(area, height)
    }

    /// Writes as many of a sentence's clauses as fit on one line.
    pub(super) fn abridge(&mut self, sentence: Span<'_>, line: Rect) {
        self.render(text::abridged(sentence, line.width), line);
    }

    /// Colours the background, and keeps what is written there.
    pub(super) fn tint(&mut self, paper: Role, area: Rect) {
        self.buffer.set_style(area, self.theme.on(Role::Text, paper));
    }

    pub(super) fn erase(&mut self, paper: Role, area: Rect) {
        self.render(Clear, area);
        self.tint(paper, area);
    }

    /// The top line: the game's name if there is room, what this screen is, and a note at the right.
    pub(super) fn title(&mut self, subject: &str, note: &str) {
        let bar = row(self.window(), 0);
        self.tint(Role::Band, bar);
        let (subject, note) = (Span::raw(subject), self.span(format!(" {note} "), Role::Dim));
        let [room, corner] = geometry::split(bar, bar.width.saturating_sub(note.width() as u16));
        let has_name =
            bar.width >= NAMED_FROM && NAME.len() + 2 + subject.width() <= room.width.into();
        let indent = if has_name { NAME.len() as u16 + 2 } else { 1 };
        if has_name {
            self.render(Span::styled(NAME, self.theme.badge(Role::Accent)), room);
        }
        self.abridge(subject, geometry::split(room, indent)[1]);
        self.render(note, corner);
    }

    /// The title of a screen that is shown a page at a time. Returns the page that so many turns
    /// lead to, from zero.
    pub(super) fn title_of_page(&mut self, subject: &str, turns: usize, pages: usize) -> usize {
        self.hotspots.visibility = Visibility::Part;
        self.title(subject, &format!("{} of {pages}", turns % pages + 1));
        turns % pages
    }

    /// Covers the title, which can be spared.
    pub(super) fn notice(&mut self, notice: &str, role: Role) {
        let window = self.window();
        let height = text::wrapped_height(&notice.into(), window.width - 2).min(TALLEST_NOTICE);
        let area = Rect { height, ..window };
        self.render(Clear, area);
        self.buffer.set_style(area, self.theme.badge(role));
        self.wrap(notice, area.inner(Margin::new(1, 0)));
    }

    /// How wide the inside of a dialog that asks for this width will be.
    pub(super) fn dialog_width(&self, wanted: u16) -> u16 {
        wanted.min(self.window().width - 2 * TIGHT_MARGIN.horizontal)
    }

    /// A framed box in the middle of the window. Returns the room inside it.
    pub(super) fn dialog(&mut self, title: &str, width: u16, height: u16) -> Rect {
        self.dialog_in(self.body(), title, width, height)
    }

    pub(super) fn dialog_in(&mut self, room: Rect, title: &str, width: u16, height: u16) -> Rect {
        let spare = |room: u16, wanted: u16| room.saturating_sub(wanted) / 2;
        let margin = Margin::new(
            spare(room.width, width).clamp(TIGHT_MARGIN.horizontal, DIALOG_MARGIN.horizontal),
            spare(room.height, height).clamp(TIGHT_MARGIN.vertical, DIALOG_MARGIN.vertical),
        );
        let area =
            geometry::centred(room, width + 2 * margin.horizontal, height + 2 * margin.vertical);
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
