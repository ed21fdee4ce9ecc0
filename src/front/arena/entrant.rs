//! One bot's place at the table for a series: it is timed, scored and replaced when it fails.

use std::time::{Duration, Instant};

use super::Scorecard;
use crate::bot::Dossier;
use crate::game::{Fleet, Rules, Square};
use crate::io::bot_runner::{BotRunner, Forfeit};
use crate::play::bot_protocol::{Answer, BotSpec, Order};

/// After this many forfeits in a row a bot is not started again, and forfeits the rest of the
/// series. Otherwise one that always stalls would cost the time limit in every game.
const MAX_STRIKES: u32 = 3;

#[derive(Debug)]
pub(super) struct Entrant {
    spec: BotSpec,
    seed: u64,
    time_limit: Duration,
    /// A failure is kept until the bot is next asked for a move, and then costs it the game.
    contestant: Result<BotRunner, Forfeit>,
    strikes: u32,
    tally: Scorecard,
}

impl Entrant {
    pub(super) fn new(spec: BotSpec, seed: u64, time_limit: Duration) -> Self {
        let contestant = start(&spec, seed, time_limit);
        Self { spec, seed, time_limit, contestant, strikes: 0, tally: Scorecard::default() }
    }

    pub(super) fn begin(&mut self, rules: &Rules) {
        if (1..MAX_STRIKES).contains(&self.strikes) {
            self.contestant = start(&self.spec, self.seed, self.time_limit);
        }
        if let Ok(contestant) = &self.contestant {
            self.tally.name.get_or_insert_with(|| contestant.name().into());
        }
        self.tell(&Order::Game(rules.clone()));
    }

    pub(super) fn tell(&mut self, order: &Order) {
        // The seat remembers a failure.
        let _ = self.send(order);
    }

    pub(super) fn place(&mut self) -> Result<Fleet, Forfeit> {
        match self.send(&Order::Place)? {
            Some(Answer::Fleet(fleet)) => Ok(fleet),
            _ => unreachable!("a contestant answers place with a fleet"),
        }
    }

    pub(super) fn fire(&mut self) -> Result<Square, Forfeit> {
        let asked = Instant::now();
        let Some(Answer::Shot(square)) = self.send(&Order::Fire)? else {
            unreachable!("a contestant answers fire with a shot");
        };
        self.tally.note_move(asked.elapsed());
        Ok(square)
    }

    pub(super) fn win(&mut self, shots: usize, fleet: Option<Fleet>) {
        self.tally.note_win(shots);
        self.strikes = 0;
        self.tell(&Order::Over { won: true, fleet });
    }

    pub(super) fn lose(&mut self, fleet: Option<Fleet>) {
        self.strikes = 0;
        self.tell(&Order::Over { won: false, fleet });
    }

    pub(super) fn forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.tally.note_forfeit(game, forfeit);
        self.strikes += 1;
    }

    pub(super) fn into_tally(self) -> Scorecard {
        self.tally
    }

    fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        let answer = self.contestant.as_mut().map_err(|earlier| earlier.clone())?.send(order);
        answer.inspect_err(|forfeit| self.contestant = Err(forfeit.clone()))
    }
}

fn start(spec: &BotSpec, seed: u64, time_limit: Duration) -> Result<BotRunner, Forfeit> {
    match spec {
        BotSpec::Level(level) => Ok(BotRunner::built_in(*level, seed, Dossier::default())),
        BotSpec::Program(command) => BotRunner::program_within(command, time_limit),
    }
}
