//! The statistics as lines of text, for the command and for plain mode.

use super::{AimHistory, Stats, means};
use crate::coach;
use crate::game::Letters;
use crate::session::{text_board, wording};

const TREND_POINTS: usize = 10;

impl Stats {
    pub(crate) fn report(&self) -> Vec<String> {
        if self.is_empty() {
            return vec!["No finished games yet.".into()];
        }
        let mut paragraphs = vec![self.totals().to_vec(), aim(&self.aim_history)];
        if !self.results.is_empty() {
            paragraphs.push(self.table());
        }
        let rates: Vec<_> = self.trend(TREND_POINTS).into_iter().map(wording::percent).collect();
        if !rates.is_empty() {
            paragraphs.push(vec![format!("Hit rate, oldest games first: {}", rates.join(" "))]);
        }
        if let Some(placements) = self.placements() {
            let games = wording::count(placements.fleets, "game");
            let share = |square| format!("{:.0}", placements.share(square) * 100.0);
            let map = text_board::draw(placements.size, Letters::Columns, 3, share);
            paragraphs.push(vec![format!("Where your ships lay in {games}, in per cent:"), map]);
        }
        paragraphs.retain(|lines| !lines.is_empty());
        paragraphs.join(&String::new())
    }
}

fn aim(history: &AimHistory) -> Vec<String> {
    let Some(aim) = history.recent_aim() else { return Vec::new() };
    let games = history.recent_games();
    let trend = means(&history.aims(), TREND_POINTS);
    let trend: Vec<String> = trend.iter().map(|aim| format!("{aim:.0}")).collect();
    let mut lines = vec![
        format!("Your aim in your {games} was worth {aim:.1} shots."),
        format!("That is {}.", coach::place_on_scale(aim)),
        format!("Aim, oldest games first: {}", trend.join(" ")),
    ];
    for (mistake, times) in history.recent_lessons() {
        let (habit, times) = (wording::capital(&mistake.habit()), wording::count(times, "time"));
        lines.push(format!("{habit}: {times}. {}", mistake.cure()));
    }
    if history.ungraded() > 0 {
        let games = wording::count(history.ungraded(), "older game");
        lines.push(format!("Not yet measured: {games}. Each look at the statistics does more."));
    }
    lines
}
