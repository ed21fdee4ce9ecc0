//! From the many ways that terminals report a key to the app's one.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::keys::Key;
use crate::game::Direction;

pub(super) fn pressed(event: KeyEvent) -> Option<Key> {
    // Windows reports releases too, and AltGr as Ctrl with Alt.
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        KeyCode::Char(c) if held == KeyModifiers::CONTROL => match c.to_ascii_lowercase() {
            'h' => Key::Backspace,
            'j' => Key::Enter,
            c => Key::Ctrl(c),
        },
        KeyCode::Char(_) if held == KeyModifiers::ALT => return None,
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Esc => Key::Esc,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminals_spell_keys_differently() {
        let control = |c| pressed(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL));
        assert_eq!([control('h'), control('j')], [Some(Key::Backspace), Some(Key::Enter)]);
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(pressed(release), None);
    }
}
