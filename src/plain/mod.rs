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
mod script;
mod spoken;
mod state;
mod streams;

use anyhow::Result;

pub(crate) use boards::Boards;
pub(crate) use console::AsciiOnly;
pub(crate) use streams::Streams;

use crate::rng;
use crate::services::{Start, Startup};
use crate::store::Store;
use console::{Console, Quit};
use state::Plain;

pub(crate) fn run(startup: Startup, boards: Boards, streams: Streams) -> Result<()> {
    let Startup { start, preferences, home, machine, seed, ascii, notice } = startup;
    let store = Store::new(&home);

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
        Start::Menu => open(plain.menu()?, plain),
        Start::Play(plan) if plan.record.is_on_paper() => paper::play(plan, plain),
        Start::Play(plan) => game::play(plan, plain),
        Start::Replay(record) => replay::show(&record, plain),
    }
}
