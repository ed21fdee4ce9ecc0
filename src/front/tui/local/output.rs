//! What is written to the terminal.

use std::io::{self, Write};

use crate::ui::theme::Depth;

/// Gathers a whole frame, so that it is written at once and does not tear.
pub(super) struct FrameWriter {
    frame: Vec<u8>,
    depth: Depth,
}

impl FrameWriter {
    pub(super) fn new(depth: Depth) -> Self {
        Self { frame: Vec::new(), depth }
    }
}

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.depth == Depth::Colors16 {
            frame = respell_colors(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        stdout.flush()
    }
}

/// crossterm names even the basic colours by their index among 256, which a terminal with only 16
/// need not understand.
fn respell_colors(frame: &str) -> String {
    const ESCAPE: &str = "\x1b[";
    let respell = |sequence: &str| {
        let (mut codes, text) =
            sequence.split_once('m').map(|(codes, text)| (codes.split(';'), text))?;
        let mut basic = Vec::new();
        while let Some(code) = codes.next() {
            basic.push(match code.parse::<u8>().ok()? {
                extended @ (38 | 48) => match codes.nth(1)?.parse::<u8>().ok()? {
                    index @ 0..8 => extended - 8 + index,
                    index @ 8..16 => extended + 44 + index,
                    _ => return None,
                },
                other => other,
            });
        }
        Some(format!("{}m{text}", basic.iter().map(u8::to_string).collect::<Vec<_>>().join(";")))
    };
    let sequences =
        frame.split(ESCAPE).map(|sequence| respell(sequence).unwrap_or(sequence.into()));
    sequences.collect::<Vec<_>>().join(ESCAPE)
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
