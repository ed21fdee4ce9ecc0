//! Where the fleets under fire come from.

use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use strum::VariantArray;

use crate::bot::{Bot, Habit, Level};
use crate::game::{Fleet, Rules};
use crate::layout::{self, LayoutError, Mode};
use crate::outside_bot::BotSpec;
use crate::paper::written;
use crate::rng;
use crate::system::{shown, text_input};

/// Room for the million classic fleets that `layout` prints at most.
const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub(crate) enum Placer {
    BuiltIn(BuiltInPlacer),
    File(FleetFile),
    /// The command of a program that speaks the bot protocol.
    Program(String),
}

/// A way of laying out a fleet from a seed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BuiltInPlacer {
    Mode(Mode),
    Habit(Habit),
    /// As the Admiral hides its own.
    Admiral,
}

/// The fleets in a file, one on each line. There is at least one.
#[derive(Debug)]
pub(crate) struct FleetFile {
    /// The path, safe to show.
    name: String,
    fleets: Vec<Fleet>,
}

impl BuiltInPlacer {
    pub(crate) fn all() -> Vec<Self> {
        let modes = Mode::VARIANTS.iter().copied().map(Self::Mode);
        modes.chain(Habit::OF_OPPONENTS.map(Self::Habit)).chain([Self::Admiral]).collect()
    }

    pub(super) fn fleet(self, rules: &Rules, seed: u64) -> Result<Fleet, LayoutError> {
        let rng = &mut rng::stream(seed, 0);
        match self {
            Self::Mode(mode) => layout::suggest(rules, mode, rng),
            Self::Habit(habit) => habit.fleet(rules, rng),
            Self::Admiral => Bot::new(Level::Admiral, seed).place(rules),
        }
    }
}

impl FleetFile {
    pub(crate) const PREFIX: &str = "file:";

    /// Checks every fleet, so that a bad line is found before any game is played.
    pub(crate) fn read(path: &Path, rules: &Rules) -> Result<Self> {
        let name = shown(path);
        let fleets = read_fleets(path, rules).with_context(|| name.clone())?;
        Ok(Self { name, fleets })
    }

    /// After the last fleet comes the first again.
    pub(super) fn fleet(&self, index: usize) -> Fleet {
        self.fleets[index % self.fleets.len()].clone()
    }
}

fn read_fleets(path: &Path, rules: &Rules) -> Result<Vec<Fleet>> {
    let contents = text_input::read_text(File::open(path)?, MAX_FILE_BYTES)?;
    let fleets = written::fleets(&contents, rules)?;
    ensure!(!fleets.is_empty(), "it holds no fleet; battleship layout --spans prints one");
    Ok(fleets)
}

impl fmt::Display for Placer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(placer) => placer.fmt(f),
            Self::File(file) => write!(f, "{}{}", FleetFile::PREFIX, file.name),
            Self::Program(command) => BotSpec::Program(command.clone()).fmt(f),
        }
    }
}

impl fmt::Display for BuiltInPlacer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mode(mode) => mode.fmt(f),
            Self::Habit(habit) => habit.fmt(f),
            Self::Admiral => Level::Admiral.fmt(f),
        }
    }
}
