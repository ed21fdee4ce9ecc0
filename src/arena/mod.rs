//! Measuring bots over many games, on all cores.
//!
//! The games are cut into series of equal length, and each series starts its bots afresh. A bot may
//! thus learn within a series, while no result depends on which thread played which series.
//!
//! Games are numbered from zero. In a round robin the numbers carry on from one pair of bots to the
//! next, so every game has its own fleets and its own file.

mod entrant;
mod placer;
mod report;
mod scorecard;
mod statistics;

use std::mem;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use rand::Rng;
use rayon::prelude::*;

use crate::game::{Fleet, Game, Rules, Side};
use crate::layout::{self, Mode};
use crate::outside_bot::process::BotLog;
use crate::outside_bot::{Answer, BotSpec, Order};
use crate::session::record::{Name, Record};
use crate::system::progress::ProgressBar;
use crate::{rng, store};
use entrant::Entrant;
pub(crate) use placer::Placer;
use report::Report;
use scorecard::Scorecard;

pub(crate) const DEFAULT_SERIES: u32 = 100;

/// The conditions of a run. The same conditions give built-in bots the same results.
#[derive(Debug)]
pub(crate) struct Tournament {
    /// One bot that only shoots, or several, of which every pair duels.
    pub(crate) bots: Vec<BotSpec>,
    pub(crate) rules: Rules,
    /// How many games each pair plays.
    pub(crate) games: u32,
    /// How many games a bot plays before it is started afresh.
    pub(crate) series: u32,
    /// Where the fleets come from. Without a placer each bot places its own, so a lone bot needs
    /// one.
    pub(crate) placer: Option<Placer>,
    /// The fleets that were read from the file of a [`Placer::File`].
    pub(crate) fleets: Vec<Fleet>,
    pub(crate) seed: u64,
    /// How long a program may take over an answer.
    pub(crate) time_limit: Duration,
    /// The folder that the games are saved in, if they are saved.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) bot_log: Option<BotLog>,
    /// When the run started. This is part of each save's name, so that no run replaces another's.
    pub(crate) started: String,
}

impl Tournament {
    /// Plays every series, each as one task of the thread pool.
    pub(crate) fn play(&self) -> Result<Report> {
        let progress = ProgressBar::new(self.total_games());
        let play_pairing = |(index, bots): (usize, Vec<usize>)| {
            // This pair plays the games from `start` to `end`, and its last series may be short.
            let (start, end) = (index as u32 * self.games, (index as u32 + 1) * self.games);
            let first_games = (start..end).into_par_iter().step_by(self.series as usize);
            let series = first_games.map(|first| first..end.min(first + self.series));
            let play = |games| self.play_series(&bots, games, &progress);
            // Scorecards are added up as the series end, since keeping them all would take
            // gigabytes in a run of ten million series.
            let blank = || vec![Scorecard::default(); bots.len()];
            series.with_max_len(1).map(play).try_reduce(blank, |mut totals, later| {
                totals.iter_mut().zip(later).for_each(|(total, card)| total.add(card));
                Ok(totals)
            })
        };
        let pairings = self.pairings().into_par_iter().enumerate().with_max_len(1);
        Ok(Report::new(self, pairings.map(play_pairing).collect::<Result<_>>()?))
    }

    /// How many games the whole run has, over all its pairs.
    fn total_games(&self) -> usize {
        self.pairings().len().saturating_mul(self.games as usize)
    }

    /// The file that a game is saved in, if games are saved. The number in its name is padded with
    /// zeros, so that the files sort in the order of play.
    pub(crate) fn file_of(&self, game: u32) -> Option<PathBuf> {
        let (folder, digits) = (self.folder.as_ref()?, self.total_games().to_string().len());
        Some(folder.join(format!("{}-game-{:0digits$}.txt", self.started, game + 1)))
    }

    /// The indices of the bots that play each other: every pair, or the lone bot.
    fn pairings(&self) -> Vec<Vec<usize>> {
        match self.bots.len() {
            1 => vec![vec![0]],
            all => (0..all).flat_map(|a| (a + 1..all).map(move |b| vec![a, b])).collect(),
        }
    }

