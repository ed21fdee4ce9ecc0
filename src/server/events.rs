//! From the bytes that a visitor's terminal sends to events.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossterm::event::{Event, MouseEvent, MouseEventKind};

use super::terminal::{Incoming, Window};
use super::throttle::Allowance;
use crate::tui::keyboard::{ByteKeys, Keyboard, Pastes};
use crate::tui::runtime::Input;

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
        let mut allowance = Allowance::new(KEYS_PER_SECOND, BURST_KEYS);
        for event in decode(input, window) {
            if !matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })) {
                thread::sleep(allowance.spend(1));
            }
            sender.send(Input::Event(event))?;
        }
        sender.send(Input::Stop)
    });
}

/// They end with the connection. Each resize is also written to `window`.
pub(super) fn decode(
    input: Receiver<Incoming>,
    window: Arc<Mutex<Window>>,
) -> impl Iterator<Item = Event> + Send {
    let mut keys = Keys { input, window, unread: VecDeque::new(), bytes: ByteKeys::default() };
    Keyboard::new(move |wait| keys.next(wait), Pastes::AreMarked)
}

/// A key for each character. The [`Keyboard`] joins those that make an escape sequence.
struct Keys {
    input: Receiver<Incoming>,
    window: Arc<Mutex<Window>>,
    unread: VecDeque<Event>,
    bytes: ByteKeys,
}

impl Keys {
    fn next(&mut self, wait: Duration) -> Option<Event> {
        loop {
            if let Some(key) = self.unread.pop_front() {
                return Some(key);
            }
            match self.input.recv_timeout(wait).ok()? {
                Incoming::Bytes(bytes) => self.unread = self.bytes.read(&bytes).into(),
                Incoming::Resize(window) => {
                    *self.window.lock().unwrap_or_else(PoisonError::into_inner) = window;
                    return Some(Event::Resize(window.columns, window.rows));
                }
            }
        }
    }
}
