//! ratatui's crossterm backend, with two changes: a window always has a size, and the cursor is
//! moved but never shown.

use std::io::{self, Write};

use crossterm::{cursor, queue, style};
use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

use super::output::FrameWriter;
use crate::ui::theme::Depth;

const USUAL_SIZE: Size = Size::new(80, 24);

/// Serial lines and some containers report no size, or 0x0.
pub(crate) fn or_usual(width: u16, height: u16) -> Size {
    Size {
        width: if width == 0 { USUAL_SIZE.width } else { width },
        height: if height == 0 { USUAL_SIZE.height } else { height },
    }
}

pub(crate) struct FrameBackend<W: Write> {
    inner: CrosstermBackend<FrameWriter<W>>,
    size: Box<dyn Fn() -> Size>,
}

impl<W: Write> FrameBackend<W> {
    /// `size` is asked before every frame.
    pub(crate) fn new(output: W, depth: Depth, size: impl Fn() -> Size + 'static) -> Self {
        // Under NO_COLOR crossterm cancels bold and reverse too. The theme drops the colours instead.
        style::force_color_output(true);
        Self { inner: CrosstermBackend::new(FrameWriter::new(output, depth)), size: Box::new(size) }
    }
}

impl<W: Write> Backend for FrameBackend<W> {
    type Error = io::Error;

    fn size(&self) -> io::Result<Size> {
        Ok((self.size)())
    }

    /// It would blink over the glyph on the square. Braille displays follow it unseen.
    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Queued, so that it goes out in the same write as the frame.
    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        let Position { x, y } = position.into();
        queue!(self.inner, cursor::MoveTo(x, y))
    }

    fn draw<'a, I>(&mut self, content: I) -> io::Result<()>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        self.inner.draw(content)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.inner.hide_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.inner.get_cursor_position()
    }

    fn clear(&mut self) -> io::Result<()> {
        self.inner.clear()
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.inner.clear_region(region)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.inner.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Backend::flush(&mut self.inner)
    }
}

/// The size of this process's own terminal.
pub(super) fn window_size() -> Size {
    let (width, height) = crossterm::terminal::size().unwrap_or_default();
    or_usual(width, height)
}
