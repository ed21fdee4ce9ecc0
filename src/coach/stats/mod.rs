//! A player's record over many games.
//!
//! Each game comes as a [`GameSummary`], and they add up to [`Stats`]. Those give the `answers` to
//! a player's three questions, the `details` behind them, and the [`Standing`] of a game that has
//! just ended.
//!
//! A game is *charted* if its aim score can be compared with the others', so that it goes into the
//! chart of the player's progress: a classic game that was played to the end without hints.

mod aim_history;
pub(crate) mod answers;
pub(crate) mod details;
mod game_summary;

use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::path::Path;

use jiff::civil::Date;

use crate::bot::Level;
use crate::game::{Size, Square, SquareSet};
use crate::session::solo::{Attempt, Source};

pub(crate) use aim_history::{AimHistory, Course, Grading};
pub(crate) use game_summary::{GameResult, GameSummary, Rival};

/// The totals over a player's games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub(crate) results: BTreeMap<Matchup, Results>,
    /// Each player's wins, for each pair who have shared the keyboard in either order.
    hot_seats: BTreeMap<BTreeSet<String>, BTreeMap<String, usize>>,
    /// Network games that stopped without a result. They count towards nothing else.
    pub(crate) unsettled: usize,
    /// Finished games on paper. The friend's shots are not known, so these are not wins or losses.
    pub(crate) on_paper: usize,
    /// Unassisted wins since the last loss.
    pub(crate) streak: usize,
    pub(crate) best_streak: usize,
    /// Hits per shot in each unassisted game, oldest first.
    pub(crate) hit_rates: Vec<f64>,
    pub(crate) aim_history: AimHistory,
    /// The first try at each daily. Later tries are practice, and are not counted.
    pub(crate) dailies: BTreeMap<Date, ParResult>,
    pub(crate) challenges: Vec<ParResult>,
    /// Why the last finished game is not in the aim's history, if it is not.
    last_not_charted: Option<&'static str>,
    /// The losses to each level since the last win over it.
    losses_in_a_row: BTreeMap<Level, usize>,
    has_finished_any: bool,
    /// Where the player's ships have lain, by the board's width and height.
    placements: BTreeMap<(u8, u8), PlacementCounts>,
    /// The levels that have earned a star. See [`Self::has_beaten`].
    levels_beaten: BTreeSet<Level>,
}

/// What some games must share to be counted together in one row of [`Results`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Matchup {
    pub(crate) assisted: bool,
    pub(crate) rival: Rival,
    pub(crate) rules: String,
    pub(crate) house_rules: String,
}

/// The wins and losses in the games of one [`Matchup`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    pub(crate) wins: usize,
    pub(crate) losses: usize,
    /// The shots it took to sink the fleet, in each game where it was sunk.
    sinkings: Vec<usize>,
}

/// How a try at the daily or at a challenge has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ParResult {
    pub(crate) result: GameResult,
    pub(crate) shots: usize,
    pub(crate) par: Option<usize>,
    pub(crate) is_assisted: bool,
}

/// Where the player's ships have lain on boards of one size.
#[derive(Clone, Debug)]
pub(crate) struct PlacementCounts {
    pub(crate) size: Size,
    pub(crate) fleets: usize,
    /// For each square in reading order, how many of the fleets covered it.
    covered: Vec<usize>,
}

impl Stats {
    /// Counts the game that is saved in this file. Streaks need the games in the order that they
    /// ended.
    pub(crate) fn add(&mut self, game: &GameSummary, file: &Path) {
        self.unsettled += usize::from(game.result == GameResult::Unsettled);
        if game.is_finished() {
            (self.has_finished_any, self.last_not_charted) = (true, game.why_not_charted());
            if self.last_not_charted.is_none() {
                self.aim_history.add(file, &game.grading);
            }
        }
        match game.rival {
            // With nobody to beat, these are neither wins nor losses.
            Rival::Solo(attempt) => self.add_attempt(attempt, game),
            Rival::Target => {}
            Rival::Paper => self.on_paper += usize::from(game.is_finished()),
            _ if game.is_finished() => self.add_result(game),
            _ => {}
        }
    }

    fn add_attempt(&mut self, Attempt { source, is_practice, par }: Attempt, game: &GameSummary) {
        let GameSummary { result, is_assisted, score, .. } = *game;
        let result = ParResult { result, shots: score.shots, par, is_assisted };
        match source {
            _ if is_practice => {}
            Source::Daily(date) => drop(self.dailies.insert(date, result)),
            Source::Challenge(_) => self.challenges.push(result),
        }
    }

    fn add_result(&mut self, game: &GameSummary) {
        let (won, assisted) = (game.result == GameResult::Won, game.is_assisted);
        let (rules, house_rules) = (game.rules.clone(), game.house_rules.clone());
        let matchup = Matchup { assisted, rival: game.rival.clone(), rules, house_rules };
        let results = self.results.entry(matchup).or_default();
        *(if won { &mut results.wins } else { &mut results.losses }) += 1;
        results.sinkings.extend(game.has_sunk().then_some(game.score.shots));

        if let Rival::Level(level) = game.rival {
            // The title decides, because the oldest summaries do not list their house rules.
            let is_preset = !game.rules.starts_with("Custom");
            let earns_star = game.has_sunk() && !assisted && is_preset;
            self.levels_beaten.extend(earns_star.then_some(level));
            let losses = self.losses_in_a_row.entry(level).or_default();
            *losses = if won { 0 } else { *losses + 1 };
        }
        if let Rival::HotSeat(second) = &game.rival {
            let pair = [game.player.clone(), second.clone()];
            let wins = self.hot_seats.entry(pair.into()).or_default();
            *wins.entry(game.player.clone()).or_default() += usize::from(won);
            *wins.entry(second.clone()).or_default() += usize::from(!won);
        }
        if !game.rival.faced_the_player() {
            return;
        }
        if !assisted {
            self.streak = if won { self.streak + 1 } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
            self.hit_rates.extend((game.score.shots > 0).then(|| game.score.hit_rate()));
        }
        if !game.fleet.is_empty() {
            self.add_fleet(game.size, game.fleet);
        }
    }

