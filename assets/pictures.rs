//! Plays a short game and saves two of its frames as the README's pictures.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use battleship::Headless;
use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Modifier;

const GAME: [&str; 8] =
    ["play", "--seed", "3", "--bot", "captain", "--layout", "sparse", "--no-animation"];
const SHOTS: &str = "e5 f6 d7 h8 g4 i3 j3 h3 c9 f9 i6 d3 b5 b4";
const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;

fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    let mut app = Headless::new(home.path(), &GAME)?;
    for square in SHOTS.split(' ') {
        for key in square.chars().map(KeyCode::Char).chain([KeyCode::Enter]) {
            app.update(Event::Key(key.into()));
        }
    }
    app.update(Event::Key(KeyCode::Up.into()));
    save(&mut app, 120, 36, "battle.svg")?;
    app.update(Event::Key(KeyCode::Tab.into()));
    save(&mut app, 80, 24, "hint.svg")
}

fn save(app: &mut Headless, width: u16, height: u16, name: &str) -> Result<()> {
    let mut terminal = Terminal::new(TestBackend::new(width, height))?;
    let frame = terminal.draw(|frame| app.draw(frame))?;
    Ok(fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name),
        svg(frame.buffer)?,
    )?)
}

fn svg(buffer: &Buffer) -> Result<String> {
    let (mut paper, mut ink) = (String::new(), String::new());
    for (y, row) in
        (0..).step_by(CELL_HEIGHT.into()).zip(buffer.content.chunks(buffer.area.width.into()))
    {
        let mut x = 0;
        for run in row.chunk_by(|one, other| one.bg == other.bg) {
            let width = CELL_WIDTH * run.len() as u16;
            write!(
                paper,
                r#"<path fill="{}" d="M{x} {y}h{width}v{CELL_HEIGHT}h-{width}z"/>"#,
                run[0].bg
            )?;
            x += width;
        }
        for (x, cell) in (0..).step_by(CELL_WIDTH.into()).zip(row) {
            let weight =
                if cell.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
            // Fonts leave seams around blocks and lines, which a terminal draws edge to edge.
            let (fill, stroke) = (r#"fill"#, r#"fill="none" stroke"#);
            let (paint, shape) = match cell.symbol() {
                " " => continue,
                "▀" => (fill, "h10v10h-10z"),
                "▌" => (fill, "h5v20h-5z"),
                "─" => (stroke, "m0 10h10"),
                "│" => (stroke, "m5 0v20"),
                "╭" => (stroke, "m10 10q-5 0-5 5v5"),
                "╮" => (stroke, "m0 10q5 0 5 5v5"),
                "╰" => (stroke, "m10 10q-5 0-5-5v-5"),
                "╯" => (stroke, "m0 10q5 0 5-5v-5"),
                text => {
                    write!(
                        ink,
                        r#"<text x="{}" y="{}" fill="{}"{weight}>{text}</text>"#,
                        x + 5,
                        y + 15,
                        cell.fg
                    )?;
                    continue;
                }
            };
            let layer = if paint == fill { &mut paper } else { &mut ink };
            write!(layer, r#"<path {paint}="{}" d="M{x} {y}{shape}"/>"#, cell.fg)?;
        }
    }
    let (width, height) = (buffer.area.width * CELL_WIDTH, buffer.area.height * CELL_HEIGHT);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<g shape-rendering="crispEdges">{paper}</g>
<g font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16" text-anchor="middle">{ink}</g>
</svg>
"#
    ))
}
