//! One bot for the length of a series. It is timed and scored, and restarted after a forfeit.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;

use super::Tournament;
use super::placer::Dealer;
use super::scorecard::{Scorecard, SeriesScore};
use super::statistics::{Timing, mean};
use crate::bot::Dossier;
use crate::game::{Ending, Game, Side};
use crate::outside_bot::process::{BotRunner, Forfeit};
use crate::outside_bot::{Answer, BotSpec, Order};

/// After this many forfeits in a row, a bot is not started again, and forfeits the rest of the
/// series. Otherwise a bot that always stalls would cost the time limit in every game.
const MAX_FORFEITS_IN_A_ROW: u32 = 3;

#[derive(Debug)]
pub(super) struct Entrant<'a> {
    tournament: &'a Tournament,
    /// The bot's index in [`Tournament::bots`].
    pub(super) index: usize,
    /// The numbers of the games in this series.
    games: Range<u32>,
    /// The running bot, or why it failed. A failure is kept until the bot is next asked for a move,
    /// and then costs it the game.
    runner: Result<BotRunner, Forfeit>,
    forfeits_in_a_row: u32,
    /// Each bot has its own dealer, so that a placer that learns has one opponent to learn from.
    pub(super) dealer: Dealer<'a>,
    pub(super) scorecard: Scorecard,
}

impl<'a> Entrant<'a> {
    pub(super) fn new(tournament: &'a Tournament, index: usize, games: Range<u32>) -> Result<Self> {
        let dealer = Dealer::new(tournament, index, &games)?;
        let (runner, scorecard) = (start_bot(tournament, index, &games), Scorecard::default());
        Ok(Self { tournament, index, games, runner, forfeits_in_a_row: 0, dealer, scorecard })
    }

    pub(super) fn name(&self) -> &str {
        self.scorecard.name.as_deref().unwrap_or("Bot")
    }

    pub(super) fn has_lost_series(&self) -> bool {
        self.forfeits_in_a_row >= MAX_FORFEITS_IN_A_ROW
    }

    /// Scores a game that is not played, because this bot or its opponent has lost the series.
    pub(super) fn skip_game(&mut self) {
        match self.has_lost_series() {
            true => self.scorecard.unplayed += 1,
            false => self.scorecard.wins += 1,
        }
    }

    /// Restarts the bot if it forfeited the last game, and tells it the rules.
    pub(super) fn begin_game(&mut self) {
        if self.forfeits_in_a_row > 0 {
            self.runner = start_bot(self.tournament, self.index, &self.games);
        }
        if let Ok(runner) = &self.runner {
            self.scorecard.name.get_or_insert_with(|| runner.name().into());
        }
        self.tell(&Order::Game(self.tournament.rules.clone()));
    }

    /// Scores a game in which the bot played `side`, and tells the bot how that game ended.
    pub(super) fn end_game(&mut self, side: Side, game: &Game) {
        let (won, target) = (game.winner() == Some(side), game.chart(side.other()));
        self.scorecard.wins += u32::from(won);
        if target.afloat().is_empty() {
            self.scorecard.shots_to_sink.push(target.reports().len() as u16);
        }
        let has_forfeited = !won && matches!(game.ending(), Some(Ending::Forfeit { .. }));
        self.forfeits_in_a_row = if has_forfeited { self.forfeits_in_a_row + 1 } else { 0 };
        self.tell(&Order::Over { won, fleet: game.fleet(side.other()).cloned() });
    }

    /// Stops the bot and its dealer, and returns the bot's scorecard for the series.
    pub(super) fn end_series(self) -> Scorecard {
        let card = self.scorecard;
        let by_series = vec![SeriesScore { wins: card.wins, mean: mean(&card.shots_to_sink) }];
        Scorecard { by_series, dealing: self.dealer.timing, ..card }
    }

    /// Gives an order that has no answer. Any failure is kept in `runner` for later.
    pub(super) fn tell(&mut self, order: &Order) {
        _ = self.send(order);
    }

    /// Gives an order, and times the answer if there is one.
    pub(super) fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        let runner = self.runner.as_mut().map_err(|earlier| earlier.clone())?;
        let asked = Instant::now();
        let answer =
            runner.send(order).inspect_err(|forfeit| self.runner = Err(forfeit.clone()))?;
        match answer {
            Some(Answer::Fleet(_)) => self.scorecard.placing.add(Timing::of_one(asked.elapsed())),
            Some(Answer::Shot(_)) => self.scorecard.firing.add(Timing::of_one(asked.elapsed())),
            None => {}
        }
        Ok(answer)
    }
}

fn start_bot(run: &Tournament, index: usize, games: &Range<u32>) -> Result<BotRunner, Forfeit> {
    let seed = run.seed_for(Side::BOTH.len() + index, games.start);
    let log = run.log_for(&format!("bot {}", index + 1), games);
    match &run.bots[index] {
        BotSpec::Level(level) => Ok(BotRunner::built_in(*level, seed, Dossier::default())),
        BotSpec::Program(command) => BotRunner::program(command, None, run.time_limit, log),
    }
}
