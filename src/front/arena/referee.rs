//! Running one game.

use super::Entrant;
use crate::game::{Chart, Fleet, Game, PerSide, Rules, Side};
use crate::io::bot_runner::Forfeit;
use crate::play::bot_protocol::Order;

const CHECKED: &str = "a runner's answers are checked to be legal";

/// How a lone bot fared against one fleet.
#[derive(Debug)]
pub(super) struct SoloGame {
    pub(super) fleet: Fleet,
    pub(super) chart: Chart,
    pub(super) forfeit: Option<Forfeit>,
}

/// A forfeit, and whose it is.
struct Foul {
    by: Side,
    forfeit: Forfeit,
}

/// Has a bot fire at a fleet that does not fire back.
pub(super) fn solo(number: u32, entrant: &mut Entrant, fleet: Fleet) -> SoloGame {
    let mut chart = Chart::new(fleet.rules());
    entrant.begin(fleet.rules());
    let forfeit = sink(entrant, &fleet, &mut chart).err();
    match &forfeit {
        None => entrant.win(chart.reports().len(), Some(fleet.clone())),
        Some(forfeit) => entrant.forfeit(number, forfeit),
    }
    SoloGame { fleet, chart, forfeit }
}

fn sink(entrant: &mut Entrant, fleet: &Fleet, chart: &mut Chart) -> Result<(), Forfeit> {
    while !chart.afloat().is_empty() {
        let report = fleet.answer(entrant.fire()?, chart.hits());
        chart.record(report.clone()).expect(CHECKED);
        entrant.tell(&Order::Result(report));
    }
    Ok(())
}

/// Plays a whole game. A side that is dealt no fleet places its own.
pub(super) fn duel(
    number: u32,
    entrants: &mut PerSide<&mut Entrant>,
    rules: &Rules,
    dealt: PerSide<Option<Fleet>>,
) -> Game {
    let mut game = Game::new(rules);
    for side in Side::BOTH {
        entrants[side].begin(rules);
    }
    let winner = match play_to_the_end(&mut game, entrants, dealt) {
        Ok(winner) => {
            entrants[winner.other()].lose(game.fleet(winner).cloned());
            winner
        }
        Err(Foul { by, forfeit }) => {
            entrants[by].forfeit(number, &forfeit);
            game.forfeit(by, forfeit.to_string());
            by.other()
        }
    };
    let loser = winner.other();
    entrants[winner].win(game.chart(loser).reports().len(), game.fleet(loser).cloned());
    game
}

/// Returns the winner.
fn play_to_the_end(
    game: &mut Game,
    entrants: &mut PerSide<&mut Entrant>,
    mut dealt: PerSide<Option<Fleet>>,
) -> Result<Side, Foul> {
    for by in Side::BOTH {
        let fleet = match dealt[by].take() {
            Some(fleet) => fleet,
            None => entrants[by].place().map_err(|forfeit| Foul { by, forfeit })?,
        };
        game.place(by, fleet).expect(CHECKED);
    }
    while let Some(by) = game.turn() {
        let square = entrants[by].fire().map_err(|forfeit| Foul { by, forfeit })?;
        let report = game.fire(by, square).expect(CHECKED);
        entrants[by].tell(&Order::Result(report.clone()));
        entrants[by.other()].tell(&Order::Incoming(report));
    }
    Ok(game.winner().expect("with both fleets placed, the turns end only with the game"))
}
