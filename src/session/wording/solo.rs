//! The sentences about a daily or a challenge, and the score that a player sends to a friend.

use std::cmp::Ordering;

use super::{capital, count};
use crate::game::{Outcome, Side};
use crate::session::record::Record;
use crate::session::solo::Attempt;

/// Rows of ten can be counted at a glance, and fit a phone's chat.
const SHOTS_PER_ROW: usize = 10;

/// The sentences before and after the command that holds a new challenge's code.
pub(crate) const SEND_A_CHALLENGE: &str = "Send this line to a friend:";
pub(crate) const HOW_TO_TAKE_IT: &str = "At any time, they run it or paste it under Two players.";

/// The lines to send to a friend about a finished daily or challenge. They give the order of the
/// hits and misses, and no square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) title: String,
    pub(crate) score: String,
    pub(crate) rows: Vec<Vec<Outcome>>,
    /// The coach's grade for aim and the streak of dailies, if there is either.
    pub(crate) footnote: Option<String>,
}

impl Share {
    pub(crate) fn of(record: &Record, aim: Option<f64>, streak: usize) -> Option<Self> {
        let (attempt, winner) = record.attempt().zip(record.game.winner())?;
        let shots = record.game.shots();
        let mut score = match winner {
            Side::First => shots_and_par(shots.len(), attempt),
            Side::Second => format!("Gave up after {}", count(shots.len(), "shot")),
        };
        score.extend(record.assisted[Side::First].then_some(", with hints"));
        let outcomes: Vec<_> = shots.iter().map(|shot| shot.report.outcome.clone()).collect();
        let aim = aim.map(|aim| format!("aim {aim:.0}"));
        let streak = (streak > 0).then(|| format!("{streak}-day streak"));
        let notes: Vec<String> = aim.into_iter().chain(streak).collect();
        Some(Self {
            title: format!("Battleship {}", attempt_title(attempt)),
            score,
            rows: outcomes.chunks(SHOTS_PER_ROW).map(<[_]>::to_vec).collect(),
            footnote: (!notes.is_empty()).then(|| capital(&notes.join(", "))),
        })
    }

    pub(crate) fn ascii_mark(outcome: &Outcome) -> char {
        match outcome {
            Outcome::Miss => '.',
            Outcome::Hit => 'x',
            Outcome::Sunk { .. } => '#',
        }
    }

    pub(crate) fn text(&self, is_ascii: bool) -> String {
        let mark = |outcome: &Outcome| match outcome {
            _ if is_ascii => Self::ascii_mark(outcome),
            Outcome::Miss => '🟦',
            Outcome::Hit => '🟨',
            Outcome::Sunk { .. } => '🟥',
        };
        let mut lines = vec![self.title.clone(), self.score.clone()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(mark).collect::<String>()));
        lines.extend(self.footnote.clone());
        lines.join("\n")
    }
}

pub(crate) fn attempt_title(attempt: &Attempt) -> String {
    format!("{}{}", capital(&attempt.source), if attempt.is_practice { ", practice" } else { "" })
}

pub(crate) fn attempt_goal(attempt: &Attempt) -> String {
    let par = attempt.par.map(|par| format!(" Par is {par}.")).unwrap_or_default();
    format!("Nobody fires back. Sink the fleet in as few shots as you can.{par}")
}

/// `41 shots, 3 under par`.
pub(super) fn shots_and_par(shots: usize, attempt: &Attempt) -> String {
    let par = attempt.par.map(|par| format!(", {}", against_par(shots, par)));
    count(shots, "shot") + &par.unwrap_or_default()
}

/// `3 under par`.
pub(crate) fn against_par(shots: usize, par: usize) -> String {
    match shots.cmp(&par) {
        Ordering::Less => format!("{} under par", par - shots),
        Ordering::Equal => "level with par".into(),
        Ordering::Greater => format!("{} over par", shots - par),
    }
}
