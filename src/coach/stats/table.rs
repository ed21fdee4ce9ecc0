//! The statistics in words, for the screen and the command alike.

use unicode_width::UnicodeWidthStr;

use super::{Matchup, Results, Stats};
use crate::game::text;
use crate::session::wording;

/// The opponent's column gives up room to long counts, so that the table stays this wide.
const TABLE_WIDTH: usize = 51;
const MIN_OPPONENT_WIDTH: usize = 8;
const RULES_WIDTH: usize = 12;
/// For won, lost, best and mean, each with the space before it.
const MIN_FIGURE_WIDTHS: [usize; 4] = [5, 5, 5, 6];

impl Stats {
    /// The wins and losses, and the streaks, a sentence each.
    pub(crate) fn totals(&self) -> [String; 2] {
        let (wins, losses) = (self.wins(), self.losses());
        let games = wording::count(wins + losses + self.unsettled, "game");
        let unsettled = match self.unsettled {
            0 => String::new(),
            unsettled => format!(", {unsettled} unsettled"),
        };
        [
            format!("{games}: {wins} won, {losses} lost{unsettled}."),
            format!("Wins in a row without hints: {}. Best: {}.", self.streak, self.best_streak),
        ]
    }

    /// The results as lines of a table, its heading first and the assisted games last.
    pub(crate) fn table(&self) -> Vec<String> {
        self.table_within(TABLE_WIDTH)
    }

    /// The same, narrower if it must be and can be.
    pub(crate) fn table_within(&self, room: usize) -> Vec<String> {
        let mut widths = MIN_FIGURE_WIDTHS;
        for results in self.results.values() {
            for (width, figure) in widths.iter_mut().zip(figures(results)) {
                *width = (*width).max(1 + figure.len());
            }
        }
        let taken = 1 + RULES_WIDTH + widths.iter().sum::<usize>();
        let room = room.min(TABLE_WIDTH).saturating_sub(taken).max(MIN_OPPONENT_WIDTH);
        let headings = ["Won", "Lost", "Best", "Mean"].map(String::from);
        let mut lines = vec![line(&padded("Opponent", room), "Rules", headings, widths)];
        let unassisted = self.results.keys().filter(|matchup| !matchup.assisted).count();
        for (index, (Matchup { opponent, rules, .. }, results)) in self.results.iter().enumerate() {
            if index == unassisted {
                lines.push("Assisted by hints:".into());
            }
            lines.push(line(&padded(opponent, room), rules, figures(results), widths));
        }
        lines
    }
}

fn figures(results: &Results) -> [String; 4] {
    [
        results.wins.to_string(),
        results.losses.to_string(),
        results.best_shots().map_or("-".into(), |shots| shots.to_string()),
        results.mean_shots().map_or("-".into(), |shots| format!("{shots:.1}")),
    ]
}

/// Cut or padded to this many columns. Some letters take two.
fn padded(name: &str, columns: usize) -> String {
    let mut cuts = (0..=columns).rev().map(|letters| text::cut(name, letters));
    let name = cuts.find(|cut| cut.width() <= columns).unwrap_or_default();
    format!("{name}{}", " ".repeat(columns - name.width()))
}

fn line(opponent: &str, rules: &str, figures: [String; 4], widths: [usize; 4]) -> String {
    let mut line = format!("{opponent} {rules:<RULES_WIDTH$}");
    for (figure, width) in figures.iter().zip(widths) {
        line += &format!("{figure:>width$}");
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_fit_any_count() {
        let mut stats = Stats::default();
        for (opponent, wins, losses) in
            [("Admiral", 0, 10_000), ("Zoe\u{308}", 1_234_567, 3), ("海海海海海海海海", 1, 2)]
        {
            let (opponent, rules) = (opponent.into(), "Custom 10x10".into());
            let results = Results { wins, losses, ..Results::default() };
            stats.results.insert(Matchup { assisted: false, opponent, rules }, results);
        }
        let expected = [
            "Opponent      Rules            Won  Lost Best  Mean",
            "Admiral       Custom 10x10       0 10000    -     -",
            "Zoe\u{308}           Custom 10x10 1234567     3    -     -",
            "海海海海海海  Custom 10x10       1     2    -     -",
        ];
        assert_eq!(stats.table(), expected);
    }
}
