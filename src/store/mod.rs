//! The folder of saved games, a file each.

mod attempts;
pub(crate) mod autosave;
mod catalog;
mod drills;
mod files;
mod found;
mod home;
mod in_place;
mod listing;
mod lock;
pub(crate) mod paper;
mod progress;
mod quota;
mod recent;
mod save_file;
pub(crate) mod settings_file;
mod slot;
mod study;
mod summaries;
mod unfinished;

use anyhow::{Context, Result};
use std::cmp::Reverse;
use std::fs;
use std::path::{self, Path, PathBuf};

pub(crate) use files::{clear_leftovers, create, open_regular, replace};
pub(crate) use found::Found;
pub(crate) use home::Home;
pub(crate) use quota::Quota;
pub(crate) use save_file::load;
pub(crate) use slot::{Slot, timestamp};
pub(crate) use summaries::KeptGame;

use crate::session::preferences::Preference;
use crate::session::record::Saved;
use catalog::Catalog;

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// There is none on a system that gives the user no home.
    folder: Option<PathBuf>,
    settings: Option<PathBuf>,
    quota: Option<Quota>,
}

impl Store {
    pub(crate) fn new(home: &Home) -> Self {
        Self { folder: home.games.clone(), settings: home.settings.clone(), quota: home.quota }
    }

    /// Keeps one change to the settings.
    pub(crate) fn remember(&self, preference: &Preference) -> Result<()> {
        settings_file::save(self.settings.as_deref(), preference)
    }

    /// Whether this file is one of the player's own, not one that was sent to them.
    pub(crate) fn holds(&self, file: &Path) -> bool {
        self.path_in_folder(file).is_some()
    }

    /// Each game once, the last played first.
    pub(crate) fn last_played_first(&self) -> Found<Vec<KeptGame>> {
        self.catalog().map(|catalog| self.by_last_played(catalog.games))
    }

    /// Up to `limit` finished games, the last played first.
    pub(crate) fn latest_finished_games(&self, limit: usize) -> Found<Vec<Saved>> {
        self.last_played_first().map(|games| {
            let finished = games.iter().filter(|game| game.summary.is_finished());
            finished.filter_map(|game| game.open().ok()).take(limit).collect()
        })
    }

    pub(crate) fn latest_finished(&self) -> Found<Option<Saved>> {
        self.latest_finished_games(1).map(|mut games| games.pop())
    }

    /// Why games are being saved without `games.lock`, if something else is in its place.
    pub(crate) fn lock_fault(&self) -> Option<String> {
        let fault = lock::check(self.folder.as_ref()?).err()?;
        Some(format!("games.lock: {fault}"))
    }

    /// Deletes the saves that are beyond the quota, and keeps their results. Returns whether one of
    /// them was unfinished.
    fn prune(&self, has_new_game: bool) -> Result<bool> {
        let folder = self.folder()?;
        let Some(quota) = self.quota.filter(|quota| !quota.is_far_off(folder)) else {
            return Ok(false);
        };
        let Catalog { games, copies } = self.catalog().value;
        let is_copy = |save: &KeptGame| copies.iter().any(|copy| copy.file == save.file);
        let saves = self.by_last_played(games.into_iter().chain(copies.clone()).collect());
        let excess = quota.excess(&saves, has_new_game);
        quota::keep_results(folder, excess.iter().copied().filter(|save| !is_copy(save)))?;
        excess.iter().try_for_each(|save| fs::remove_file(&save.file))?;
        Ok(excess.iter().any(|save| !save.summary.is_finished()))
    }

    fn catalog(&self) -> Found<Catalog> {
        let Some(folder) = &self.folder else { return Found::default() };
        let mut found = summaries::of_folder(folder);
        quota::add_results(folder, &mut found);
        found.map(Catalog::of)
    }

    /// Those that have a save. The games come in the order that they began.
    fn by_last_played(&self, mut games: Vec<KeptGame>) -> Vec<KeptGame> {
        let recent = self.folder.as_deref().map(recent::read).unwrap_or_default();
        games.retain(|game| game.has_save);
        games.reverse();
        games.sort_by_cached_key(|game| {
            let rank = recent.iter().position(|other| other.as_os_str() == game.file.as_os_str());
            (rank.unwrap_or(recent.len()), Reverse(game.modified))
        });
        games
    }

    /// The folder's own path for a file that is in it, or for a link to one that is.
    fn path_in_folder(&self, file: &Path) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let real_folder = folder.canonicalize().ok()?;
        let is_in_folder = |path: &PathBuf| {
            path.parent()
                .is_some_and(|parent| parent.canonicalize().is_ok_and(|at| at == real_folder))
        };
        let spellings = [path::absolute(file).ok()?, file.canonicalize().ok()?];
        Some(folder.join(spellings.into_iter().find(is_in_folder)?.file_name()?))
    }

    fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder; set BATTLESHIP_HOME")
    }
}

#[cfg(test)]
mod tests;
