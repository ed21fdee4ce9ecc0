//! From a terminal's bytes to a key for each character.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use encoding_rs::{Decoder, UTF_8};

use crate::system::text_input;

/// Holds the first bytes of a character until the rest arrive.
pub(crate) struct ByteKeys(Decoder);

impl Default for ByteKeys {
    fn default() -> Self {
        Self(UTF_8.new_decoder_without_bom_handling())
    }
}

impl ByteKeys {
    /// The keys in bytes that arrived together. Any that are not UTF-8 are dropped.
    pub(crate) fn read(&mut self, bytes: &[u8]) -> Vec<Event> {
        let text = text_input::decode_piece(&mut self.0, bytes, false);
        let mut chars = text.chars().filter(|&c| c != char::REPLACEMENT_CHARACTER).peekable();
        let mut keys = Vec::new();
        while let Some(c) = chars.next() {
            // Alt is sent as an Esc in the same breath.
            let is_held = |next: &char| c == '\x1b' && matches!(next, 'a'..='z' | '\x7f');
            keys.push(Event::Key(match chars.next_if(is_held) {
                Some(held) => KeyEvent::new(key(held).code, KeyModifiers::ALT),
                None => key(c),
            }));
        }
        keys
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
