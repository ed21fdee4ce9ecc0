//! What the Admiral may learn from the player's saved games.

use super::{Store, parse};
use crate::bot::Dossier;
use crate::game::Rules;
use crate::play::record::Record;

/// The Admiral studies this many fleets, found among at most [`STUDY_REACH`] of the latest games.
const STUDIED_FLEETS: usize = 50;
const STUDY_REACH: usize = 500;

impl Store {
    /// What the player's latest finished games on this board, with these ships, give away.
    pub(crate) fn study(&self, rules: &Rules) -> Dossier {
        let fleets: Vec<_> = (self.files().iter().rev().take(STUDY_REACH))
            .filter_map(|file| parse(file).ok().filter(Record::is_finished))
            .filter_map(|record| record.game.fleet(record.you()?).cloned())
            .filter(|fleet| fleet.rules().size() == rules.size())
            .filter(|fleet| fleet.rules().ships() == rules.ships())
            .take(STUDIED_FLEETS)
            .collect();
        let mut dossier = Dossier::default();
        fleets.iter().rev().for_each(|fleet| dossier.observe(fleet));
        dossier
    }
}
