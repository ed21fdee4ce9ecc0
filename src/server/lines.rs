//! Plain mode for a visitor to a server. Their terminal sends each key as it is pressed and shows
//! nothing by itself, so the echo and the erasing are done here.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::mem;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use crossterm::event::{Event, KeyCode};
use unicode_width::UnicodeWidthStr;

use super::events;
use super::terminal::{Incoming, Output, RemoteTerminal};
use crate::app::keys::Key;
use crate::game::text;
use crate::plain::Streams;
use crate::tui::key_events;

/// Further keys on the line are ignored.
const MAX_LINE_BYTES: usize = 1024;

impl From<RemoteTerminal> for Streams {
    fn from(terminal: RemoteTerminal) -> Self {
        let (output, is_interactive) = (terminal.lines(), terminal.has_window());
        let input: Box<dyn Read + Send> = if is_interactive {
            let events = events::decode(terminal.input, Arc::default());
            Box::new(LineEditor::new(events, output.clone()))
        } else {
            Box::new(Bytes { input: terminal.input, unread: VecDeque::new() })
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

struct LineEditor<Events> {
    events: Events,
    echo: Output,
    /// Some terminals send LF after it, for the one Enter.
    last_was_cr: bool,
    /// What is left of a line that has been entered.
    entered: VecDeque<u8>,
}

impl<Events: Iterator<Item = Event>> LineEditor<Events> {
    fn new(events: Events, echo: Output) -> Self {
        Self { events, echo, last_was_cr: false, entered: VecDeque::new() }
    }

    /// A line with its end, or nothing if the player leaves.
    fn edit_line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        loop {
            match self.key() {
                None | Some(Key::Ctrl('c' | 'd')) => return Ok(String::new()),
                Some(Key::Plain(KeyCode::Enter)) => {
                    return self.echo.write_all(b"\n").map(|()| line + "\n");
                }
                Some(Key::Plain(KeyCode::Backspace)) => self.erase(&mut line, 1)?,
                Some(Key::Ctrl('u')) => self.erase(&mut line, MAX_LINE_BYTES)?,
                // An Esc just before a key passes for Alt, which means nothing here.
                Some(Key::Plain(KeyCode::Char(c)) | Key::Alt(c))
                    if !c.is_control() && line.len() < MAX_LINE_BYTES =>
                {
                    write!(self.echo, "{c}")?;
                    line.push(c);
                }
                Some(_) => {}
            }
        }
    }

    fn key(&mut self) -> Option<Key> {
        loop {
            let Event::Key(event) = self.events.next()? else { continue };
            let is_cr = event.code == KeyCode::Enter;
            let follows_cr = mem::replace(&mut self.last_was_cr, is_cr);
            match key_events::pressed(event) {
                Some(Key::Plain(KeyCode::Enter)) if follows_cr && !is_cr => {}
                None => {}
                key => return key,
            }
        }
    }

    fn erase(&mut self, line: &mut String, characters: usize) -> io::Result<()> {
        let kept = text::cut(line, text::length(line).saturating_sub(characters)).len();
        let columns = line.split_off(kept).width();
        self.echo.write_all("\x08 \x08".repeat(columns).as_bytes())
    }
}

impl<Events: Iterator<Item = Event>> Read for LineEditor<Events> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.entered.is_empty() {
            self.entered = self.edit_line()?.into_bytes().into();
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
        let (keyboard, input) = mpsc::channel();
        let keys = "e海\x7f\x1b[1;5A5\r\nab\x15\x1bf6\r\r\0\ng\x03h7\r";
        keyboard.send(Incoming::Bytes(keys.into())).unwrap();
        let editor = LineEditor::new(events::decode(input, Arc::default()), echo);
        assert_eq!(io::read_to_string(editor).unwrap(), "e5\nf6\n\n\n");
        let echoed = String::from_utf8(echoed.into_iter().flatten().collect()).unwrap();
        assert_eq!(echoed.replace("\x08 \x08", "<"), "e海<<5\nab<<f6\n\n\ng");
    }
}
