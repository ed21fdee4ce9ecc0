//! Lines as they come from a person, a screen reader or a script.
//!
//! A file can be decoded whole. These cannot, since the next line may not be typed until this one
//! is answered.

use std::io::{self, BufRead};

use crate::io::text_input::BadLine;

const MAX_LINE_BYTES: usize = 4096;
const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

#[derive(Debug, Default)]
pub(super) struct LineReader {
    /// Judged from the first bytes.
    encoding: Option<Encoding>,
    /// Whether the last line ended in CR, which an LF may follow.
    after_cr: bool,
}

impl LineReader {
    /// The next line, or nothing at the end of input. A line ends in LF, CR or both.
    pub(super) fn read(
        &mut self,
        input: &mut impl BufRead,
    ) -> io::Result<Option<Result<String, BadLine>>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(Encoding::of(input.fill_buf()?)),
        };
        let mut units = Vec::new();
        loop {
            let unit = encoding.read_unit(input)?;
            let follows_cr = std::mem::replace(&mut self.after_cr, unit == Some(CR));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(LF) if follows_cr => {}
                None | Some(CR | LF) => break,
                // The rest of an overlong line is read and dropped.
                Some(_) if units.len() > MAX_LINE_BYTES => {}
                Some(unit) => units.push(unit),
            }
        }
        if units.len() > MAX_LINE_BYTES {
            return Ok(Some(Err(BadLine::TooLong(MAX_LINE_BYTES))));
        }
        Ok(Some(encoding.decode(&units).map(|line| edit(&line)).ok_or(BadLine::NotUtf8)))
    }
}

impl Encoding {
    /// UTF-16 starts with a byte-order mark, or else with a letter and a zero byte.
    fn of(first_bytes: &[u8]) -> Self {
        match first_bytes {
            [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => Self::Utf16LittleEndian,
            [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => Self::Utf16BigEndian,
            _ => Self::Utf8,
        }
    }

    fn read_unit(self, input: &mut impl BufRead) -> io::Result<Option<u16>> {
        let mut bytes = [0; 2];
        let length = if self == Self::Utf8 { 1 } else { 2 };
        match input.read_exact(&mut bytes[..length]) {
            Ok(()) if self == Self::Utf16BigEndian => Ok(Some(u16::from_be_bytes(bytes))),
            Ok(()) => Ok(Some(u16::from_le_bytes(bytes))),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn decode(self, units: &[u16]) -> Option<String> {
        match self {
            Self::Utf8 => String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).ok(),
            Self::Utf16LittleEndian | Self::Utf16BigEndian => String::from_utf16(units).ok(),
        }
    }
}

/// Applies the erasing keys that a terminal passes on when they are not the ones it expects.
fn edit(typed: &str) -> String {
    const BACKSPACE: char = '\u{8}';
    const DELETE: char = '\u{7f}';
    const CTRL_U: char = '\u{15}';

    let mut line = String::new();
    for c in typed.chars() {
        match c {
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
        let text = "a1\rZoë\r\n\nb2\nlast";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for input in [text.as_bytes(), &little, &big] {
            assert_eq!(lines(input), ["a1", "Zoë", "", "b2", "last"]);
        }
        assert_eq!(lines(&[&[0xFF, 0xFE], &little[..]].concat())[0], "\u{feff}a1");
    }

    #[test]
    fn erasing_keys_erase() {
        assert_eq!(lines(b"o1\x082\n\x7fe5\x7f6\nj9\x15a1"), ["o2", "e6", "a1"]);
    }

    #[test]
    fn a_bad_line_costs_only_itself() {
        let input = [&b"a1\n\xE9\n"[..], &[b'x'; 5000], b"\rb2"].concat();
        assert_eq!(lines(&input), ["a1", "NotUtf8", "TooLong(4096)", "b2"]);
    }
}
