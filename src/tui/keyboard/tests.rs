use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::*;

fn code(c: char) -> KeyCode {
    match c {
        '\x1b' => KeyCode::Esc,
        '\n' => KeyCode::Enter,
        '↓' => KeyCode::Down,
        _ => KeyCode::Char(c),
    }
}

fn presses(text: &str) -> Vec<Event> {
    text.chars().map(|c| Event::Key(code(c).into())).collect()
}

/// Windows reports the release of each key too.
fn presses_and_releases(text: &str) -> Vec<Event> {
    let event = |c, kind| Event::Key(KeyEvent::new_with_kind(code(c), KeyModifiers::NONE, kind));
    text.chars()
        .flat_map(|c| [event(c, KeyEventKind::Press), event(c, KeyEventKind::Release)])
        .collect()
}

/// What is made of events that arrive all at once, with silence after them.
fn read(burst: &[Event], pastes: Pastes) -> Vec<Event> {
    let mut burst = burst.iter().cloned();
    Keyboard::new(|_| burst.next(), pastes).collect()
}

#[test]
fn a_split_sequence_is_joined() {
    for (split, meant) in [
        ("\x1b[B", "↓"),
        ("\x1bOBe5", "↓e5"),
        ("\x1b[1;5B", "↓"),
        ("\x1b\x1b[B\x1b", "\x1b↓\x1b"),
        ("\x1b[M q!\x1b[15~\x1b[E\x1b[[B\x1b[<0;3;4m", ""),
    ] {
        assert_eq!(read(&presses(split), Pastes::AreMarked), presses(meant), "{split:?}");
    }
    let kind = MouseEventKind::Down(MouseButton::Left);
    let click = MouseEvent { kind, column: 2, row: 3, modifiers: KeyModifiers::NONE };
    assert_eq!(read(&presses("\x1b[<0;3;4M"), Pastes::AreMarked), [Event::Mouse(click)]);
    let paste = Event::Paste("e5\nq".into());
    assert_eq!(read(&presses("\x1b[200~e5\nq"), Pastes::AreMarked), [paste]);
}

#[test]
fn a_real_esc_and_a_burst_of_keys_lose_nothing() {
    let endless = format!("\x1b[{}A", "1".repeat(50));
    for keys in ["\x1b", "\x1bq", "\x1b\n", "\x1b[", "\x1b[1↓", "\x1bOé", "e5\nf6\n", &endless] {
        assert_eq!(read(&presses(keys), Pastes::AreMarked), presses(keys));
    }
}

#[test]
fn on_windows_a_burst_of_text_is_a_paste() {
    for text in ["e5\n", "q\nb2\nc3\n", "\n\n\n"] {
        let read = read(&presses_and_releases(text), Pastes::ArriveAsKeys);
        assert_eq!(read, [Event::Paste(text.into())]);
    }
    let long = read(&presses_and_releases(&"e5\n".repeat(2000)), Pastes::ArriveAsKeys);
    assert!(matches!(&long[..], [Event::Paste(text)] if text.len() == MAX_PASTE_BYTES));
}

#[test]
fn on_windows_fast_typing_and_held_keys_are_still_keys() {
    for keys in [presses_and_releases("5\n"), presses("\n\n\n\n"), presses_and_releases("↓↓↓↓")]
    {
        assert_eq!(read(&keys, Pastes::ArriveAsKeys), keys);
    }
}
