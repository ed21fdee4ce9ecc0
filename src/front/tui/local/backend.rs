//! ratatui's crossterm backend, with two changes: a window always has a size, and the cursor is
//! moved but never shown.

use std::io;

use crossterm::{cursor, queue, terminal};
use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

use super::output::FrameWriter;

const USUAL_SIZE: Size = Size::new(80, 24);

/// Serial lines and some containers report no size, or 0x0.
pub(super) fn window_size() -> Size {
    let (width, height) = terminal::size().unwrap_or_default();
    Size {
        width: if width == 0 { USUAL_SIZE.width } else { width },
        height: if height == 0 { USUAL_SIZE.height } else { height },
    }
}

pub(super) struct LocalBackend(pub(super) CrosstermBackend<FrameWriter>);

impl Backend for LocalBackend {
    type Error = io::Error;

    fn size(&self) -> io::Result<Size> {
        Ok(window_size())
    }

    /// It would blink over the glyph on the square. Braille displays follow it unseen.
    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Queued, so that it goes out in the same write as the frame.
    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        let Position { x, y } = position.into();
        queue!(self.0, cursor::MoveTo(x, y))
    }

    fn draw<'a, I>(&mut self, content: I) -> io::Result<()>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        self.0.draw(content)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.0.hide_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.0.get_cursor_position()
    }

    fn clear(&mut self) -> io::Result<()> {
        self.0.clear()
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.0.clear_region(region)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.0.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
