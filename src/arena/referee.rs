//! Running one game.

use super::entrant::Entrant;
use crate::game::{Fleet, Game, PerSide, Report, Rules, Side};
use crate::outside_bot::Order;
use crate::outside_bot::process::Forfeit;

const CHECKED: &str = "a runner's answers are checked to be legal";

/// A forfeit, and whose it is.
struct Foul {
    by: Side,
    forfeit: Forfeit,
}

/// Has a bot fire at a fleet that does not fire back.
pub(super) fn solo(number: u32, entrant: &mut Entrant, fleet: Fleet) -> Game {
    let mut game = Game::solo(fleet.clone());
    entrant.begin(game.rules());
    while game.turn().is_some() {
        if let Err(forfeit) = take_shots(entrant, Side::First, &mut game) {
            entrant.forfeit(number, &forfeit);
            game.forfeit(Side::First, forfeit.to_string());
            return game;
        }
    }
    entrant.win(game.chart(Side::Second), Some(fleet));
    game
}

/// Asks for a shot, or for every shot of a volley, and only then tells the bot what they did.
fn take_shots(entrant: &mut Entrant, side: Side, game: &mut Game) -> Result<Vec<Report>, Forfeit> {
    let squares =
        (0..game.shots_at_once()).map(|_| entrant.fire()).collect::<Result<Vec<_>, _>>()?;
    let reports = game.fire_all(side, &squares).expect(CHECKED);
    for report in &reports {
        entrant.tell(&Order::Result(report.clone()));
    }
    Ok(reports)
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
    entrants[winner].win(game.chart(loser), game.fleet(loser).cloned());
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
        for report in take_shots(entrants[by], by, game).map_err(|forfeit| Foul { by, forfeit })? {
            entrants[by.other()].tell(&Order::Incoming(report));
        }
    }
    Ok(game.winner().expect("with both fleets placed, the turns end only with the game"))
}
