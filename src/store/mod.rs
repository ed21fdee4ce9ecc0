//! The player's files: a save for each game, and the few files beside that folder.
//!
//! - `autosave` writes the game in progress, through `files`, or on a server through `in_place`.
//! - `catalog` lists each game once, from the summaries that `cache` keeps.
//! - `resume` chooses a game to carry on.
//! - `progress` and `drills` learn from the finished games.
//! - `standings` compares the players of a server.
//! - `settings_file` reads and writes the preferences.
//!
//! A "window" here is one running copy of the program, or one connection to a server. Several
//! windows may use the same files at once.

pub(crate) mod autosave;
mod cache;
mod catalog;
mod drills;
mod files;
mod in_place;
mod progress;
mod resume;
mod settings_file;
mod standings;

use std::env;
use std::fs::File;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

pub(crate) use catalog::{KeptGame, timestamp};
pub(crate) use files::create;
#[cfg(feature = "ssh")]
pub(crate) use files::replace;
pub(crate) use standings::Standings;

use crate::game::Rules;
use crate::paper::{self, Import};
use crate::session::record::Record;
use crate::session::wording;
use crate::system::{shown, text_input};

/// Why nothing can be saved on a system that gives the user no home folder.
const NO_HOME: &str = "there is no home folder; set BATTLESHIP_HOME";
/// The limit for a save or a written game. The longest possible game takes about 40,000 bytes.
const MAX_FILE_BYTES: usize = 1 << 20;

/// The places of one player's files. A system that gives the user no home folder has neither path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub(crate) games: Option<PathBuf>,
    pub(crate) settings: Option<PathBuf>,
    /// On a server, the most games that it keeps for this player.
    pub(crate) server_limit: Option<usize>,
}

/// The result of a search of the saves, with any files that could not be read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found<T> {
    pub(crate) value: T,
    /// For each file that could not be used, its name and why.
    pub(crate) skipped: Vec<String>,
    /// Why the folder itself could not be read. An empty `value` then proves nothing.
    pub(crate) folder_error: Option<String>,
}

impl Store {
    /// `BATTLESHIP_HOME`, or else the platform's folders.
    pub(crate) fn locate() -> Self {
        if let Some(home) = env::var_os("BATTLESHIP_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        let Ok(base) = etcetera::choose_base_strategy() else { return Self::default() };
        let settings = Self::at(&base.config_dir().join("battleship")).settings;
        Self { settings, ..Self::at(&base.data_dir().join("battleship")) }
    }

    /// A store that keeps all its files in this folder.
    pub(crate) fn at(folder: &Path) -> Self {
        let (games, settings) = (folder.join("games"), folder.join("settings.toml"));
        Self { games: Some(games), settings: Some(settings), server_limit: None }
    }

    /// Whether this file is one of the player's own, not one that was sent to them.
    pub(crate) fn holds(&self, file: &Path) -> bool {
        self.path_in_folder(file).is_some()
    }

    /// The path of a file within the folder of games, if the file is there or is a link to one
    /// there.
    fn path_in_folder(&self, file: &Path) -> Option<PathBuf> {
        let folder = self.folder().ok()?;
        let real_folder = folder.canonicalize().ok()?;
        let real_parent = |path: &PathBuf| path.parent()?.canonicalize().ok();
        let is_in_folder = |path: &PathBuf| real_parent(path).as_ref() == Some(&real_folder);
        // The first finds a link that is in the folder, and the second a link that points into it.
        let spellings = [path::absolute(file).ok()?, file.canonicalize().ok()?];
        Some(folder.join(spellings.into_iter().find(is_in_folder)?.file_name()?))
    }

    /// The folder of games, which may not exist yet.
    fn folder(&self) -> Result<&Path> {
        self.games.as_deref().context(NO_HOME)
    }

    /// The file of this name beside the folder of games.
    pub(crate) fn beside(&self, name: &str) -> Result<PathBuf> {
        Ok(self.folder()?.with_file_name(name))
    }

    /// Keeps other windows from writing until the result is dropped. The write goes ahead without
    /// the lock if the file system has none, or if a suspended window holds it.
    fn lock_for_writing(&self) -> Option<File> {
        files::lock(&self.beside("games.lock").ok()?).ok()
    }
}

impl<T> Found<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Found<U> {
        Found { value: change(self.value), skipped: self.skipped, folder_error: self.folder_error }
    }

    /// One line about what could not be read, if anything.
    pub(crate) fn complaint(&self) -> Option<String> {
        if let Some(error) = &self.folder_error {
            return Some(wording::capital(error));
        }
        let others = self.skipped.len().saturating_sub(1);
        let more = if others > 0 { format!(" (and {others} more)") } else { String::new() };
        self.skipped.first().map(|first| format!("Skipped {first}{more}"))
    }
}

/// Reads and checks a save that the player named, which may be a pipe. The error names the file.
pub(crate) fn load(file: &Path) -> Result<Record> {
    let read = || anyhow::Ok(text_input::read_text(File::open(file)?, MAX_FILE_BYTES)?.parse()?);
    read().with_context(|| shown(file))
}

/// Reads a log or a grid that the player named. The error names the file.
pub(crate) fn import(file: &Path, rules: &Rules) -> Result<Import> {
    let read = || paper::import(&text_input::read_text(File::open(file)?, MAX_FILE_BYTES)?, rules);
    read().with_context(|| shown(file))
}

/// Reads and checks a save in the folder.
fn read_save(file: &Path) -> Result<Record> {
    Ok(text_input::read_text(files::open_regular(file)?, MAX_FILE_BYTES)?.parse()?)
}

#[cfg(test)]
mod tests;
