//! The plain front end: lines in, lines out, and no escape codes.

mod boards;
mod command;
mod console;
mod drill;
mod game;
mod line_reader;
mod menu;
mod narrator;
mod paper;
mod placement;
mod replay;
mod review;
mod spoken;

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::sync::Arc;

use anyhow::Result;

use crate::rng::{self, SeededRng};
use crate::services::{Machine, Start, Startup};
use crate::session::preferences::Preferences;
use crate::store::Store;
use console::{Console, Quit};

pub(crate) use boards::Boards;
pub(crate) use console::AsciiOnly;

pub(crate) fn run(startup: Startup, boards: Boards, streams: Streams) -> Result<()> {
    let Startup { start, preferences, store, machine, seed, ascii, notice } = startup;

    let console = Console::new(streams, store.clone(), &machine, ascii);
    let mut plain =
        Plain { console, machine, preferences, store, rng: rng::stream(seed, 0), boards };
    plain.console.say_all(notice)?;
    let outcome = open(start, &mut plain);
    let outcome = outcome.or_else(|error| if error.is::<Quit>() { Ok(()) } else { Err(error) });
    outcome.and(plain.console.finish())
}

fn open(start: Start, plain: &mut Plain) -> Result<()> {
    match start {
        Start::Menu => open(Start::Play(plain.menu()?), plain),
        Start::Play(plan) if plan.record.is_on_paper() => paper::play(plan, plain),
        Start::Play(plan) => game::play(plan, plain),
        Start::Replay(record) => replay::show(&record, plain),
    }
}

/// What lasts from one game to the next.
struct Plain {
    console: Console,
    machine: Arc<dyn Machine>,
    preferences: Preferences,
    store: Store,
    rng: SeededRng,
    boards: Boards,
}

/// Where plain mode reads and writes.
pub(crate) struct Streams {
    pub(crate) input: Box<dyn BufRead + Send>,
    pub(crate) output: Box<dyn Write>,
    /// Whether a person is typing, as opposed to a script whose lines may come early.
    pub(crate) is_interactive: bool,
}

impl Streams {
    pub(crate) fn standard() -> Self {
        Self {
            input: Box::new(BufReader::new(io::stdin())),
            output: Box::new(io::stdout()),
            is_interactive: io::stdin().is_terminal(),
        }
    }
}
