//! Turning the bytes from a person, a screen reader or a script into lines.
//!
//! This input cannot be decoded all at once as a file is, since the next line may not be typed
//! until this one is answered.

use std::{io, mem};

use encoding_rs::UTF_8;

use crate::game::text;
use crate::system::text_input::{self, BadLine, ENDLESS_BYTES};

const MAX_LINE_BYTES: usize = 4096;

/// What came of reading a line.
#[derive(Debug)]
pub(super) enum Typed {
    Line(String),
    Bad(BadLine),
    /// The line was the word `quit`, which works at every prompt.
    Quit,
    /// There is no more input.
    End,
}

/// Decodes UTF-8, or UTF-16 after a byte-order mark. The LF of each CR LF is dropped, so that every
/// line ends in one character.
pub(super) fn decode(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = char> {
    let (mut decoder, mut previous) = (UTF_8.new_decoder(), '\n');
    // The last item, `None`, tells the decoder that the input has ended.
    let chars = bytes.map(Some).chain([None]).flat_map(move |byte| {
        let decoded = text_input::decode_piece(&mut decoder, byte.as_slice(), byte.is_none());
        Vec::from_iter(decoded.chars())
    });
    chars.filter(move |&c| (mem::replace(&mut previous, c), c) != ('\r', '\n'))
}

/// Reads the next line from what [`decode`] returns. It fails only on a line that seems endless.
pub(super) fn read_line(chars: &mut impl Iterator<Item = char>) -> io::Result<Typed> {
    let mut line = String::new();
    loop {
        match chars.next() {
            None if line.is_empty() => return Ok(Typed::End),
            None | Some('\r' | '\n') => break,
            Some(_) if line.len() >= ENDLESS_BYTES => return Err(text_input::endless_line()),
            Some(c) => line.push(c),
        }
    }
    Ok(match text::clean(&edit(&line)) {
        _ if line.len() > MAX_LINE_BYTES => Typed::Bad(BadLine::TooLong(MAX_LINE_BYTES)),
        _ if line.contains(['\0', char::REPLACEMENT_CHARACTER]) => Typed::Bad(BadLine::NotUtf8),
        line if matches!(text::fold(&line).as_str(), "quit" | "q" | "exit") => Typed::Quit,
        line => Typed::Line(line),
    })
}

/// A terminal leaves any editing keys that it does not know in the line. This obeys the keys that
/// erase, and drops arrows and other escape sequences.
fn edit(typed: &str) -> String {
    const BACKSPACE: char = '\u{8}';
    const DELETE: char = '\u{7f}';
    const CTRL_U: char = '\u{15}';
    const ESCAPE: char = '\u{1b}';

    let (mut line, mut chars) = (String::new(), typed.chars().peekable());
    while let Some(c) = chars.next() {
        match c {
            // An escape sequence runs to the first letter or `~`.
            ESCAPE if chars.next_if(|c| matches!(c, '[' | 'O')).is_some() => {
                chars.find(|c| c.is_ascii_alphabetic() || *c == '~');
            }
            BACKSPACE | DELETE => drop(line.pop()),
            CTRL_U => line.clear(),
            _ => line.push(c),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    fn lines(input: &[u8]) -> Vec<String> {
        let mut chars = decode(input.iter().copied());
        let lines = iter::from_fn(|| match read_line(&mut chars).unwrap() {
            Typed::Line(line) => Some(line),
            Typed::Bad(bad) => Some(format!("{bad:?}")),
            Typed::Quit | Typed::End => None,
        });
        lines.collect()
    }

    #[test]
    fn every_line_ending_and_encoding_gives_the_same_lines() {
        let text = "\u{feff}a1\rZoë\r\n\nb2\nlast";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for input in [text.as_bytes(), &little, &big] {
            assert_eq!(lines(input), ["a1", "Zoë", "", "b2", "last"]);
        }
        assert_eq!(lines(&little[2..])[0], "NotUtf8");
    }

    #[test]
    fn erasing_keys_erase_and_arrows_do_nothing() {
        assert_eq!(lines(b"\x1b[Ag7\n\x1bOBg\x1b[5~8"), ["g7", "g8"]);
        assert_eq!(lines(b"o1\x082\n\x7fe5\x7f6\nj9\x15a1"), ["o2", "e6", "a1"]);
    }

    #[test]
    fn a_bad_line_costs_only_itself() {
        let input = [&b"a1\n\xE9\n"[..], &[b'x'; 5000], b"\rb2"].concat();
        assert_eq!(lines(&input), ["a1", "NotUtf8", "TooLong(4096)", "b2"]);
    }
}
