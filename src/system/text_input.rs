//! Reading lines and files from outside, within a limit.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, UTF_8};
use thiserror::Error;

/// The most bytes that are skipped to find the end of an overlong line, since input such as
/// `/dev/zero` has no end.
pub(crate) const ENDLESS_BYTES: usize = 1 << 20;

/// Why a line cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum BadLine {
    #[error("the line is longer than {0} bytes")]
    TooLong(usize),
    #[error("the line is not UTF-8 text")]
    NotUtf8,
}

/// The error for a line that has not ended within [`ENDLESS_BYTES`].
pub(crate) fn endless_line() -> io::Error {
    io::Error::other(format!("the input is not text: a line has over {ENDLESS_BYTES} bytes"))
}

/// Why a file cannot be used.
#[derive(Debug, Error)]
pub(crate) enum TextError {
    #[error("it is larger than {0} bytes")]
    TooLarge(usize),
    #[error("line {0} is not text; save the file as UTF-8")]
    NotText(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The next line without its LF or CRLF, or nothing at the end of input.
///
/// Reading stops as soon as more than `limit` bytes precede the LF, so an endless line costs
/// nothing. To carry on after [`BadLine::TooLong`], call [`skip_line`].
pub(crate) fn read_line(
    reader: &mut impl BufRead,
    limit: usize,
) -> io::Result<Option<Result<String, BadLine>>> {
    let mut line = Vec::new();
    if reader.take(limit as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|byte| *byte == b'\n');
    if line.len() > limit {
        return Ok(Some(Err(BadLine::TooLong(limit))));
    }
    line.pop_if(|byte| *byte == b'\r');
    Ok(Some(String::from_utf8(line).map_err(|_| BadLine::NotUtf8)))
}

/// Discards the rest of a line that was too long.
pub(crate) fn skip_line(reader: &mut impl BufRead) -> io::Result<()> {
    let skipped = reader.take(ENDLESS_BYTES as u64).skip_until(b'\n')?;
    if skipped < ENDLESS_BYTES { Ok(()) } else { Err(endless_line()) }
}

/// Decodes the next piece of a stream. If the piece ends inside a character, the decoder keeps
/// those bytes for the next call.
pub(crate) fn decode_piece(decoder: &mut Decoder, bytes: &[u8], is_last: bool) -> String {
    // With this much room, one call decodes every byte.
    let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
    let mut text = String::with_capacity(room);
    _ = decoder.decode_to_string(bytes, &mut text, is_last);
    text
}

/// A whole file as editors save it: UTF-8, or UTF-16 after a byte-order mark, with any kind of line
/// ending. The text has no mark, and its lines end in LF.
pub(crate) fn read_text(reader: impl Read, limit: usize) -> Result<String, TextError> {
    // An empty buffer would take several reads to grow.
    let mut bytes = Vec::with_capacity(4096);
    if reader.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)? > limit {
        return Err(TextError::TooLarge(limit));
    }
    let (decoded, _, had_errors) = UTF_8.decode(&bytes);
    let text = decoded.replace("\r\n", "\n").replace('\r', "\n");
    let is_not_text = |c| c == '\0' || (had_errors && c == char::REPLACEMENT_CHARACTER);
    match text.lines().position(|line| line.contains(is_not_text)) {
        Some(index) => Err(TextError::NotText(index + 1)),
        None => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn reading_carries_on_after_bad_lines_however_the_bytes_arrive() {
        for capacity in 1..40 {
            let input = b"A1\r\n12345\n123456\n\xFF\n\nlast";
            let mut reader = BufReader::with_capacity(capacity, &input[..]);
            let mut lines = Vec::new();
            while let Some(line) = read_line(&mut reader, 5).unwrap() {
                if line == Err(BadLine::TooLong(5)) {
                    skip_line(&mut reader).unwrap();
                }
                lines.push(line.unwrap_or_else(|bad| format!("{bad:?}")));
            }
            assert_eq!(lines, ["A1", "12345", "TooLong(5)", "NotUtf8", "", "last"]);
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let line = read_line(&mut BufReader::new(io::repeat(b'x')), 100).unwrap();
        assert_eq!(line, Some(Err(BadLine::TooLong(100))));
        assert!(skip_line(&mut BufReader::new(io::repeat(0))).is_err());
        assert!(matches!(read_text(io::repeat(b'x'), 100), Err(TextError::TooLarge(100))));
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let marked = "\u{FEFF}é\r\nb\rc\n";
        let files = [
            "é\nb\nc\n".as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for file in files {
            assert_eq!(read_text(&file[..], file.len()).unwrap(), "é\nb\nc\n");
        }
    }

    #[test]
    fn bytes_that_are_not_text_name_their_line() {
        for file in [&b"a\r\n\xE9\n"[..], b"a\rb\0", b"\xFF\xFE\n\0\0\xD8", b"\xFF\xFE\n\0a"] {
            assert!(matches!(read_text(file, 100), Err(TextError::NotText(2))), "{file:?}");
        }
    }
}
