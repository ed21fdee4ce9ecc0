//! An empty ratatui app with two grids, for `benches/process.rs` to compare the game with.

mod grids;

use std::io;

fn main() -> io::Result<()> {
    ratatui::run(|terminal| {
        terminal.draw(|frame| grids::draw(0, frame))?;
        crossterm::event::read().map(drop)
    })
}
