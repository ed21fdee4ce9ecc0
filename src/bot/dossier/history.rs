//! The latest games against one opponent.

use crate::bot::hiding::Hiding;
use crate::game::{Fleet, Rules, Size, Span, Square};

/// The most games of which anything is kept.
pub(super) const MAX_GAMES: usize = 40;
/// The most search shots kept of each side, over all its games. Only large boards reach it.
pub(super) const MAX_SEARCH_SHOTS: usize = 2_000;

/// What happened in the latest games, all on one board. Each list has the oldest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RecentGames {
    pub(super) board: Size,
    /// Where the opponent's ships lay.
    pub(super) fleets: Vec<Vec<Span>>,
    /// Where the Admiral searched.
    pub(super) own_searches: Vec<Vec<Square>>,
    /// Where the opponent searched.
    pub(super) their_searches: Vec<Vec<Square>>,
    pub(super) hiding: Hiding,
}

impl RecentGames {
    pub(super) fn new(board: Size) -> Self {
        Self {
            board,
            fleets: Vec::new(),
            own_searches: Vec::new(),
            their_searches: Vec::new(),
            hiding: Hiding::FIRST,
        }
    }

    /// The opponent's fleets that these rules would allow.
    pub(super) fn fleets_under(&self, rules: &Rules) -> Vec<Fleet> {
        self.fleets.iter().filter_map(|spans| Fleet::new(rules, spans.clone()).ok()).collect()
    }

    /// Drops the oldest of whatever is over its limit.
    pub(super) fn trim(&mut self) {
        while self.fleets.len() > MAX_GAMES {
            self.fleets.remove(0);
        }
        for searches in [&mut self.own_searches, &mut self.their_searches] {
            while is_too_much(searches) {
                searches.remove(0);
            }
        }
    }

    pub(super) fn is_within_limits(&self) -> bool {
        self.fleets.len() <= MAX_GAMES
            && self.fleets.iter().all(|fleet| fleet.len() <= Rules::MAX_SHIPS)
            && !is_too_much(&self.own_searches)
            && !is_too_much(&self.their_searches)
    }
}

fn is_too_much(searches: &[Vec<Square>]) -> bool {
    searches.len() > MAX_GAMES || searches.iter().map(Vec::len).sum::<usize>() > MAX_SEARCH_SHOTS
}
