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

pub(crate) mod admiral;
mod dossier;
mod habit;
mod hiding;
mod places;
mod simple;

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::OnceLock;

use rand::Rng;
use strum::VariantArray;
use thiserror::Error;

use admiral::Prior;
pub use dossier::{Dossier, DossierError};
pub(crate) use habit::Habit;

use crate::game::{
    Chart, Fleet, Outcome, Report, Rules, Square, SquareSet, Symmetry, notation, text,
};
use crate::layout::{self, LayoutError, Mode};
use crate::rng;

/// How well a bot plays. Levels sort weakest first.
///
/// ```
/// use battleship::bot::Level;
///
/// assert_eq!("Captain".parse(), Ok(Level::Captain));
/// assert!(Level::Commander < Level::Captain);
/// assert_eq!(Level::all().last(), Some(&Level::Admiral));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::Display, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Fires at any untried square.
    Random,
    /// Fires next to a hit, but forgets that hit after one shot.
    Rookie,
    /// Hunts at random, remembers open hits and follows lines.
    #[default]
    Hunter,
    /// Plays like the Hunter, but hunts on one colour of a chessboard.
    Commander,
    /// Fires where the most placements of the ships afloat cross.
    Captain,
    /// Weighs whole fleets, plans its search, learns its opponent's habits and hides well.
    Admiral,
}

/// Why some text does not name a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("a level is {}, not \"{found}\"", notation::one_of(Level::all()))]
pub struct LevelError {
    found: String,
}

impl Level {
    /// Every level, weakest first. A later version may have more.
    pub fn all() -> &'static [Self] {
        Self::VARIANTS
    }

    /// The level's name as a player sees it.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Rookie => "Rookie",
            Self::Hunter => "Hunter",
            Self::Commander => "Commander",
            Self::Captain => "Captain",
            Self::Admiral => "Admiral",
        }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        notation::choice(Self::all(), name).ok_or_else(|| LevelError { found: text::excerpt(name) })
    }
}

/// A computer opponent for one game.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    seed: u64,
    dossier: Dossier,
    /// The Admiral's theories, worked out from the dossier at its first shot.
    prior: OnceLock<Prior>,
}

// A seed has many random streams. The nth shot draws from stream n, so these two are never a
// shot's.
/// The stream for laying out the fleet.
const PLACING: u64 = u64::MAX;
/// The stream for [`Bot::facing`].
const FACING: u64 = u64::MAX - 1;

impl Bot {
    /// A bot that plays the same game whenever it is given the same seed and reports.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, dossier: Dossier::default(), prior: OnceLock::new() }
    }

    /// Tells the bot what is known of its opponent. Only the Admiral makes use of a dossier.
    #[must_use]
    pub fn with_dossier(self, dossier: Dossier) -> Self {
        Self { dossier, prior: OnceLock::new(), ..self }
    }

    /// Lays out the bot's own fleet.
    pub fn place(&self, rules: &Rules) -> Result<Fleet, LayoutError> {
        let rng = &mut rng::stream(self.seed, PLACING);
        match self.level {
            Level::Admiral => self.dossier.hide(rules, rng),
            _ => layout::suggest(rules, Mode::Random, rng),
        }
    }

    /// The bot's next shot, or `None` if every square has been tried.
    pub fn aim(&self, chart: &Chart) -> Option<Square> {
        self.aim_in_volley(chart, &[])
    }

    /// The next shot of a volley, when the shots already `chosen` have not been answered yet.
    ///
    /// Returns `None` if every square has been tried or chosen.
    pub fn aim_in_volley(&self, chart: &Chart, chosen: &[Square]) -> Option<Square> {
        let allowed: SquareSet =
            chart.untried().filter(|square| !chosen.contains(square)).collect();
        let rng = &mut rng::stream(self.seed, (chart.reports().len() + chosen.len()) as u64);
        let (chart, facing) = (&*supposing_misses(chart, chosen), self.facing(chart));
        let shot = match self.level {
            Level::Random => None,
            Level::Rookie => simple::rookie(chart, &allowed, rng),
            Level::Hunter => simple::hunter(chart, &allowed, rng),
            Level::Commander => simple::commander(chart, &allowed, facing, rng),
            Level::Captain => simple::captain(chart, &allowed, facing),
            // If there are too many ways to cover the hits, the Admiral fires as the Captain does.
            Level::Admiral => admiral::aim(chart, &allowed, &self.prior(chart.rules()), facing)
                .or_else(|| simple::captain(chart, &allowed, facing)),
        };
        // A level whose rule gives no square fires at random.
        shot.or_else(|| simple::any_of(allowed.iter(), rng))
    }

    /// The Admiral's theories under these rules. They are kept for the first rules that the bot is
    /// asked about. A caller of the library may ask about other rules, and for those they are
    /// worked out again at each shot.
    fn prior(&self, rules: &Rules) -> Cow<'_, Prior> {
        let work_out = || Prior::for_play(&self.dossier.experience(rules));
        let kept = self.prior.get_or_init(work_out);
        if kept.rules == *rules { Cow::Borrowed(kept) } else { Cow::Owned(work_out()) }
    }

    /// How this bot flips or turns the board before it reads it. Breaking ties in reading order
    /// searches better than breaking them at random, so this is how play varies from game to game.
    pub(crate) fn facing(&self, chart: &Chart) -> Symmetry {
        Symmetry::new(chart.rules().size(), rng::stream(self.seed, FACING).next_u64())
    }
}

/// The chart as it will be if the `chosen` shots that search for new ships all miss, as they mostly
/// do. That sends the volley's next shot somewhere else. Shots that follow up a hit may well
/// strike, so nothing is supposed of them.
fn supposing_misses<'a>(chart: &'a Chart, chosen: &[Square]) -> Cow<'a, Chart> {
    let mut supposed = Cow::Borrowed(chart);
    for &square in chosen.iter().filter(|&&at| !simple::follows_up(at, simple::live_hits(chart))) {
        // The chart refuses a miss once every square left must hold a ship.
        let _ = supposed.to_mut().record(Report::new(square, Outcome::Miss));
    }
    supposed
}

#[cfg(test)]
mod match_tests;
#[cfg(test)]
mod tests;
