//! From the bytes that a visitor's terminal sends to events. crossterm reads only this process's own.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};

use crate::server::allowance::Allowance;
use crate::server::visitor::{Incoming, Window};
use crate::tui::input::Input;
use crate::tui::keyboard::{Keyboard, Pastes};

/// A key can set off a save or a search, so they are taken little faster than a held one repeats.
const KEYS_PER_SECOND: u32 = 100;
const BURST_KEYS: u32 = 500;

/// Its thread ends with the connection.
pub(super) fn read_terminal(
    input: Receiver<Incoming>,
    window: Arc<Mutex<Window>>,
    sender: Sender<Input>,
) {
    thread::spawn(move || {
        let mut keys = Keys { input, window, unread: VecDeque::new(), partial: Vec::new() };
        let mut allowance = Allowance::new(KEYS_PER_SECOND, BURST_KEYS);
        for event in Keyboard::new(|wait| keys.next(wait), Pastes::AreMarked) {
            if !matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })) {
                thread::sleep(allowance.spend(1, Instant::now()));
            }
            sender.send(Input::Event(event))?;
        }
        sender.send(Input::Stop)
    });
}

/// A key for each character. The [`Keyboard`] joins those that make an escape sequence.
struct Keys {
    input: Receiver<Incoming>,
    window: Arc<Mutex<Window>>,
    unread: VecDeque<u8>,
    /// The first bytes of a character.
    partial: Vec<u8>,
}

impl Keys {
    fn next(&mut self, wait: Duration) -> Option<Event> {
        loop {
            while let Some(byte) = self.unread.pop_front() {
                if let Some(c) = self.decode(byte) {
                    return Some(Event::Key(key(c)));
                }
            }
            match self.input.recv_timeout(wait).ok()? {
                Incoming::Bytes(bytes) => self.unread = bytes.into(),
                Incoming::Resize(window) => {
                    *self.window.lock().unwrap_or_else(PoisonError::into_inner) = window;
                    return Some(Event::Resize(window.columns, window.rows));
                }
            }
        }
    }

    /// Bytes that are not UTF-8 are dropped, and cost nothing that follows them.
    fn decode(&mut self, byte: u8) -> Option<char> {
        let is_continuation = byte & 0b1100_0000 == 0b1000_0000;
        if !is_continuation {
            self.partial.clear();
        }
        self.partial.push(byte);
        let decoded = match str::from_utf8(&self.partial) {
            Err(error) if error.error_len().is_none() => return None,
            text => text.ok().and_then(|text| text.chars().next()),
        };
        self.partial.clear();
        decoded
    }
}

fn key(c: char) -> KeyEvent {
    match c {
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\x7f' => KeyCode::Backspace.into(),
        '\x01'..='\x1a' => {
            KeyEvent::new(KeyCode::Char(char::from(b'a' + c as u8 - 1)), KeyModifiers::CONTROL)
        }
        _ => KeyCode::Char(c).into(),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::app::keys::Key;
    use crate::game::Direction;
    use crate::tui::key_events;

    #[test]
    fn keys_survive_being_split_between_packets_and_rubbish_between_them() {
        let ((packets, input), (sender, events)) = (mpsc::channel(), mpsc::channel());
        for packet in [&b"\x1b"[..], b"[B\xC3", b"\xA9\xFF\xE2\x82e\x80\r\x7f\x03"] {
            packets.send(Incoming::Bytes(packet.to_vec())).unwrap();
        }
        drop(packets);
        read_terminal(input, Arc::new(Mutex::new(Window { columns: 80, rows: 24 })), sender);
        let pressed = |input| match input {
            Input::Event(Event::Key(event)) => key_events::pressed(event),
            _ => None,
        };
        let expected = [Key::Char('é'), Key::Char('e'), Key::Enter, Key::Backspace, Key::Ctrl('c')];
        let keys: Vec<Key> = events.into_iter().filter_map(pressed).collect();
        assert_eq!(keys, [&[Key::Arrow(Direction::Down)][..], &expected].concat());
    }
}
