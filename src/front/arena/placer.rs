//! Where the fleets under fire come from.

use std::fmt;

use crate::bot::{Bot, Habit, Level};
use crate::game::{Fleet, Rules};
use crate::layout::{self, LayoutError, Mode};
use crate::rng;

/// A way of laying out fleets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placer {
    Mode(Mode),
    Habit(Habit),
    /// As the Admiral hides its own.
    Admiral,
}

impl Placer {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let modes = Mode::ALL.into_iter().map(Self::Mode);
        modes.chain(Habit::ALL.map(Self::Habit)).chain([Self::Admiral])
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

impl fmt::Display for Placer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mode(mode) => mode.fmt(f),
            Self::Habit(habit) => habit.fmt(f),
            Self::Admiral => Level::Admiral.fmt(f),
        }
    }
}
