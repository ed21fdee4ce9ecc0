//! Measuring bots over many games, on all cores.
//!
//! The games are cut into series of equal length, each with its own freshly started bots. A bot
//! may learn within a series, and no result depends on which thread played what. In a round robin,
//! the games are numbered on from one pair of bots to the next.

mod entrant;
mod placer;
mod report;
mod statistics;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use rand::Rng;
use rayon::prelude::*;

pub(crate) use placer::Placer;

use crate::game::{Fleet, Game, Rules, Side};
use crate::layout::{self, Mode};
use crate::outside_bot::process::{BotLog, Forfeit};
use crate::outside_bot::{BotSpec, Order};
use crate::session::record::{Name, Record};
use crate::system::progress::ProgressBar;
use crate::{rng, store};
use entrant::Entrant;
use report::{Report, Scorecard};

pub(crate) const DEFAULT_SERIES: u32 = 100;
const CHECKED: &str = "a runner's answers are checked to be legal";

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
    /// Without one, duellists place their own fleets. A lone bot needs one.
    pub(crate) placer: Option<Placer>,
    /// The fleets in the placer's file, if it is one.
    pub(crate) fleets: Vec<Fleet>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Duration,
    /// Where each game is saved.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) bot_log: Option<BotLog>,
    /// The time of the run, which keeps its saves from replacing those of another.
    pub(crate) started: String,
}

impl Tournament {
    pub(crate) fn play(&self) -> Result<Report> {
        let progress = ProgressBar::new(self.total_games());
        let play_pairing = |(index, bots): (usize, Vec<usize>)| {
            let (start, end) = (index as u32 * self.games, (index as u32 + 1) * self.games);
            let first_games = (start..end).into_par_iter().step_by(self.series as usize);
            let series = first_games.map(|first| first..end.min(first + self.series));
            let play = |games| self.play_series(&bots, games, &progress);
            series.with_max_len(1).map(play).collect::<Result<Vec<_>>>()
        };
        let pairings = self.pairings().into_par_iter().enumerate().with_max_len(1);
        Ok(Report::new(self, pairings.map(play_pairing).collect::<Result<_>>()?))
    }

    pub(crate) fn total_games(&self) -> usize {
        self.pairings().len().saturating_mul(self.games as usize)
    }

    /// Where a game is saved, if games are. The padding keeps the files in order.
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

    /// Returns a scorecard for each of these bots.
    fn play_series(
        &self,
        bots: &[usize],
        games: Range<u32>,
        progress: &ProgressBar,
    ) -> Result<Vec<Scorecard>> {
        let start = |&index: &usize| Entrant::start(self, index, &games);
        let mut entrants: Vec<_> = bots.iter().map(start).collect::<Result<_>>()?;
        for number in games {
            let mut seated = Vec::from_iter(&mut entrants);
            if number % 2 == 1 {
                seated.reverse();
            }
            if seated.iter().any(|entrant| entrant.has_lost_series()) {
                seated.into_iter().for_each(Entrant::skip_game);
            } else {
                let game = self.referee(number, &mut seated)?;
                if let Some(file) = self.file_of(number) {
                    store::create(&file, &record(game, &seated)?.to_string())
                        .with_context(|| format!("cannot write {}", file.display()))?;
                }
            }
            progress.advance();
        }
        Ok(entrants.into_iter().map(|entrant| entrant.scorecard).collect())
    }

    /// Plays one game. `entrants` are in the order of firing.
    fn referee(&self, number: u32, entrants: &mut [&mut Entrant<'_>]) -> Result<Game> {
        let (mut game, is_solo) = (Game::new(&self.rules), entrants.len() == 1);
        let mut dealt = Vec::new();
        for (side, entrant) in Side::BOTH.into_iter().zip(&mut *entrants) {
            dealt.push(entrant.deal(side, number)?);
            entrant.begin_game();
        }
        if is_solo && let Some(target) = dealt.pop().flatten() {
            game = Game::solo(target);
        }
        if let Err((side, forfeit)) = play_to_the_end(&mut game, entrants, dealt) {
            entrants[side as usize].scorecard.note_forfeit(number, &forfeit);
            game.forfeit(side, forfeit.to_string());
        }
        for (side, entrant) in Side::BOTH.into_iter().zip(entrants) {
            entrant.end_game(side, &game);
            if let Some(dealer) = &mut entrant.dealer {
                dealer.tell_end(if is_solo { Side::Second } else { side }, &game, number)?;
            }
        }
        Ok(game)
    }

    /// The log for one program in one series.
    fn log_for(&self, program: &str, games: &Range<u32>) -> Option<BotLog> {
        let log = self.bot_log.as_ref()?;
        Some(log.labelled(format!("{program}, games {}-{}", games.start + 1, games.end)))
    }

    /// Streams 0 and 1 are for the two sides' fleets, and the later ones for the bots. A game's
    /// fleets are thus the same whichever bots are playing.
    fn seed_for(&self, stream: usize, game: u32) -> u64 {
        rng::stream(self.seed, (stream as u64) << u32::BITS | u64::from(game)).next_u64()
    }
}

/// A side that is dealt no fleet places its own. The error is a forfeit, and whose it is.
fn play_to_the_end(
    game: &mut Game,
    entrants: &mut [&mut Entrant<'_>],
    dealt: Vec<Option<Fleet>>,
) -> Result<(), (Side, Forfeit)> {
    for (side, fleet) in Side::BOTH.into_iter().zip(dealt) {
        let fleet = fleet.map_or_else(|| entrants[side as usize].place(), Ok);
        game.place(side, fleet.map_err(|forfeit| (side, forfeit))?).expect(CHECKED);
    }
    while let Some(side) = game.turn() {
        // A bot hears no result until it has named every shot of its volley.
        let volley = (0..game.shots_at_once()).map(|_| entrants[side as usize].fire());
        let volley: Vec<_> = volley.collect::<Result<_, _>>().map_err(|forfeit| (side, forfeit))?;
        for report in game.fire_all(side, &volley).expect(CHECKED) {
            if let Some(target) = entrants.get_mut(side.other() as usize) {
                target.tell(&Order::Incoming(report.clone()));
            }
            entrants[side as usize].tell(&Order::Result(report));
        }
    }
    Ok(())
}

/// A duel is saved as a hot seat, the kind of game in which neither player is "you".
fn record(mut game: Game, entrants: &[&mut Entrant<'_>]) -> Result<Record> {
    let [first, second] = entrants else {
        return Ok(Record::lone_bot(game, Name::new(entrants[0].name())));
    };
    // A save must hold the first player's fleet, even if that player forfeited by giving none.
    if !game.is_placed(Side::First) {
        let stand_in = layout::suggest(game.rules(), Mode::Random, &mut rng::stream(0, 0))?;
        game.place(Side::First, stand_in)?;
    }
    let name = |entrant: &Entrant<'_>| {
        let is_namesake =
            entrant.index == first.index.max(second.index) && first.name() == second.name();
        Name::new(&format!("{}{}", if is_namesake { "Other " } else { "" }, entrant.name()))
    };
    let record = Record::hot_seat(game.rules(), name(first), name(second));
    Ok(Record { game, ..record })
}
