//! `games.summaries`: a line for each save, so that the saves themselves need not be read. It only
//! saves time, and is written whole whenever it is missing, damaged or out of date.
//!
//! A line is a save's name, a fingerprint of its file, and its [`GameSummary`], with tabs between.

use std::collections::HashMap;
use std::fs::{self, DirEntry, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::Result;

use super::{Found, KeptGame, Store, files, read_save};
use crate::coach::METHOD;
use crate::coach::stats::{GameSummary, Grading};
use crate::system::shown;

const FILE: &str = "games.summaries";
/// Room for about a million games.
const MAX_FILE_BYTES: u64 = 256 << 20;

impl Store {
    /// Every save in the folder, in no particular order. Only new or changed files are read.
    pub(super) fn saves(&self) -> Found<Vec<KeptGame>> {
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

        let (mut found, mut is_stale) = (Found::<Vec<_>>::default(), false);
        for entry in entries {
            let name = entry.file_name();
            let line = name.to_str().and_then(|name| cached.get(name).copied());
            match summarise(&entry, line, &mut is_stale) {
                Ok(save) => found.value.push(save),
                Err(cause) => found.skipped.push(format!("{}: {cause}", shown(name.as_ref()))),
            }
        }
        found.skipped.sort();
        if is_stale || found.value.len() < cached.len() {
            self.write_cache(&found.value);
        }
        found
    }

    /// Caches a grade for every save whose shots have this hash.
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
    fn write_cache(&self, saves: &[KeptGame]) {
        let lines = saves.iter().filter_map(|KeptGame { file, fingerprint, summary, .. }| {
            let name = file.file_name()?.to_str().filter(|it| !it.contains(char::is_control))?;
            Some(format!("{name}\t{:x}\t{summary}\n", (*fingerprint)?))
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
pub(super) fn list(folder: &Path) -> io::Result<Vec<DirEntry>> {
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

/// Reads the fingerprint and the summary, which follow the save's name on its line.
fn parse(line: &str) -> Option<(u64, Box<GameSummary>)> {
    let (fingerprint, summary) = line.split_once('\t')?;
    Some((u64::from_str_radix(fingerprint, 16).ok()?, Box::new(GameSummary::parse(summary)?)))
}

/// Takes a save's summary from its `line` of the cache, if the file is unchanged. Otherwise reads
/// the file, and sets `is_stale`.
fn summarise(entry: &DirEntry, line: Option<&str>, is_stale: &mut bool) -> Result<KeptGame> {
    let file = entry.path();
    let is_link = entry.file_type()?.is_symlink();
    let fingerprint = fingerprint(&if is_link { fs::metadata(&file) } else { entry.metadata() }?);
    let summary = match line.and_then(parse) {
        Some((known, summary)) if known == fingerprint => summary,
        outdated => {
            let mut summary = Box::new(GameSummary::of(&read_save(&file)?));
            // The old grade is kept if the shots are the same. Grading takes long, and merely
            // copying the folder changes every fingerprint.
            let same_shots = outdated.filter(|(_, old)| old.shots_hash == summary.shots_hash);
            summary.grading = same_shots.map_or(Grading::Awaited, |(_, old)| old.grading);
            *is_stale = true;
            summary
        }
    };
    Ok(KeptGame::new(file, summary, Some(fingerprint)))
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
