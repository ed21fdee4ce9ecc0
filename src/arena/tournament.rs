//! The conditions of a run, and sharing its series among the cores.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use rand::Rng;
use rayon::prelude::*;

use super::scorecard::{Scorecard, Timing};
use super::{Archive, Placer};
use crate::game::{Rules, Side};
use crate::outside_bot::process::BotLog;
use crate::rng;
use crate::system::progress::ProgressBar;

pub(crate) const DEFAULT_SERIES: u32 = 100;

/// The same tournament and bots give the same results.
#[derive(Debug)]
pub(crate) struct Tournament {
    pub(crate) rules: Rules,
    pub(crate) games: u32,
    /// How many games a bot plays before it is started afresh.
    pub(crate) series: u32,
    /// Without one, a lone bot fires at random fleets, and duellists place their own.
    pub(crate) placer: Option<Placer>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Duration,
    pub(crate) archive: Option<Archive>,
    pub(crate) bot_log: Option<BotLog>,
}

/// Which of the bots on the command line.
#[derive(Clone, Copy, Debug)]
pub(super) enum BotSlot {
    Bot,
    Rival,
}

/// What happened in one series, or in several added together.
#[derive(Debug, Default)]
pub(super) struct SeriesResults {
    pub(super) bot: Scorecard,
    /// Blank when a bot plays alone.
    pub(super) rival: Scorecard,
    /// How long a placer that is a program took.
    pub(super) placer: Timing,
}

impl Tournament {
    /// Plays every series, and adds up the results in the order of the games.
    pub(super) fn play(
        &self,
        play_series: impl Fn(&Self, Range<u32>, &ProgressBar) -> Result<SeriesResults> + Sync,
    ) -> Result<SeriesResults> {
        let progress = ProgressBar::new(self.games as usize);
        let first_games = (0..self.games).into_par_iter().step_by(self.series as usize);
        let games = first_games.map(|first| first..self.games.min(first + self.series));
        let results = games.with_max_len(1).map(|games| play_series(self, games, &progress));
        let results: Vec<_> = results.collect::<Result<_>>()?;
        Ok(results.into_iter().fold(SeriesResults::default(), SeriesResults::followed_by))
    }

    /// A game's fleets are the same whichever bots are playing.
    pub(super) fn fleet_seed(&self, side: Side, game: u32) -> u64 {
        self.seed_for(side as u64, game)
    }

    pub(super) fn bot_seed(&self, slot: BotSlot, first_game: u32) -> u64 {
        // The purposes before these are the fleets'.
        self.seed_for(Side::BOTH.len() as u64 + slot as u64, first_game)
    }

    /// The log for one program in one series.
    pub(super) fn log_for(&self, program: &str, games: &Range<u32>) -> Option<BotLog> {
        let log = self.bot_log.as_ref()?;
        Some(log.labelled(format!("{program}, games {}-{}", games.start + 1, games.end)))
    }

    fn seed_for(&self, purpose: u64, game: u32) -> u64 {
        rng::stream(self.seed, purpose << u32::BITS | u64::from(game)).next_u64()
    }
}

impl BotSlot {
    /// The two take turns to fire first.
    pub(super) fn side_in(self, game: u32) -> Side {
        let bots_side = if game.is_multiple_of(2) { Side::First } else { Side::Second };
        match self {
            Self::Bot => bots_side,
            Self::Rival => bots_side.other(),
        }
    }
}

impl fmt::Display for BotSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bot => "bot 1",
            Self::Rival => "bot 2",
        })
    }
}

impl SeriesResults {
    fn followed_by(mut self, later: Self) -> Self {
        self.bot.merge(later.bot);
        self.rival.merge(later.rival);
        self.placer.merge(later.placer);
        self
    }
}
