//! The folder of saved games, a file each.

mod attempts;
pub(crate) mod autosave;
mod drills;
mod files;
mod found;
mod grades;
mod home;
mod lock;
pub(crate) mod paper_file;
mod recent;
pub(crate) mod settings_file;
mod slot;
mod study;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

pub(crate) use files::{clear_leftovers, create, open_regular, replace};
pub(crate) use found::Found;
pub(crate) use home::Home;
pub(crate) use slot::{Slot, timestamp};

use crate::coach::stats::Stats;
use crate::io::{shown, text_input};
use crate::session::preferences::Preference;
use crate::session::record::{Record, Remote, Saved};
use paper_file::PaperFile;

/// The longest possible game takes about 30,000.
const MAX_FILE_BYTES: usize = 1 << 20;
/// How far back a menu looks for a game to continue. It looks each time it opens, and most often
/// finds none, so it cannot afford to read every save.
const MENU_REACH: usize = 500;
/// How far behind one seat's save of a network game the other seat's is looked for.
const OTHER_SEAT_REACH: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// There is none on a system that gives the user no home.
    folder: Option<PathBuf>,
    settings: Option<PathBuf>,
    most_games: Option<usize>,
}

/// Reads and checks a whole save that the player named, which may be a pipe. The error names the
/// file and the line.
pub(crate) fn load(file: &Path) -> Result<Record> {
    let record = File::open(file).map_err(Into::into).and_then(read_record);
    record.with_context(|| shown(file))
}

/// Reads and checks a whole save in the folder.
fn parse(file: &Path) -> Result<Record> {
    read_record(open_regular(file)?)
}

fn read_record(file: File) -> Result<Record> {
    Ok(text_input::read_text(file, MAX_FILE_BYTES)?.parse()?)
}

impl Store {
    pub(crate) fn new(home: &Home) -> Self {
        Self {
            folder: home.games.clone(),
            settings: home.settings.clone(),
            most_games: home.most_games,
        }
    }

    /// Keeps one change to the settings.
    pub(crate) fn remember(&self, preference: &Preference) -> Result<()> {
        settings_file::save(self.settings.as_deref(), preference)
    }

    pub(crate) fn paper_file(&self) -> PaperFile {
        PaperFile::beside(self.folder.as_deref())
    }

    /// Whether this file is one of the player's own, not one that was sent to them.
    pub(crate) fn holds(&self, file: &Path) -> bool {
        self.path_in_folder(file).is_some()
    }

    /// Up to `limit` of the games that are `wanted`, the last played first.
    pub(crate) fn latest(&self, limit: usize, wanted: fn(&Record) -> bool) -> Found<Vec<Saved>> {
        let mut found = self.last_played_first();
        let mut games = Vec::new();
        for file in &found.value {
            if games.len() == limit {
                break;
            }
            games.extend(read(file, &mut found.skipped).filter(|saved| wanted(&saved.record)));
        }
        found.map(|_| games)
    }

    /// The game that a menu offers to continue. One that only needs settling may never be settled,
    /// so it is offered just until another is played.
    pub(crate) fn latest_unfinished(&self) -> Found<Option<Saved>> {
        self.unfinished_among(MENU_REACH, 1)
    }

    /// The game that `resume` carries on or settles, however long ago it was played.
    pub(crate) fn latest_unfinished_of_all(&self) -> Found<Option<Saved>> {
        let Some(folder) = self.folder.as_deref().filter(|folder| folder.is_dir()) else {
            return self.unfinished_among(usize::MAX, usize::MAX);
        };
        // Two windows that resume at the same moment must not choose the same seat.
        let _held_until_noted = lock::acquire(folder);
        let found = self.unfinished_among(usize::MAX, usize::MAX);
        if let Some(saved) = found.value.as_ref().filter(|saved| saved.record.remote().is_some()) {
            let _ = recent::note_played(folder, &saved.file);
        }
        found
    }

    pub(crate) fn latest_finished(&self) -> Found<Option<Saved>> {
        self.latest(1, Record::is_finished).map(|mut games| games.pop())
    }

    pub(crate) fn stats(&self) -> Found<Stats> {
        self.stats_with(|_, _| ())
    }

    /// The same, with whatever more `extend` makes of each game.
    fn stats_with(&self, extend: impl Fn(&mut Stats, Saved)) -> Found<Stats> {
        let mut found = self.oldest_first();
        let mut stats = Stats::default();
        for saved in found.value.iter().filter_map(|file| read(file, &mut found.skipped)) {
            stats.add(&saved.record);
            extend(&mut stats, saved);
        }
        found.map(|_| stats)
    }

