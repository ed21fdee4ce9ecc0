//! The escape sequences that the game has a use for, less their first byte.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

pub(super) enum Sequence {
    Event(Event),
    PasteStart,
    /// A key that does nothing here, such as F5.
    Unused,
}

/// A sequence is `O` and a letter, or `[`, any digits and punctuation, and a letter or `~`.
pub(super) fn is_unfinished(text: &str) -> bool {
    // The Linux console starts its function keys with `[[`.
    matches!(text, "O" | "[[")
        || (is_old_mouse_report(text) && text.chars().count() < "[Mbxy".len())
        || text.strip_prefix('[').is_some_and(|rest| rest.chars().all(|c| matches!(c, '0'..='?')))
}

/// Old terminals report the mouse as three characters of any kind, which must not pass for keys.
pub(super) fn is_old_mouse_report(text: &str) -> bool {
    text.starts_with("[M")
}

/// Returns `None` if the text is no escape sequence.
pub(super) fn parse(text: &str) -> Option<Sequence> {
    if let [b'[', b'M', button, column, row] = *text.as_bytes() {
        let number = |byte: u8| u16::from(byte.saturating_sub(b' '));
        let event = mouse(number(button), number(column), number(row));
        return Some(event.map_or(Sequence::Unused, Sequence::Event));
    }
    let mut body = text.strip_prefix(['[', 'O'])?.chars();
    let last = body.next_back().filter(char::is_ascii_graphic)?;
    let parameters = body.as_str();
    let numbers: Vec<u16> =
        parameters.split(['<', ';']).filter_map(|number| number.parse::<u16>().ok()).collect();
    // The second number tells of Shift, Alt and Ctrl, of which Shift changes nothing here.
    let is_held = numbers.get(1).is_some_and(|&held| held > 2);
    let held = if is_held { KeyModifiers::CONTROL } else { KeyModifiers::NONE };
    let key = |code: KeyCode| Some(Event::Key(KeyEvent::new(code, held)));
    let event = match (last, numbers.as_slice()) {
        _ if parameters.starts_with(['[', 'M']) => None,
        // The keypad, in a terminal that was left in application mode.
        ('M', []) if text == "OM" => key(KeyCode::Enter),
        ('p'..='y', []) if text.starts_with('O') => {
            key(KeyCode::Char((last as u8 - b'p' + b'0').into()))
        }
        ('I', []) => Some(Event::FocusGained),
        ('O', []) => Some(Event::FocusLost),
        ('~', [3, ..]) => key(KeyCode::Delete),
        ('~', [5, ..]) => key(KeyCode::PageUp),
        ('~', [6, ..]) => key(KeyCode::PageDown),
        ('~', [200]) => return Some(Sequence::PasteStart),
        ('A', _) => key(KeyCode::Up),
        ('B', _) => key(KeyCode::Down),
        ('C', _) => key(KeyCode::Right),
        ('D', _) => key(KeyCode::Left),
        ('H', _) | ('~', [1 | 7, ..]) => key(KeyCode::Home),
        ('F', _) | ('~', [4 | 8, ..]) => key(KeyCode::End),
        ('Z', _) => key(KeyCode::BackTab),
        ('u', &[code, 5]) => char::from_u32(code.into())
            .map(|c| Event::Key(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL))),
        ('M', &[button, column, row]) if parameters.starts_with('<') => mouse(button, column, row),
        // rxvt's spelling.
        ('M', &[button, column, row]) => mouse(button.checked_sub(32)?, column, row),
        _ => None,
    };
    Some(event.map_or(Sequence::Unused, Sequence::Event))
}

/// The terminal counts columns and rows from 1.
fn mouse(button: u16, column: u16, row: u16) -> Option<Event> {
    let kind = match button {
        0 => MouseEventKind::Down(MouseButton::Left),
        2 => MouseEventKind::Down(MouseButton::Right),
        35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}
