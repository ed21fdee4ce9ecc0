//! Where the fleets under fire come from.

use std::fmt;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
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
use crate::system::{shown, text_input};

const FILE_PREFIX: &str = "file:";
/// Room for the million classic fleets that `layout` prints at most.
const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(crate) enum Placer {
    Mode(Mode),
    Habit(Habit),
    /// As the Admiral hides its own fleet.
    Admiral,
    /// A file with a fleet on each line.
    File(PathBuf),
    /// The command of a program that speaks the bot protocol.
    Program(String),
}

impl Placer {
    pub(crate) fn built_in() -> Vec<Self> {
        let modes = Mode::VARIANTS.iter().copied().map(Self::Mode);
        modes.chain(Habit::OF_OPPONENTS.map(Self::Habit)).chain([Self::Admiral]).collect()
    }

    pub(crate) fn from_argument(input: &str) -> Result<Self> {
        match text::strip_keyword(input, FILE_PREFIX) {
            Some("") => bail!("no path follows {FILE_PREFIX}"),
            Some(path) => return Ok(Self::File(path.into())),
            None => {}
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

    /// Reads a file whole, so that a bad line is found before any game is played.
    pub(crate) fn listed_fleets(&self, rules: &Rules) -> Result<Vec<Fleet>> {
        let Self::File(path) = self else { return Ok(Vec::new()) };
        read_fleets(path, rules).with_context(|| shown(path))
    }
}

fn read_fleets(path: &Path, rules: &Rules) -> Result<Vec<Fleet>> {
    let contents = text_input::read_text(File::open(path)?, MAX_FILE_BYTES)?;
    let fleets = written::fleets(&contents, rules)?;
    ensure!(!fleets.is_empty(), "it holds no fleet; battleship layout --spans prints one");
    Ok(fleets)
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

/// A placer at work for one series. A program that fails ends the run, since no bot is to blame.
#[derive(Debug)]
pub(super) struct Dealer<'a> {
    tournament: &'a Tournament,
    placer: &'a Placer,
    program: Option<BotRunner>,
}

impl<'a> Dealer<'a> {
    pub(super) fn start(
        tournament: &'a Tournament,
        placer: &'a Placer,
        bot: usize,
        games: &Range<u32>,
    ) -> Result<Self> {
        let Placer::Program(command) = placer else {
            return Ok(Self { tournament, placer, program: None });
        };
        let label = format!("placer for bot {}", bot + 1);
        let log =
            tournament.log_for(if tournament.bots.len() == 1 { "placer" } else { &label }, games);
        let program = BotRunner::program_with(command, None, tournament.time_limit, log);
        let program = Some(program.map_err(|forfeit| anyhow!("the placer {forfeit}"))?);
        Ok(Self { tournament, placer, program })
    }

    /// The time that a program takes is added to `timing`.
    pub(super) fn deal(&mut self, side: Side, game: u32, timing: &mut Timing) -> Result<Fleet> {
        let Tournament { rules, fleets, bots, .. } = self.tournament;
        let seed = self.tournament.seed_for(side as usize, game);
        Ok(match self.placer {
            Placer::Mode(mode) => layout::suggest(rules, *mode, &mut rng::stream(seed, 0))?,
            Placer::Habit(habit) => habit.fleet(rules, &mut rng::stream(seed, 0))?,
            Placer::Admiral => Bot::new(Level::Admiral, seed).place(rules)?,
            // After the last fleet comes the first again.
            Placer::File(_) => {
                let fleets_a_game = bots.len().min(Side::BOTH.len());
                fleets[(game as usize * fleets_a_game + side as usize) % fleets.len()].clone()
            }
            Placer::Program(_) => {
                self.send(&Order::Game(rules.clone()), game)?;
                let asked = Instant::now();
                let Some(Answer::Fleet(fleet)) = self.send(&Order::Place, game)? else {
                    unreachable!("a runner answers place with a fleet");
                };
                timing.add(1, asked.elapsed());
                fleet
            }
        })
    }

    /// Tells a program how its fleet was fired at, so that it can hide the next one better.
    pub(super) fn tell_end(&mut self, owner: Side, game: &Game, number: u32) -> Result<()> {
        let shots = game.chart(owner).reports().iter().cloned().map(Order::Incoming);
        let over = Order::Over { won: game.winner() == Some(owner), fleet: None };
        shots.chain([over]).try_for_each(|order| self.send(&order, number).map(drop))
    }

    /// Only a program takes orders.
    fn send(&mut self, order: &Order, game: u32) -> Result<Option<Answer>> {
        let Some(program) = &mut self.program else { return Ok(None) };
        program.send(order).map_err(|forfeit| anyhow!("in game {}, the placer {forfeit}", game + 1))
    }
}
