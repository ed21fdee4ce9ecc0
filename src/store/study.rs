//! What the Admiral may learn from the player's saved games.

use super::Store;
use super::save_file::parse;
use crate::bot::Dossier;
use crate::coach::stats::GameSummary;
use crate::game::{Chart, Rules};
use crate::session::record::Record;

/// The Admiral studies this many games, found among at most [`STUDY_REACH`] of the latest on
/// the same board.
const STUDIED_GAMES: usize = 50;
const STUDY_REACH: usize = 500;

impl Store {
    /// What the player's latest finished games against an opponent, on this board and with these
    /// ships, give away.
    pub(crate) fn study(&self, rules: &Rules) -> Dossier {
        let is_duel_here = |game: &GameSummary| {
            let is_duel = game.rival.faced_the_player() && !game.fleet.is_empty();
            is_duel && game.is_finished() && game.size == rules.size()
        };
        let games = self.catalog().value.games;
        let records: Vec<Record> = (games.iter().rev().filter(|game| is_duel_here(&game.summary)))
            .take(STUDY_REACH)
            .filter_map(|game| parse(&game.file).ok())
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
    let no_shots = Chart::new(record.rules());
    let fired = if record.is_against_admiral() { game.chart(player) } else { &no_shots };
    dossier.observe_game(game.fleet(player), fired, game.chart(player.other()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Level;
    use crate::game::Side;
    use crate::outside_bot::BotSpec;
    use crate::outside_bot::{Answer, Engine, Order};
    use crate::store::{Home, Slot};
    use crate::testing::mini_record;

    /// Every later version must open this, unchanged.
    const SAMPLE: &str = include_str!("../../tests/saves/version-1-admiral-games.txt");

    #[test]
    fn a_save_that_remembers_games_opens_whole() {
        let record: Record = SAMPLE.parse().unwrap();
        assert_eq!(record.computer().unwrap().dossier.fleets(), 2);
        assert_eq!(record.to_string(), SAMPLE);
    }

    #[test]
    fn a_save_teaches_what_the_game_itself_taught() {
        let rules = Rules::mini();
        let mut record = Record::against(BotSpec::Level(Level::Admiral), 1, &rules, None);
        record.game = mini_record("A1 D1 B1 B3 C1 D3 A3 D4 B3").game;
        let home = tempfile::tempdir().unwrap();
        let store = Store::new(&Home::at(home.path()));
        Slot::new(store.clone()).save(record.clone()).unwrap();

        let mut live = Engine::new(Level::Admiral, 0, Dossier::default());
        live.obey(&Order::Game(rules.clone())).unwrap();
        for shot in record.game.shots() {
            let order = if shot.by == Side::Second { Order::Result } else { Order::Incoming };
            live.obey(&order(shot.report.clone())).unwrap();
        }
        let fleet = record.game.fleet(Side::First).cloned();
        live.obey(&Order::Over { won: false, fleet }).unwrap();

        let next_game = |mut engine: Engine| -> Vec<Option<Answer>> {
            let orders = [Order::Game(rules.clone()), Order::Place, Order::Fire];
            orders.iter().map(|order| engine.obey(order).unwrap()).collect()
        };
        let studied = next_game(Engine::new(Level::Admiral, 1, store.study(&rules)));
        assert_eq!(studied, next_game(live));
        assert_ne!(studied, next_game(Engine::new(Level::Admiral, 1, Dossier::default())));
    }
}
