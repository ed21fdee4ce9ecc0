//! One bot for the length of a series: it is timed, scored and restarted when it fails.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;

use super::Tournament;
use super::placer::Dealer;
use super::report::Scorecard;
use crate::bot::Dossier;
use crate::game::{Ending, Fleet, Game, Side, Square};
use crate::outside_bot::process::{BotRunner, Forfeit};
use crate::outside_bot::{Answer, BotSpec, Order};

/// After this many forfeits in a row, a bot is not started again, and forfeits the rest of the
/// series. Otherwise one that always stalls would cost the time limit in every game.
const MAX_FORFEITS_IN_A_ROW: u32 = 3;

#[derive(Debug)]
pub(super) struct Entrant<'a> {
    tournament: &'a Tournament,
    /// Which of the tournament's bots this is.
    pub(super) index: usize,
    games: Range<u32>,
    /// A failure is kept until the bot is next asked for a move, and then costs it the game.
    runner: Result<BotRunner, Forfeit>,
    forfeits_in_a_row: u32,
    /// Each bot has its own dealer, so that a placer that learns has one opponent to learn from.
    pub(super) dealer: Option<Dealer<'a>>,
    pub(super) scorecard: Scorecard,
}

impl<'a> Entrant<'a> {
    pub(super) fn start(
        tournament: &'a Tournament,
        index: usize,
        games: &Range<u32>,
    ) -> Result<Self> {
        let dealer =
            tournament.placer.as_ref().map(|it| Dealer::start(tournament, it, index, games));
        Ok(Self {
            tournament,
            index,
            games: games.clone(),
            runner: launch(tournament, index, games),
            forfeits_in_a_row: 0,
            dealer: dealer.transpose()?,
            scorecard: Scorecard::default(),
        })
    }

    pub(super) fn name(&self) -> &str {
        self.scorecard.name.as_deref().unwrap_or("Bot")
    }

    /// The dealer's fleet for this game, if there is a dealer.
    pub(super) fn deal(&mut self, side: Side, game: u32) -> Result<Option<Fleet>> {
        let timing = &mut self.scorecard.dealing;
        self.dealer.as_mut().map(|dealer| dealer.deal(side, game, timing)).transpose()
    }

    pub(super) fn has_lost_series(&self) -> bool {
        self.forfeits_in_a_row >= MAX_FORFEITS_IN_A_ROW
    }

    /// Scores a game that is not played, because this bot or its opponent has lost the series.
    pub(super) fn skip_game(&mut self) {
        self.scorecard.note_unplayed(!self.has_lost_series());
    }

    pub(super) fn begin_game(&mut self) {
        if self.forfeits_in_a_row > 0 {
            self.runner = launch(self.tournament, self.index, &self.games);
        }
        if let Ok(runner) = &self.runner {
            self.scorecard.name.get_or_insert_with(|| runner.name().into());
        }
        self.tell(&Order::Game(self.tournament.rules.clone()));
    }

    pub(super) fn end_game(&mut self, side: Side, game: &Game) {
        let won = game.winner() == Some(side);
        if won {
            self.scorecard.note_win(game.chart(side.other()));
        }
        let has_forfeited = !won && matches!(game.ending(), Some(Ending::Forfeit { .. }));
        self.forfeits_in_a_row = if has_forfeited { self.forfeits_in_a_row + 1 } else { 0 };
        self.tell(&Order::Over { won, fleet: game.fleet(side.other()).cloned() });
    }

    pub(super) fn tell(&mut self, order: &Order) {
        // A failure is kept in `runner`.
        let _ = self.send(order);
    }

    pub(super) fn place(&mut self) -> Result<Fleet, Forfeit> {
        let asked = Instant::now();
        let Some(Answer::Fleet(fleet)) = self.send(&Order::Place)? else {
            unreachable!("a runner answers place with a fleet");
        };
        self.scorecard.placing.add(1, asked.elapsed());
        Ok(fleet)
    }

    pub(super) fn fire(&mut self) -> Result<Square, Forfeit> {
        let asked = Instant::now();
        let Some(Answer::Shot(square)) = self.send(&Order::Fire)? else {
            unreachable!("a runner answers fire with a shot");
        };
        self.scorecard.firing.add(1, asked.elapsed());
        Ok(square)
    }

    fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        let runner = self.runner.as_mut().map_err(|earlier| earlier.clone())?;
        runner.send(order).inspect_err(|forfeit| self.runner = Err(forfeit.clone()))
    }
}

fn launch(tournament: &Tournament, index: usize, games: &Range<u32>) -> Result<BotRunner, Forfeit> {
    let seed = tournament.seed_for(Side::BOTH.len() + index, games.start);
    let log = tournament.log_for(&format!("bot {}", index + 1), games);
    match &tournament.bots[index] {
        BotSpec::Level(level) => Ok(BotRunner::built_in(*level, seed, Dossier::default())),
        BotSpec::Program(command) => {
            BotRunner::program_with(command, None, tournament.time_limit, log)
        }
    }
}