    fn add_fleet(&mut self, size: Size, fleet: SquareSet) {
        let empty = || PlacementCounts { size, fleets: 0, covered: vec![0; size.area()] };
        let counts = self.placements.entry((size.width(), size.height())).or_insert_with(empty);
        counts.fleets += 1;
        let on_board = fleet.iter().filter(|&square| size.contains(square));
        on_board.for_each(|square| counts.covered[size.index(square)] += 1);
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.has_finished_any && self.unsettled == 0
    }

    pub(crate) fn wins(&self) -> usize {
        self.results.values().map(|results| results.wins).sum()
    }

    pub(crate) fn losses(&self) -> usize {
        self.results.values().map(|results| results.losses).sum()
    }

    /// The results that are surely the player's own, which leaves out those of a hot seat.
    fn own_results(&self) -> impl Iterator<Item = (&Matchup, &Results)> {
        self.results.iter().filter(|(matchup, _)| matchup.rival.faced_the_player())
    }

    /// The wins and losses against each opponent, under any rules.
    pub(crate) fn by_rival(&self) -> BTreeMap<&Rival, Results> {
        let mut totals: BTreeMap<&Rival, Results> = BTreeMap::new();
        for (matchup, results) in self.own_results().filter(|it| it.0.rival != Rival::Unnamed) {
            let total = totals.entry(&matchup.rival).or_default();
            total.wins += results.wins;
            total.losses += results.losses;
        }
        totals
    }

    /// Whether the player has sunk this level's fleet without a hint, under one of the presets.
    pub(crate) fn has_beaten(&self, level: Level) -> bool {
        self.levels_beaten.contains(&level)
    }

    /// How many dailies in a row were sunk, up to today's. Until today's is finished, the streak
    /// that ended yesterday is still alive.
    pub(crate) fn daily_streak(&self, today: Date) -> usize {
        let result = |day: &Date| self.dailies.get(day).map(|daily| daily.result);
        let is_open = !result(&today).is_some_and(GameResult::is_final);
        let days = iter::successors(Some(today), |day| day.yesterday().ok());
        days.skip(is_open.into()).take_while(|day| result(day) == Some(GameResult::Won)).count()
    }

    /// Where the player's ships have lain on the size of board that they play most.
    pub(crate) fn placements(&self) -> Option<&PlacementCounts> {
        self.placements.values().max_by_key(|counts| counts.fleets)
    }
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

/// After this many losses in a row to one level, the one below may be offered.
const SEVERAL_LOSSES: usize = 3;

/// How a game that has just ended compares with the player's other games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    /// A sentence that gives the wins and losses so far against this opponent.
    pub(crate) score: Option<String>,
    /// The level that the player has beaten for the first time.
    pub(crate) first_win: Option<Level>,
    /// The level below this opponent, after several losses in a row.
    pub(crate) easier_level: Option<Level>,
    /// The streak that this game makes, if it is a daily that counts.
    pub(crate) daily_streak: usize,
    /// The aim scores of the other games, if this game is charted and so can be compared with them.
    earlier: Option<AimHistory>,
}

impl Standing {
    /// `stats` are those of every other game.
    pub(crate) fn of(game: &GameSummary, mut stats: Stats) -> Self {
        let level = if let Rival::Level(level) = game.rival { Some(level) } else { None };
        let unbeaten = level.filter(|&level| !stats.has_beaten(level));
        let is_charted = game.is_finished() && game.why_not_charted().is_none();
        let earlier = is_charted.then(|| std::mem::take(&mut stats.aim_history));
        stats.add(game, Path::new(""));

        let results = stats.by_rival().remove(&game.rival);
        let name = game.rival.name();
        let is_too_hard = |level: &Level| stats.losses_in_a_row.get(level) >= Some(&SEVERAL_LOSSES);
        let below = |level| Level::all().iter().copied().rfind(|&other| other < level);
        let daily_streak = match game.rival {
            Rival::Solo(Attempt { source: Source::Daily(date), is_practice: false, .. }) => {
                stats.daily_streak(date)
            }
            _ => 0,
        };
        let score =
            results.map(|it| format!("Against {name}: {} won, {} lost.", it.wins, it.losses));
        let first_win = unbeaten.filter(|&level| stats.has_beaten(level));
        let too_hard = level.filter(|level| game.result == GameResult::Lost && is_too_hard(level));
        Self { score, first_win, easier_level: too_hard.and_then(below), daily_streak, earlier }
    }

    /// The cheer for a first win over a level.
    pub(crate) fn occasion(&self) -> Option<String> {
        Some(match self.first_win? {
            Level::Admiral => "You have beaten the Admiral!".into(),
            level => format!("Your first win over the {}!", level.title()),
        })
    }

    /// One line on how the game compares with the player's recent self, if there is anything to
    /// say.
    pub(crate) fn progress(&self, grading: Grading) -> Option<String> {
        self.earlier.as_ref()?.news_of(*grading.grade()?)
    }
}

#[cfg(test)]
mod tests;
