//! Writing the arena's games as saves.
//!
//! A duel is saved as a hot seat, the kind of game in which neither player is "you".

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::game::{Game, PerSide, Side};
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
        names: PerSide<Option<&str>>,
        rival_side: Side,
        mut game: Game,
    ) -> Result<()> {
        // A save must hold the first player's fleet, even if that player forfeited by giving none.
        if !game.is_placed(Side::First) {
            let stand_in = layout::suggest(game.rules(), Mode::Random, &mut rng::stream(0, 0))?;
            game.place(Side::First, stand_in)?;
        }
        let name = |side| match names[side].unwrap_or(UNNAMED) {
            same if side == rival_side && same == names[side.other()].unwrap_or(UNNAMED) => {
                Name::new(&format!("Other {same}"))
            }
            own => Name::new(own),
        };
        let record = Record::hot_seat(game.rules(), name(Side::First), name(Side::Second));
        self.write(number, &Record { game, ..record })
    }

    fn write(&self, number: u32, record: &Record) -> Result<()> {
        let Self { folder, started, digits } = self;
        let path = folder.join(format!("{started}-game-{:0digits$}.txt", number + 1));
        store::create(&path, &record.to_string())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
