//! The folder of saved games, a file each.

mod files;
mod slot;
mod study;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

pub(crate) use files::{Home, replace};
pub(crate) use slot::{Slot, timestamp};

use crate::game::text;
use crate::io::text_input;
use crate::play::record::{Record, Saved};
use crate::play::stats::Stats;

/// The longest possible game takes about 30,000.
const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// There is none on a system that gives the user no home.
    folder: Option<PathBuf>,
}

/// What was found, and why any files on the way could not be read.
#[derive(Clone, Debug)]
pub(crate) struct Found<T> {
    pub(crate) value: T,
    pub(crate) skipped: Vec<String>,
}

/// Reads and checks a whole save. The error names the file and the line.
pub(crate) fn load(file: &Path) -> Result<Record> {
    parse(file).with_context(|| text::clean(&file.to_string_lossy()))
}

fn parse(file: &Path) -> Result<Record> {
    Ok(text_input::read_text(File::open(file)?, MAX_FILE_BYTES)?.parse()?)
}

impl Store {
    pub(crate) fn new(home: &Home) -> Self {
        Self { folder: home.games.clone() }
    }

    /// Whether this file is one of the player's own, not one that was sent to them.
    pub(crate) fn holds(&self, file: &Path) -> bool {
        let parent = file.canonicalize().ok().and_then(|file| Some(file.parent()?.to_owned()));
        parent.is_some() && parent == self.folder.as_ref().and_then(|at| at.canonicalize().ok())
    }

    /// Up to `limit` of the games that are `wanted`, the last played first.
    pub(crate) fn latest(&self, limit: usize, wanted: fn(&Record) -> bool) -> Found<Vec<Saved>> {
        let now = SystemTime::now();
        let mut files: Vec<_> =
            self.files().into_iter().map(|file| (age(&file, now), file)).collect();
        files.reverse();
        files.sort_by_key(|(age, _)| *age);
        let mut skipped = Vec::new();
        let value = (files.into_iter())
            .filter_map(|(age, file)| Some(Saved { record: read(&file, &mut skipped)?, file, age }))
            .filter(|saved| wanted(&saved.record))
            .take(limit)
            .collect();
        Found { value, skipped }
    }

    pub(crate) fn latest_unfinished(&self) -> Found<Option<Saved>> {
        self.latest(1, |record| !record.is_finished() || record.is_overdue())
            .map(|mut games| games.pop())
    }

    pub(crate) fn latest_finished(&self) -> Found<Option<Saved>> {
        self.latest(1, Record::is_finished).map(|mut games| games.pop())
    }

    pub(crate) fn stats(&self) -> Found<Stats> {
        let (mut value, mut skipped) = (Stats::default(), Vec::new());
        for record in self.files().iter().filter_map(|file| read(file, &mut skipped)) {
            value.add(&record);
        }
        Found { value, skipped }
    }

    /// Every save in the order the games began, which their names keep.
    fn files(&self) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<PathBuf> = entries
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|entry| entry.path())
            .collect();
        files.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        files
    }

    fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder; set BATTLESHIP_HOME")
    }
}

impl<T> Found<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Found<U> {
        Found { value: change(self.value), skipped: self.skipped }
    }

    /// One line about the files that were skipped, if any were.
    pub(crate) fn complaint(&self) -> Option<String> {
        let more = match self.skipped.len() {
            0 | 1 => String::new(),
            files => format!(" (and {} more)", files - 1),
        };
        self.skipped.first().map(|first| format!("Skipped {first}{more}"))
    }
}

/// Loads one of the folder's files, or notes why not under its short name.
fn read(file: &Path, skipped: &mut Vec<String>) -> Option<Record> {
    let name = || text::clean(&file.file_name().unwrap_or_default().to_string_lossy());
    parse(file).map_err(|cause| skipped.push(format!("{}: {cause}", name()))).ok()
}

fn age(file: &Path, now: SystemTime) -> Duration {
    let modified = fs::metadata(file).and_then(|metadata| metadata.modified());
    modified.map_or(Duration::MAX, |time| now.duration_since(time).unwrap_or_default())
}

#[cfg(test)]
mod tests;
