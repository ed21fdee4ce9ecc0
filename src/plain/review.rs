//! What the coach has to say, in plain mode.

use super::{Boards, Plain};
use crate::bot::Level;
use crate::coach::review::Review;
use crate::coach::stats::details;
use crate::coach::story::{Debrief, Story};
use crate::session::record::Record;
use crate::session::wording;

/// Completes a review, but leaves out the shots on a board so large that the wait would be noticed.
pub(super) fn without_waiting(record: &Record, review: &mut Review, plain: &Plain) {
    review.complete(record, Review::is_quick(record.rules()), || !plain.machine.has_player_left());
}

/// Adds what the end of a game says to the `lines`, and returns the level that is on offer.
pub(super) fn sum_up(
    record: &Record,
    review: &mut Review,
    plain: &Plain,
    lines: &mut Vec<String>,
) -> Option<Level> {
    let standing = plain.store.standing(record);
    without_waiting(record, review, plain);
    if review.progress().is_none() {
        // If it cannot be kept, the statistics and the drills judge the game themselves.
        let _ = plain.store.keep_review(record, review);
    }
    let debrief = Debrief::of(record, review, &standing);
    lines.extend(debrief.lines.into_iter().map(|(_, line)| line));
    lines.extend(wording::match_score(record).map(|score| format!("Match: {score}.")));
    // A screen reader would say the colour of every square.
    let is_ascii = plain.console.is_ascii() || plain.boards == Boards::WhenAsked;
    let share = debrief.share.map(|share| share.text(is_ascii));
    lines.extend(share.map(|share| format!("\nTo send to a friend:\n{share}\n")));
    debrief.level_to_try
}

pub(super) fn in_full(record: &Record, review: &mut Review, plain: &Plain) -> String {
    review.complete(record, true, || !plain.machine.has_player_left());
    let mut lines = vec![wording::heading(record)];
    lines.extend(Story::of(record, review).report(plain.preferences.letters));
    lines
        .push(format!("To step through every shot, run {}.", plain.machine.command_line("replay")));
    lines.join("\n")
}

pub(super) fn of_latest(plain: &Plain) -> String {
    let found = plain.store.latest_finished();
    let nothing = found.complaint().unwrap_or("No game is finished yet.".into());
    let review = |record: Record| in_full(&record, &mut Review::new(&record.game), plain);
    found.value.map(|saved| plain.store.with_learning(saved)).map_or(nothing, review)
}

pub(super) fn statistics(plain: &Plain) -> String {
    let found = plain.store.stats_with_latest_aim();
    let report = details::report(&found.value, plain.machine.today());
    found.complaint().into_iter().chain(report).collect::<Vec<_>>().join("\n")
}
