//! Works around two limits of the Windows console. A paste arrives as a burst of keys, and a letter
//! typed by its number, such as Alt+0233, arrives only as the release of a key.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};

use super::key_events;
use crate::app::keys::Key;

/// No typist presses this many keys with less than [`TYPING_GAP`] from each to the next.
const PASTE_KEYS: usize = 3;
const TYPING_GAP: Duration = Duration::from_millis(5);
/// A paste that is under way ends after this much silence.
const PASTE_GAP: Duration = Duration::from_millis(60);
/// The rest of a longer paste is dropped.
const MAX_PASTE_KEYS: usize = 4096;

#[derive(Default)]
pub(super) struct WindowsKeys {
    /// The keys that have been pressed and not yet released.
    held: Vec<KeyCode>,
}

impl WindowsKeys {
    /// Reads `first` and any burst of keys after it, and turns a long burst into one paste. `next`
    /// returns the following event, if one arrives within the given time.
    pub(super) fn read(
        &mut self,
        first: Event,
        mut next: impl FnMut(Duration) -> Option<Event>,
    ) -> Vec<Event> {
        let (mut burst, mut event) = (Vec::new(), Some(first));
        while let Some(Event::Key(key)) = event {
            let is_repeat = self.held.contains(&key.code);
            match self.press(key).map(|key| (key, pasted_char(key))) {
                Some((key, Some(c))) if !is_repeat => {
                    burst.extend((burst.len() < MAX_PASTE_KEYS).then_some((key, c)));
                }
                Some(_) => break,
                None => {}
            }
            event = next(if burst.len() < PASTE_KEYS { TYPING_GAP } else { PASTE_GAP });
        }
        let mut events = match burst.len() {
            ..PASTE_KEYS => burst.into_iter().map(|(key, _)| Event::Key(key)).collect(),
            _ => vec![Event::Paste(burst.into_iter().map(|(_, c)| c).collect())],
        };
        events.extend(event);
        events
    }

    /// Keeps track of the held keys, and returns the press that the event stands for, if any. A
    /// release without a press stands for a letter that was typed by its number.
    fn press(&mut self, key: KeyEvent) -> Option<KeyEvent> {
        let at = self.held.iter().position(|&held| held == key.code);
        if key.kind != KeyEventKind::Release {
            self.held.extend(at.is_none().then_some(key.code));
            return Some(key);
        }
        if !self.held.is_empty() {
            // A key that was pressed with Shift may be released as another character.
            self.held.remove(at.unwrap_or(0));
            return None;
        }
        // A dead key's release also comes without a press, so only letters are taken.
        let letter = key.code.as_char().filter(|c| c.is_lowercase() || c.is_uppercase())?;
        (!letter.is_ascii()).then(|| key.code.into())
    }
}

/// The character that the key would stand for in pasted text.
fn pasted_char(key: KeyEvent) -> Option<char> {
    match key_events::pressed(key)? {
        Key::Plain(KeyCode::Char(c)) => Some(c),
        Key::Plain(KeyCode::Enter) => Some('\n'),
        Key::Plain(KeyCode::Tab) => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind::{Press, Release};
    use crossterm::event::KeyModifiers;

    use super::*;

    fn event(c: char, kind: KeyEventKind) -> Event {
        let code = match c {
            '\n' => KeyCode::Enter,
            '↓' => KeyCode::Down,
            _ => KeyCode::Char(c),
        };
        Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind))
    }

    fn presses(text: &str) -> Vec<Event> {
        text.chars().map(|c| event(c, Press)).collect()
    }

    fn strokes(text: &str) -> Vec<Event> {
        text.chars().flat_map(|c| [event(c, Press), event(c, Release)]).collect()
    }

    /// What is made of events that arrive all at once.
    fn read(events: Vec<Event>) -> Vec<Event> {
        let (mut keys, mut events, mut read) = (WindowsKeys::default(), events.into_iter(), vec![]);
        while let Some(first) = events.next() {
            read.extend(keys.read(first, |_| events.next()));
        }
        read
    }

    #[test]
    fn a_burst_of_text_is_a_paste() {
        for text in ["e5\n", "q\nb2\nc3\n", "\n\n\n"] {
            assert_eq!(read(strokes(text)), [Event::Paste(text.into())]);
        }
        let long = read(strokes(&"e5\n".repeat(2000)));
        assert!(matches!(&long[..], [Event::Paste(text)] if text.len() == MAX_PASTE_KEYS));
    }

    #[test]
    fn fast_typing_and_held_keys_are_still_keys() {
        assert_eq!(read(strokes("5\n↓↓↓↓")), presses("5\n↓↓↓↓"));
        assert_eq!(read(presses("\n\n\n\n")), presses("\n\n\n\n"));
    }

    #[test]
    fn a_letter_typed_by_its_number_is_typed_once() {
        assert_eq!(read([strokes("R"), vec![event('é', Release)]].concat()), presses("Ré"));
        assert_eq!(read(strokes("é")), presses("é"));
        assert_eq!(read(vec![event('2', Press), event('é', Release)]), presses("2"));
        assert_eq!(read(vec![event('\n', Release), event('´', Release)]), []);
    }
}
