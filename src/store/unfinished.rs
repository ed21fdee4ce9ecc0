//! Choosing the game to carry on.

use super::{Found, KeptGame, Store, lock, recent};
use crate::coach::stats::{GameResult, Stats};
use crate::session::record::{Record, Remote, Saved};

/// How far behind one seat's save of a network game the other seat's is looked for.
const OTHER_SEAT_REACH: usize = 20;

impl Store {
    /// The game that a menu offers to continue, and the statistics that it shows. A game that only
    /// needs settling may never be settled, so it is offered just until another is played.
    pub(crate) fn unfinished_and_stats(&self) -> Found<(Option<Saved>, Stats)> {
        let mut found = self.catalog();
        found.skipped.extend(self.lock_fault());
        found.map(|catalog| {
            let stats = catalog.stats();
            (first_unfinished(&self.by_last_played(catalog.games), 1), stats)
        })
    }

    /// The game that `resume` carries on or settles, however long ago it was played.
    pub(crate) fn game_to_resume(&self) -> Found<Option<Saved>> {
        let (mut found, folder) = (self.catalog(), self.folder.as_deref().filter(|at| at.is_dir()));
        found.skipped.extend(self.lock_fault());
        // Two windows that resume at the same moment must not choose the same seat.
        let _held_until_noted = folder.and_then(lock::acquire);
        let found = found.map(|all| first_unfinished(&self.by_last_played(all.games), usize::MAX));
        if let (Some(saved), Some(folder)) = (&found.value, folder)
            && saved.record.remote().is_some()
        {
            let _ = recent::note_played(folder, &saved.file);
        }
        found
    }
}

/// The first game to play on, or to settle if it is among the `latest_to_settle`.
fn first_unfinished(games: &[KeptGame], latest_to_settle: usize) -> Option<Saved> {
    games.iter().enumerate().find_map(|(index, game)| {
        let is_wanted = match game.summary.result {
            GameResult::Playing { .. } => true,
            GameResult::Unsettled => index < latest_to_settle,
            GameResult::Won | GameResult::Lost => {
                game.summary.awaits_receipt && index < latest_to_settle
            }
        };
        let saved = is_wanted.then(|| game.open().ok())??;
        other_seat(&saved.record, &games[index + 1..]).or(Some(saved))
    })
}

/// The other player's save of a network game, if both play from this folder. It was played less
/// recently, so its seat is the one that no window has taken.
fn other_seat(record: &Record, earlier: &[KeptGame]) -> Option<Saved> {
    let ours = record.remote()?;
    let is_other_seat = |theirs: &Remote| {
        theirs.invitation.seat != ours.invitation.seat
            && theirs.invitation.code == ours.invitation.code
            && theirs.number == ours.number
    };
    let mut saves = earlier.iter().take(OTHER_SEAT_REACH).filter_map(|game| game.open().ok());
    saves.find(|saved| saved.record.remote().is_some_and(is_other_seat))
}
