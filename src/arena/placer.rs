//! Where the arena's fleets come from, when the bots do not place their own.

use std::fmt;
use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use strum::VariantArray;

use super::Tournament;
use super::statistics::Timing;
use crate::bot::{Bot, Habit, Level};
use crate::game::{Fleet, Game, Rules, Side, notation, text};
use crate::layout::{self, Mode};
use crate::outside_bot::process::BotRunner;
use crate::outside_bot::{Answer, BotSpec, Order};
use crate::paper::written;
use crate::rng;
use crate::system::shown;
use crate::system::text_input::read_text;

const FILE_PREFIX: &str = "file:";
/// Room for the million classic fleets that `layout` prints at most.
const MAX_FILE_BYTES: usize = 64 << 20;

/// The value of `--placer`.
#[derive(Clone, Debug)]
pub(crate) enum Placer {
    Mode(Mode),
    Habit(Habit),
    /// Fleets that are hidden as the Admiral hides its own.
    Admiral,
    /// A file with a fleet on each line.
    File(PathBuf),
    /// The command of a program that speaks the bot protocol.
    Program(String),
}

impl Placer {
    /// The placers that are chosen by a name alone.
    pub(crate) fn built_in() -> Vec<Self> {
        let modes = Mode::VARIANTS.iter().copied().map(Self::Mode);
        modes.chain(Habit::OF_OPPONENTS.map(Self::Habit)).chain([Self::Admiral]).collect()
    }

    pub(crate) fn from_argument(input: &str) -> Result<Self> {
        if let Some(path) = text::strip_keyword(input, FILE_PREFIX) {
            ensure!(!path.is_empty(), "no path follows {FILE_PREFIX}");
            return Ok(Self::File(path.into()));
        }
        if BotSpec::is_command(input)
            && let BotSpec::Program(command) = BotSpec::from_argument(input, cfg!(windows))?
        {
            return Ok(Self::Program(command));
        }
        let names = notation::one_of(&Self::built_in());
        notation::choice(&Self::built_in(), input)
            .with_context(|| format!("a placer is {names}, or cmd:COMMAND or file:PATH"))
    }

    /// The fleets in this placer's file, or none if it has no file. They are all read at the start,
    /// so that a bad line is found before any game is played.
    pub(crate) fn listed_fleets(&self, rules: &Rules) -> Result<Vec<Fleet>> {
        let Self::File(path) = self else { return Ok(Vec::new()) };
        let read = || written::fleets(&read_text(File::open(path)?, MAX_FILE_BYTES)?, rules);
        read().with_context(|| shown(path))
    }
}

impl fmt::Display for Placer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mode(mode) => mode.fmt(f),
            Self::Habit(habit) => habit.fmt(f),
            Self::Admiral => Level::Admiral.fmt(f),
            Self::File(path) => write!(f, "{FILE_PREFIX}{}", shown(path)),
            Self::Program(command) => BotSpec::Program(command.clone()).fmt(f),
        }
    }
}

/// Deals the placer's fleets to one bot, for one series. If the placer is a program and it fails,
/// the whole run ends, since no bot is to blame.
#[derive(Debug)]
pub(super) struct Dealer<'a> {
    tournament: &'a Tournament,
    /// The running placer, if the placer is a program.
    program: Option<BotRunner>,
    /// How long that program has taken to place its fleets.
    pub(super) timing: Timing,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(tournament: &'a Tournament, bot: usize, games: &Range<u32>) -> Result<Self> {
        let Tournament { placer: Some(Placer::Program(command)), bots, .. } = tournament else {
            return Ok(Self { tournament, program: None, timing: Timing::default() });
        };
        let label = format!("placer for bot {}", bot + 1);
        let log = tournament.log_for(if bots.len() == 1 { "placer" } else { &label }, games);
        let program = BotRunner::program(command, None, tournament.time_limit, log)
            .map_err(|forfeit| anyhow!("the placer {forfeit}"))?;
        Ok(Self { tournament, program: Some(program), timing: Timing::default() })
    }

    /// The fleet for one side of a game, or none if the tournament has no placer.
    pub(super) fn deal(&mut self, side: Side, game: u32) -> Result<Option<Fleet>> {
        let Tournament { placer, rules, fleets, bots, .. } = self.tournament;
        let Some(placer) = placer else { return Ok(None) };
        let seed = self.tournament.seed_for(side as usize, game);
        Ok(Some(match placer {
            Placer::Mode(mode) => layout::suggest(rules, *mode, &mut rng::stream(seed, 0))?,
            Placer::Habit(habit) => habit.fleet(rules, &mut rng::stream(seed, 0))?,
            Placer::Admiral => Bot::new(Level::Admiral, seed).place(rules)?,
            // After the file's last fleet comes its first again.
            Placer::File(_) => {
                let fleets_per_game = bots.len().min(Side::BOTH.len());
                fleets[(game as usize * fleets_per_game + side as usize) % fleets.len()].clone()
            }
            Placer::Program(_) => {
                self.send(&Order::Game(rules.clone()), game)?;
                let asked = Instant::now();
                let Some(Answer::Fleet(fleet)) = self.send(&Order::Place, game)? else {
                    unreachable!("a bot answers place with a fleet, or forfeits");
                };
                self.timing.add(Timing::of_one(asked.elapsed()));
                fleet
            }
        }))
    }

    /// Tells a program how the fleet that it dealt to `owner` was fired at, so that it can hide the
    /// next one better.
    pub(super) fn end_game(&mut self, owner: Side, game: &Game, number: u32) -> Result<()> {
        let shots = game.chart(owner).reports().iter().cloned().map(Order::Incoming);
        let over = Order::Over { won: game.winner() == Some(owner), fleet: None };
        shots.chain([over]).try_for_each(|order| self.send(&order, number).map(drop))
    }

    /// Gives an order to the program. Any other kind of placer ignores it.
    fn send(&mut self, order: &Order, game: u32) -> Result<Option<Answer>> {
        let Some(program) = &mut self.program else { return Ok(None) };
        program.send(order).map_err(|forfeit| anyhow!("in game {}, the placer {forfeit}", game + 1))
    }
}