    /// Plays some games between the bots with these indices, and returns a scorecard for each bot.
    fn play_series(
        &self,
        bots: &[usize],
        games: Range<u32>,
        progress: &ProgressBar,
    ) -> Result<Vec<Scorecard>> {
        let start = |&index: &usize| Entrant::new(self, index, games.clone());
        let mut entrants: Vec<_> = bots.iter().map(start).collect::<Result<_>>()?;
        for number in games {
            let mut seated = Vec::from_iter(&mut entrants);
            // The bots take turns to fire first.
            if number % 2 == 1 {
                seated.reverse();
            }
            if seated.iter().any(|entrant| entrant.has_lost_series()) {
                seated.into_iter().for_each(Entrant::skip_game);
            } else {
                let game = self.play_game(number, &mut seated)?;
                if let Some(file) = self.file_of(number) {
                    store::create(&file, &record(game, &seated)?.to_string())
                        .with_context(|| format!("cannot write {}", file.display()))?;
                }
            }
            progress.advance();
        }
        Ok(entrants.into_iter().map(Entrant::end_series).collect())
    }

    /// Plays one game. The first of the `entrants` fires first.
    fn play_game(&self, number: u32, entrants: &mut [&mut Entrant<'_>]) -> Result<Game> {
        let (mut game, is_solo) = (Game::new(&self.rules), entrants.len() == 1);
        for (side, entrant) in Side::BOTH.into_iter().zip(&mut *entrants) {
            match entrant.dealer.deal(side, number)? {
                Some(fleet) if is_solo => game = Game::solo(fleet),
                Some(fleet) => game.place(side, fleet)?,
                None => {}
            }
            entrant.begin_game();
        }
        referee(&mut game, number, entrants)?;
        for (side, entrant) in Side::BOTH.into_iter().zip(entrants) {
            entrant.end_game(side, &game);
            // A lone bot's dealer gave the fleet that the bot fired at, and not the bot's own.
            entrant.dealer.end_game(if is_solo { Side::Second } else { side }, &game, number)?;
        }
        Ok(game)
    }

    /// The log for one program in one series.
    fn log_for(&self, program: &str, games: &Range<u32>) -> Option<BotLog> {
        let log = self.bot_log.as_ref()?;
        Some(log.labelled(format!("{program}, games {}-{}", games.start + 1, games.end)))
    }

    /// The seed of one stream of random numbers in one game. Streams 0 and 1 are for the two sides'
    /// fleets, and the later ones are for the bots. A game's fleets are thus the same whichever
    /// bots are playing.
    fn seed_for(&self, stream: usize, game: u32) -> u64 {
        rng::stream(self.seed, (stream as u64) << u32::BITS | u64::from(game)).next_u64()
    }
}

/// Asks the bots for their moves until the game is won or forfeited. A side that was dealt no fleet
/// is first asked to place one.
fn referee(game: &mut Game, number: u32, entrants: &mut [&mut Entrant<'_>]) -> Result<()> {
    let mut volley = Vec::new();
    while game.winner().is_none() {
        let (side, order) = match game.turn() {
            Some(side) => (side, Order::Fire),
            None if game.is_placed(Side::First) => (Side::Second, Order::Place),
            None => (Side::First, Order::Place),
        };
        match entrants[side as usize].send(&order) {
            Ok(Some(Answer::Fleet(fleet))) => game.place(side, fleet)?,
            Ok(Some(Answer::Shot(square))) => volley.push(square),
            Ok(None) => unreachable!("a bot answers place and fire, or forfeits"),
            Err(forfeit) => {
                entrants[side as usize].scorecard.note_forfeit(number, &forfeit);
                game.forfeit(side, forfeit.to_string());
            }
        }
        // A bot hears no result until it has named every shot of its volley.
        if volley.len() == game.shots_at_once() {
            for report in game.fire_all(side, &mem::take(&mut volley))? {
                if let Some(target) = entrants.get_mut(side.other() as usize) {
                    target.tell(&Order::Incoming(report.clone()));
                }
                entrants[side as usize].tell(&Order::Result(report));
            }
        }
    }
    Ok(())
}

/// The game as it is saved. A duel is saved as a hot-seat game, since in those neither player is
/// called "you".
fn record(mut game: Game, entrants: &[&mut Entrant<'_>]) -> Result<Record> {
    let [first, second] = entrants else {
        return Ok(Record::lone_bot(game, Name::new(entrants[0].name())));
    };
    // A save must hold the first player's fleet, even if that player forfeited by giving none.
    if !game.is_placed(Side::First) {
        let stand_in = layout::suggest(game.rules(), Mode::Random, &mut rng::stream(0, 0))?;
        game.place(Side::First, stand_in)?;
    }
    // Of two bots with one name, the later on the command line is called "Other".
    let name = |bot: &Entrant<'_>, rival: &Entrant<'_>| {
        let is_other = bot.name() == rival.name() && bot.index > rival.index;
        Name::new(&format!("{}{}", if is_other { "Other " } else { "" }, bot.name()))
    };
    let record = Record::hot_seat(game.rules(), name(first, second), name(second, first));
    Ok(Record { game, ..record })
}
