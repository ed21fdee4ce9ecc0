//! A player's record over many games, gathered a game at a time.

mod aim_history;
mod report;
mod standing;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::Date;

pub(crate) use aim_history::{AimHistory, Grade, RECENT};

use crate::bot::Level;
use crate::game::{Ending, Size, Square};
use crate::session::record::Record;
use crate::session::solo::{Attempt, Source};
use crate::session::wording;

/// Follows an opponent's name.
const HOT_SEAT: &str = " (hot seat)";

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub(crate) results: BTreeMap<Matchup, Results>,
    /// Network games that stopped without a result. They count towards nothing else.
    pub(crate) unsettled: usize,
    /// Unassisted wins since the last loss.
    pub(crate) streak: usize,
    pub(crate) best_streak: usize,
    /// Hits per shot in each unassisted game, oldest first.
    pub(crate) hit_rates: Vec<f64>,
    /// Empty unless it was asked for, since it takes longer.
    pub(crate) aim_history: AimHistory,
    placements: HashMap<Size, PlacementCounts>,
    levels_beaten: BTreeSet<Level>,
    /// The dates whose fleet was sunk at the try that counts.
    dailies_sunk: BTreeSet<Date>,
}

/// The games that are counted together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Matchup {
    pub(crate) assisted: bool,
    pub(crate) opponent: String,
    pub(crate) rules: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    pub(crate) wins: usize,
    pub(crate) losses: usize,
    /// The shots it took to sink the fleet, in each game where it was sunk.
    sinkings: Vec<usize>,
}

/// Where the player's ships have lain on boards of one size.
#[derive(Clone, Debug)]
pub(crate) struct PlacementCounts {
    pub(crate) size: Size,
    pub(crate) fleets: usize,
    covered: Vec<usize>,
}

impl Stats {
    /// Counts a game, if it has ended. Streaks need the games oldest first.
    pub(crate) fn add(&mut self, record: &Record) {
        if record.is_unsettled() {
            self.unsettled += 1;
            return;
        }
        let (side, game) = (record.side(), &record.game);
        let Some(ending) = game.ending() else { return };
        let (won, score, assisted) =
            (ending.winner() == side, record.score(side), record.assisted[side]);

        // With nobody to beat, it is neither a win nor a loss.
        if game.is_solo() {
            if let Some(&Attempt { source: Source::Daily(date), is_practice: false, .. }) =
                record.attempt()
            {
                self.dailies_sunk.extend(won.then_some(date));
            }
            return;
        }
        self.levels_beaten.extend(record.level_beaten().filter(|_| !assisted));

        let opponent = match record.is_hot_seat() {
            true => format!("{}{HOT_SEAT}", record.opponent_name()),
            false => record.opponent_name().to_string(),
        };
        let matchup = Matchup { assisted, opponent, rules: wording::rules_title(record.rules()) };
        let results = self.results.entry(matchup).or_default();
        *(if won { &mut results.wins } else { &mut results.losses }) += 1;
        results
            .sinkings
            .extend((*ending == Ending::Victory { winner: side }).then_some(score.shots));

        // There is no telling who sat in a hot seat, so it says nothing about the player.
        let Some(fleet) = record.you().and_then(|you| game.fleet(you)) else { return };
        if !assisted {
            self.streak = if won { self.streak + 1 } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
            self.hit_rates.extend((score.shots > 0).then(|| score.hit_rate()));
        }
        let size = record.rules().size();
        let empty = || PlacementCounts { size, fleets: 0, covered: vec![0; size.area()] };
        let placements = self.placements.entry(size).or_insert_with(empty);
        placements.fleets += 1;
        fleet.squares().iter().for_each(|square| placements.covered[size.index(square)] += 1);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.results.is_empty() && self.aim_history.is_empty() && self.unsettled == 0
    }

    pub(crate) fn wins(&self) -> usize {
        self.results.values().map(|results| results.wins).sum()
    }

    pub(crate) fn losses(&self) -> usize {
        self.results.values().map(|results| results.losses).sum()
    }

    /// The player's habits on the board they play most.
    pub(crate) fn placements(&self) -> Option<&PlacementCounts> {
        self.placements.values().max_by_key(|at| (at.fleets, at.size.width(), at.size.height()))
    }

    /// The hit rates as at most `points` means of consecutive games.
    pub(crate) fn trend(&self, points: usize) -> Vec<f64> {
        means(&self.hit_rates, points)
    }
}

/// At most `points` means, each of some consecutive values.
pub(crate) fn means(values: &[f64], points: usize) -> Vec<f64> {
    let each = values.len().div_ceil(points.max(1)).max(1);
    values.chunks(each).map(|chunk| chunk.iter().sum::<f64>() / chunk.len() as f64).collect()
}

impl Results {
    pub(crate) fn best_shots(&self) -> Option<usize> {
        self.sinkings.iter().copied().min()
    }

    pub(crate) fn mean_shots(&self) -> Option<f64> {
        let games = self.sinkings.len();
        (games > 0).then(|| self.sinkings.iter().sum::<usize>() as f64 / games as f64)
    }
}

impl PlacementCounts {
    /// The share of the player's fleets that covered this square.
    pub(crate) fn share(&self, square: Square) -> f64 {
        self.covered[self.size.index(square)] as f64 / self.fleets as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;
    use crate::testing::{mini_record, square};

    #[test]
    fn games_are_tallied_with_assisted_ones_apart() {
        let quick = mini_record("A1 D1 B1 D2 C1 D3 A3 D4 B3");
        let slow = mini_record("D4 A4 A1 D1 B1 D2 C1 D3 A3 D4 B3");
        let lost = mini_record("D1 A1 D2 B1 D3 C1 D4 A3 A4 B3");
        let mut assisted = quick.clone();
        assisted.assisted[Side::First] = true;
        let mut stats = Stats::default();
        for record in [&quick, &slow, &lost, &assisted, &mini_record("A1"), &quick] {
            stats.add(record);
        }
        let results: Vec<_> = stats.results.values().collect();
        assert_eq!(*results[0], Results { wins: 3, losses: 1, sinkings: vec![5, 6, 5] });
        assert_eq!(*results[1], Results { wins: 1, losses: 0, sinkings: vec![5] });
        assert_eq!((stats.streak, stats.best_streak), (1, 2));
        assert_eq!(stats.trend(2), [(1.0 + 5.0 / 6.0) / 2.0, 0.5]);
        let placements = stats.placements().unwrap();
        assert_eq!((placements.share(square("A1")), placements.share(square("D1"))), (1.0, 0.0));
    }
}
