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
        ("\x1b[1;2B", "↓"),
        ("\x1bOM\x1bOu", "\n5"),
        ("\x1b[1↓", "↓"),
        ("\x1b\x1b[B\x1b", "\x1b↓\x1b"),
        ("\x1b[M#q!\x1b[15~\x1b[E\x1b[[B\x1b[<0;3;4m", ""),
    ] {
        assert_eq!(read(&presses(split), Pastes::AreMarked), presses(meant), "{split:?}");
    }
    let kind = MouseEventKind::Down(MouseButton::Left);
    let click = MouseEvent { kind, column: 2, row: 3, modifiers: KeyModifiers::NONE };
    assert_eq!(read(&presses("\x1b[<0;3;4M"), Pastes::AreMarked), [Event::Mouse(click)]);
    let paste = Event::Paste("e5\nq".into());
    assert_eq!(read(&presses("\x1b[200~e5\nq\x1b[201~"), Pastes::AreMarked), [paste]);
}

/// What is made of these bytes, each piece of which follows a pause.
fn read_pieces(pieces: &[(u64, &[u8])]) -> Vec<Event> {
    let (mut bytes, mut keys) = (ByteKeys::default(), VecDeque::new());
    let mut pieces = VecDeque::from(pieces.to_vec());
    let source = |wait: Duration| {
        while keys.is_empty() {
            let (pause, piece) = pieces.pop_front()?;
            if let Some(left) = Duration::from_millis(pause).checked_sub(wait) {
                pieces.push_front((left.as_millis() as u64, piece));
                return None;
            }
            keys.extend(bytes.read(piece));
        }
        keys.pop_front()
    };
    Keyboard::new(source, Pastes::AreMarked).collect()
}

#[test]
fn keys_survive_being_split_and_rubbish_between_them() {
    let read = read_pieces(&[(0, b"\x1b"), (10, b"[B\xC3"), (900, b"\xA9\xFF\xE2\x82e\x80\r")]);
    assert_eq!(read, presses("↓ée\n"));
    assert_eq!(read_pieces(&[(0, b"\x1b[?1;9z"), (900, b"\x1b["), (200, b"B")]), presses("↓"));
    assert_eq!(read_pieces(&[(0, b"\x1b"), (10, b"q")]), presses("\x1bq"));
    assert_eq!(
        read_pieces(&[(0, b"\x1bq")]).iter().map(key).collect::<Vec<_>>(),
        [Some(Key::Alt('q'))]
    );
}

#[test]
fn a_paste_lasts_until_its_end_mark() {
    let read = read_pieces(&[(0, b"\x1b[200~a1\r"), (2000, b"b2\r\x1b"), (2000, b"[201~x")]);
    assert_eq!(read, [&[Event::Paste("a1\nb2\n".into())][..], &presses("x")].concat());
}

#[test]
fn a_paste_that_never_ends_is_dropped_and_ctrl_c_still_quits() {
    assert_eq!(read_pieces(&[(0, b"\x1b[200~a1\r"), (3500, b"x")]), presses("x"));
    let read = read_pieces(&[(0, b"\x1b[200~a1\r"), (100, b"\x03")]);
    assert_eq!(read.iter().map(key).collect::<Vec<_>>(), [Some(Key::Ctrl('c'))]);
}

#[test]
fn a_real_esc_and_a_burst_of_keys_lose_nothing() {
    let endless = format!("\x1b[{}A", "1".repeat(50));
    for keys in ["\x1b", "\x1bq", "\x1b\n", "\x1b[", "\x1bOé", "e5\nf6\n", &endless] {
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
