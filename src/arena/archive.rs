//! Writing the arena's games as saves.
//!
//! A duel is saved as a hot seat, the kind of game in which neither player is "you".

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::tournament::BotSlot;
use crate::game::{Game, Side};
use crate::layout::{self, Mode};
use crate::session::record::{Name, Record};
use crate::{rng, store};

/// For a program that never started.
const UNNAMED: &str = "Bot";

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

    pub(super) fn save_solo(&self, number: u32, bot: Option<&str>, game: Game) -> Result<()> {
        self.write(number, &Record::lone_bot(game, bot.and_then(Name::new)))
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
        let (first, second) =
            if BotSlot::Bot.side_in(number) == Side::First { (bot, rival) } else { (rival, bot) };
        let record = Record::hot_seat(game.rules(), Name::new(first), Name::new(second));
        self.write(number, &Record { game, ..record })
    }

    fn write(&self, number: u32, record: &Record) -> Result<()> {
        let Self { folder, started, digits } = self;
        let path = folder.join(format!("{started}-game-{:0digits$}.txt", number + 1));
        File::create_new(&path)
            .and_then(|mut file| file.write_all(record.to_string().as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
