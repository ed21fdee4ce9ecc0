//! `battleship arena`: measuring bots.

use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueHint;

use super::BadArguments;
use super::flags::{RuleFlags, SeedFlag, bot_spec, suggesting};
use crate::arena::{self, Placer, Tournament};
use crate::layout::{LayoutError, Mode};
use crate::outside_bot::BotSpec;
use crate::outside_bot::process::{self, BotLog};
use crate::{store, system};

const GAMES: RangeInclusive<i64> = 1..=10_000_000;
const MAX_BOTS: usize = 100;
const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

#[derive(Debug, clap::Args)]
pub(super) struct ArenaArgs {
    /// Each is a level, or cmd:COMMAND for a program. A single bot only shoots at fleets, two play
    /// each other, and more play a round robin
    #[arg(required = true, value_name = "BOT", value_parser = bot_spec())]
    bots: Vec<BotSpec>,
    /// How many games each pair plays, up to ten million in all
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(GAMES))]
    games: u32,
    /// How many games the bots play before they are started afresh
    #[arg(long, value_name = "N", default_value_t = arena::DEFAULT_SERIES)]
    #[arg(value_parser = clap::value_parser!(u32).range(GAMES))]
    series: u32,
    /// How the fleets are laid out: by a mode, by a program (cmd:COMMAND), or from a file with a
    /// fleet on each line (file:PATH) [default: random for a single bot; otherwise each places its
    /// own]
    #[arg(long, value_name = "MODE", value_parser = suggesting(&Placer::built_in(), Placer::from_argument))]
    placer: Option<Placer>,
    /// Write each game to this folder, for replay and review
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    save: Option<PathBuf>,
    /// Write the programs' standard error, and all that they are told and answer, to this file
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

/// Reads `--time-limit`, which may be a fraction of a second.
fn seconds(input: &str) -> Result<Duration, String> {
    let seconds = input.trim().parse().ok().filter(|seconds| SECONDS.contains(seconds));
    let refusal = || format!("give seconds, from {} to {}", SECONDS.start(), SECONDS.end());
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}

/// A path as it is typed in this system's shell.
fn quoted(path: &Path) -> String {
    let path = system::shown(path);
    match shlex::try_quote(&path) {
        Ok(quoted) if !cfg!(windows) => quoted.into(),
        _ => format!("\"{path}\""),
    }
}

pub(super) fn run(args: ArenaArgs, out: &mut impl Write) -> Result<()> {
    let ArenaArgs { bots, games, series, time_limit, .. } = args;
    ensure!(bots.len() <= MAX_BOTS, BadArguments::new(format!("give at most {MAX_BOTS} bots")));
    let pairs = (bots.len() * (bots.len() - 1) / 2) as i64;
    let too_many = format!("{pairs} pairs would play over ten million games; lower --games");
    ensure!(pairs * i64::from(games) <= *GAMES.end(), BadArguments::new(too_many));
    let rules = args.rules.rules()?;
    let placer = args.placer.or((bots.len() == 1).then_some(Placer::Mode(Mode::Random)));
    let fleets = placer.as_ref().map_or(Ok(Vec::new()), |placer| placer.listed_fleets(&rules))?;
    if let Some(folder) = &args.save {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let create_log = |path: PathBuf| {
        BotLog::create(&path).with_context(|| format!("cannot write {}", path.display()))
    };
    let bot_log = args.bot_log.map(create_log).transpose()?;
    let (seed, folder) = (args.seed.or_fresh()?, args.save);
    let tournament = Tournament {
        bots,
        rules,
        games,
        series,
        placer,
        fleets,
        seed,
        time_limit,
        folder,
        bot_log,
        started: store::timestamp(),
    };

    // Signals are caught only if there are programs to kill, so any other run can outlast a hangup
    // under `nohup`.
    let is_program = |bot: &BotSpec| matches!(bot, BotSpec::Program(_));
    if tournament.bots.iter().any(is_program)
        || matches!(tournament.placer, Some(Placer::Program(_)))
    {
        process::kill_all_on_signal().context("cannot watch for signals")?;
    }
    let report = match tournament.play() {
        // A placer that cannot fit the fleet on the board is a fault of the arguments.
        Err(error) if error.is::<LayoutError>() => bail!(BadArguments::new(error)),
        report => report?,
    };
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?;
    } else {
        write!(out, "{report}")?;
        if let Some(file) = tournament.file_of(0) {
            writeln!(out, "\nTo watch the first game:\nbattleship replay {}", quoted(&file))?;
        }
    }
    match tournament.bot_log.as_ref().and_then(BotLog::failure) {
        Some(cause) => bail!("the bots' log is incomplete: {cause}"),
        None => Ok(()),
    }
}
