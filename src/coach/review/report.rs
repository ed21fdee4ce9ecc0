//! A side's review as lines of text, for the command and for plain mode.

use super::{Review, Verdict, summary};
use crate::game::Side;
use crate::session::record::Record;
use crate::session::wording;

pub(crate) fn heading(record: &Record) -> String {
    format!("{}. {}", wording::matchup(record), wording::ending(record).unwrap_or_default())
}

/// The verdict, the costliest habit, the worst shots and the hiding.
pub(crate) fn opening(record: &Record, review: &Review, side: Side) -> Vec<String> {
    let mut lines = Vec::from_iter(summary::verdict(record, review, side));
    lines.extend(summary::habit(review, side));
    for (verdict, lesson) in review.worst_lessons(&[side]) {
        lines.push(format!(
            "Shot {}, at {}: {}",
            verdict.number,
            verdict.square(),
            lesson.sentence
        ));
    }
    lines.extend(summary::hiding(record, review, side));
    lines
}

/// Every shot beside the advice, with any lesson under it. It is empty for a side that never fired.
pub(crate) fn shots(review: &Review, side: Side) -> Vec<String> {
    let mut lines = Vec::new();
    let mut luck = 0.0;
    for verdict in review.verdicts(side) {
        luck += verdict.shots_saved;
        lines.push(row(verdict, luck));
        lines.extend(verdict.lesson.iter().map(|lesson| format!("      {}", lesson.sentence)));
    }
    if !lines.is_empty() {
        lines.insert(0, "Shot  Result  Chance          Advice          Luck so far".into());
    }
    if review.verdicts(side).any(|verdict| verdict.odds.is_rough()) {
        lines.push(
            "A chance marked \"maybe\" is rough: it may be out by several points or more.".into(),
        );
    }
    let unjudged: Vec<String> = review.unjudged(side).iter().map(usize::to_string).collect();
    if !unjudged.is_empty() {
        let shots = unjudged.join(", ");
        lines
            .push(format!("Not judged, as no fleet agrees with the reports before them: {shots}."));
    }
    lines
}

fn row(verdict: &Verdict, luck: f64) -> String {
    let [played, advice] =
        [verdict.square(), verdict.advice].map(|at| wording::chance(&verdict.odds, at));
    let (number, result, luck) = (verdict.number, verdict.result(), wording::luck(luck));
    format!("{number:>4}  {result:<6}  {played:<14}  {advice:<14}  {luck:>5}")
}
