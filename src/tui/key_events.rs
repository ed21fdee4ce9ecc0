//! Turns crossterm's key events into the app's [`Key`], whichever way a terminal reports them.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::keys::Key;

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

/// The key that an event presses. It is `None` for a release, and for chords that the game never
/// uses.
pub(crate) fn pressed(event: KeyEvent) -> Option<Key> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match event.code {
        code if held.is_empty() => Key::Plain(code),
        KeyCode::Char(c) if held == KeyModifiers::CONTROL => match latin_key(c) {
            // Some terminals send these control characters for Backspace and Enter.
            'h' => Key::Plain(KeyCode::Backspace),
            'j' => Key::Plain(KeyCode::Enter),
            c => Key::Ctrl(c),
        },
        KeyCode::Char(c) if held == KeyModifiers::ALT => Key::Alt(c),
        // Windows reports AltGr as Ctrl with Alt. It types symbols and accented letters.
        KeyCode::Char(c) if !c.is_ascii_alphabetic() => Key::Plain(event.code),
        // As in a shell, Ctrl or Alt with these keys moves or deletes by a word.
        KeyCode::Left if !held.is_empty() => Key::Alt('b'),
        KeyCode::Right if !held.is_empty() => Key::Alt('f'),
        KeyCode::Backspace if !held.is_empty() => Key::Ctrl('w'),
        _ => return None,
    })
}

/// The Latin letter on the key that typed this character. Windows reports Ctrl with the letter of
/// the layout in use, so Ctrl-C may arrive as Ctrl-ψ.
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
        assert_eq!(pressed(KeyCode::Char('с').into()), Some(Key::Plain(KeyCode::Char('с'))));
    }

    #[test]
    fn terminals_spell_keys_differently() {
        let control = |c| pressed(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL));
        assert_eq!(control('h'), Some(Key::Plain(KeyCode::Backspace)));
        assert_eq!(control('j'), Some(Key::Plain(KeyCode::Enter)));
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(pressed(release), None);
    }
}
