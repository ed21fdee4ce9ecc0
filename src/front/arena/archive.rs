//! Writing the arena's games as saves.
//!
//! They are hot-seat saves, the kind in which neither player is "you".

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Role;
use super::referee::SoloGame;
use crate::game::{Fleet, Game, Side, Square, Turn};
use crate::io::store;
use crate::layout::{self, Mode};
use crate::play::record::{Name, Record};
use crate::rng;

/// For a program that never started.
const UNNAMED: &str = "Bot";
/// A lone bot's opponent.
const TARGET: &str = "Target";

/// The folder that a run's games go to.
#[derive(Debug)]
pub(crate) struct Archive {
    folder: PathBuf,
    /// Starts each file's name, so that a run never replaces another's games.
    started: String,
    /// Numbers are padded to this width, so that names sort in the order of the games.
    digits: usize,
}

impl Archive {
    pub(crate) fn create(folder: PathBuf, games: u32) -> Result<Self> {
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(Self { folder, started: store::timestamp(), digits: games.to_string().len() })
    }

    pub(super) fn save_solo(&self, number: u32, bot: Option<&str>, game: &SoloGame) -> Result<()> {
        self.write(number, bot.unwrap_or(UNNAMED), TARGET, with_turns(game)?)
    }

    pub(super) fn save_duel(
        &self,
        number: u32,
        bot: Option<&str>,
        rival: Option<&str>,
        mut game: Game,
    ) -> Result<()> {
        // A save must hold the first player's fleet, even if that player forfeited by giving none.
        if !game.is_placed(Side::First) {
            let stand_in = layout::suggest(game.rules(), Mode::Random, &mut rng::stream(0, 0))?;
            game.place(Side::First, stand_in)?;
        }
        let (bot, rival) = (bot.unwrap_or(UNNAMED), rival.unwrap_or(UNNAMED));
        let rival = if rival == bot { &format!("Other {rival}") } else { rival };
        match Role::Bot.side_in(number) {
            Side::First => self.write(number, bot, rival, game),
            Side::Second => self.write(number, rival, bot, game),
        }
    }

    fn write(&self, number: u32, first: &str, second: &str, game: Game) -> Result<()> {
        let mut record = Record::hot_seat(game.rules(), Name::new(first), Name::new(second));
        record.game = game;
        let Self { folder, started, digits } = self;
        let path = folder.join(format!("{started}-game-{:0digits$}.txt", number + 1));
        File::create_new(&path)
            .and_then(|mut file| file.write_all(record.to_string().as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A save holds a game of two sides that take turns. So a lone bot is given a copy of the fleet it
/// fires at, and the target answers each shot with one at that copy, the water first. The target
/// is always a shot behind, so it cannot win.
fn with_turns(solo: &SoloGame) -> Result<Game> {
    let rules = solo.fleet.rules().clone().with_turn(Turn::Single);
    let fleet = Fleet::new(&rules, solo.fleet.spans().to_vec())?;
    let ships = fleet.squares();
    let mut replies: Vec<Square> = rules.size().squares().collect();
    replies.sort_by_key(|&square| ships.contains(square));

    let mut game = Game::new(&rules);
    for side in Side::BOTH {
        game.place(side, fleet.clone())?;
    }
    for (report, reply) in solo.chart.reports().iter().zip(replies) {
        game.fire(Side::First, report.square)?;
        if game.winner().is_none() {
            game.fire(Side::Second, reply)?;
        }
    }
    if let Some(forfeit) = &solo.forfeit {
        game.forfeit(Side::First, forfeit.to_string());
    }
    Ok(game)
}
