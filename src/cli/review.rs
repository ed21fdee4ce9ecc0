//! `battleship review`: a finished game, shot by shot.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{failure, saved};
use crate::game::{Game, Outcome, Side};
use crate::io::store::Store;
use crate::odds::Odds;
use crate::play::record::Record;
use crate::play::review::{Review, Verdict};
use crate::play::wording;

const BAR_WIDTH: f64 = 20.0;

#[derive(Debug, clap::Args)]
pub(super) struct ReviewArgs {
    /// A saved game to review instead
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: ReviewArgs, store: &Store, out: &mut impl Write) -> Result<()> {
    let mut skipped = None;
    let record = saved::finished(args.file, store, &mut skipped)?;
    if let Some(complaint) = skipped {
        failure::warn(complaint);
    }
    let review = review_on_all_cores(&record.game);

    let sides = record.sides();
    if args.json {
        let players = sides.map(|side| player_json(&record, &review, side));
        let rules = wording::rules_title(record.rules());
        return Ok(writeln!(out, "{:#}", json!({ "rules": rules, "players": players }))?);
    }
    writeln!(
        out,
        "{}. {}",
        wording::matchup(&record),
        wording::ending(&record).unwrap_or_default()
    )?;
    Ok(sides.into_iter().try_for_each(|side| write_side(&record, &review, side, out))?)
}

fn review_on_all_cores(game: &Game) -> Review {
    let mut review = Review::new(game);
    let charts = review.charts();
    let progress = ProgressBar::new(charts.len() as u64);
    // Some charts take far longer than others, so the threads take them one at a time.
    let odds = charts.par_iter().with_max_len(1).map(Review::odds);
    let odds: Vec<Option<Odds>> = odds.inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    for (chart, odds) in charts.iter().zip(&odds) {
        review.take(chart, odds.as_ref());
    }
    review
}

fn result(verdict: &Verdict) -> &'static str {
    match verdict.shot.report.outcome {
        Outcome::Miss => "miss",
        Outcome::Hit => "hit",
        Outcome::Sunk { .. } => "sunk",
    }
}

fn write_side(
    record: &Record,
    review: &Review,
    side: Side,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(accuracy) = review.accuracy(side).map(wording::percent) else { return Ok(()) };
    let (who, luck) = (wording::who(record, side), wording::luck(review.luck(side)));
    writeln!(out, "\n{who}: accuracy {accuracy}, luck {luck} hits\n")?;
    writeln!(out, "Shot  Result  Chance          Best             Luck  Accuracy")?;
    for (verdict, luck) in review.verdicts(side).zip(review.running_luck(side)) {
        let [played, best] =
            [verdict.square(), verdict.best()].map(|at| wording::chance(&verdict.odds, at));
        let (number, result, luck) = (verdict.number, result(verdict), wording::luck(luck));
        let bar = "#".repeat((verdict.accuracy() * BAR_WIDTH).round() as usize);
        let line = format!("{number:>4}  {result:<6}  {played:<14}  {best:<14}  {luck:>5}  {bar}");
        writeln!(out, "{}", line.trim_end())?;
    }
    if review.verdicts(side).any(|verdict| verdict.odds.is_rough()) {
        writeln!(
            out,
            "\nA chance marked \"maybe\" is rough: it may be out by several points or more."
        )?;
    }
    let unjudged: Vec<String> = review.unjudged(side).iter().map(usize::to_string).collect();
    if !unjudged.is_empty() {
        let shots = unjudged.join(", ");
        writeln!(out, "\nNot judged, as no fleet agrees with the reports before them: {shots}.")?;
    }
    let costliest: Vec<_> = (review.costliest(Some(side)).iter())
        .map(|verdict| {
            format!("shot {} gave up {}", verdict.number, wording::percent(verdict.cost()))
        })
        .collect();
    if costliest.is_empty() {
        Ok(())
    } else {
        writeln!(out, "\nCostliest: {}.", costliest.join(", "))
    }
}

fn player_json(record: &Record, review: &Review, side: Side) -> Value {
    let shot = |verdict: &Verdict| {
        json!({
            "number": verdict.number,
            "square": verdict.square().to_string(),
            "result": result(verdict),
            "chance": verdict.chance(),
            "best": verdict.best().to_string(),
            "best_chance": verdict.best_chance(),
            "exact": verdict.odds.layouts().is_some(),
            "margin": verdict.odds.margin(),
        })
    };
    json!({
        "name": record.names[side].to_string(),
        "won": record.game.winner() == Some(side),
        "assisted": record.assisted[side],
        "accuracy": review.accuracy(side),
        "luck": review.luck(side),
        "costliest": review.costliest(Some(side)).iter().map(|verdict| verdict.number).collect::<Value>(),
        "shots": review.verdicts(side).map(shot).collect::<Value>(),
        "unjudged": review.unjudged(side),
    })
}
