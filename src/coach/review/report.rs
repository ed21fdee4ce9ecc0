//! A side's review as lines of text, for the command and for plain mode.

use super::{Review, Summary, Verdict};
use crate::game::{Letters, Side};
use crate::session::record::Record;
use crate::session::wording;

pub(crate) fn heading(record: &Record) -> String {
    format!("{}. {}", wording::matchup(record), wording::ending(record).unwrap_or_default())
}

/// The words, the worst shots, and then the numbers.
pub(crate) fn opening(
    record: &Record,
    review: &Review,
    side: Side,
    letters: Letters,
) -> Vec<String> {
    let Some(summary) = Summary::of(record, review, side) else { return Vec::new() };
    let mut lines = vec![summary.verdict()];
    lines.extend(summary.tip().filter(|_| record.players().contains(&side)));
    for (verdict, lesson) in review.worst(side) {
        let (number, cost, why) = (verdict.number, verdict.cost(), lesson.sentence(letters));
        lines.push(format!("Shot {number}, at {}, cost {cost:.1} shots: {why}", lesson.played));
    }
    lines.extend(summary.numbers());
    lines.extend(summary.hiding());
    lines
}

/// Every shot beside the advice, with any lesson under it. It is empty for a side that never fired.
pub(crate) fn shots(review: &Review, side: Side, letters: Letters) -> Vec<String> {
    let mut lines = Vec::new();
    let mut luck = 0.0;
    for verdict in review.verdicts(side) {
        luck += verdict.luck;
        lines.push(row(verdict, luck));
        lines.extend(verdict.lesson().map(|lesson| format!("      {}", lesson.sentence(letters))));
    }
    if !lines.is_empty() {
        lines.insert(0, "Shot  Result  Chance          Advice          Cost  Luck so far".into());
        lines.push("Cost is in shots lost beside the advice, and luck in shots saved.".into());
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
    format!(
        "{number:>4}  {result:<6}  {played:<14}  {advice:<14}  {:>4.1}  {luck:>5}",
        verdict.cost()
    )
}
