//! Measuring bots over many games, on all cores.
//!
//! The games are cut into series of a fixed length, each with its own freshly started bots. A bot
//! may learn within a series, and no result depends on which thread played what.

mod entrant;
mod placer;
mod referee;
mod report;
mod scorecard;
mod statistics;

use std::ops::Range;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rand::Rng;
use rayon::prelude::*;

use entrant::Entrant;
pub(crate) use placer::Placer;
pub(crate) use report::{Duel, Solo};
use scorecard::Scorecard;

use crate::game::{Fleet, PerSide, Rules};
use crate::layout::{LayoutError, Mode};
use crate::play::bot_protocol::BotSpec;
use crate::rng;

const SERIES_GAMES: u32 = 100;

/// The conditions of a run. The same plan and bots give the same results.
#[derive(Clone, Debug)]
pub(crate) struct Tournament {
    pub(crate) rules: Rules,
    pub(crate) games: u32,
    /// Without one, a lone bot fires at random fleets, and duellists place their own.
    pub(crate) placer: Option<Placer>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Duration,
}

/// What a seed is drawn for. A game's fleets are the same whichever bots are playing.
#[derive(Clone, Copy)]
enum Draw {
    FirstFleet,
    SecondFleet,
    Bot,
    Rival,
}

/// How many shots a bot needs to sink a fleet.
pub(crate) fn solo(plan: &Tournament, bot: &BotSpec) -> Result<Solo, LayoutError> {
    let placer = plan.placer.unwrap_or(Placer::Mode(Mode::Random));
    let [tally] = plan.play_all(|games, progress| {
        let mut seat = plan.seat(bot, Draw::Bot, &games);
        for game in games {
            referee::solo(game, &mut seat, plan.fleet(placer, Draw::FirstFleet, game)?);
            progress.inc(1);
        }
        Ok([seat.into_tally()])
    })?;
    Ok(Solo::new(plan, placer, bot, &tally))
}

/// How often each of two bots beats the other, when they take turns to fire first.
pub(crate) fn duel(plan: &Tournament, bot: &BotSpec, rival: &BotSpec) -> Result<Duel, LayoutError> {
    let [tally, rival_tally] = plan.play_all(|games, progress| {
        let mut seat = plan.seat(bot, Draw::Bot, &games);
        let mut rival = plan.seat(rival, Draw::Rival, &games);
        for game in games {
            let mut seats = match game % 2 {
                0 => PerSide::new(&mut seat, &mut rival),
                _ => PerSide::new(&mut rival, &mut seat),
            };
            let dealt = |draw| plan.placer.map(|placer| plan.fleet(placer, draw, game)).transpose();
            let fleets = PerSide::new(dealt(Draw::FirstFleet)?, dealt(Draw::SecondFleet)?);
            referee::duel(game, &mut seats, &plan.rules, fleets);
            progress.inc(1);
        }
        Ok([seat.into_tally(), rival.into_tally()])
    })?;
    Ok(Duel::new(plan, [(bot, &tally), (rival, &rival_tally)]))
}

impl Tournament {
    /// Plays every series, and adds up each bot's tallies in the order of the games.
    fn play_all<const BOTS: usize>(
        &self,
        play_series: impl Fn(Range<u32>, &ProgressBar) -> Result<[Scorecard; BOTS], LayoutError> + Sync,
    ) -> Result<[Scorecard; BOTS], LayoutError> {
        let progress = progress_bar(self.games);
        let firsts = (0..self.games).into_par_iter().step_by(SERIES_GAMES as usize);
        let tallies = firsts
            .with_max_len(1)
            .map(|first| play_series(first..self.games.min(first + SERIES_GAMES), &progress))
            .try_reduce(
                || std::array::from_fn(|_| Scorecard::default()),
                |mut sums, later| {
                    sums.iter_mut().zip(later).for_each(|(sum, later)| sum.absorb(later));
                    Ok(sums)
                },
            );
        progress.finish_and_clear();
        tallies
    }

    fn seat(&self, bot: &BotSpec, draw: Draw, games: &Range<u32>) -> Entrant {
        Entrant::new(bot.clone(), self.seed_for(draw, games.start), self.time_limit)
    }

    fn fleet(&self, placer: Placer, draw: Draw, game: u32) -> Result<Fleet, LayoutError> {
        placer.fleet(&self.rules, self.seed_for(draw, game))
    }

    fn seed_for(&self, draw: Draw, game: u32) -> u64 {
        rng::stream(self.seed, (draw as u64) << u32::BITS | u64::from(game)).next_u64()
    }
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(games: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} games, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(games.into()).with_style(style.progress_chars("=> "))
}
