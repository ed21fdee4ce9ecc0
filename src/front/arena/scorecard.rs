//! What one bot did over some games.

use std::time::Duration;

use serde::Serialize;

use super::statistics::Histogram;
use crate::io::bot_runner::Forfeit;

/// Enough to debug with, and few enough to read.
const MAX_EXAMPLES: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Scorecard {
    /// What it calls itself, if it ever started.
    pub(super) name: Option<String>,
    /// The games won, by the shots that they took.
    pub(super) wins: Histogram,
    pub(super) forfeits: u32,
    /// The earliest forfeits that differ in their reason.
    pub(super) examples: Vec<ForfeitedGame>,
    moves: u64,
    thinking: Duration,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ForfeitedGame {
    /// Counted from one.
    pub(super) game: u32,
    pub(super) reason: String,
}

impl Scorecard {
    pub(super) fn note_move(&mut self, thinking: Duration) {
        self.moves += 1;
        self.thinking += thinking;
    }

    pub(super) fn note_win(&mut self, shots: usize) {
        self.wins.add(shots, 1);
    }

    pub(super) fn note_forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.forfeits += 1;
        self.keep_if_new(ForfeitedGame { game: game + 1, reason: forfeit.to_string() });
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.name = self.name.take().or(later.name);
        later.wins.iter().for_each(|(shots, games)| self.wins.add(shots, games));
        self.forfeits += later.forfeits;
        later.examples.into_iter().for_each(|example| self.keep_if_new(example));
        self.moves += later.moves;
        self.thinking += later.thinking;
    }

    pub(super) fn ms_per_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| 1000.0 * self.thinking.as_secs_f64() / self.moves as f64)
    }

    fn keep_if_new(&mut self, example: ForfeitedGame) {
        let is_new = self.examples.iter().all(|kept| kept.reason != example.reason);
        if is_new && self.examples.len() < MAX_EXAMPLES {
            self.examples.push(example);
        }
    }
}
