//! The glyphs. Every state of a square has its own, so that colour is never needed.

pub(crate) const WATER: char = '·';
pub(crate) const WAVE: char = '~';
/// Water that the no-touch rule, or the odds, prove empty.
pub(crate) const CLEARED: char = '-';
pub(crate) const PENCIL: char = '^';
/// A square that explains a lesson.
pub(crate) const REACH: char = ':';
/// A shot that is aimed and not yet fired.
pub(crate) const TARGET: char = '+';
pub(crate) const MISS: char = 'O';
pub(crate) const HIT: char = '✕';
pub(crate) const SUNK: char = '▒';
pub(crate) const CLASH: char = '!';
pub(crate) const SPARK: char = '*';

pub(crate) const HULL: char = '▪';
pub(crate) const STERN: char = '■';
pub(crate) const BOW_ACROSS: char = '►';
pub(crate) const BOW_DOWN: char = '▼';

/// A ship seen from the side, in the list of a fleet.
pub(crate) const DECK: char = '▃';
pub(crate) const BRIDGE: char = '▆';
pub(crate) const GONE_UNDER: char = '~';

pub(crate) const CROSSHAIR: [char; 2] = ['[', ']'];
pub(crate) const ADVICE: [char; 2] = ['(', ')'];

pub(crate) const LEFT_HALF: char = '▌';
pub(crate) const TOP_HALF: char = '▀';
pub(crate) const CHOSEN: char = '►';
pub(crate) const PREVIOUS: char = '‹';
pub(crate) const NEXT: char = '›';
pub(crate) const CARET: char = '_';

/// The nearest thing that the Linux console's fonts have. Letters are left alone, because a
/// console is usually given the font for its owner's alphabet.
pub(crate) fn to_console(glyph: char) -> char {
    match glyph {
        STERN | BOW_DOWN | SUNK | '█' | '─' | '│' | '←' | '↑' | '→' | '↓' => glyph,
        BOW_ACROSS => '▶',
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        '▇' => '█',
        // Unicode's arrows, lines, blocks and shapes.
        PREVIOUS | NEXT | '\u{2190}'..='\u{2bff}' => to_ascii(glyph),
        _ => glyph,
    }
}

/// The nearest thing in ASCII to anything that may be on the screen.
pub(crate) fn to_ascii(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        WATER | '▂' | '▃' => '.',
        HIT => 'X',
        HULL | '▅' | '▆' | '━' => '=',
        SUNK => '%',
        STERN => '@',
        BOW_ACROSS | NEXT | '→' => '>',
        BOW_DOWN | '↓' => 'v',
        PREVIOUS | '←' => '<',
        '↑' => '^',
        '─' | '▄' => '-',
        '│' => '|',
        '┃' => '#',
        '╭' | '╮' | '╰' | '╯' => '+',
        '▁' => '_',
        '▇' | '█' => '#',
        _ => '?',
    }
}
