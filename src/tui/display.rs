//! The escape codes that are sent to a terminal, whether it is this process's own or a visitor's.

use std::{io, mem};

use crossterm::{Command, cursor, event, style, terminal};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use crate::ui::theme::Depth;

/// The size to assume for a terminal that reports none, as serial lines and some containers do.
const USUAL_SIZE: Size = Size::new(80, 24);
/// Makes the keypad send digits and Enter, in case the last program left it sending other codes.
const NUMERIC_KEYPAD: &str = "\x1b>";

/// The escape codes that prepare a terminal for the full screen.
pub(crate) fn entering() -> String {
    let codes = [
        ansi(terminal::EnterAlternateScreen),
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
pub(super) fn ansi(command: impl Command) -> String {
    let mut code = String::new();
    command.write_ansi(&mut code).expect("a string takes any text");
    code
}

/// Remembers what a terminal shows, and turns each frame into the codes for the cells that change.
///
/// ratatui's `Terminal` does the same job, but with crossterm it measures this process's own window
/// and never a visitor's. It also shows the cursor wherever it is put. Here the cursor stays
/// hidden, so that it does not blink over a square, and a braille display can still follow it.
pub(super) struct Display {
    depth: Depth,
    shown: Buffer,
    /// The frame before last, whose memory is used again for the next frame.
    spare: Buffer,
}

impl Display {
    pub(super) fn new(depth: Depth) -> Self {
        // Under NO_COLOR crossterm cancels bold and reverse too. The theme drops the colours
        // instead.
        style::force_color_output(true);
        Self { depth, shown: Buffer::default(), spare: Buffer::default() }
    }

    /// An empty frame for a window of this size, to draw on and then pass to [`Self::show`].
    pub(super) fn blank_frame(&mut self, Size { width, height }: Size) -> Buffer {
        let or = |side, usual| if side == 0 { usual } else { side };
        let mut frame = mem::take(&mut self.spare);
        frame.resize(Rect::new(0, 0, or(width, USUAL_SIZE.width), or(height, USUAL_SIZE.height)));
        frame.reset();
        frame
    }

    /// Forgets what the terminal shows, so that the next frame repaints all of it.
    pub(super) fn invalidate(&mut self) {
        self.shown = Buffer::default();
    }

    /// The codes that put the frame on the screen. They are marked as one synchronized update, so
    /// a terminal that knows the marks never shows half a frame.
    pub(super) fn show(&mut self, frame: Buffer, cursor: Position) -> io::Result<String> {
        let mut codes = ansi(terminal::BeginSynchronizedUpdate);
        // The first frame, a resize and `invalidate` all start again from a cleared screen.
        if frame.area != self.shown.area {
            self.shown = Buffer::empty(frame.area);
            codes += &ansi(terminal::Clear(terminal::ClearType::All));
            codes += &ansi(cursor::Hide);
        }
        let mut changes = Vec::new();
        CrosstermBackend::new(&mut changes).draw(self.shown.diff_iter(&frame))?;
        self.spare = mem::replace(&mut self.shown, frame);
        codes += &String::from_utf8(changes).map_err(io::Error::other)?;
        codes += &ansi(cursor::MoveTo(cursor.x, cursor.y));
        codes += &ansi(terminal::EndSynchronizedUpdate);
        Ok(if self.depth == Depth::Colors16 { respell_colors(&codes) } else { codes })
    }
}

/// Rewrites every colour with the codes of a 16-colour terminal. crossterm names even the basic
/// colours by their index among 256, which such a terminal need not understand.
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
