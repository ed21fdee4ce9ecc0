//! `battleship review`: a finished game, shot by shot.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::play;
use crate::coach::Aim;
use crate::coach::review::{Review, Verdict, report};
use crate::game::{Letters, Side};
use crate::network::Medium;
use crate::services::Machine;
use crate::session::record::Record;
use crate::session::wording;
use crate::store::{Home, Store, settings_file};
use crate::system::progress::ProgressBar;

#[derive(Debug, clap::Args)]
pub(super) struct ReviewArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(
    file: Option<PathBuf>,
    args: &ReviewArgs,
    letters: Option<Letters>,
    home: &Home,
    machine: &dyn Machine,
    out: &mut impl Write,
    errors: &mut impl Write,
) -> Result<()> {
    let preferred = || settings_file::load(home.settings.as_deref()).0.letters;
    let letters = letters.unwrap_or_else(preferred);
    let mut skipped = None;
    let record = play::finished(file, &Store::new(home), machine, &mut skipped)?;
    if let Some(complaint) = skipped {
        super::warn(errors, complaint);
    }
    let mut review = Review::new(&record.game);

    if args.json {
        let players = record.shooters().map(|side| {
            work_out(&mut review, side, machine);
            player_json(&record, &review, side, letters)
        });
        let (rules, players) = (wording::rules_title(record.rules()), players.collect::<Value>());
        return Ok(writeln!(out, "{:#}", json!({ "rules": rules, "players": players }))?);
    }
    writeln!(out, "{}", report::heading(&record))?;
    for side in record.shooters() {
        out.flush()?;
        work_out(&mut review, side, machine);
        let parts = [
            report::opening(&record, &review, side, letters),
            report::shots(&review, side, letters),
        ];
        for lines in parts.iter().filter(|lines| !lines.is_empty()) {
            writeln!(out, "\n{}", lines.join("\n"))?;
        }
    }
    Ok(())
}

fn work_out(review: &mut Review, side: Side, machine: &dyn Machine) {
    let steps = review.steps(side);
    // The bar is drawn on this process's terminal, which is not a visitor's.
    let progress = (machine.medium() == Medium::Tcp).then(|| ProgressBar::new(steps.len()));
    review.complete(steps, || {
        progress.iter().for_each(ProgressBar::advance);
        !machine.has_player_left()
    });
}

fn player_json(record: &Record, review: &Review, side: Side, letters: Letters) -> Value {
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
            "lesson": verdict.lesson().map(|lesson| lesson.mistake.word()),
            "why": verdict.lesson().map(|lesson| lesson.sentence(letters)),
            "cost": verdict.cost(),
        })
    };
    json!({
        "name": record.names[side].to_string(),
        "won": record.winner() == Some(side),
        "assisted": record.assisted[side],
        "accuracy": review.accuracy(side),
        "luck": review.lucky_hits(side),
        "aim": review.aim(side).map(Aim::worth),
        "hiding": review.hiding(side).map(|hiding| hiding.shots),
        "costliest": review.least_likely(side).iter().map(|verdict| verdict.number).collect::<Value>(),
        "worst": review.worst(side).iter().map(|(verdict, _)| verdict.number).collect::<Value>(),
        "shots": review.verdicts(side).map(shot).collect::<Value>(),
        "unjudged": review.unjudged(side),
    })
}
