//! The escape sequences that the game has a use for, less their first byte. crossterm reads those
//! that arrive whole, but does not offer its parser.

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
        || old_mouse_report(text).is_some_and(|report| report.chars().count() < 3)
        || text.strip_prefix('[').is_some_and(|rest| rest.chars().all(|c| matches!(c, '0'..='?')))
}

/// Old terminals report the mouse as three characters of any kind, which must not pass for keys.
fn old_mouse_report(text: &str) -> Option<&str> {
    text.strip_prefix("[M")
}

/// Returns `None` if the text is no escape sequence.
pub(super) fn parse(text: &str) -> Option<Sequence> {
    if old_mouse_report(text).is_some() {
        return Some(Sequence::Unused);
    }
    let mut body = text.strip_prefix(['[', 'O'])?.chars();
    let last = body.next_back().filter(char::is_ascii_graphic)?;
    let parameters = body.as_str();
    let numbers: Vec<u16> =
        parameters.split(['<', ';']).filter_map(|number| number.parse::<u16>().ok()).collect();
    let key = |code: KeyCode| Some(Event::Key(code.into()));
    let event = match (last, numbers.as_slice()) {
        _ if parameters == "[" => None,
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
