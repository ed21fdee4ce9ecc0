//! What the coach has to say, in plain mode.

use super::Plain;
use crate::coach::review::{Review, Summary, report};
use crate::coach::stats::details;
use crate::session::record::Record;

/// A few words on each player's aim, if the board is small enough to review without a noticeable wait.
pub(super) fn in_brief(record: &Record, review: &mut Review, plain: &Plain) -> Vec<String> {
    let mut lines = Vec::new();
    for side in record.players().into_iter().filter(|_| Review::is_quick(record.rules())) {
        review.complete(review.shot_steps(side), || !plain.machine.has_player_left());
        if let Some(summary) = Summary::of(record, review, side) {
            lines.push(summary.verdict());
            lines.extend(summary.tip());
            // If it cannot be kept, the statistics and the drills judge the game themselves.
            let _ = plain.store.keep_review(record, review);
        }
    }
    lines
}

/// The verdict and the worst shots of each player.
pub(super) fn in_full(record: &Record, review: &mut Review, plain: &Plain) -> String {
    let mut lines = vec![report::heading(record)];
    for side in record.players() {
        review.complete(review.steps(side), || !plain.machine.has_player_left());
        lines.extend(report::opening(record, review, side, plain.preferences.letters));
    }
    lines.push(format!("For every shot, run {}.", plain.machine.command_line("review")));
    lines.join("\n")
}

pub(super) fn of_latest(plain: &Plain) -> String {
    let found = plain.store.latest_finished();
    let nothing = found.complaint().unwrap_or("No game is finished yet.".into());
    let review = |record: Record| in_full(&record, &mut Review::new(&record.game), plain);
    found.value.map(|saved| saved.record).map_or(nothing, review)
}

pub(super) fn statistics(plain: &Plain) -> String {
    let found = plain.store.stats_with_latest_aim();
    let report = details::report(&found.value, plain.machine.today());
    found.complaint().into_iter().chain(report).collect::<Vec<_>>().join("\n")
}
