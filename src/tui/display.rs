//! What is written to a terminal, whether it is this process's own or a visitor's.

use std::io::{self, Write};

use crossterm::{Command, cursor, event, queue, style, terminal};
use ratatui::Frame;
use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

use crate::ui::theme::Depth;

const USUAL_SIZE: Size = Size::new(80, 24);
/// Makes the keypad send digits and Enter, in case the last program left it sending other codes.
const NUMERIC_KEYPAD: &str = "\x1b>";

/// The escape codes that prepare a terminal for the full screen.
pub(crate) fn entering() -> String {
    let codes = [
        ansi(terminal::EnterAlternateScreen),
        ansi(terminal::Clear(terminal::ClearType::All)),
        ansi(cursor::Hide),
        ansi(event::EnableBracketedPaste),
        ansi(event::EnableFocusChange),
    ];
    codes.concat() + NUMERIC_KEYPAD
}

/// The escape codes that restore a terminal for the shell.
pub(crate) fn leaving() -> String {
    let codes = [
        ansi(event::DisableBracketedPaste),
        ansi(event::DisableFocusChange),
        ansi(style::ResetColor),
        ansi(terminal::LeaveAlternateScreen),
        ansi(cursor::Show),
    ];
    codes.concat()
}

/// A crossterm command as an escape code. On Windows, crossterm's macros would run some commands on
/// the server's own console, and not send them to the visitor.
pub(crate) fn ansi(command: impl Command) -> String {
    let mut code = String::new();
    command.write_ansi(&mut code).expect("a string takes any text");
    code
}

/// Draws frames on `W`.
pub(crate) struct Display<W: Write>(ratatui::Terminal<FrameBackend<W>>);

impl<W: Write> Display<W> {
    /// `size` is called before every frame, for the size of the window.
    pub(crate) fn new(
        output: W,
        depth: Depth,
        size: impl Fn() -> Size + 'static,
    ) -> io::Result<Self> {
        // Under NO_COLOR crossterm cancels bold and reverse too. The theme drops the colours instead.
        style::force_color_output(true);
        let inner = CrosstermBackend::new(FrameWriter { output, frame: Vec::new(), depth });
        ratatui::Terminal::new(FrameBackend { inner, size: Box::new(size) }).map(Self)
    }

    /// Draws the whole screen if `is_whole`, and otherwise only the cells that have changed.
    pub(crate) fn draw(
        &mut self,
        is_whole: bool,
        render: impl FnOnce(&mut Frame<'_>),
    ) -> io::Result<()> {
        if is_whole {
            // ratatui's own `clear` asks the terminal where the cursor is, and waits for the answer.
            self.0.resize(self.0.size()?.into())?;
            self.0.hide_cursor()?;
        }
        self.0.draw(render).map(drop)
    }
}

/// ratatui's crossterm backend, with two changes: a window always has a size, and the cursor is
/// moved but never shown.
struct FrameBackend<W: Write> {
    inner: CrosstermBackend<FrameWriter<W>>,
    size: Box<dyn Fn() -> Size>,
}

impl<W: Write> Backend for FrameBackend<W> {
    type Error = io::Error;

    /// Serial lines and some containers report 0 for a side.
    fn size(&self) -> io::Result<Size> {
        let Size { width, height } = (self.size)();
        let or = |side, usual| if side == 0 { usual } else { side };
        Ok(Size::new(or(width, USUAL_SIZE.width), or(height, USUAL_SIZE.height)))
    }

    /// The cursor stays hidden, or it would blink over the square's glyph. A braille display still
    /// follows a hidden cursor.
    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The move is queued, so that it goes out in the same write as the frame.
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

/// Gathers a whole frame, and writes it at once between the marks of a synchronized update. A
/// terminal that knows the marks then never shows half a frame.
struct FrameWriter<W> {
    output: W,
    frame: Vec<u8>,
    depth: Depth,
}

impl<W: Write> Write for FrameWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.depth == Depth::Colors16 {
            frame = respell_colors(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        let (begin, end) = (terminal::BeginSynchronizedUpdate, terminal::EndSynchronizedUpdate);
        self.output
            .write_all(&[ansi(begin).into_bytes(), frame, ansi(end).into_bytes()].concat())?;
        self.output.flush()
    }
}

/// crossterm names even the basic colours by their index among 256, which a terminal with only 16
/// need not understand.
fn respell_colors(frame: &str) -> String {
    const ESCAPE: &str = "\x1b[";
    let pieces: Vec<String> =
        frame.split(ESCAPE).map(|piece| respell(piece).unwrap_or(piece.into())).collect();
    pieces.join(ESCAPE)
}

/// Turns `38;5;1mtext` into `31mtext`. Returns `None` if the piece does not start with a style.
fn respell(piece: &str) -> Option<String> {
    let (codes, text) = piece.split_once('m')?;
    let mut codes = codes.split(';').map(|code| code.parse::<u8>().ok());
    let mut basic = Vec::new();
    while let Some(code) = codes.next() {
        let respelled = match code? {
            38 => basic_foreground(codes.nth(1)??)?,
            48 => basic_foreground(codes.nth(1)??)? + 10,
            other => other,
        };
        basic.push(respelled.to_string());
    }
    Some(format!("{}m{text}", basic.join(";")))
}

fn basic_foreground(index: u8) -> Option<u8> {
    match index {
        0..8 => Some(30 + index),
        8..16 => Some(90 + index - 8),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colours_are_respelled() {
        let frame = "\x1b[3;5H38;5;1m\x1b[38;5;11;48;5;4mmiss\x1b[39;48;5;15m\x1b[0m\x1b[?25l";
        assert_eq!(
            respell_colors(frame),
            "\x1b[3;5H38;5;1m\x1b[93;44mmiss\x1b[39;107m\x1b[0m\x1b[?25l"
        );
    }
}
