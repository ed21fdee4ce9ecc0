//! Running one game.

use super::Entrant;
use crate::game::{Chart, Fleet, Game, PerSide, Rules, Side};
use crate::io::bot_runner::Forfeit;
use crate::play::bot_protocol::Order;

const CHECKED: &str = "a contestant's answers are checked to be legal";

/// Has a bot fire at a fleet that does not fire back.
pub(super) fn solo(number: u32, seat: &mut Entrant, fleet: Fleet) {
    seat.begin(fleet.rules());
    match sink(seat, &fleet) {
        Ok(shots) => seat.win(shots, Some(fleet)),
        Err(forfeit) => seat.forfeit(number, &forfeit),
    }
}

fn sink(seat: &mut Entrant, fleet: &Fleet) -> Result<usize, Forfeit> {
    let mut chart = Chart::new(fleet.rules());
    while !chart.afloat().is_empty() {
        let report = fleet.answer(seat.fire()?, chart.hits());
        chart.record(report.clone()).expect(CHECKED);
        seat.tell(&Order::Result(report));
    }
    Ok(chart.reports().len())
}

/// A forfeit, and whose it is.
struct Foul {
    by: Side,
    forfeit: Forfeit,
}

/// Plays a whole game. A side that is dealt no fleet places its own.
pub(super) fn duel(
    number: u32,
    seats: &mut PerSide<&mut Entrant>,
    rules: &Rules,
    dealt: PerSide<Option<Fleet>>,
) {
    let mut game = Game::new(rules);
    Side::BOTH.into_iter().for_each(|side| seats[side].begin(rules));
    let winner = match fight(&mut game, seats, dealt) {
        Ok(winner) => {
            seats[winner.other()].lose(game.fleet(winner).cloned());
            winner
        }
        Err(Foul { by, forfeit }) => {
            seats[by].forfeit(number, &forfeit);
            by.other()
        }
    };
    let loser = winner.other();
    seats[winner].win(game.chart(loser).reports().len(), game.fleet(loser).cloned());
}

fn fight(
    game: &mut Game,
    seats: &mut PerSide<&mut Entrant>,
    mut dealt: PerSide<Option<Fleet>>,
) -> Result<Side, Foul> {
    for by in Side::BOTH {
        let fleet = dealt[by].take().map_or_else(|| seats[by].place(), Ok);
        game.place(by, fleet.map_err(|forfeit| Foul { by, forfeit })?).expect(CHECKED);
    }
    while let Some(by) = game.turn() {
        let square = seats[by].fire().map_err(|forfeit| Foul { by, forfeit })?;
        let report = game.fire(by, square).expect(CHECKED);
        seats[by].tell(&Order::Result(report.clone()));
        seats[by.other()].tell(&Order::Incoming(report));
    }
    Ok(game.winner().expect("with both fleets placed, the turns end only with the game"))
}
