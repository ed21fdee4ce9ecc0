//! Plain mode: the game as prompts and typed lines, with no escape codes. It serves screen readers,
//! scripts and terminals that have no full screen.
//!
//! `console` reads and writes. `menu`, `game`, `paper`, `drill` and `review` each hold one dialogue
//! with the player. `narrator`, `boards` and `spoken` turn a game into text for them.

mod boards;
mod command;
mod console;
mod drill;
mod game;
mod line_reader;
mod menu;
mod narrator;
mod paper;
mod review;
mod spoken;

use std::sync::Arc;

use anyhow::Result;

use crate::rng::{self, SeededRng};
use crate::services::{Machine, Start, Startup};
use crate::session::preferences::{Preference, Preferences};
use crate::store::Store;
use console::{Console, Quit};

pub(crate) use boards::Boards;
pub(crate) use console::{AsciiOnly, Streams};

/// Plays until the player quits or the input ends. It fails if a game could not be saved.
pub(crate) fn run(startup: Startup, boards: Boards, streams: Streams) -> Result<()> {
    let Startup { start, preferences, store, machine, seed, ascii, notice } = startup;
    let console = Console::new(streams, store.clone(), &machine, ascii);
    let mut plain =
        Plain { console, machine, preferences, store, rng: rng::stream(seed, 0), boards };
    plain.console.say_all(notice)?;
    let outcome = open(start, &mut plain);
    let outcome = outcome.or_else(|error| if error.is::<Quit>() { Ok(()) } else { Err(error) });
    outcome.and(plain.console.workers.finish_saving())
}

fn open(start: Start, plain: &mut Plain) -> Result<()> {
    match start {
        Start::Menu => open(Start::Play(plain.menu()?), plain),
        Start::Play(plan) if plan.record.is_on_paper() => paper::play(plan, plain),
        Start::Play(plan) => game::play(plan, plain),
        Start::Replay(record) => review::replay(&record, plain),
    }
}

/// The state that every dialogue shares, and that lasts from one game to the next.
struct Plain {
    console: Console,
    machine: Arc<dyn Machine>,
    preferences: Preferences,
    store: Store,
    rng: SeededRng,
    boards: Boards,
}

impl Plain {
    /// Changes a setting. The change holds for this run even if it cannot be saved.
    fn prefer(&mut self, preference: Preference) -> Result<(), String> {
        let saved = self.store.remember(&preference);
        self.preferences.set(preference);
        saved.map_err(|error| {
            self.machine.note_fault(&format!("cannot save {error:#}"));
            format!("Chosen, but not kept for next time: {error:#}")
        })
    }
}
