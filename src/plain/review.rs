//! What the coach has to say, in plain mode.

use crate::coach::review::{Review, report, summary};
use crate::game::{Rules, Side};
use crate::machine::Machine;
use crate::session::record::Record;
use crate::store::Store;

/// The aim of each player, if the game is small enough to review without a noticeable wait.
pub(super) fn aims(record: &Record, machine: &dyn Machine) -> Vec<String> {
    let (rules, classic) = (record.rules(), Rules::classic());
    if rules.size().area() > classic.size().area() || rules.ships().len() > classic.ships().len() {
        return vec!["Type review for your aim and lessons.".into()];
    }
    let mut review = Review::new(&record.game);
    let aim = |side: Side| {
        let tasks = review.shot_tasks(side);
        review.complete(tasks, || !machine.has_player_left());
        Some(summary::aim(record, side, review.aim(side)?))
    };
    record.players().into_iter().filter_map(aim).collect()
}

/// The verdict and the worst shots of each player.
pub(super) fn of(record: &Record, machine: &dyn Machine) -> String {
    let mut review = Review::new(&record.game);
    let mut lines = vec![report::heading(record)];
    for side in record.players() {
        let tasks = review.tasks(side);
        review.complete(tasks, || !machine.has_player_left());
        lines.extend(report::opening(record, &review, side));
    }
    lines.push("For every shot, run battleship review.".into());
    lines.join("\n")
}

pub(super) fn of_latest(store: &Store, machine: &dyn Machine) -> String {
    let found = store.latest_finished();
    let nothing = found.complaint().unwrap_or("No game is finished yet.".into());
    found.value.map_or(nothing, |saved| of(&saved.record, machine))
}

pub(super) fn statistics(store: &Store) -> String {
    let found = store.stats_with_latest_aim();
    found.complaint().into_iter().chain(found.value.report()).collect::<Vec<_>>().join("\n")
}
