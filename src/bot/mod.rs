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
mod level;
mod rookie;

use rand::Rng;
use rand::seq::IndexedRandom;

pub use dossier::{Dossier, DossierError};
pub(crate) use habit::Habit;
pub use level::{Level, LevelError};

use crate::game::{Chart, Fleet, Outcome, Report, Rules, Square, Symmetry};
use crate::layout::{self, LayoutError, Mode};
use crate::rng::{self, SeededRng};

/// A computer opponent for one game.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    seed: u64,
    dossier: Dossier,
}

/// Each shot draws from the random stream of its own number. These two streams are for the rest.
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

    /// The next shot of a volley, when the shots already `chosen` have not been answered yet.
    ///
    /// It is never a square tried or chosen, and there is none only if all have been.
    pub fn aim_in_volley(&self, chart: &Chart, chosen: &[Square]) -> Option<Square> {
        // Supposing that the chosen shots miss sends the next one after a different guess.
        let mut supposed = chart.clone();
        for &square in chosen {
            // The chart refuses a miss once every square left must hold a ship.
            let _ = supposed.record(Report { square, outcome: Outcome::Miss });
        }
        let is_free = |square: &Square| !chosen.contains(square);
        self.aim(&supposed).filter(is_free).or_else(|| chart.untried().find(is_free))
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
