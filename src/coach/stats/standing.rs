//! What a game that has just ended means beside all the others.

use std::path::Path;

use super::aim_history::{AimHistory, Course, FEW};
use super::{GameResult, GameSummary, Grading, Rival, Stats};
use crate::bot::Level;
use crate::session::solo::{Attempt, Source};
use crate::session::wording;

/// After this many losses in a row to one level, the one below may be offered.
const SEVERAL_LOSSES: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    /// The results so far against this opponent.
    pub(crate) score: Option<String>,
    /// The level that the player has beaten for the first time.
    pub(crate) first_win: Option<Level>,
    pub(crate) easier_level: Option<Level>,
    /// The streak that this game makes, if it is a daily that counts.
    pub(crate) daily_streak: usize,
    /// The other games' aim, if this one's can be compared with it.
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
        Self {
            score: results
                .map(|it| format!("Against {name}: {} won, {} lost.", it.wins, it.losses)),
            first_win: unbeaten.filter(|&level| stats.has_beaten(level)),
            easier_level: level
                .filter(|it| game.result == GameResult::Lost && is_too_hard(it))
                .and_then(below),
            daily_streak,
            earlier,
        }
    }

    pub(crate) fn occasion(&self) -> Option<String> {
        Some(match self.first_win? {
            Level::Admiral => "You have beaten the Admiral!".into(),
            level => format!("Your first win over the {}!", level.title()),
        })
    }

    /// One line on how the game compares with the player's recent self, if there is anything to say.
    pub(crate) fn progress(&self, grading: Grading) -> Option<String> {
        let (earlier, &grade) = self.earlier.as_ref().zip(grading.grade())?;
        let (aims, history) = (earlier.aims(), earlier.followed_by(grade));
        let best = aims.iter().copied().reduce(f64::min).filter(|_| aims.len() >= FEW)?;
        if grade.aim.round() < best.round() {
            let since = match earlier.has_gaps() {
                true => format!("in {}", wording::count(aims.len() + 1, "game")),
                false => "yet".into(),
            };
            return Some(format!("Your best aim score {since}: {:.0}!", grade.aim));
        }
        if let Some(mistake) = history.habit_shaken() {
            return Some(format!("You have shaken a habit: {}.", mistake.habit()));
        }
        let trend =
            history.trend().filter(|it| it.course == Course::Better && grade.aim < it.before)?;
        Some(format!("Your aim score is {:.0} lately, down from {:.0}.", trend.now, trend.before))
    }
}
