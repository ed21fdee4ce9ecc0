//! Frames of a terminal as SVG, which a browser animates without a script.
//!
//! A film is a stack of layers, one for each frame. A layer holds only the cells that changed, and
//! appears over the others when its time comes.

use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;
const BASELINE: u16 = 15;

pub(crate) struct Frame {
    pub(crate) buffer: Buffer,
    pub(crate) duration: Duration,
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    at: Position,
    cell: &'a Cell,
}

pub(crate) fn still(buffer: &Buffer) -> String {
    let cells: Vec<_> =
        buffer.area.positions().map(|at| Placed { at, cell: &buffer[at] }).collect();
    document(buffer, &layer(&cells))
}

/// It loops. A viewer that cannot animate shows the frame numbered `poster`.
pub(crate) fn film(frames: &[Frame], poster: usize) -> String {
    let total: Duration = frames.iter().map(|frame| frame.duration).sum();
    let (mut body, mut now) = (String::new(), Duration::ZERO);
    for (index, Frame { buffer, duration }) in frames.iter().enumerate() {
        let has_changed = |&at: &Position| index == 0 || frames[index - 1].buffer[at] != buffer[at];
        let changed = buffer.area.positions().filter(has_changed);
        let cells: Vec<_> = changed.map(|at| Placed { at, cell: &buffer[at] }).collect();
        body += &format!(
            r#"<g display="{}"><animate attributeName="display" calcMode="discrete" dur="{}s" repeatCount="indefinite" keyTimes="0;{:.4}" values="none;inline"/>{}</g>"#,
            if index <= poster { "inline" } else { "none" },
            total.as_secs_f64(),
            now.div_duration_f64(total),
            layer(&cells),
        );
        body.push('\n');
        now += *duration;
    }
    document(&frames[poster].buffer, &body)
}

fn document(buffer: &Buffer, body: &str) -> String {
    let Rect { width, height, .. } = buffer.area;
    let (width, height) = (width * CELL_WIDTH, height * CELL_HEIGHT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" shape-rendering="crispEdges" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16" text-anchor="middle">
{body}
</svg>
"#
    )
}

/// Cells in reading order: their backgrounds, then their blocks and lines, then their letters.
fn layer(cells: &[Placed<'_>]) -> String {
    let is_next =
        |one: &Placed<'_>, next: &Placed<'_>| next.at == Position::new(one.at.x + 1, one.at.y);
    let corner = |at: Position| format!("M{} {}", at.x * CELL_WIDTH, at.y * CELL_HEIGHT);
    // Each is an outline for each way of painting one.
    let (mut papers, mut inks) = (BTreeMap::<_, String>::new(), BTreeMap::<_, String>::new());
    for run in cells.chunk_by(|one, next| is_next(one, next) && one.cell.bg == next.cell.bg) {
        let width = CELL_WIDTH * run.len() as u16;
        let outline = format!("{}h{width}v{CELL_HEIGHT}h-{width}z", corner(run[0].at));
        *papers.entry(format!(r#"fill="{}""#, run[0].cell.bg)).or_default() += &outline;
    }
    let mut letters = Vec::new();
    for &placed @ Placed { at, cell } in cells.iter().filter(|placed| placed.cell.symbol() != " ") {
        let (paint, outline) = match (block(cell.symbol()), line(cell.symbol())) {
            (Some(outline), _) => ("fill", outline),
            (_, Some(outline)) => (r#"fill="none" stroke"#, outline),
            _ => {
                letters.push(placed);
                continue;
            }
        };
        *inks.entry(format!(r#"{paint}="{}""#, cell.fg)).or_default() += &(corner(at) + outline);
    }
    let paths = papers.iter().chain(&inks).map(|(paint, d)| format!(r#"<path {paint} d="{d}"/>"#));
    let is_alike = |one: &Placed<'_>, next: &Placed<'_>| {
        one.at.y == next.at.y
            && one.cell.fg == next.cell.fg
            && one.cell.modifier == next.cell.modifier
    };
    paths.chain(letters.chunk_by(is_alike).map(text)).collect()
}

/// Each letter is given its place, so that any font keeps to the columns.
fn text(letters: &[Placed<'_>]) -> String {
    let Placed { at, cell } = letters[0];
    let centre = |letter: &Placed<'_>| (letter.at.x * CELL_WIDTH + CELL_WIDTH / 2).to_string();
    let x = letters.iter().map(centre).collect::<Vec<_>>().join(" ");
    let y = at.y * CELL_HEIGHT + BASELINE;
    let weight = if cell.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
    let words: String = letters.iter().map(|letter| letter.cell.symbol()).collect();
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x}" y="{y}" fill="{}"{weight}>{words}</text>"#, cell.fg)
}

/// Fonts leave seams around blocks and lines, which a terminal draws edge to edge.
fn block(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "▀" => "h10v10h-10z",
        "▌" => "h5v20h-5z",
        "▁" => "m0 20h10v-2.5h-10z",
        "▂" => "m0 20h10v-5h-10z",
        "▃" => "m0 20h10v-7.5h-10z",
        "▄" => "m0 20h10v-10h-10z",
        "▅" => "m0 20h10v-12.5h-10z",
        "▆" => "m0 20h10v-15h-10z",
        "▇" => "m0 20h10v-17.5h-10z",
        "█" => "h10v20h-10z",
        "━" => "m0 9h10v3h-10z",
        _ => return None,
    })
}

fn line(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "─" => "m0 10h10",
        "│" => "m5 0v20",
        "╭" => "m10 10q-5 0-5 5v5",
        "╮" => "m0 10q5 0 5 5v5",
        "╰" => "m10 10q-5 0-5-5v-5",
        "╯" => "m0 10q5 0 5-5v-5",
        _ => return None,
    })
}
