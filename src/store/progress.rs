//! What the finished games add up to: the player's statistics, and what the Admiral learns.

use std::path::Path;

use jiff::Timestamp;

use super::{Found, KeptGame, Store, catalog, read_save};
use crate::bot::{Dossier, Level};
use crate::coach::review::Review;
use crate::coach::stats::{GameSummary, Grading, Standing, Stats};
use crate::game::{Chart, Rules};
use crate::session::record::{Opponent, Record, Saved};

/// How many games are graded while the player waits.
const GRADED_AT_ONCE: usize = 8;
/// The Admiral studies this many games, found among at most [`MAX_GAMES_SEARCHED`] of the latest on
/// the same board.
const STUDIED_GAMES: usize = 50;
const MAX_GAMES_SEARCHED: usize = 500;

impl Store {
    pub(crate) fn stats(&self) -> Found<Stats> {
        self.catalog().map(|games| add_up(&games))
    }

    /// The statistics, after grading a few of the newest games that have no grade.
    pub(crate) fn stats_with_latest_aim(&self) -> Found<Stats> {
        let mut found = self.stats();
        let history = &mut found.value.aim_history;
        for _ in 0..GRADED_AT_ONCE {
            let Some(file) = history.next_ungraded() else { break };
            history.fill(self.grade(file));
        }
        found
    }

    /// How a game that has just ended compares with the player's other games, even if it was not
    /// saved.
    pub(crate) fn standing(&self, ended: &Record) -> Standing {
        let (ended, mut games) = (GameSummary::of(ended), self.catalog().value);
        // If the game was saved, it is taken out of the list, so as not to be compared with itself.
        let key = |game: &GameSummary| (game.shots_hash, game.moves, game.result);
        let saved_at = games.iter().rposition(|game| key(&game.summary) == key(&ended));
        let ended = saved_at.map_or(ended, |at| *games.remove(at).summary);
        Standing::of(&ended, add_up(&games))
    }

    /// Reviews the player's shots in a saved game, unless that would take long, and keeps the
    /// result.
    pub(crate) fn grade(&self, save: &Path) -> Grading {
        match read_save(save) {
            Ok(record) if Review::is_quick(record.rules()) => {
                self.keep_grade(&record, &Review::of_shots(&record.game, record.side()))
            }
            _ => Grading::NoAim,
        }
    }

    /// Caches the grade from a review, and returns it.
    pub(super) fn keep_grade(&self, record: &Record, review: &Review) -> Grading {
        let grading = Grading::of(review, record.side());
        self.cache_grade(record.shots_hash(), grading);
        grading
    }

    /// The habits that the player has shown in their latest finished games with this board and
    /// these ships.
    pub(crate) fn study(&self, rules: &Rules) -> Dossier {
        self.study_until(rules, Timestamp::MAX)
    }

    /// Adds to a record what the Admiral knew as the game began. A finished save does not hold
    /// that, so it is learned again from the player's games that had ended by then.
    pub(crate) fn with_learning(&self, Saved { file, mut record }: Saved) -> Record {
        let began = catalog::began(&file).filter(|_| record.has_studied && self.holds(&file));
        if let (Some(began), Opponent::Computer(computer)) = (began, &mut record.opponent) {
            computer.dossier = self.study_until(record.game.rules(), began);
        }
        record
    }

    /// Like [`Self::study`], but only from the games that ended before this time.
    fn study_until(&self, rules: &Rules, until: Timestamp) -> Dossier {
        let may_be_studied = |KeptGame { summary: game, time, .. }: &&KeptGame| {
            let is_duel = game.rival.faced_the_player() && !game.fleet.is_empty();
            is_duel && game.is_finished() && game.size == rules.size() && *time < Some(until)
        };
        let games = self.catalog().value;
        let latest = games.iter().rev().filter(may_be_studied).take(MAX_GAMES_SEARCHED);
        let records: Vec<Record> = latest
            .filter_map(|game| read_save(&game.file).ok())
            .filter(|record| record.rules().ships() == rules.ships())
            .take(STUDIED_GAMES)
            .collect();
        let (mut dossier, no_shots) = (Dossier::default(), Chart::new(rules));
        for record in records.iter().rev() {
            let (game, player) = (&record.game, record.side());
            // The Admiral learns from the shots at the player's fleet only if it fired them itself.
            let is_admiral = record.level() == Some(Level::Admiral);
            let fired = if is_admiral { game.chart(player) } else { &no_shots };
            dossier.observe_game(game.fleet(player), fired, game.chart(player.other()));
        }
        dossier
    }
}

/// The statistics of these games, which must be in the order that they ended.
pub(super) fn add_up(games: &[KeptGame]) -> Stats {
    let mut stats = Stats::default();
    games.iter().for_each(|game| stats.add(&game.summary, &game.file));
    stats
}
