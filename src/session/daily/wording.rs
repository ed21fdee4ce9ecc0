//! The daily.

use super::Daily;
use crate::game::{Outcome, Side};
use crate::session::record::Record;
use crate::session::wording::count;

const SHOTS_PER_LINE: usize = 25;

pub(crate) fn daily_title(daily: &Daily) -> String {
    format!("Daily {}{}", daily.date, if daily.is_practice { ", practice" } else { "" })
}

/// What there is to do.
pub(crate) fn daily_goal(daily: &Daily) -> String {
    let par = daily.par.map(|par| format!(" Par is {par}.")).unwrap_or_default();
    format!("Nobody fires back. Sink the fleet in as few shots as you can.{par}")
}

pub(crate) fn daily_ending(record: &Record, daily: &Daily) -> String {
    let shots = record.game.shots().len();
    if record.game.winner() != Some(Side::First) {
        return format!("You gave up after {}.", count(shots, "shot"));
    }
    format!("You sank the fleet in {}{}.", count(shots, "shot"), against_par(shots, daily))
}

/// `, 3 under par`, if par is known.
pub(crate) fn against_par(shots: usize, daily: &Daily) -> String {
    let words = daily.par.map(|par| match shots.abs_diff(par) {
        0 => ", which is par".into(),
        gap if shots < par => format!(", {gap} under par"),
        gap => format!(", {gap} over par"),
    });
    words.unwrap_or_default()
}

/// A few lines to send to a friend about a finished daily. They give the order of the hits and
/// misses, and no square.
pub(crate) fn daily_share(record: &Record, standing: &[String]) -> Option<String> {
    let (daily, winner) = record.daily().zip(record.game.winner())?;
    let shots = count(record.game.shots().len(), "shot");
    let mut score = if winner == Side::First { shots } else { format!("Gave up after {shots}") };
    score.extend(daily.par.map(|par| format!(", par {par}")));
    score.extend(record.assisted[Side::First].then_some(", with hints"));

    let mut lines = vec![format!("Battleship {}", daily_title(daily)), format!("{score}.")];
    let mark = |outcome: &Outcome| match outcome {
        Outcome::Miss => '.',
        Outcome::Hit => 'x',
        Outcome::Sunk { .. } => '#',
    };
    for shots in record.game.shots().chunks(SHOTS_PER_LINE) {
        lines.push(shots.iter().map(|shot| mark(&shot.report.outcome)).collect());
    }
    lines.extend_from_slice(standing);
    Some(lines.join("\n"))
}
