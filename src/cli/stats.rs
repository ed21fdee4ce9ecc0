//! `battleship stats`: the player's record.

use std::io::{self, Write};

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

use super::failure;
use crate::game::Letters;
use crate::io::store::Store;
use crate::play::stats::{Berths, Stats};
use crate::play::text_board;
use crate::play::wording;

const TREND_POINTS: usize = 10;

#[derive(Debug, clap::Args)]
pub(super) struct StatsArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &StatsArgs, store: &Store, out: &mut impl Write) -> Result<()> {
    let found = store.stats();
    if let Some(error) = found.folder_error {
        bail!(error);
    }
    found.skipped.iter().for_each(|cause| failure::warn(format!("skipped {cause}")));
    match found.value {
        stats if args.json => writeln!(out, "{:#}", to_json(&stats))?,
        stats if stats.results.is_empty() => writeln!(out, "No finished games yet.")?,
        stats => write_text(&stats, out)?,
    }
    Ok(())
}

fn write_text(stats: &Stats, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n\n{}", stats.totals().join("\n"), stats.table().join("\n"))?;
    let trend: Vec<_> = stats.trend(TREND_POINTS).into_iter().map(wording::percent).collect();
    if !trend.is_empty() {
        writeln!(out, "\nAccuracy (hits per shot), oldest games first: {}", trend.join(" "))?;
    }
    let Some(berths) = stats.berths() else { return Ok(()) };
    writeln!(
        out,
        "\nWhere your ships lay in {}, in per cent:",
        wording::count(berths.fleets, "game")
    )?;
    writeln!(
        out,
        "{}",
        text_board::draw(berths.size, Letters::Columns, 3, |at| format!(
            "{:.0}",
            berths.share(at) * 100.0
        ))
    )
}

fn to_json(stats: &Stats) -> Value {
    let results = stats.results.iter().map(|(matchup, results)| {
        json!({
            "opponent": matchup.opponent,
            "rules": matchup.rules,
            "assisted": matchup.assisted,
            "wins": results.wins,
            "losses": results.losses,
            "best_shots": results.best_shots(),
            "mean_shots": results.mean_shots(),
        })
    });
    let placement = |berths: &Berths| {
        let shares = berths.size.squares().map(|at| (at.to_string(), berths.share(at).into()));
        json!({ "size": berths.size.to_string(), "fleets": berths.fleets, "squares": Map::from_iter(shares) })
    };
    json!({
        "games": stats.wins() + stats.losses(),
        "wins": stats.wins(),
        "losses": stats.losses(),
        "streak": stats.streak,
        "best_streak": stats.best_streak,
        "results": results.collect::<Value>(),
        "hit_rates": stats.hit_rates,
        "placement": stats.berths().map(placement),
    })
}
