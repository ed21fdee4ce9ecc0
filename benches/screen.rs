//! What a key costs at 80x24, beside the least that any ratatui app with two grids could cost, and
//! what each frame of an effect costs in time and in bytes.

#[path = "bare/grids.rs"]
mod grids;

use std::time::{Duration, Instant};

use battleship::Headless;
use battleship::game::Span;
use crossterm::event::{Event, KeyCode};
use divan::Bencher;
use ratatui::Terminal;
use ratatui::backend::{Backend, CrosstermBackend, TestBackend};

const FRAME: Duration = Duration::from_millis(33);

fn main() {
    divan::main();
    effects();
}

fn fire(square: &str, app: &mut Headless) {
    let keys = square.chars().map(KeyCode::Char).chain([KeyCode::Enter]);
    keys.for_each(|key| app.update(Event::Key(key.into())));
}

/// Wins a game with a miss before every hit, and measures every frame in which something moves.
fn effects() {
    let home = tempfile::tempdir().expect("a temporary folder");
    let game = ["play", "--layout", "random", "--seed", "7"];
    let mut app = Headless::new(home.path(), &game).expect("the arguments are good");
    let save = std::fs::read_dir(home.path().join("games")).expect("the game is saved").flatten();
    let save: String = save.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let fleet =
        save.lines().find_map(|line| line.strip_prefix("fleet 2 ")).expect("it has a fleet");
    let spans = fleet.split(' ').map(|span| span.parse::<Span>().expect("a ship's place"));
    let hits: Vec<_> = spans.flat_map(Span::squares).collect();
    let misses =
        battleship::game::Rules::classic().size().squares().filter(|at| !hits.contains(at));

    let (mut terminal, mut times, mut sizes) = (terminal(), Vec::new(), Vec::new());
    for square in misses.step_by(4).zip(&hits).flat_map(|(miss, &hit)| [miss, hit]) {
        fire(&square.to_string(), &mut app);
        terminal.draw(|frame| app.draw(frame)).expect("a test backend cannot fail");
        while app.tick(FRAME) {
            let (before, start) = (terminal.backend().buffer().clone(), Instant::now());
            let after = terminal.draw(|frame| app.draw(frame)).expect("a test backend cannot fail");
            let mut bytes = Vec::new();
            let changes = before.diff(after.buffer).into_iter();
            CrosstermBackend::new(&mut bytes).draw(changes).expect("a vector takes any bytes");
            times.push(start.elapsed());
            sizes.push(bytes.len());
        }
    }
    times.sort();
    sizes.sort_unstable();
    println!("{} frames of effects, drawn and encoded", times.len());
    for (name, rank) in [("median", 50), ("99th percentile", 99), ("worst", 100)] {
        let at = (times.len() - 1) * rank / 100;
        println!("  {name}: {:.0?} and {} bytes", times[at], sizes[at]);
    }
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
        fire(&square, &mut app);
    }
    let (mut terminal, mut keys) = (terminal(), [KeyCode::Left, KeyCode::Right]);
    bencher.bench_local(|| {
        keys.reverse();
        app.update(Event::Key(keys[0].into()));
        terminal.draw(|frame| app.draw(frame)).is_ok()
    });
}
