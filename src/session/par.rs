//! Bots firing at a fleet that does not fire back. The Admiral's number of shots is the fleet's
//! par.

use crate::bot::{Bot, Level};
use crate::game::{Chart, Fleet, Game, Rules, Side, Symmetry};

/// The mean number of shots that the Admiral needs for this fleet, knowing nothing of its owner.
pub(crate) fn of(fleet: &Fleet) -> f64 {
    let bots = admirals(fleet.rules());
    bots.iter().map(|bot| play(fleet, bot).shots().len()).sum::<usize>() as f64 / bots.len() as f64
}

/// One Admiral for each way of turning or mirroring the board: eight if it is square, and otherwise
/// four. Between them they give a fleet and its mirror image the same par.
pub(crate) fn admirals(rules: &Rules) -> Vec<Bot> {
    let (size, chart) = (rules.size(), Chart::new(rules));
    // A bot's seed decides which way it turns the board, so seeds are tried until one fits.
    let facing = |way: Symmetry| {
        (0..).map(|seed| Bot::new(Level::Admiral, seed)).find(|bot| bot.facing(&chart) == way)
    };
    (0..Symmetry::count(size)).filter_map(|way| facing(Symmetry::new(size, way))).collect()
}

/// A whole game of this level against a random fleet, or `None` if no fleet fits the rules.
pub(crate) fn against_random_fleet(rules: &Rules, level: Level, seed: u64) -> Option<Game> {
    let fleet = Bot::new(Level::Random, seed).place(rules).ok()?;
    Some(play(&fleet, &Bot::new(level, seed)))
}

/// A whole game of this bot against this fleet.
pub(crate) fn play(fleet: &Fleet, bot: &Bot) -> Game {
    let mut game = Game::solo(fleet.clone());
    while game.turn().is_some() {
        take_turn(&mut game, bot);
    }
    game
}

/// Fires the bot's next shot or volley, in a solo game that is not over.
pub(crate) fn take_turn(game: &mut Game, bot: &Bot) {
    let mut volley = Vec::new();
    for _ in 0..game.shots_at_once() {
        volley.extend(bot.aim_in_volley(game.chart(Side::Second), &volley));
    }
    game.fire_all(Side::First, &volley).expect("a bot's shots are legal");
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::{rules, square};

    #[test]
    fn the_board_is_faced_each_way_once() {
        for (rules, ways) in [(Rules::classic(), 8), (rules("9x6", "3,2"), 4)] {
            let (bots, chart) = (admirals(&rules), Chart::new(&rules));
            let images: HashSet<_> =
                bots.iter().map(|bot| bot.facing(&chart).square(square("B1"))).collect();
            assert_eq!((bots.len(), images.len()), (ways, ways));
        }
    }
}
