//! The glyphs. Every state of a square has its own, so that colour is never needed.

pub(crate) const WATER: char = '∙';
pub(crate) const WAVE: char = '~';
/// Water that the no-touch rule, or the odds, prove empty.
pub(crate) const CLEARED: char = '-';
pub(crate) const PENCIL: char = '?';
/// A shot that is aimed and not yet fired.
pub(crate) const TARGET: char = '+';
pub(crate) const MISS: char = '●';
pub(crate) const HIT: char = '✕';
pub(crate) const SUNK: char = '#';
/// The rest of a wreck, where there is no colour to show its shape.
pub(crate) const WRECKAGE: char = '░';
pub(crate) const CLASH: char = '!';
pub(crate) const SPARK: char = '*';

pub(crate) const HULL: char = '▪';
pub(crate) const STERN: char = '■';
pub(crate) const BOW_ACROSS: char = '►';
pub(crate) const BOW_DOWN: char = '▼';

pub(crate) const CROSSHAIR: Brackets =
    Brackets { sides: ['[', ']'], corners: ['┏', '┓', '┗', '┛'] };
pub(crate) const LAST_SHOT: Brackets =
    Brackets { sides: ['(', ')'], corners: ['╭', '╮', '╰', '╯'] };

pub(crate) const LEFT_HALF: char = '▌';
pub(crate) const TOP_HALF: char = '▀';
/// On a ruler, over its label.
pub(crate) const TICK: char = '┬';
pub(crate) const CHOSEN: char = '►';
pub(crate) const PREVIOUS: char = '‹';
pub(crate) const NEXT: char = '›';
pub(crate) const CARET: char = '_';

/// What goes round a small square, and round a large one.
pub(crate) struct Brackets {
    pub(crate) sides: [char; 2],
    pub(crate) corners: [char; 4],
}

/// The nearest thing that the Linux console's fonts have. Letters are left alone, because a
/// console is usually given the font for its owner's alphabet.
pub(crate) fn to_console(glyph: char) -> char {
    match glyph {
        STERN | BOW_DOWN | WRECKAGE | TICK | '█' | '─' | '│' | '←' | '↑' | '→' | '↓' => {
            glyph
        }
        WATER => '·',
        MISS => '•',
        BOW_ACROSS => '▶',
        '╭' | '┏' => '┌',
        '╮' | '┓' => '┐',
        '╰' | '┗' => '└',
        '╯' | '┛' => '┘',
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
        MISS => 'o',
        HIT => 'X',
        HULL | '▅' | '▆' | '━' => '=',
        WRECKAGE => ':',
        STERN => '@',
        BOW_ACROSS | NEXT | '→' => '>',
        BOW_DOWN | '↓' => 'v',
        PREVIOUS | '←' => '<',
        '↑' => '^',
        '─' | '▄' => '-',
        '│' => '|',
        '┃' => '#',
        TICK | '╭' | '╮' | '╰' | '╯' | '┏' | '┓' | '┗' | '┛' => '+',
        '▁' => '_',
        '▇' | '█' => '#',
        _ => '?',
    }
}
