//! `battleship review`: a finished game, shot by shot.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::{failure, saved};
use crate::coach::Aim;
use crate::coach::review::{Review, Verdict, report};
use crate::game::Side;
use crate::io::progress::Progress;
use crate::machine::Machine;
use crate::session::network::protocol::Medium;
use crate::session::record::Record;
use crate::session::wording;
use crate::store::Store;

#[derive(Debug, clap::Args)]
pub(super) struct ReviewArgs {
    /// A saved game to review instead
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[cfg(feature = "ssh")]
impl ReviewArgs {
    pub(super) fn newest(json: bool) -> Self {
        Self { file: None, json }
    }
}

pub(super) fn run(
    args: ReviewArgs,
    store: &Store,
    machine: &dyn Machine,
    out: &mut impl Write,
) -> Result<()> {
    let mut skipped = None;
    let record = saved::finished(args.file, store, &mut skipped)?;
    if let Some(complaint) = skipped {
        failure::warn(complaint);
    }
    let mut review = Review::new(&record.game);

    if args.json {
        let players = record.shooters().map(|side| {
            work_out(&mut review, side, machine);
            player_json(&record, &review, side)
        });
        let (rules, players) = (wording::rules_title(record.rules()), players.collect::<Value>());
        return Ok(writeln!(out, "{:#}", json!({ "rules": rules, "players": players }))?);
    }
    writeln!(out, "{}", report::heading(&record))?;
    for side in record.shooters() {
        out.flush()?;
        work_out(&mut review, side, machine);
        let parts = [report::opening(&record, &review, side), report::shots(&review, side)];
        for lines in parts.iter().filter(|lines| !lines.is_empty()) {
            writeln!(out, "\n{}", lines.join("\n"))?;
        }
    }
    Ok(())
}

fn work_out(review: &mut Review, side: Side, machine: &dyn Machine) {
    let tasks = review.tasks(side);
    // The bar is drawn on this process's terminal, which is not a visitor's.
    let progress = (machine.medium() == Medium::Tcp).then(|| Progress::new(tasks.len()));
    review.complete(tasks, || {
        progress.iter().for_each(Progress::advance);
        !machine.has_player_left()
    });
}

fn player_json(record: &Record, review: &Review, side: Side) -> Value {
    let shot = |verdict: &Verdict| {
        json!({
            "number": verdict.number,
            "square": verdict.square().to_string(),
            "result": verdict.result(),
            "chance": verdict.chance(),
            "best": verdict.best().to_string(),
            "best_chance": verdict.best_chance(),
            "exact": verdict.odds.layouts().is_some(),
            "margin": verdict.odds.margin(),
            "advice": verdict.advice.to_string(),
            "lesson": verdict.lesson.as_ref().map(|lesson| lesson.mistake.word()),
        })
    };
    json!({
        "name": record.names[side].to_string(),
        "won": record.game.winner() == Some(side),
        "assisted": record.assisted[side],
        "accuracy": review.accuracy(side),
        "luck": review.lucky_hits(side),
        "aim": review.aim(side).map(Aim::worth),
        "hiding": review.concealment(side).map(|concealment| concealment.shots),
        "costliest": review.costliest(side).iter().map(|verdict| verdict.number).collect::<Value>(),
        "shots": review.verdicts(side).map(shot).collect::<Value>(),
        "unjudged": review.unjudged(side),
    })
}
