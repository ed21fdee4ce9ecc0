//! What the latest game means beside all the others.

use jiff::civil::Date;

use super::Stats;
use crate::bot::Level;
use crate::game::Ending;
use crate::session::record::Record;
use crate::session::solo::{Attempt, Source};
use crate::session::wording;

impl Stats {
    /// Whether the player has sunk this level's fleet without a hint.
    pub(crate) fn has_beaten(&self, level: Level) -> bool {
        self.levels_beaten.contains(&level)
    }

    /// How many dailies in a row were sunk on their day, up to and including this one.
    pub(crate) fn daily_streak(&self, last: Date) -> usize {
        let days = std::iter::successors(Some(last), |day| day.yesterday().ok());
        days.take_while(|day| self.dailies_sunk.contains(day)).count()
    }

    /// The streak that this game makes, if it is a daily that counts.
    pub(crate) fn streak_after(&self, record: &Record) -> usize {
        match record.attempt() {
            Some(&Attempt { source: Source::Daily(date), is_practice: false, .. }) => {
                self.daily_streak(date)
            }
            _ => 0,
        }
    }

    /// The score against the game's opponent, and any record that it set, a sentence each. The game
    /// must be among those counted.
    pub(crate) fn standing(&self, record: &Record) -> Vec<String> {
        if record.attempt().is_some() {
            let days = self.streak_after(record);
            return Vec::from_iter(
                (days > 0).then(|| format!("Streak: {}.", wording::count(days, "day"))),
            );
        }
        let Some(you) = record.you() else { return Vec::new() };
        let opponent = record.opponent_name().to_string();
        let against = self.results.iter().filter(|(matchup, _)| matchup.opponent == opponent);
        let wins: usize = against.clone().map(|(_, results)| results.wins).sum();
        let losses: usize = against.map(|(_, results)| results.losses).sum();

        let mut sentences = Vec::new();
        if wins + losses > 0 {
            sentences.push(format!("Against {opponent}: {wins} won, {losses} lost."));
        }
        let has_sunk = record.game.ending() == Some(&Ending::Victory { winner: you });
        if let Some(before) = self.best_beaten(record).filter(|_| has_sunk && !record.assisted[you])
        {
            sentences.push(format!("A personal best! It was {before} shots."));
        }
        sentences
    }

    /// The best of the other unassisted games under the same rules, if this game took fewer shots.
    /// House rules are left out, since one title covers many.
    fn best_beaten(&self, record: &Record) -> Option<usize> {
        record.rules().preset()?;
        let (rules, shots) =
            (wording::rules_title(record.rules()), record.score(record.side()).shots);
        let alike = self.results.iter().filter(|(matchup, _)| {
            !matchup.assisted
                && matchup.rules == rules
                && !matchup.opponent.ends_with(super::HOT_SEAT)
        });
        let mut games: Vec<usize> =
            alike.flat_map(|(_, results)| &results.sinkings).copied().collect();
        games.sort_unstable();
        match games[..] {
            [best, next, ..] if best == shots && next > shots => Some(next),
            _ => None,
        }
    }
}
