//! `games.summaries`: a line for each save, so that the saves themselves need not be read. It only
//! saves time, so it may be deleted, and whatever is wrong with it is worked out again.
//!
//! A line is a save's name, a fingerprint of its file, and its [`GameSummary`], with tabs between.
//! Lines are added at the end, and the last for a name stands. One without a name brings a grade to
//! whichever save has had the same play.

use std::collections::HashMap;
use std::fs::{self, DirEntry, Metadata, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::files::check_regular;
use super::{Found, open_regular, parse, replace};
use crate::coach::stats::{GameSummary, Grading};
use crate::io::shown;

/// A file with any other first line is started afresh.
const HEADING: &str = "battleship summaries 1\n";
/// Room for over 100,000 games.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// The file is written anew once it has this many lines that no longer stand.
const MOST_STALE_LINES: usize = 200;

/// A save in the folder of games.
#[derive(Clone, Debug)]
pub(crate) struct KeptGame {
    pub(crate) file: PathBuf,
    pub(crate) summary: GameSummary,
    pub(super) modified: Option<SystemTime>,
    fingerprint: u64,
}

/// The lines of the file, before their summaries are parsed.
#[derive(Default)]
struct CachedLines<'a> {
    by_name: HashMap<&'a str, (u64, &'a str)>,
    stale: Vec<&'a str>,
}

impl KeptGame {
    /// The time since it was last played.
    pub(crate) fn age(&self) -> Duration {
        self.modified.map_or(Duration::MAX, |at| at.elapsed().unwrap_or_default())
    }

    /// There is none for a name that a line cannot hold.
    fn line(&self) -> Option<String> {
        let name =
            self.file.file_name()?.to_str().filter(|name| !name.contains(char::is_control))?;
        Some(format!("{name}\t{:x}\t{}\n", self.fingerprint, self.summary))
    }
}

/// Every save in the folder, in no order. Only those that are new or changed are read.
pub(super) fn of_folder(folder: &Path) -> Found<Vec<KeptGame>> {
    let mut found = Found::default();
    let entries = match list(folder) {
        Ok(entries) => entries,
        Err(error) => {
            return Found {
                folder_error: Some(format!("cannot read {}: {error}", shown(folder))),
                ..found
            };
        }
    };
    let text = read(folder).unwrap_or_default();
    let mut cached = CachedLines::of(&text);
    let mut new_lines = String::new();
    found.value.reserve(entries.len());
    for entry in entries {
        match cached.summarise(&entry, &mut new_lines) {
            Ok(game) => found.value.push(game),
            Err(cause) => {
                found.skipped.push(format!("{}: {cause}", shown(entry.file_name().as_ref())))
            }
        }
    }
    found.skipped.sort();

    let stale = cached.unclaimed();
    let outdated = stale.len() + pass_on_grades(&stale, &mut found.value);
    // If the file cannot be written, the saves are read again next time.
    if outdated > MOST_STALE_LINES || (text.is_empty() && !new_lines.is_empty()) {
        let lines: String = found.value.iter().filter_map(KeptGame::line).collect();
        let _ = start_afresh(folder, &lines);
    } else if !new_lines.is_empty() {
        let _ = append(folder, &new_lines);
    }
    found
}

/// Keeps the grade in this summary for its game.
pub(super) fn keep_grade(folder: &Path, summary: &GameSummary) -> io::Result<()> {
    let line = format!("\t0\t{summary}\n");
    match append(folder, &line) {
        Err(error) if error.kind() == ErrorKind::NotFound => start_afresh(folder, &line),
        outcome => outcome,
    }
}

