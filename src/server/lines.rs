//! Plain mode for a visitor to a server. Their terminal sends each key as it is pressed and shows
//! nothing by itself, so the echo and the erasing are done here.

use std::io::Write;
use std::{iter, mem};

use crossterm::event::{Event, KeyCode};
use unicode_width::UnicodeWidthStr;

use super::events;
use super::terminal::{Incoming, RemoteTerminal};
use crate::app::keys::Key;
use crate::game::text;
use crate::plain::Streams;
use crate::tui::key_events;

/// Once a line is this long, further characters are ignored.
const MAX_LINE_BYTES: usize = 1024;

impl From<RemoteTerminal> for Streams {
    fn from(RemoteTerminal { window, input, output, .. }: RemoteTerminal) -> Self {
        let input: Box<dyn Iterator<Item = u8> + Send> = match window {
            Some(_) => Box::new(edited_lines(events::decode(input), output.clone())),
            None => Box::new(input.into_iter().flat_map(|incoming| match incoming {
                Incoming::Bytes(bytes) => bytes,
                Incoming::Resize(_) => Vec::new(),
            })),
        };
        Self { input, output: Box::new(output), is_interactive: window.is_some() }
    }
}

/// The bytes of each line, once the visitor has pressed Enter on it.
fn edited_lines(
    events: impl Iterator<Item = Event>,
    mut echo: impl Write,
) -> impl Iterator<Item = u8> {
    let mut last_was_cr = false;
    let mut keys = events.filter_map(move |event| {
        let event = event.as_key_event()?;
        let (key, is_cr) = (key_events::pressed(event), event.code == KeyCode::Enter);
        // CR and LF both mean Enter, and some terminals send the two for one press.
        let follows_cr = mem::replace(&mut last_was_cr, is_cr);
        key.filter(|&key| key != Key::Plain(KeyCode::Enter) || is_cr || !follows_cr)
    });
    iter::from_fn(move || edit_line(&mut keys, &mut echo)).flat_map(String::into_bytes)
}

/// Takes keys until they make a line, and returns it with its LF. There is no line if the visitor
/// presses Ctrl-C or Ctrl-D, or has gone.
fn edit_line(keys: &mut impl Iterator<Item = Key>, echo: &mut impl Write) -> Option<String> {
    let mut line = String::new();
    while !line.ends_with('\n') {
        let shown = match keys.next()? {
            Key::Ctrl('c' | 'd') => return None,
            Key::Plain(KeyCode::Backspace) => erase(&mut line, 1),
            Key::Ctrl('u') => erase(&mut line, MAX_LINE_BYTES),
            Key::Plain(KeyCode::Enter) => append(&mut line, '\n'),
            // An Esc just before a key looks the same as Alt, so Alt is ignored.
            Key::Plain(KeyCode::Char(c)) | Key::Alt(c)
                if !c.is_control() && line.len() < MAX_LINE_BYTES =>
            {
                append(&mut line, c)
            }
            _ => continue,
        };
        echo.write_all(shown.as_bytes()).ok()?;
    }
    Some(line)
}

/// Adds a character to the line, and returns the text that shows it on the terminal.
fn append(line: &mut String, c: char) -> String {
    line.push(c);
    c.into()
}

/// Removes the last characters from the line, and returns the text that erases them on the
/// terminal.
fn erase(line: &mut String, characters: usize) -> String {
    let kept = text::cut(line, text::length(line).saturating_sub(characters)).len();
    "\x08 \x08".repeat(line.split_off(kept).width())
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn typing_is_echoed_and_can_be_erased() {
        let (keyboard, input) = mpsc::channel();
        let keys = "e海\x7f\x1b[1;5A5\r\nab\x15\x1bf6\r\r\0\ng\x03h7\r";
        keyboard.send(Incoming::Bytes(keys.into())).unwrap();
        let mut echoed = Vec::new();
        let entered = Vec::from_iter(edited_lines(events::decode(input), &mut echoed));
        assert_eq!(entered, b"e5\nf6\n\n\n");
        let echoed = String::from_utf8(echoed).unwrap();
        assert_eq!(echoed.replace("\x08 \x08", "<"), "e海<<5\nab<<f6\n\n\ng");
    }
}
