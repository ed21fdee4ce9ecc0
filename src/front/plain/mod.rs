//! The plain front end: lines in, lines out, and no escape codes.

mod boards;
mod command;
mod console;
mod game;
mod line_reader;
mod menu;
mod narrator;
mod placement;
mod replay;
mod script;
mod spoken;
mod state;

use anyhow::Result;

pub(crate) use boards::Boards;

use crate::front::startup::Startup;
use crate::io::store::Store;
use crate::play::session::Start;
use crate::rng;
use console::{Console, Quit};
use state::Plain;

pub(crate) fn run(startup: Startup, boards: Boards) -> Result<()> {
    let Startup { start, preferences, home, seed, ascii, notice } = startup;
    let store = Store::new(&home);
    let console = Console::new(store.clone(), ascii);
    let mut plain = Plain {
        console,
        settings_file: home.settings,
        preferences,
        store,
        rng: rng::stream(seed, 0),
        boards,
    };
    plain.console.say_all(notice)?;
    let outcome = match start {
        Start::Menu => plain.menu().and_then(|plan| game::play(plan, &mut plain)),
        Start::Play(plan) => game::play(plan, &mut plain),
        Start::Replay(record) => replay::show(&record, &mut plain),
    };
    let outcome = outcome.or_else(|error| if error.is::<Quit>() { Ok(()) } else { Err(error) });
    outcome.and(plain.console.finish())
}