    /// Why games are being saved without `games.lock`, if something else is in its place.
    pub(crate) fn lock_fault(&self) -> Option<String> {
        let fault = lock::check(self.folder.as_ref()?).err()?;
        Some(format!("games.lock: {fault}"))
    }

    /// Deletes what must go for one more game to be within the limit: those played longest ago.
    fn make_room(&self) -> io::Result<()> {
        let Some(most) = self.most_games else { return Ok(()) };
        self.last_played_first()
            .value
            .iter()
            .skip(most.saturating_sub(1))
            .try_for_each(fs::remove_file)
    }

    /// Looks through the `latest` games for one to play on, or the `latest_to_settle` for one to
    /// settle.
    fn unfinished_among(&self, latest: usize, latest_to_settle: usize) -> Found<Option<Saved>> {
        let mut found = self.last_played_first();
        found.skipped.extend(self.lock_fault());
        let mut choice = None;
        for (index, file) in found.value.iter().enumerate().take(latest) {
            let Some(saved) = read(file, &mut found.skipped) else { continue };
            let needs_settling = saved.record.is_unsettled() || saved.record.awaits_receipt();
            let is_wanted =
                if needs_settling { index < latest_to_settle } else { !saved.record.is_finished() };
            if is_wanted {
                choice = other_seat(&saved.record, &found.value[index + 1..]).or(Some(saved));
                break;
            }
        }
        found.map(|_| choice)
    }

    fn last_played_first(&self) -> Found<Vec<PathBuf>> {
        let recent = self.folder.as_deref().map(recent::read).unwrap_or_default();
        let mut found = self.oldest_first();
        found.value.reverse();
        found.value.sort_by_cached_key(|file| {
            let rank = recent.iter().position(|other| other.as_os_str() == file.as_os_str());
            (rank.unwrap_or(recent.len()), Reverse(modified(file)))
        });
        found
    }

    /// Every save in the order the games began, or none if the folder cannot be read.
    fn files(&self) -> Vec<PathBuf> {
        self.oldest_first().value
    }

    fn oldest_first(&self) -> Found<Vec<PathBuf>> {
        let mut found = Found { value: Vec::new(), skipped: Vec::new(), folder_error: None };
        let Some(folder) = &self.folder else { return found };
        match list(folder) {
            Ok(files) => found.value = files,
            Err(error) => {
                let folder = shown(folder);
                found.folder_error = Some(format!("cannot read {folder}: {error}"));
            }
        }
        found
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

/// The other player's save of a network game, if both play from this folder. It was played less
/// recently, so its seat is the one that no window has taken.
fn other_seat(record: &Record, earlier: &[PathBuf]) -> Option<Saved> {
    let ours = record.remote()?;
    let is_other_seat = |theirs: &Remote| {
        theirs.invitation.seat != ours.invitation.seat
            && theirs.invitation.code == ours.invitation.code
            && theirs.number == ours.number
    };
    let mut saves =
        earlier.iter().take(OTHER_SEAT_REACH).filter_map(|file| read(file, &mut Vec::new()));
    saves.find(|saved| saved.record.remote().is_some_and(is_other_seat))
}

/// Whatever in a folder may be a save, by name, which is the order the games began.
fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        // No game has been saved yet.
        Err(error) if error.kind() == ErrorKind::NotFound && !folder.is_symlink() => {
            return Ok(Vec::new());
        }
        entries => entries?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name();
        let name = name.as_encoded_bytes();
        // Players may keep folders of their own here.
        let is_subfolder = !name.ends_with(b".txt") && entry.path().is_dir();
        if !name.starts_with(b".") && !is_subfolder {
            files.push(entry.path());
        }
    }
    files.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    Ok(files)
}

/// Loads one of the folder's files, or notes why not under its short name.
fn read(file: &Path, skipped: &mut Vec<String>) -> Option<Saved> {
    match parse(file) {
        Ok(record) => {
            let age = modified(file).map_or(Duration::MAX, |at| at.elapsed().unwrap_or_default());
            Some(Saved { file: file.to_owned(), age, record })
        }
        Err(cause) => {
            let name = shown(file.file_name().unwrap_or_default().as_ref());
            skipped.push(format!("{name}: {cause}"));
            None
        }
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|metadata| metadata.modified()).ok()
}

#[cfg(test)]
mod tests;
