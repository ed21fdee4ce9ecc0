//! A bot as a referee sees it: something that takes orders, and answers legally or forfeits.

mod forfeit;
mod log;
mod pipes;
mod process_group;
mod program;
mod stderr;

use std::path::Path;
use std::time::Duration;

pub(crate) use forfeit::Forfeit;
pub(crate) use log::BotLog;
pub(crate) use process_group::{kill_all, kill_all_on_signal};
pub(crate) use program::TIME_LIMIT;

use super::{Answer, BotSpec, Engine, Order};
use crate::bot::{Dossier, Level};
use program::Program;

/// A built-in bot or a running program. Dropping it ends the program and all that it started.
#[derive(Debug)]
pub(crate) struct BotRunner {
    name: String,
    backend: Backend,
}

#[derive(Debug)]
enum Backend {
    BuiltIn(Box<Engine>),
    Program(Box<Program>),
}

impl BotRunner {
    pub(crate) fn built_in(level: Level, seed: u64, dossier: Dossier) -> Self {
        let engine = Engine::new(level, seed, dossier);
        Self { name: level.title().into(), backend: Backend::BuiltIn(Box::new(engine)) }
    }

    /// Starts a command, split as a shell would split it, and waits until it is ready.
    pub(crate) fn program(command: &str, folder: Option<&Path>) -> Result<Self, Forfeit> {
        Self::program_with(command, folder, TIME_LIMIT, None)
    }

    /// The same, with another limit on the time for each answer, and perhaps a log of its
    /// standard error.
    pub(crate) fn program_with(
        command: &str,
        folder: Option<&Path>,
        time_limit: Duration,
        log: Option<BotLog>,
    ) -> Result<Self, Forfeit> {
        let started = Program::start(command, folder, time_limit, log).and_then(|mut program| {
            Ok(Self { name: program.greet()?, backend: Backend::Program(Box::new(program)) })
        });
        match started {
            // A path written the Windows way names no program, or no script for it to run.
            Err(forfeit @ (Forfeit::NotStarted(_) | Forfeit::Stopped { .. }))
                if !cfg!(windows) && BotSpec::loses_backslashes(command) =>
            {
                Err(Forfeit::LostBackslashes(Box::new(forfeit)))
            }
            started => started,
        }
    }

    /// What it calls itself, safe to show.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Gives an order. [`Order::Place`] and [`Order::Fire`] wait for a legal answer; the others
    /// have none and never wait. After a forfeit the runner is of no more use.
    pub(crate) fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        match &mut self.backend {
            Backend::BuiltIn(engine) => Ok(engine.obey(order)?),
            Backend::Program(program) => program.obey(order),
        }
    }
}
