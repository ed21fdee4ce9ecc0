//! Putting together what arrives as separate keys.
//!
//! ```text
//! Esc  [  B     Down, split by a slow link
//! e  5  Enter   all in an instant, on Windows: a paste
//! ```
//!
//! crossterm reads only this process's own terminal, drops the keypad's Enter, and misreads a
//! sequence that comes in pieces. So wherever there are bytes, they are read here.

#[cfg(any(unix, feature = "ssh", test))]
mod bytes;
mod sequence;

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyEventKind};

#[cfg(any(unix, feature = "ssh", test))]
pub(crate) use bytes::ByteKeys;

use super::key_events;
use crate::app::keys::Key;
use sequence::Sequence;

/// How long what follows an Esc may lag. A real Esc is this late.
const LAG: Duration = Duration::from_millis(60);
/// The same once a sequence is plainly under way.
const SEQUENCE_LAG: Duration = Duration::from_millis(500);
/// A paste whose end mark has not come after this much silence is dropped.
const PASTE_LAG: Duration = Duration::from_secs(3);
const PASTE_END: &str = "\x1b[201~";
/// More than any sequence that a key or the mouse sends.
const MAX_SEQUENCE_CHARS: usize = 24;

/// No typist presses this many keys with less than [`PASTE_GAP`] from each to the next.
const PASTE_KEYS: usize = 3;
const PASTE_GAP: Duration = Duration::from_millis(5);
/// The rest of a longer paste is dropped.
const MAX_PASTE_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pastes {
    AreMarked,
    ArriveAsKeys,
}

/// The terminal's events, as the player meant them. While there are none, it sleeps.
pub(crate) struct Keyboard<Source> {
    /// Gives the next event, if one comes within the time that it is given.
    source: Source,
    /// Events that have been looked at, but not yet handed on.
    ahead: VecDeque<Event>,
    pastes: Pastes,
}

impl<Source: FnMut(Duration) -> Option<Event>> Iterator for Keyboard<Source> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            let first = self.peek(0, Duration::MAX)?;
            if key(first) == Some(Key::Esc) {
                match self.take_sequence() {
                    Some(Sequence::Event(event)) => return Some(event),
                    Some(Sequence::PasteStart) => match self.take_marked_paste() {
                        Some(text) => return Some(Event::Paste(text)),
                        None => continue,
                    },
                    Some(Sequence::Unused) => continue,
                    None => {}
                }
            } else if self.pastes == Pastes::ArriveAsKeys && self.is_at_paste() {
                return Some(self.take_burst());
            }
            return self.ahead.pop_front();
        }
    }
}

impl<Source: FnMut(Duration) -> Option<Event>> Keyboard<Source> {
    pub(crate) fn new(source: Source, pastes: Pastes) -> Self {
        Self { source, ahead: VecDeque::new(), pastes }
    }

    /// The event that is `index` places ahead, if it arrives in time.
    fn peek(&mut self, index: usize, wait: Duration) -> Option<&Event> {
        while self.ahead.len() <= index {
            self.ahead.push_back((self.source)(wait)?);
        }
        self.ahead.get(index)
    }

    /// Takes the Esc in front and the rest of its sequence, or nothing if it was a key by itself.
    fn take_sequence(&mut self) -> Option<Sequence> {
        let mut text = String::new();
        for index in 1..=MAX_SEQUENCE_CHARS {
            let wait = if text.starts_with('[') { SEQUENCE_LAG } else { LAG };
            match self.peek(index, wait).and_then(key) {
                Some(Key::Char(c)) => text.push(c),
                Some(Key::Backspace) if sequence::is_old_mouse_report(&text) => text.push('\x7f'),
                // What is cut short must not pass for keys.
                _ if text.len() > 1 => {
                    self.ahead.drain(..index);
                    return Some(Sequence::Unused);
                }
                _ => return None,
            }
            if !sequence::is_unfinished(&text) {
                let sequence = sequence::parse(&text)?;
                self.ahead.drain(..=index);
                return Some(sequence);
            }
        }
        None
    }

    /// Takes everything up to the end mark, however slowly it comes. Only Ctrl-C ends it sooner.
    fn take_marked_paste(&mut self) -> Option<String> {
        let (mut text, mut tail) = (String::new(), VecDeque::new());
        let mut resize = None;
        while !tail.iter().copied().eq(PASTE_END.chars()) {
            let Some(event) = self.peek(0, PASTE_LAG) else { break };
            let c = match key(event) {
                Some(Key::Ctrl('c')) => break,
                Some(Key::Esc) => Some('\x1b'),
                _ => character(event),
            };
            resize = self.ahead.pop_front().filter(Event::is_resize).or(resize);
            tail.extend(c);
            if tail.len() > PASTE_END.len() {
                text.extend(tail.pop_front().filter(|_| text.len() < MAX_PASTE_BYTES));
            }
        }
        resize.into_iter().for_each(|resize| self.ahead.push_front(resize));
        tail.into_iter().eq(PASTE_END.chars()).then_some(text)
    }

    /// Whether the keys in front came too fast to have been typed.
    fn is_at_paste(&mut self) -> bool {
        let mut presses = 0;
        let mut held = None;
        for index in 0..MAX_SEQUENCE_CHARS {
            let Some(event) = self.peek(index, PASTE_GAP) else { break };
            match character(event) {
                // A held key repeats without being released.
                Some(c) if held == Some(c) => break,
                Some(c) => {
                    presses += 1;
                    held = Some(c);
                }
                None if index > 0 && is_release(event) => held = None,
                None => break,
            }
            if presses == PASTE_KEYS {
                return true;
            }
        }
        false
    }

    /// Takes text until there is a pause, or something that is not text.
    fn take_burst(&mut self) -> Event {
        let mut text = String::new();
        while let Some(event) = self.peek(0, LAG) {
            match character(event) {
                Some(c) if text.len() < MAX_PASTE_BYTES => text.push(c),
                None if !is_release(event) => break,
                _ => {}
            }
            self.ahead.pop_front();
        }
        Event::Paste(text)
    }
}

fn key(event: &Event) -> Option<Key> {
    key_events::pressed(event.as_key_event()?)
}

/// What a key press would be in pasted text.
fn character(event: &Event) -> Option<char> {
    match key(event)? {
        Key::Char(c) => Some(c),
        Key::Enter => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}

fn is_release(event: &Event) -> bool {
    event.as_key_event().is_some_and(|key| key.kind == KeyEventKind::Release)
}

#[cfg(test)]
mod tests;
