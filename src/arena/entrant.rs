//! One bot for the length of a series: it is timed, scored and restarted when it fails.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::scorecard::Scorecard;
use super::tournament::{BotSlot, Tournament};
use crate::bot::Dossier;
use crate::game::{Chart, Fleet, Rules, Square};
use crate::outside_bot::process::{BotLog, BotRunner, Forfeit};
use crate::outside_bot::{Answer, BotSpec, Order};

/// After this many a bot is not started again, and forfeits the rest of the series. Otherwise one
/// that always stalls would cost the time limit in every game.
const MAX_FORFEITS_IN_A_ROW: u32 = 3;

#[derive(Debug)]
pub(super) struct Entrant {
    launcher: Launcher,
    /// A failure is kept until the bot is next asked for a move, and then costs it the game.
    runner: Result<BotRunner, Forfeit>,
    forfeits_in_a_row: u32,
    scorecard: Scorecard,
}

/// All that it takes to start the bot, or to start it again.
#[derive(Debug)]
struct Launcher {
    spec: BotSpec,
    seed: u64,
    time_limit: Duration,
    log: Option<BotLog>,
}

impl Entrant {
    pub(super) fn new(
        tournament: &Tournament,
        spec: &BotSpec,
        slot: BotSlot,
        games: &Range<u32>,
    ) -> Self {
        let launcher = Launcher {
            spec: spec.clone(),
            seed: tournament.bot_seed(slot, games.start),
            time_limit: tournament.time_limit,
            log: tournament.log_for(&slot.to_string(), games),
        };
        let runner = launcher.start();
        Self { launcher, runner, forfeits_in_a_row: 0, scorecard: Scorecard::default() }
    }

    /// What it calls itself, if it ever started.
    pub(super) fn name(&self) -> Option<&str> {
        self.scorecard.name.as_deref()
    }

    pub(super) fn begin(&mut self, rules: &Rules) {
        if (1..MAX_FORFEITS_IN_A_ROW).contains(&self.forfeits_in_a_row) {
            self.runner = self.launcher.start();
        }
        if let Ok(runner) = &self.runner {
            self.scorecard.name.get_or_insert_with(|| runner.name().into());
        }
        self.tell(&Order::Game(rules.clone()));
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
        self.scorecard.placing.add(asked.elapsed());
        Ok(fleet)
    }

    pub(super) fn fire(&mut self) -> Result<Square, Forfeit> {
        let asked = Instant::now();
        let Some(Answer::Shot(square)) = self.send(&Order::Fire)? else {
            unreachable!("a runner answers fire with a shot");
        };
        self.scorecard.firing.add(asked.elapsed());
        Ok(square)
    }

    pub(super) fn win(&mut self, chart: &Chart, fleet: Option<Fleet>) {
        self.scorecard.note_win(chart);
        self.forfeits_in_a_row = 0;
        self.tell(&Order::Over { won: true, fleet });
    }

    pub(super) fn lose(&mut self, fleet: Option<Fleet>) {
        self.forfeits_in_a_row = 0;
        self.tell(&Order::Over { won: false, fleet });
    }

    pub(super) fn forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.scorecard.note_forfeit(game, forfeit);
        self.forfeits_in_a_row += 1;
    }

    pub(super) fn into_scorecard(self) -> Scorecard {
        self.scorecard
    }

    fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        let runner = self.runner.as_mut().map_err(|earlier| earlier.clone())?;
        let answer = runner.send(order);
        if let Err(forfeit) = &answer {
            self.runner = Err(forfeit.clone());
        }
        answer
    }
}

impl Launcher {
    fn start(&self) -> Result<BotRunner, Forfeit> {
        match &self.spec {
            BotSpec::Level(level) => Ok(BotRunner::built_in(*level, self.seed, Dossier::default())),
            BotSpec::Program(command) => {
                BotRunner::program_with(command, None, self.time_limit, self.log.clone())
            }
        }
    }
}
