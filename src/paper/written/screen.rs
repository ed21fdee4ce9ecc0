//! A board that was copied from the full screen, with or without all that is drawn around it.
//!
//! ```text
//!  ╭─ Enemy waters ╮
//!  │ A B C D │
//! 1│(✕)∙ ∙ ∙ │
//! 2│ ∙ ∙[●]∙ │
//! ```

use anyhow::{Result, ensure};

use super::cells::{GridLine, are_labels, word_columns};
use super::sheet::SheetLine;

/// Only the screen draws these. In ASCII, its `X` is a hit and its `#` a wreck.
const OWN_GLYPHS: [char; 6] = ['∙', '●', '✕', '▀', '[', '('];
const SHIP_GLYPHS: [char; 8] = ['▪', '■', '►', '▼', '=', '@', '>', 'v'];

/// The header and rows of the rightmost board in the usual marks, if the text is such a copy.
pub(super) fn grid_lines(lines: &[SheetLine<'_>]) -> Result<Option<Vec<GridLine>>> {
    let Some((top, pane, columns)) = find_board(lines) else { return Ok(None) };
    let panes = lines[top..].iter().map_while(|line| {
        let parts: Vec<&str> = line.text.split('|').collect();
        let row = *parts.get(pane)?;
        Some((line.number, label_before(parts[pane - 1]), row))
    });
    let rows: Vec<_> = panes.filter(|(_, label, _)| !label.is_empty()).collect();
    let has_a_title = lines[..top].last().is_some_and(|line| line.text.contains("+- "));
    if !has_a_title && !rows.iter().any(|(_, _, row)| row.contains(OWN_GLYPHS)) {
        return Ok(None);
    }

    let mut grid = Vec::new();
    for (number, label, row) in rows {
        let mut cells = vec![label];
        for &column in &columns {
            let glyph = row.chars().nth(column).unwrap_or(' ');
            ensure!(
                !matches!(glyph, ' ' | '▀'),
                "line {number}: a large board is drawn in colour, which a copy loses; \
                 copy it with --theme mono"
            );
            cells.push(mark(glyph).into());
        }
        grid.push(GridLine { number, cells });
    }
    Ok(Some(grid))
}

/// The first line of the board, which of the parts between upright lines it is, and where in that
/// part each square stands.
fn find_board(lines: &[SheetLine<'_>]) -> Option<(usize, usize, Vec<usize>)> {
    lines.iter().enumerate().find_map(|(top, line)| {
        let parts: Vec<&str> = line.text.split('|').collect();
        (1..parts.len().saturating_sub(1)).rev().find_map(|pane| {
            let (columns, labels): (Vec<usize>, Vec<String>) = word_columns(parts[pane]).unzip();
            if are_labels(&labels) && label_before(parts[pane - 1]).is_empty() {
                return Some((top, pane, columns));
            }
            // Without its header, a small board still has a square in every other column.
            let width = parts[pane].chars().count();
            let is_a_row = width > 4 && parts[pane].chars().nth(1) != Some(' ');
            (is_a_row && parts[pane].contains(['∙', '●']))
                .then(|| (top, pane, (1..width).step_by(2).collect()))
        })
    })
}

fn label_before(part: &str) -> String {
    part.rsplit(' ').next().unwrap_or_default().to_lowercase()
}

fn mark(glyph: char) -> &'static str {
    match glyph {
        '●' | 'o' => "m",
        '#' => "x",
        '-' => "-",
        // A hit that names its ship shows the ship's initial.
        '✕' | 'A'..='Z' => "h",
        _ if SHIP_GLYPHS.contains(&glyph) => "s",
        // Water, or on it the odds, a pencil mark or a shot that is only aimed.
        _ => ".",
    }
}
