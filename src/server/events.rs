//! Decoding the bytes from a visitor's terminal into crossterm's events. crossterm can read only
//! this process's own terminal, so termina does the parsing.

use std::iter;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::event as parsed;

use super::terminal::Incoming;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_START: &[u8; 6] = b"\x1b[200~";
const PASTE_END: &[u8; 6] = b"\x1b[201~";
/// An Esc may be the start of an arrow key that the network has split, so it waits this long.
const ESC_WAIT: Duration = Duration::from_millis(60);
/// Any other unfinished key is dropped after this much silence.
const KEY_WAIT: Duration = Duration::from_secs(1);
/// The parser is never given more bytes than this for one event. A longer paste is cut.
const MAX_EVENT_BYTES: usize = 4096;

/// The visitor's events, until their input ends.
pub(super) fn decode(input: Receiver<Incoming>) -> impl Iterator<Item = Event> + Send {
    let mut parser = Parser::default();
    let next_events = move || match input.recv_timeout(parser.time_to_wait()) {
        Ok(Incoming::Bytes(bytes)) => Some(parser.parse(&bytes)),
        Ok(Incoming::Resize(size)) => Some(vec![Event::Resize(size.width, size.height)]),
        Err(RecvTimeoutError::Timeout) => Some(Vec::from_iter(parser.give_up())),
        Err(RecvTimeoutError::Disconnected) => None,
    };
    iter::from_fn(next_events).flatten()
}

/// termina's parser, with limits on how much it holds and how long it waits.
#[derive(Default)]
struct Parser {
    inner: termina::Parser,
    /// How many bytes have come since the last event.
    pending: usize,
    /// The last few of those bytes, to notice the marks that start and end a paste.
    tail: [u8; 6],
    is_in_paste: bool,
}

impl Parser {
    fn parse(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            // An unfinished event is given up for Ctrl-C, which must always get through. Outside a
            // paste it is also given up when it is too long, or for an Esc, since termina reads two
            // as one.
            let starts_afresh = byte == ESC || self.pending >= MAX_EVENT_BYTES;
            if self.pending > 0 && (byte == CTRL_C || (starts_afresh && !self.is_in_paste)) {
                events.extend(self.give_up());
            }
            self.pending += 1;
            self.tail.rotate_left(1);
            self.tail[5] = byte;
            self.is_in_paste |= self.tail == *PASTE_START;
            if self.pending <= MAX_EVENT_BYTES {
                self.inner.parse(&[byte], true);
            } else if self.tail == *PASTE_END {
                self.inner.parse(PASTE_END, true);
            }
            if let Some(event) = self.inner.pop() {
                (self.pending, self.tail, self.is_in_paste) = Default::default();
                events.extend(translate(event));
            }
        }
        events
    }

    /// How long to wait for the rest of an event. A paste lasts until its end mark.
    fn time_to_wait(&self) -> Duration {
        match self.tail {
            _ if self.pending == 0 || self.is_in_paste => Duration::MAX,
            [.., ESC] => ESC_WAIT,
            _ => KEY_WAIT,
        }
    }

    /// Drops an unfinished event, unless it is an Esc by itself.
    fn give_up(&mut self) -> Option<Event> {
        let mut inner = std::mem::take(self).inner;
        inner.parse(&[], false);
        translate(inner.pop()?)
    }
}

/// termina's event as crossterm's, if the game has a use for it.
fn translate(event: termina::Event) -> Option<Event> {
    match event {
        termina::Event::Key(key) => translate_key(key).map(Event::Key),
        termina::Event::Mouse(parsed::MouseEvent { kind, column, row, .. }) => {
            use parsed::MouseEventKind as Kind;
            let kind = match kind {
                Kind::Down(parsed::MouseButton::Left) => MouseEventKind::Down(MouseButton::Left),
                Kind::Down(parsed::MouseButton::Right) => MouseEventKind::Down(MouseButton::Right),
                Kind::Moved => MouseEventKind::Moved,
                Kind::ScrollUp => MouseEventKind::ScrollUp,
                Kind::ScrollDown => MouseEventKind::ScrollDown,
                _ => return None,
            };
            Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
        }
        termina::Event::Paste(text) => Some(Event::Paste(text)),
        termina::Event::FocusIn => Some(Event::FocusGained),
        termina::Event::FocusOut => Some(Event::FocusLost),
        _ => None,
    }
}

fn translate_key(key: parsed::KeyEvent) -> Option<KeyEvent> {
    use parsed::KeyCode as Code;
    let code = match key.code {
        Code::Char(c) => KeyCode::Char(c),
        Code::Enter => KeyCode::Enter,
        Code::Backspace => KeyCode::Backspace,
        Code::Tab => KeyCode::Tab,
        Code::BackTab => KeyCode::BackTab,
        Code::Escape => KeyCode::Esc,
        Code::Up => KeyCode::Up,
        Code::Down => KeyCode::Down,
        Code::Left => KeyCode::Left,
        Code::Right => KeyCode::Right,
        Code::Home => KeyCode::Home,
        Code::End => KeyCode::End,
        Code::Delete => KeyCode::Delete,
        Code::PageUp => KeyCode::PageUp,
        Code::PageDown => KeyCode::PageDown,
        _ => return None,
    };
    let mut held = KeyModifiers::NONE;
    held.set(KeyModifiers::CONTROL, key.modifiers.contains(parsed::Modifiers::CONTROL));
    held.set(KeyModifiers::ALT, key.modifiers.contains(parsed::Modifiers::ALT));
    Some(KeyEvent::new(code, held))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(codes: &[KeyCode]) -> Vec<Event> {
        codes.iter().map(|&code| Event::Key(code.into())).collect()
    }

    #[test]
    fn a_key_that_the_network_split_is_joined_and_a_lone_esc_is_a_key() {
        let mut parser = Parser::default();
        assert_eq!((parser.parse(b"\x1b"), parser.time_to_wait()), (vec![], ESC_WAIT));
        assert_eq!(parser.parse(b"[B\xC3"), keys(&[KeyCode::Down]));
        assert_eq!(parser.parse(b"\xA9\x1b\x1b"), keys(&[KeyCode::Char('é'), KeyCode::Esc]));
        assert_eq!(Vec::from_iter(parser.give_up()), keys(&[KeyCode::Esc]));
    }

    #[test]
    fn a_paste_lasts_until_its_end_mark_however_slow_or_long() {
        let mut parser = Parser::default();
        assert_eq!(
            (parser.parse(b"\x1b[200~a1\r\x1b"), parser.time_to_wait()),
            (vec![], Duration::MAX)
        );
        assert_eq!(parser.parse("b2\r".repeat(100_000).as_bytes()), []);
        let events = parser.parse(b"\x1b[201~x");
        assert!(matches!(&events[0], Event::Paste(text) if text.len() < MAX_EVENT_BYTES));
        assert_eq!(events[1..], keys(&[KeyCode::Char('x')]));
    }

    #[test]
    fn an_endless_sequence_is_dropped() {
        let endless = format!("\x1b]{}x", "1".repeat(MAX_EVENT_BYTES - 2));
        assert_eq!(Parser::default().parse(endless.as_bytes()), keys(&[KeyCode::Char('x')]));
    }
}
