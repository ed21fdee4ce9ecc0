//! `battleship arena`: measuring bots.

use std::fmt::Display;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ValueHint;
use clap::builder::{ValueParser, ValueParserFactory};
use serde::Serialize;
use strum::VariantArray;

use super::BadArguments;
use super::flags::{RuleFlags, SeedFlag, suggesting};
use crate::arena::{self, Archive, BuiltInPlacer, FleetFile, Placer, Tournament};
use crate::bot::Level;
use crate::game::{notation, text};
use crate::layout::LayoutError;
use crate::outside_bot::BotSpec;
use crate::outside_bot::process::{self, BotLog};

const GAMES: RangeInclusive<i64> = 1..=10_000_000;
const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

#[derive(Debug, clap::Args)]
pub(super) struct ArenaArgs {
    /// A level, or cmd:COMMAND for a program
    bot: BotSpec,
    /// Its opponent in a duel; without one, the bot only shoots
    #[arg(value_name = "BOT")]
    rival: Option<BotSpec>,
    /// How many games, up to ten million
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(GAMES))]
    games: u32,
    /// How many games the bots play before they are started afresh
    #[arg(long, value_name = "N", default_value_t = arena::DEFAULT_SERIES)]
    #[arg(value_parser = clap::value_parser!(u32).range(GAMES))]
    series: u32,
    /// Who lays out the fleets: a mode, cmd:COMMAND for a program, or file:PATH for a fleet a line
    /// [default: random; in a duel, the bots]
    #[arg(long, value_name = "MODE", value_parser = suggesting(&BuiltInPlacer::all(), placer))]
    placer: Option<PlacerArg>,
    /// Write each game to this folder, for replay and review
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    save: Option<PathBuf>,
    /// Write the programs' standard error to this file
    #[arg(long, value_name = "FILE")]
    bot_log: Option<PathBuf>,
    /// How long a program may take over an answer, up to an hour
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(default_value = process::TIME_LIMIT.as_secs().to_string())]
    time_limit: Duration,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

/// How clap reads a bot, in every command that takes one.
impl ValueParserFactory for BotSpec {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        suggesting(Level::VARIANTS, |input: &str| Self::from_argument(input, cfg!(windows))).into()
    }
}

/// A placer as it is named. A file can be read only once the rules are known.
#[derive(Clone, Debug)]
enum PlacerArg {
    BuiltIn(BuiltInPlacer),
    File(PathBuf),
    Program(String),
}

fn placer(input: &str) -> Result<PlacerArg> {
    match text::strip_keyword(input, FleetFile::PREFIX) {
        Some("") => bail!("no path follows {}", FleetFile::PREFIX),
        Some(path) => return Ok(PlacerArg::File(path.into())),
        None => {}
    }
    if BotSpec::is_command(input)
        && let BotSpec::Program(command) = BotSpec::from_argument(input, cfg!(windows))?
    {
        return Ok(PlacerArg::Program(command));
    }
    let built_in = BuiltInPlacer::all();
    let placer = notation::choice(&built_in, input).with_context(|| {
        format!("a placer is {}, or cmd:COMMAND or file:PATH", notation::one_of(&built_in))
    })?;
    Ok(PlacerArg::BuiltIn(placer))
}

fn seconds(input: &str) -> Result<Duration, String> {
    let seconds = input.trim().parse().ok().filter(|seconds| SECONDS.contains(seconds));
    let refusal = || format!("give seconds, from {} to {}", SECONDS.start(), SECONDS.end());
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}

pub(super) fn run(args: ArenaArgs, out: &mut impl Write) -> Result<()> {
    let tournament = args.tournament()?;
    if args.runs_a_program() {
        process::kill_all_on_signal().context("cannot watch for signals")?;
    }
    match &args.rival {
        None => print(&arena::solo(&tournament, &args.bot).map_err(blame)?, args.json, out)?,
        Some(rival) => {
            print(&arena::duel(&tournament, &args.bot, rival).map_err(blame)?, args.json, out)?;
        }
    }
    match tournament.bot_log.as_ref().and_then(BotLog::failure) {
        Some(cause) => bail!("the bots' log is incomplete: {cause}"),
        None => Ok(()),
    }
}

impl ArenaArgs {
    fn tournament(&self) -> Result<Tournament> {
        let rules = self.rules.rules()?;
        let placer = match self.placer.clone() {
            None => None,
            Some(PlacerArg::BuiltIn(placer)) => Some(Placer::BuiltIn(placer)),
            Some(PlacerArg::File(path)) => Some(Placer::File(FleetFile::read(&path, &rules)?)),
            Some(PlacerArg::Program(command)) => Some(Placer::Program(command)),
        };
        let create_archive = |folder| Archive::create(folder, self.games);
        let create_log = |path: &PathBuf| {
            BotLog::create(path).with_context(|| format!("cannot write {}", path.display()))
        };
        Ok(Tournament {
            rules,
            games: self.games,
            series: self.series,
            placer,
            seed: self.seed.or_fresh()?,
            time_limit: self.time_limit,
            archive: self.save.clone().map(create_archive).transpose()?,
            bot_log: self.bot_log.as_ref().map(create_log).transpose()?,
        })
    }

    fn runs_a_program(&self) -> bool {
        matches!(self.bot, BotSpec::Program(_))
            || matches!(self.rival, Some(BotSpec::Program(_)))
            || matches!(self.placer, Some(PlacerArg::Program(_)))
    }
}

/// A placer that cannot fit the fleet on the board is a fault of the arguments.
fn blame(error: anyhow::Error) -> anyhow::Error {
    if error.is::<LayoutError>() { BadArguments::new(error).into() } else { error }
}

fn print(results: &(impl Display + Serialize), json: bool, out: &mut impl Write) -> Result<()> {
    if json {
        writeln!(out, "{}", serde_json::to_string_pretty(results)?)?;
    } else {
        write!(out, "{results}")?;
    }
    Ok(())
}
