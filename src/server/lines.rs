//! Plain mode for a visitor to a server. Their terminal sends each key as it is pressed and shows
//! nothing by itself, so the echo and the erasing are done here.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::Receiver;

use ratatui::text::Span;

use super::visitor::{FarTerminal, Incoming, Output};
use crate::game::text;
use crate::plain::Streams;

/// Further keys on the line are ignored.
const MAX_LINE_BYTES: usize = 1024;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESC: u8 = 0x1b;
const DELETE: u8 = 0x7f;

impl From<FarTerminal> for Streams {
    fn from(far: FarTerminal) -> Self {
        let (output, is_interactive) = (far.lines(), far.window.is_some());
        let bytes = Bytes { input: far.input, unread: VecDeque::new() };
        let input: Box<dyn Read + Send> = if is_interactive {
            Box::new(LineEditor::new(bytes, output.clone()))
        } else {
            Box::new(bytes)
        };
        Self { input: Box::new(BufReader::new(input)), output: Box::new(output), is_interactive }
    }
}

struct Bytes {
    input: Receiver<Incoming>,
    unread: VecDeque<u8>,
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            match self.input.recv() {
                Ok(Incoming::Bytes(bytes)) => self.unread = bytes.into(),
                Ok(Incoming::Resize(_)) => {}
                Err(_) => break,
            }
        }
        self.unread.read(buffer)
    }
}

struct LineEditor<Keys> {
    keys: Keys,
    echo: Output,
    /// What is left of a line that has been entered.
    entered: VecDeque<u8>,
}

impl<Keys: Read> LineEditor<Keys> {
    fn new(keys: Keys, echo: Output) -> Self {
        Self { keys, echo, entered: VecDeque::new() }
    }

    /// A line with its end, or nothing if the player leaves.
    fn edit_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            match self.key()? {
                None | Some(CTRL_C | CTRL_D) => return Ok(Vec::new()),
                Some(b'\r' | b'\n') => {
                    self.echo.write_all(b"\n")?;
                    line.push(b'\n');
                    return Ok(line);
                }
                Some(BACKSPACE | DELETE) => self.erase(&mut line, 1)?,
                Some(CTRL_U) => self.erase(&mut line, MAX_LINE_BYTES)?,
                Some(ESC) => self.skip_sequence()?,
                Some(byte) if byte.is_ascii_control() || line.len() >= MAX_LINE_BYTES => {}
                Some(byte) => {
                    self.echo.write_all(&[byte])?;
                    line.push(byte);
                }
            }
        }
    }

    fn key(&mut self) -> io::Result<Option<u8>> {
        let mut byte = [0];
        Ok((self.keys.read(&mut byte)? == 1).then_some(byte[0]))
    }

    /// An arrow key would otherwise type `[A`.
    fn skip_sequence(&mut self) -> io::Result<()> {
        if let Some(b'[' | b'O') = self.key()? {
            while let Some(b'0'..=b'?') = self.key()? {}
        }
        Ok(())
    }

    fn erase(&mut self, line: &mut Vec<u8>, characters: usize) -> io::Result<()> {
        let typed = String::from_utf8_lossy(line).into_owned();
        let kept = text::cut(&typed, text::length(&typed).saturating_sub(characters));
        let columns = Span::raw(&typed[kept.len()..]).width();
        *line = kept.into();
        self.echo.write_all("\x08 \x08".repeat(columns).as_bytes())
    }
}

impl<Keys: Read> Read for LineEditor<Keys> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.entered.is_empty() {
            self.entered = self.edit_line()?.into();
        }
        self.entered.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn typing_is_echoed_and_can_be_erased() {
        let (sender, echoed) = mpsc::channel();
        let echo = Output::new(move |bytes| sender.send(bytes.to_vec()).map_err(io::Error::other));
        let keys = "e海\x7f\x1b[1;5A5\rab\x15f6\rg\x03h7\r";
        let lines = io::read_to_string(LineEditor::new(keys.as_bytes(), echo)).unwrap();
        assert_eq!(lines, "e5\nf6\n");
        let echoed = String::from_utf8(echoed.into_iter().flatten().collect()).unwrap();
        assert_eq!(echoed.replace("\x08 \x08", "<"), "e海<<5\nab<<f6\ng");
    }
}
