//! How many shots the Admiral needs for a fleet.

use crate::bot::{Bot, Level};
use crate::game::{Fleet, Game, Side};

/// Enough to face the board most ways, and few enough to play in a moment.
const GAMES: u64 = 8;

/// The mean over a fixed set of seeds, for an Admiral that has never met the fleet's owner.
pub(crate) fn of(fleet: &Fleet) -> f64 {
    let shots = (0..GAMES).map(|seed| shots_to_sink(fleet, &Bot::new(Level::Admiral, seed)));
    shots.sum::<usize>() as f64 / GAMES as f64
}

fn shots_to_sink(fleet: &Fleet, bot: &Bot) -> usize {
    let mut game = Game::solo(fleet.clone());
    while game.turn().is_some() {
        let mut volley = Vec::new();
        for _ in 0..game.shots_at_once() {
            volley.extend(bot.aim_in_volley(game.chart(Side::Second), &volley));
        }
        game.fire_all(Side::First, &volley).expect("a bot's shots are legal");
    }
    game.shots().len()
}
