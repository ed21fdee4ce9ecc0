//! `battleship arena`: measuring bots.

use std::fmt::Display;
use std::io::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use super::BadArguments;
use super::args::SeedFlag;
use super::choice::Choice;
use super::rule_flags::RuleFlags;
use crate::front::arena::{self, Placer, Tournament};
use crate::io::bot_runner;
use crate::play::bot_protocol::BotSpec;

const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// random, rookie, hunter, captain, admiral, or cmd:COMMAND for a program
    bot: BotSpec,
    /// Its opponent in a duel; without one, the bot only shoots
    #[arg(value_name = "BOT")]
    rival: Option<BotSpec>,
    /// How many games, up to ten million
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// How fleets are laid out [default: random; in a duel, by the bots]
    #[arg(long, value_name = "MODE", value_parser = Choice::of(Placer::all()))]
    placer: Option<Placer>,
    /// How long a program may take over an answer, up to an hour
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(default_value = bot_runner::TIME_LIMIT.as_secs().to_string())]
    time_limit: Duration,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

fn seconds(input: &str) -> Result<Duration, String> {
    let seconds = input.trim().parse().ok().filter(|seconds| SECONDS.contains(seconds));
    let refusal = || format!("give seconds, from {} to {}", SECONDS.start(), SECONDS.end());
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let plan = Tournament {
        rules: args.rules.rules()?,
        games: args.games,
        placer: args.placer,
        seed: args.seed.or_fresh()?,
        time_limit: args.time_limit,
    };
    if args.rival.iter().chain([&args.bot]).any(|bot| matches!(bot, BotSpec::Program(_))) {
        bot_runner::kill_all_on_signal().context("cannot watch for signals")?;
    }
    match &args.rival {
        None => print(&arena::solo(&plan, &args.bot).map_err(BadArguments::new)?, args.json, out),
        Some(rival) => {
            print(&arena::duel(&plan, &args.bot, rival).map_err(BadArguments::new)?, args.json, out)
        }
    }
}

fn print(
    results: &(impl Display + Serialize),
    json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    if json {
        writeln!(out, "{}", serde_json::to_string_pretty(results)?)?;
    } else {
        write!(out, "{results}")?;
    }
    Ok(())
}
