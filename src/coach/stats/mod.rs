//! A player's record over many games.
//!
//! Each game comes as a [`GameSummary`], and they add up to [`Stats`]. Those give the `answers` to
//! a player's three questions, the `details` behind them, and the [`Standing`] of a game that has
//! just ended.

mod aim_history;
pub(crate) mod answers;
pub(crate) mod details;
mod game_summary;
mod grade;
mod rival;
mod standing;
mod tally;

pub(crate) use aim_history::{AimHistory, Course, mean};
pub(crate) use game_summary::{GameResult, GameSummary};
pub(crate) use grade::Grading;
pub(crate) use rival::Rival;
pub(crate) use standing::Standing;
pub(crate) use tally::{ParResult, PlacementCounts, Stats};

#[cfg(test)]
mod tests;