impl<'a> CachedLines<'a> {
    fn of(text: &'a str) -> Self {
        let mut lines = Self::default();
        // A line without its end was cut short.
        for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
            let mut fields = line.splitn(3, '\t');
            let name = fields.next().unwrap_or_default();
            let fingerprint = fields.next().and_then(|it| u64::from_str_radix(it, 16).ok());
            let line = (fingerprint.unwrap_or_default(), fields.next().unwrap_or_default());
            lines.stale.extend(lines.by_name.insert(name, line).map(|(_, earlier)| earlier));
        }
        lines
    }

    /// From the save's line if that still stands. Otherwise it reads the save, and adds a line.
    fn summarise(&mut self, entry: &DirEntry, new_lines: &mut String) -> Result<KeptGame> {
        let file = entry.path();
        let metadata =
            if entry.file_type()?.is_symlink() { fs::metadata(&file) } else { entry.metadata() }?;
        let (modified, fingerprint) = (metadata.modified().ok(), fingerprint(&metadata));
        if let Some((known, line)) =
            entry.file_name().to_str().and_then(|name| self.by_name.remove(name))
        {
            match GameSummary::parse(line).filter(|_| known == fingerprint) {
                Some(summary) => return Ok(KeptGame { file, summary, modified, fingerprint }),
                None => self.stale.push(line),
            }
        }
        let game =
            KeptGame { summary: GameSummary::of(&parse(&file)?), file, modified, fingerprint };
        new_lines.extend(game.line());
        Ok(game)
    }

    /// The summaries that no save has taken.
    fn unclaimed(self) -> Vec<&'a str> {
        self.stale.into_iter().chain(self.by_name.into_values().map(|(_, line)| line)).collect()
    }
}

/// A grade takes long to work out, and outlives any change to its save's name or time. Returns
/// how many games were given one.
fn pass_on_grades(stale: &[&str], games: &mut [KeptGame]) -> usize {
    let summaries: Vec<_> = stale.iter().filter_map(|line| GameSummary::parse(line)).collect();
    let graded = summaries.into_iter().filter(|summary| summary.grading != Grading::Awaited);
    let mut by_setup: HashMap<u64, Vec<GameSummary>> = HashMap::new();
    graded.for_each(|summary| by_setup.entry(summary.setup).or_default().push(summary));
    let mut given = 0;
    for game in games.iter_mut().map(|game| &mut game.summary).filter(|it| it.awaits_grade()) {
        let mut alike = by_setup.get(&game.setup).into_iter().flatten();
        if let Some(graded) = alike.find(|graded| graded.has_same_play(game)) {
            (game.grading, given) = (graded.grading, given + 1);
        }
    }
    given
}

/// It changes whenever the file does. On Unix that holds even if the old time is put back.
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

/// Whatever in a folder may be a save.
fn list(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries = match fs::read_dir(folder) {
        // No game has been saved yet.
        Err(error) if error.kind() == ErrorKind::NotFound && !folder.is_symlink() => Vec::new(),
        entries => entries?.collect::<io::Result<_>>()?,
    };
    entries.retain(|entry: &DirEntry| {
        let name = entry.file_name();
        let name = name.as_encoded_bytes();
        // Players may keep folders of their own here.
        let is_subfolder = !name.ends_with(b".txt") && entry.path().is_dir();
        !name.starts_with(b".") && !is_subfolder
    });
    Ok(entries)
}

/// The lines after the heading.
fn read(folder: &Path) -> Option<String> {
    let mut file = open_regular(&path(folder)).ok()?;
    let mut heading = [0; HEADING.len()];
    file.read_exact(&mut heading).ok()?;
    let is_sound = heading == HEADING.as_bytes() && file.metadata().ok()?.len() <= MAX_FILE_BYTES;
    is_sound.then(|| io::read_to_string(file).ok())?
}

fn append(folder: &Path, lines: &str) -> io::Result<()> {
    check_regular(&fs::symlink_metadata(path(folder))?)?;
    OpenOptions::new().append(true).open(path(folder))?.write_all(lines.as_bytes())
}

fn start_afresh(folder: &Path, lines: &str) -> io::Result<()> {
    // A link here was not made by us, and its target is not ours to replace.
    fs::symlink_metadata(path(folder)).map_or(Ok(()), |found| check_regular(&found))?;
    // The cache of earlier releases.
    let _ = fs::remove_file(folder.with_extension("grades"));
    replace(&path(folder), &format!("{HEADING}{lines}"))
}

fn path(folder: &Path) -> PathBuf {
    folder.with_extension("summaries")
}
