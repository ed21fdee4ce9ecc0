//! The statistics in words, for the screen and the command alike.

use super::{Matchup, Stats};
use crate::play::wording;

impl Stats {
    /// The wins and losses, and the streaks, a sentence each.
    pub(crate) fn totals(&self) -> [String; 2] {
        let (wins, losses) = (self.wins(), self.losses());
        [
            format!("{}: {wins} won, {losses} lost.", wording::count(wins + losses, "game")),
            format!("Wins in a row without hints: {}. Best: {}.", self.streak, self.best_streak),
        ]
    }

    /// The results as lines of a table, its heading first and the assisted games last.
    pub(crate) fn table(&self) -> Vec<String> {
        let line = |[opponent, rules, wins, losses, best, mean]: [&str; 6]| {
            format!("{opponent:<17.17} {rules:<12}{wins:>5}{losses:>5}{best:>5}{mean:>6}")
        };
        let mut lines = vec![line(["Opponent", "Rules", "Won", "Lost", "Best", "Mean"])];
        let unassisted = self.results.keys().filter(|matchup| !matchup.assisted).count();
        for (index, (Matchup { opponent, rules, .. }, results)) in self.results.iter().enumerate() {
            if index == unassisted {
                lines.push("Assisted by hints:".into());
            }
            let [wins, losses] = [results.wins, results.losses].map(|games| games.to_string());
            let best = results.best_shots().map_or("-".into(), |shots| shots.to_string());
            let mean = results.mean_shots().map_or("-".into(), |shots| format!("{shots:.1}"));
            lines.push(line([opponent, rules, &wins, &losses, &best, &mean]));
        }
        lines
    }
}
