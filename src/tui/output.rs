//! What is written to the terminal.

use std::io::{self, Write};

use crate::ui::theme::Depth;

/// Gathers a whole frame, so that it is written at once and does not tear.
pub(super) struct FrameWriter<W> {
    output: W,
    frame: Vec<u8>,
    depth: Depth,
}

impl<W> FrameWriter<W> {
    pub(super) fn new(output: W, depth: Depth) -> Self {
        Self { output, frame: Vec::new(), depth }
    }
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
        self.output.write_all(&frame)?;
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
