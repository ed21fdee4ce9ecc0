//! `battleship stats` and `battleship standings`: the results of one player, and of a server's
//! players.

use std::io::Write;

use anyhow::{Result, bail};
use jiff::civil::Date;
use serde_json::{Map, Value, json};

use super::flags::JsonFlag;
use crate::coach::stats::{GameResult, PlacementCounts, Stats, details};
use crate::store::{Standings, Store};

pub(super) fn run(
    format: JsonFlag,
    store: &Store,
    today: Date,
    out: &mut impl Write,
    errors: &mut impl Write,
) -> Result<()> {
    let found = store.stats_with_latest_aim();
    if let Some(error) = found.folder_error {
        bail!(error);
    }
    found.skipped.iter().for_each(|cause| super::warn(errors, format!("skipped {cause}")));
    match format.json {
        true => writeln!(out, "{:#}", to_json(&found.value, today))?,
        false => writeln!(out, "{}", details::report(&found.value, today).join("\n"))?,
    }
    Ok(())
}

pub(super) fn print_standings(
    format: JsonFlag,
    standings: &Standings,
    out: &mut impl Write,
) -> Result<()> {
    match format.json {
        true => writeln!(out, "{}", serde_json::to_string_pretty(standings)?)?,
        false => write!(out, "{standings}")?,
    }
    Ok(())
}

fn to_json(stats: &Stats, today: Date) -> Value {
    let results = stats.results.iter().map(|(matchup, results)| {
        json!({
            "opponent": matchup.rival.label(),
            "rules": format!("{} {}", matchup.rules, matchup.house_rules).trim_end(),
            "assisted": matchup.assisted,
            "wins": results.wins,
            "losses": results.losses,
            "best_shots": results.best_shots(),
            "mean_shots": results.mean_shots(),
        })
    });
    let placement = |placements: &PlacementCounts| {
        let (size, fleets) = (placements.size, placements.fleets);
        let shares = size.squares().map(|at| (at.to_string(), placements.share(at).into()));
        json!({ "size": size.to_string(), "fleets": fleets, "squares": Map::from_iter(shares) })
    };
    let finished = stats.dailies.iter().filter(|(_, daily)| daily.result.is_final());
    let dailies = finished.map(|(date, daily)| {
        json!({
            "date": date.to_string(),
            "sunk": daily.result == GameResult::Won,
            "shots": daily.shots,
            "par": daily.par,
            "assisted": daily.is_assisted,
        })
    });
    let history = &stats.aim_history;
    let lessons = history.recent_lessons();
    let lessons = lessons.map(|(mistake, times)| (mistake.to_string(), times.into()));
    json!({
        "aim": history.recent_aim(),
        "aims": history.aims(),
        "unmeasured": history.ungraded(),
        "lessons": Map::from_iter(lessons),
        "games": stats.wins() + stats.losses(),
        "wins": stats.wins(),
        "losses": stats.losses(),
        "on_paper": stats.on_paper,
        "unsettled": stats.unsettled,
        "streak": stats.streak,
        "best_streak": stats.best_streak,
        "daily_streak": stats.daily_streak(today),
        "dailies": dailies.collect::<Value>(),
        "results": results.collect::<Value>(),
        "hit_rates": stats.hit_rates,
        "placement": stats.placements().map(placement),
    })
}
