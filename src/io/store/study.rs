//! What the Admiral may learn from the player's saved games.

use super::{Store, parse};
use crate::bot::{Dossier, Level};
use crate::game::{Chart, Rules};
use crate::play::bot_protocol::BotSpec;
use crate::play::record::Record;

/// The Admiral studies this many games, found among at most [`STUDY_REACH`] of the latest.
const STUDIED_GAMES: usize = 50;
const STUDY_REACH: usize = 500;

impl Store {
    /// What the player's latest finished games on this board, with these ships, give away.
    pub(crate) fn study(&self, rules: &Rules) -> Dossier {
        let records: Vec<Record> = (self.files().iter().rev().take(STUDY_REACH))
            .filter_map(|file| parse(file).ok())
            .filter(|record| record.is_finished() && record.you().is_some())
            .filter(|record| record.rules().size() == rules.size())
            .filter(|record| record.rules().ships() == rules.ships())
            .take(STUDIED_GAMES)
            .collect();
        let mut dossier = Dossier::default();
        for record in records.iter().rev() {
            learn(&mut dossier, record);
        }
        dossier
    }
}

/// The player's fleet and shots tell whoever the opponent was. The shots at the player are the
/// Admiral's own search only if it fired them.
fn learn(dossier: &mut Dossier, record: &Record) {
    let (game, player) = (&record.game, record.side());
    let admiral = BotSpec::Level(Level::Admiral);
    let was_admiral = record.computer().is_some_and(|computer| computer.bot == admiral);
    let no_shots = Chart::new(record.rules());
    let fired = if was_admiral { game.chart(player) } else { &no_shots };
    dossier.observe_game(game.fleet(player), fired, game.chart(player.other()));
}
