//! Lines as they come from a person, a screen reader or a script.
//!
//! This input cannot be decoded all at once as a file is, since the next line may not be typed
//! until this one is answered.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

use crate::system::text_input::{self, BadLine, ENDLESS_BYTES};

const MAX_LINE_BYTES: usize = 4096;

pub(super) struct LineReader {
    /// Reads UTF-8, or UTF-16 after a byte-order mark. It is `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: VecDeque<char>,
    /// Whether the last line ended in CR, which an LF may follow.
    after_cr: bool,
}

impl Default for LineReader {
    fn default() -> Self {
        Self { decoder: Some(UTF_8.new_decoder()), decoded: VecDeque::new(), after_cr: false }
    }
}

impl LineReader {
    /// The next line, or nothing at the end of input. A line ends in LF, CR or both.
    pub(super) fn read(
        &mut self,
        input: &mut impl BufRead,
    ) -> io::Result<Option<Result<String, BadLine>>> {
        let mut line = String::new();
        loop {
            let next = self.next_char(input)?;
            let follows_cr = std::mem::replace(&mut self.after_cr, next == Some('\r'));
            match next {
                None if line.is_empty() => return Ok(None),
                Some('\n') if follows_cr => {}
                None | Some('\r' | '\n') => break,
                Some(_) if line.len() >= ENDLESS_BYTES => return Err(text_input::endless_line()),
                Some(c) => line.push(c),
            }
        }
        Ok(Some(if line.len() > MAX_LINE_BYTES {
            Err(BadLine::TooLong(MAX_LINE_BYTES))
        } else if line.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            Err(BadLine::NotUtf8)
        } else {
            Ok(edit(&line))
        }))
    }

    fn next_char(&mut self, input: &mut impl BufRead) -> io::Result<Option<char>> {
        while self.decoded.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = input.fill_buf()?;
            let (length, is_last) = (bytes.len(), bytes.is_empty());
            self.decoded.extend(text_input::decode_piece(decoder, bytes, is_last).chars());
            input.consume(length);
            self.decoder.take_if(|_| is_last);
        }
        Ok(self.decoded.pop_front())
    }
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

    fn lines(mut input: &[u8]) -> Vec<String> {
        let mut reader = LineReader::default();
        let lines = iter::from_fn(|| reader.read(&mut input).unwrap());
        lines.map(|line| line.unwrap_or_else(|bad| format!("{bad:?}"))).collect()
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
