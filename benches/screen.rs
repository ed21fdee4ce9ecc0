//! What a key costs at 80x24, beside the least that any ratatui app with two grids could cost.

#[path = "bare/grids.rs"]
mod grids;

use battleship::Headless;
use crossterm::event::{Event, KeyCode};
use divan::Bencher;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

fn main() {
    divan::main();
}

fn terminal() -> Terminal<TestBackend> {
    Terminal::new(TestBackend::new(80, 24)).expect("a test backend cannot fail")
}

/// Two framed grids of coloured dots, and a cursor that moves.
#[divan::bench(sample_count = 3000)]
fn two_bare_grids(bencher: Bencher<'_, '_>) {
    let (mut terminal, mut cursor) = (terminal(), 0);
    bencher.bench_local(|| {
        cursor = 1 - cursor;
        terminal.draw(|frame| grids::draw(cursor, frame)).is_ok()
    });
}

/// An arrow key and the frame after it, twenty turns into a game.
#[divan::bench(sample_count = 3000)]
fn key_and_frame(bencher: Bencher<'_, '_>) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let game = ["play", "--layout", "random", "--no-animation"];
    let mut app = Headless::new(home.path(), &game).expect("the arguments are good");
    for square in ["a", "c", "e", "g", "i"]
        .iter()
        .flat_map(|column| [2, 4, 6, 8].map(|row| format!("{column}{row}")))
    {
        square
            .chars()
            .map(KeyCode::Char)
            .chain([KeyCode::Enter])
            .for_each(|key| app.update(Event::Key(key.into())));
    }
    let (mut terminal, mut keys) = (terminal(), [KeyCode::Left, KeyCode::Right]);
    bencher.bench_local(|| {
        keys.reverse();
        app.update(Event::Key(keys[0].into()));
        terminal.draw(|frame| app.draw(frame)).is_ok()
    });
}
