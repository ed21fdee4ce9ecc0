//! `battleship review`: a finished game, shot by shot.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::flags::JsonFlag;
use super::play;
use crate::coach::review::{self, Review, Verdict};
use crate::coach::story::Story;
use crate::game::{Letters, Side};
use crate::network::Medium;
use crate::services::Startup;
use crate::session::record::Record;
use crate::session::wording;
use crate::system::progress::ProgressBar;

pub(super) fn run(
    file: Option<PathBuf>,
    format: JsonFlag,
    mut startup: Startup,
    out: &mut impl Write,
    errors: &mut impl Write,
) -> Result<()> {
    // A review warns only of saves that it could not read, and not of a fault in the settings.
    startup.notice = None;
    let record = play::finished(file, &mut startup)?;
    startup.notice.iter().for_each(|notice| super::warn(errors, notice));
    let (machine, letters) = (startup.machine, startup.preferences.letters);
    if !format.json {
        // A review can take a while, so its heading is shown first.
        writeln!(out, "{}\n", wording::heading(&record))?;
        out.flush()?;
    }
    // The bar is drawn on this process's terminal, so a visitor to a server gets none.
    let shots = record.game.shots().len();
    let progress = (machine.medium() == Medium::Tcp).then(|| ProgressBar::new(shots + 1));
    let mut review = Review::new(&record.game);
    review.complete(&record, true, || {
        progress.iter().for_each(ProgressBar::advance);
        !machine.has_player_left()
    });
    drop(progress);

    if format.json {
        let players = record.shooters().map(|side| {
            let fleet = record.game.fleet(side);
            let hiding = fleet.and_then(|it| review::hiding(it, || !machine.has_player_left()));
            player_json(&record, &review, side, hiding, letters)
        });
        let (rules, players) = (wording::rules_title(record.rules()), players.collect::<Value>());
        return Ok(writeln!(out, "{:#}", json!({ "rules": rules, "players": players }))?);
    }
    let story = Story::of(&record, &review);
    writeln!(out, "{}", story.report(letters).join("\n"))?;
    for side in record.players() {
        write_shots(story.for_side(side), letters, out)?;
    }
    Ok(())
}

/// A table of one side's shots. Each row has the coach's advice, and under it any lesson.
fn write_shots(story: Story<'_>, letters: Letters, out: &mut impl Write) -> Result<()> {
    let race = story.race();
    if !race.is_empty() {
        writeln!(out, "\n{} shots, and the lead in shots after each:", story.whose(story.side))?;
        writeln!(out, "Shot  Result  Chance          Advice          Cost  Lead")?;
    }
    for (verdict, lead) in race {
        let [played, advice] =
            [verdict.square(), verdict.advice].map(|at| wording::chance(&verdict.odds, at));
        let (number, result, cost) =
            (verdict.number, verdict.shot.report.outcome.kind(), verdict.cost());
        let lead = lead.round() as i32;
        writeln!(
            out,
            "{number:>4}  {result:<6}  {played:<14}  {advice:<14}  {cost:>4.1}  {lead:>4}"
        )?;
        if let Some(why) = verdict.why(letters) {
            writeln!(out, "      {why}")?;
        }
    }
    Ok(())
}

fn player_json(
    record: &Record,
    review: &Review,
    side: Side,
    hiding: Option<f64>,
    letters: Letters,
) -> Value {
    let shot = |verdict: &Verdict| {
        json!({
            "number": verdict.number,
            "square": verdict.square().to_string(),
            "result": verdict.shot.report.outcome.kind().to_string(),
            "chance": verdict.chance(),
            "best": verdict.best().to_string(),
            "best_chance": verdict.best_chance(),
            "exact": verdict.odds.layouts().is_some(),
            "margin": verdict.odds.margin(),
            "advice": verdict.advice.to_string(),
            "lesson": verdict.lesson().map(|lesson| lesson.mistake.to_string()),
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
        "aim": review.aim(side),
        "hiding": hiding,
        "costliest": review.least_likely(side).iter().map(|verdict| verdict.number).collect::<Value>(),
        "worst": review.worst(side).iter().map(|(verdict, _)| verdict.number).collect::<Value>(),
        "shots": review.verdicts(side).map(shot).collect::<Value>(),
        "unjudged": review.unjudged(side),
    })
}
