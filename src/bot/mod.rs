//! The computer opponents.
//!
//! A bot aims from a [`Chart`] and nothing else, so it cannot peek. Its shot depends only on its
//! seed, what it learned before the game and the chart, so a resumed game goes on as it would have.
//!
//! ```
//! use battleship::bot::{Bot, Level};
//! use battleship::game::{Chart, Rules};
//!
//! let shot = Bot::new(Level::Captain, 7).aim(&Chart::new(&Rules::classic())).unwrap();
//! assert!(["E5", "F5", "E6", "F6"].contains(&shot.to_string().as_str()));
//! ```

mod admiral;
mod captain;
mod dossier;
mod habit;
mod hunter;
mod leads;
mod rookie;

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;

pub use dossier::{Dossier, DossierError};
pub(crate) use habit::Habit;

use crate::game::{Chart, Fleet, Rules, Square, Symmetry};
use crate::layout::{self, LayoutError, Mode};
use crate::rng::{self, SeededRng};

/// How well a bot plays, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Fires at any untried square.
    Random,
    /// Fires next to a hit, and forgets it after one shot.
    Rookie,
    /// Hunts at random, remembers open hits and follows lines.
    #[default]
    Hunter,
    /// Fires where the most placements of the ships afloat cross.
    Captain,
    /// Weighs whole fleets, plans its search, learns its opponent's habits and hides well.
    Admiral,
}

impl Level {
    pub(crate) const ALL: [Self; 5] =
        [Self::Random, Self::Rookie, Self::Hunter, Self::Captain, Self::Admiral];

    /// Its name in the log.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Rookie => "Rookie",
            Self::Hunter => "Hunter",
            Self::Captain => "Captain",
            Self::Admiral => "Admiral",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase())
    }
}

/// A computer opponent for one game.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    seed: u64,
    dossier: Dossier,
}

/// The seed's streams, beyond the one that each shot takes by its number.
const PLACING: u64 = u64::MAX;
const FACING: u64 = u64::MAX - 1;

impl Bot {
    /// A bot that plays the same game whenever it is given the same seed and reports.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, dossier: Dossier::default() }
    }

    /// The same, knowing this about its opponent. Only the Admiral makes use of it.
    #[must_use]
    pub fn with_dossier(self, dossier: Dossier) -> Self {
        Self { dossier, ..self }
    }

    /// Its own fleet.
    pub fn place(&self, rules: &Rules) -> Result<Fleet, LayoutError> {
        let rng = &mut rng::stream(self.seed, PLACING);
        match self.level {
            Level::Admiral => Habit::Admiral.fleet(rules, rng),
            _ => layout::suggest(rules, Mode::Random, rng),
        }
    }

    /// Its next shot, never a square already tried. There is none only if all have been.
    pub fn aim(&self, chart: &Chart) -> Option<Square> {
        let rng = &mut rng::stream(self.seed, chart.reports().len() as u64);
        let shot = match self.level {
            Level::Random => None,
            Level::Rookie => rookie::aim(chart, rng),
            Level::Hunter => hunter::aim(chart, rng),
            Level::Captain => captain::aim(chart, self.facing(chart)),
            Level::Admiral => admiral::aim(chart, &self.dossier, self.facing(chart))
                .or_else(|| captain::aim(chart, self.facing(chart))),
        };
        shot.or_else(|| any_of(chart.untried(), rng))
    }

    /// Breaking ties in a fixed order beats breaking them at random, so play is varied by looking
    /// at the board from a different side each game.
    fn facing(&self, chart: &Chart) -> Symmetry {
        Symmetry::new(chart.rules().size(), rng::stream(self.seed, FACING).next_u64())
    }
}

fn any_of(squares: impl Iterator<Item = Square>, rng: &mut SeededRng) -> Option<Square> {
    squares.collect::<Vec<_>>().choose(rng).copied()
}

#[cfg(test)]
mod tests;
