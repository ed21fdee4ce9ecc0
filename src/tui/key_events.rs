//! Turns crossterm's key events into the app's [`Key`], whichever way a terminal reports them.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::keys::Key;
use crate::game::Direction;

/// The keys that are used with Ctrl, and what each types on these layouts: Russian and its
/// relatives, Greek, Hebrew, Arabic, Persian, Armenian, Georgian, Thai and Korean.
const OTHER_LAYOUTS: [(char, &str); 7] = [
    ('c', "сψבؤزցცแㅊ"),
    ('h', "рηיاհჰ\u{e49}ㅗ"),
    ('j', "оξחتյჯ\u{e48}ㅓ"),
    ('l', "дλךمլლสㅣ"),
    ('u', "гθוعւუ\u{e35}ㅕ"),
    ('w', "цςصոწไㅈ"),
    ('z', "яζזئظզზผㅋ"),
];

pub(crate) fn pressed(event: KeyEvent) -> Option<Key> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match event.code {
        KeyCode::Char(c) if held == KeyModifiers::CONTROL => match latin_key(c) {
            'h' => Key::Backspace,
            'j' => Key::Enter,
            c => Key::Ctrl(c),
        },
        KeyCode::Char(c) if held == KeyModifiers::ALT => Key::Alt(c),
        // Windows reports AltGr as Ctrl with Alt. It types symbols and accented letters.
        KeyCode::Char(c) if held.is_empty() || !c.is_ascii_alphabetic() => Key::Char(c),
        // As in a shell, Ctrl or Alt with these keys moves or deletes by a word.
        KeyCode::Left if !held.is_empty() => Key::Alt('b'),
        KeyCode::Right if !held.is_empty() => Key::Alt('f'),
        KeyCode::Backspace if !held.is_empty() => Key::Ctrl('w'),
        _ if !held.is_empty() => return None,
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
        KeyCode::Delete => Key::Delete,
        KeyCode::PageUp => Key::Page(Direction::Up),
        KeyCode::PageDown => Key::Page(Direction::Down),
        _ => return None,
    })
}

/// Windows reports Ctrl with the letter of the layout in use, so Ctrl-C may arrive as Ctrl-ψ.
fn latin_key(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    let found = OTHER_LAYOUTS.iter().find(|(_, letters)| letters.contains(lower));
    found.map_or(lower, |(latin, _)| *latin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_keys_work_on_other_layouts() {
        let control = |c| pressed(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL));
        assert_eq!(['C', 'с', 'С', 'ψ', 'ב'].map(control), [Some(Key::Ctrl('c')); 5]);
        assert_eq!(['я', 'д', 'р'].map(control), ['z', 'l', 'h'].map(control));
        assert_eq!(pressed(KeyCode::Char('с').into()), Some(Key::Char('с')));
    }

    #[test]
    fn terminals_spell_keys_differently() {
        let control = |c| pressed(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL));
        assert_eq!([control('h'), control('j')], [Some(Key::Backspace), Some(Key::Enter)]);
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(pressed(release), None);
    }
}
