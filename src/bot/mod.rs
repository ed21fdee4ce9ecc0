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
mod dossier;
mod habit;
mod hiding;
mod lateness;
mod leads;
mod level;
mod places;
mod simple;

use std::borrow::Cow;
use std::sync::OnceLock;

use rand::Rng;

use admiral::Prior;
pub use dossier::{Dossier, DossierError};
pub(crate) use habit::Habit;
pub use level::{Level, LevelError};

use crate::game::{Chart, Fleet, Rules, Square, SquareSet, Symmetry};
use crate::layout::{self, LayoutError, Mode};
use crate::rng;

/// A computer opponent for one game.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    seed: u64,
    dossier: Dossier,
    /// What the Admiral makes of the dossier, worked out at its first shot.
    prior: OnceLock<Prior>,
}

/// Each shot draws from the random stream of its own number. These two streams are for the rest.
const PLACING: u64 = u64::MAX;
const FACING: u64 = u64::MAX - 1;

impl Bot {
    /// A bot that plays the same game whenever it is given the same seed and reports.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, dossier: Dossier::default(), prior: OnceLock::new() }
    }

    /// The same, knowing this about its opponent. Only the Admiral makes use of it.
    #[must_use]
    pub fn with_dossier(self, dossier: Dossier) -> Self {
        Self { dossier, prior: OnceLock::new(), ..self }
    }

    /// Its own fleet.
    pub fn place(&self, rules: &Rules) -> Result<Fleet, LayoutError> {
        let rng = &mut rng::stream(self.seed, PLACING);
        match self.level {
            Level::Admiral => self.dossier.hide(rules, rng),
            _ => layout::suggest(rules, Mode::Random, rng),
        }
    }

    /// Its next shot, never a square already tried. There is none only if all have been.
    pub fn aim(&self, chart: &Chart) -> Option<Square> {
        self.aim_in_volley(chart, &[])
    }

    /// The next shot of a volley, when the shots already `chosen` have not been answered yet.
    ///
    /// It is never a square tried or chosen, and there is none only if all have been.
    pub fn aim_in_volley(&self, chart: &Chart, chosen: &[Square]) -> Option<Square> {
        let allowed: SquareSet =
            chart.untried().filter(|square| !chosen.contains(square)).collect();
        let rng = &mut rng::stream(self.seed, (chart.reports().len() + chosen.len()) as u64);
        let (chart, facing) = (&*leads::supposing_misses(chart, chosen), self.facing(chart));
        let shot = match self.level {
            Level::Random => None,
            Level::Rookie => simple::rookie(chart, &allowed, rng),
            Level::Hunter => simple::hunter(chart, &allowed, rng),
            Level::Commander => simple::commander(chart, &allowed, facing, rng),
            Level::Captain => simple::captain(chart, &allowed, facing),
            Level::Admiral => admiral::aim(chart, &allowed, &self.prior(chart.rules()), facing)
                .or_else(|| simple::captain(chart, &allowed, facing)),
        };
        shot.or_else(|| simple::any_of(allowed.iter(), rng))
    }

    fn prior(&self, rules: &Rules) -> Cow<'_, Prior> {
        let work_out = || Prior::for_play(&self.dossier.experience(rules));
        let kept = self.prior.get_or_init(work_out);
        if kept.rules() == rules { Cow::Borrowed(kept) } else { Cow::Owned(work_out()) }
    }

    /// Breaking ties in a fixed order beats breaking them at random, so play is varied by looking
    /// at the board from a different side each game.
    pub(crate) fn facing(&self, chart: &Chart) -> Symmetry {
        Symmetry::new(chart.rules().size(), rng::stream(self.seed, FACING).next_u64())
    }
}

#[cfg(test)]
mod match_tests;
#[cfg(test)]
mod tests;
