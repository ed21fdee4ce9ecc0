//! The glyphs, and what replaces them in a terminal that lacks them. Every state of a square has
//! a glyph of its own, so that colour is never needed.

use ratatui::buffer::Buffer;

use super::Charset;

pub(crate) const WATER: char = '·';
pub(crate) const WAVE: char = '~';
/// Water that the no-touch rule, or the odds, prove empty.
pub(crate) const CLEARED: char = '-';
/// A square that the player has marked as a reminder.
pub(crate) const PENCIL: char = '^';
/// A square that is evidence for one of the coach's lessons.
pub(crate) const EVIDENCE: char = ':';
/// A shot that is aimed and not yet fired.
pub(crate) const TARGET: char = '+';
pub(crate) const MISS: char = 'O';
pub(crate) const HIT: char = '✕';
pub(crate) const SUNK: char = '▒';
/// Where the ship being placed overlaps another.
pub(crate) const CLASH: char = '!';
pub(crate) const SPARK: char = '*';

// A ship seen from above, on a board.
pub(crate) const HULL: char = '▪';
pub(crate) const STERN: char = '■';
pub(crate) const BOW_ACROSS: char = '►';
pub(crate) const BOW_DOWN: char = '▼';

// A ship seen from the side, in the list of a fleet. These glyphs fill at most half of a row, so
// that the rows of ships stay apart.
pub(crate) const DECK: char = '▂';
pub(crate) const BRIDGE: char = '▄';
pub(crate) const GONE_UNDER: char = '~';

// The brackets round the square that is aimed at, and round the square that the coach advises.
pub(crate) const CROSSHAIR: [char; 2] = ['[', ']'];
pub(crate) const ADVICE: [char; 2] = ['(', ')'];

pub(crate) const LEFT_HALF: char = '▌';
pub(crate) const TOP_HALF: char = '▀';
/// The cursor of a menu.
pub(crate) const CHOSEN: char = '►';
pub(crate) const PREVIOUS: char = '‹';
pub(crate) const NEXT: char = '›';
pub(crate) const CARET: char = '_';

/// Replaces whatever the charset lacks. This works on the finished frame, so that nothing slips
/// through, not even a player's name.
pub(crate) fn restrict(buffer: &mut Buffer, charset: Charset) {
    let beyond_ascii = buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii());
    match charset {
        Charset::Unicode => {}
        Charset::Ascii => beyond_ascii.for_each(|cell| {
            cell.set_char(cell.symbol().chars().next().map_or(' ', to_ascii));
        }),
        Charset::Console => beyond_ascii.for_each(|cell| {
            // A symbol of several characters is a letter with its accents, and is left alone.
            if let Ok(symbol) = cell.symbol().parse() {
                cell.set_char(to_console(symbol));
            }
        }),
    }
}

/// The nearest glyph that the Linux console's fonts have. Letters are left alone, because a
/// console is usually given the font for its owner's alphabet.
pub(super) fn to_console(glyph: char) -> char {
    match glyph {
        STERN | BOW_DOWN | SUNK | '█' | '─' | '│' | '←' | '↑' | '→' | '↓' => glyph,
        BOW_ACROSS => '▶',
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        // Unicode's arrows, lines, blocks and shapes.
        PREVIOUS | NEXT | '\u{2190}'..='\u{2bff}' => to_ascii(glyph),
        _ => glyph,
    }
}

/// The nearest ASCII character to a glyph, or `?` if none is near.
pub(super) fn to_ascii(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        WATER => '.',
        HIT => 'X',
        HULL | '━' => '=',
        SUNK => '%',
        STERN => '@',
        BOW_ACROSS | NEXT | '→' => '>',
        BOW_DOWN | '↓' => 'v',
        PREVIOUS | '←' => '<',
        '↑' => '^',
        '─' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '┃' | '█' => '#',
        _ => '?',
    }
}
