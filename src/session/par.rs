//! How many shots the Admiral needs for a fleet.

use crate::bot::{Bot, Level};
use crate::game::{Fleet, Game, Side};

/// Enough to face the board most ways, and few enough to play in a moment.
const GAMES: u64 = 8;

/// The mean over a fixed set of seeds, for an Admiral that has never met the fleet's owner.
pub(crate) fn of(fleet: &Fleet) -> f64 {
    games(fleet).map(|game| game.shots().len()).sum::<usize>() as f64 / GAMES as f64
}

/// The games that make up that mean.
pub(crate) fn games(fleet: &Fleet) -> impl Iterator<Item = Game> {
    (0..GAMES).map(|seed| play(fleet, &Bot::new(Level::Admiral, seed)))
}

pub(crate) fn play(fleet: &Fleet, bot: &Bot) -> Game {
    let mut game = Game::solo(fleet.clone());
    while game.turn().is_some() {
        let mut volley = Vec::new();
        for _ in 0..game.shots_at_once() {
            volley.extend(bot.aim_in_volley(game.chart(Side::Second), &volley));
        }
        game.fire_all(Side::First, &volley).expect("a bot's shots are legal");
    }
    game
}
