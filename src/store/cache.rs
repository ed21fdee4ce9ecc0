//! `games.summaries`: a line for each save, so that the saves themselves need not be read. It only
//! saves time, and is written whole whenever it is missing, damaged or out of date.
//!
//! A line is a save's name, a fingerprint of its file, and its [`GameSummary`], with tabs between.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Found, Store, files, read_save};
use crate::coach::METHOD;
use crate::coach::stats::{GameSummary, Grading};
use crate::system::shown;

const FILE: &str = "games.summaries";
/// Room for about a million games.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A save in the folder of games.
pub(super) struct Save {
    pub(super) file: PathBuf,
    fingerprint: u64,
    /// Boxed, so that ten thousand games are cheap to move and to sort.
    pub(super) summary: Box<GameSummary>,
}

impl Store {
    /// Every save in the folder, in no order. Only those that are new or changed are read.
    pub(super) fn saves(&self) -> Found<Vec<Save>> {
        let Ok(folder) = self.folder() else { return Found::default() };
        let entries = match list(folder) {
            Ok(entries) => entries,
            Err(error) => {
                let folder_error = Some(format!("cannot read {}: {error}", shown(folder)));
                return Found { folder_error, ..Found::default() };
            }
        };
        let text = self.read_cache().unwrap_or_default();
        let lines = text.strip_prefix(&heading()).unwrap_or_default().lines();
        let cached: HashMap<&str, &str> = lines.filter_map(|line| line.split_once('\t')).collect();

        let (mut found, mut is_cache_stale) = (Found::<Vec<Save>>::default(), false);
        for entry in entries {
            let line = entry.file_name().to_str().and_then(|name| cached.get(name));
            match summarise(&entry, line.and_then(|line| parse(line)), &mut is_cache_stale) {
                Ok(save) => found.value.push(save),
                Err(cause) => {
                    found.skipped.push(format!("{}: {cause}", shown(entry.file_name().as_ref())));
                }
            }
        }
        found.skipped.sort();
        if is_cache_stale || found.value.len() < cached.len() {
            self.write_cache(&found.value);
        }
        found
    }

    /// Keeps a grade for every save with these shots.
    pub(super) fn cache_grade(&self, shots_hash: u64, grading: Grading) {
        let mut saves = self.saves().value;
        for save in saves.iter_mut().filter(|save| save.summary.shots_hash == shots_hash) {
            save.summary.grading = grading;
        }
        self.write_cache(&saves);
    }

    fn read_cache(&self) -> Result<String> {
        Ok(io::read_to_string(files::open_regular(&self.beside(FILE)?)?.take(MAX_FILE_BYTES))?)
    }

    /// If the cache cannot be written, the saves are read again next time.
    fn write_cache(&self, saves: &[Save]) {
        let lines = saves.iter().filter_map(|Save { file, fingerprint, summary }| {
            let name = file.file_name()?.to_str().filter(|it| !it.contains(char::is_control))?;
            Some(format!("{name}\t{fingerprint:x}\t{summary}\n"))
        });
        if let Ok(file) = self.beside(FILE) {
            let _ = files::replace_unsynced(&file, &(heading() + &String::from_iter(lines)));
        }
    }
}

/// The cache's first line. A cache with any other is ignored, so when the coach's method changes,
/// every game is graded again.
fn heading() -> String {
    format!("battleship summaries 3, coach {METHOD}\n")
}

/// The folder's `.txt` files, other than hidden ones.
pub(super) fn list(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let mut entries: Vec<_> = match fs::read_dir(folder) {
        // No game has been saved yet.
        Err(error) if error.kind() == ErrorKind::NotFound && !folder.is_symlink() => Vec::new(),
        entries => entries?.collect::<io::Result<_>>()?,
    };
    entries.retain(|entry| {
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        name.ends_with(".txt") && !name.starts_with('.')
    });
    Ok(entries)
}

fn parse(line: &str) -> Option<(u64, Box<GameSummary>)> {
    let (fingerprint, summary) = line.split_once('\t')?;
    Some((u64::from_str_radix(fingerprint, 16).ok()?, Box::new(GameSummary::parse(summary)?)))
}

/// Takes the cached summary if the file is unchanged. Otherwise reads the file, and sets
/// `is_cache_stale`.
fn summarise(
    entry: &fs::DirEntry,
    cached: Option<(u64, Box<GameSummary>)>,
    is_cache_stale: &mut bool,
) -> Result<Save> {
    let file = entry.path();
    let is_link = entry.file_type()?.is_symlink();
    let fingerprint = fingerprint(&if is_link { fs::metadata(&file) } else { entry.metadata() }?);
    let summary = match cached {
        Some((known, summary)) if known == fingerprint => summary,
        outdated => {
            let mut summary = Box::new(GameSummary::of(&read_save(&file)?));
            // A grade takes long to work out, and copying the folder changes every fingerprint.
            let same_shots = outdated.filter(|(_, old)| old.shots_hash == summary.shots_hash);
            summary.grading = same_shots.map_or(Grading::Awaited, |(_, old)| old.grading);
            *is_cache_stale = true;
            summary
        }
    };
    Ok(Save { file, fingerprint, summary })
}

/// A hash of the metadata that changes whenever the file does. On Unix it changes even if the
/// file's old time is put back.
fn fingerprint(metadata: &Metadata) -> u64 {
    let mut hasher = DefaultHasher::new();
    (metadata.len(), metadata.modified().ok()).hash(&mut hasher);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
    }
    hasher.finish()
}
