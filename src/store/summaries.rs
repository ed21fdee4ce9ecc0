//! `games.summaries`: a line for each save, so that the saves themselves need not be read. It only
//! saves time, so it may be deleted, and whatever is wrong with it is worked out again.
//!
//! A line is a save's name, a fingerprint of its file, and its [`GameSummary`], with tabs between.
//! Lines are added at the end, and one stands while a save has its fingerprint. One without a name
//! brings a grade to whichever save has had the same play.

use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};

use super::files::check_regular;
use super::listing::{self, FileState, ListedFile};
use super::save_file::parse;
use super::{Found, open_regular, replace};
use crate::coach::stats::{GameSummary, Grading};
use crate::session::record::Saved;
use crate::system::shown;

/// Room for over 100,000 games.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// The file is written anew once it has this many lines that no longer stand.
const MOST_STALE_LINES: usize = 200;

/// A save in the folder of games, or one that was there until a server's limit took it.
#[derive(Clone, Debug)]
pub(crate) struct KeptGame {
    pub(crate) file: PathBuf,
    /// Boxed, so that ten thousand games are cheap to move and to sort.
    pub(crate) summary: Box<GameSummary>,
    pub(super) modified: Option<SystemTime>,
    fingerprint: u64,
    pub(super) has_save: bool,
}

impl KeptGame {
    /// Reads the save itself.
    pub(crate) fn open(&self) -> Result<Saved> {
        let record = parse(&self.file).with_context(|| shown(&self.file))?;
        Ok(Saved { file: self.file.clone(), record })
    }

    pub(super) fn without_save(file: PathBuf, summary: GameSummary) -> Self {
        Self { file, summary: Box::new(summary), modified: None, fingerprint: 0, has_save: false }
    }

    /// The time since it was last played.
    pub(crate) fn age(&self) -> Duration {
        self.modified.map_or(Duration::MAX, |at| at.elapsed().unwrap_or_default())
    }

    /// There is none for a name that a line cannot hold.
    pub(super) fn name(&self) -> Option<&str> {
        self.file.file_name()?.to_str().filter(|name| !name.contains(char::is_control))
    }

    fn line(&self) -> Option<String> {
        Some(format!("{}\t{:x}\t{}\n", self.name()?, self.fingerprint, self.summary))
    }

    /// A line without its end was cut short.
    fn from_line(line: &str, folder: &Path) -> Option<Self> {
        let (name, rest) = line.strip_suffix('\n')?.split_once('\t')?;
        let (fingerprint, summary) = rest.split_once('\t')?;
        let fingerprint = u64::from_str_radix(fingerprint, 16).ok()?;
        let summary = Box::new(GameSummary::parse(summary)?);
        Some(Self { file: folder.join(name), summary, modified: None, fingerprint, has_save: true })
    }
}

/// Every save in the folder, mostly by name. Only those that are new or changed are read.
pub(super) fn of_folder(folder: &Path) -> Found<Vec<KeptGame>> {
    let (files, cached) = match listing::while_doing(folder, || read(folder)) {
        Ok(both) => both,
        Err(error) => {
            let folder_error = Some(format!("cannot read {}: {error}", shown(folder)));
            return Found { folder_error, ..Found::default() };
        }
    };
    let is_sound = cached.is_some();
    let mut found = Found { value: cached.unwrap_or_default(), ..Found::default() };
    let (stale, mut unknown) = match_up(&mut found.value, &files);

    let known = found.value.len();
    unknown.sort_by(|one, other| one.name.cmp(&other.name));
    for file in unknown {
        match summarise(folder, file) {
            Ok(game) => found.value.push(game),
            Err(cause) => found.skipped.push(format!("{}: {cause}", shown(file.name.as_ref()))),
        }
    }
    let outdated = stale.len() + pass_on_grades(&stale, &mut found.value);
    let lines = |games: &[KeptGame]| String::from_iter(games.iter().filter_map(KeptGame::line));
    let has_news = found.value.len() > known;
    // If the file cannot be written, the saves are read again next time.
    if outdated > MOST_STALE_LINES || (has_news && !is_sound) {
        let _ = start_afresh(folder, &lines(&found.value));
    } else if has_news {
        let _ = append(folder, &lines(&found.value[known..]));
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

/// Takes out the games whose lines no longer stand. Returns those, and the files that have no line.
fn match_up<'a>(
    games: &mut Vec<KeptGame>,
    files: &'a [ListedFile],
) -> (Vec<KeptGame>, Vec<&'a ListedFile>) {
    let (mut unclaimed, mut unknown) = (HashMap::with_capacity(files.len()), Vec::new());
    for file in files {
        match file.state() {
            Ok(state) => unknown.extend(unclaimed.insert(state.fingerprint, file)),
            Err(_) => unknown.push(file),
        }
    }
    let is_stale = |game: &mut KeptGame| {
        let is_its = |file: &&ListedFile| game.file.file_name() == Some(&file.name);
        let Some(file) = unclaimed.get(&game.fingerprint).copied().filter(is_its) else {
            return true;
        };
        unclaimed.remove(&game.fingerprint);
        game.modified = file.state().ok().and_then(|state| state.modified);
        false
    };
    let stale = games.extract_if(.., is_stale).collect();
    unknown.extend(unclaimed.into_values());
    (stale, unknown)
}

fn summarise(folder: &Path, listed: &ListedFile) -> Result<KeptGame> {
    let FileState { modified, fingerprint } = listed.state().map_err(|error| anyhow!("{error}"))?;
    let file = folder.join(&listed.name);
    let summary = Box::new(GameSummary::of(&parse(&file)?));
    Ok(KeptGame { file, summary, modified, fingerprint, has_save: true })
}

/// A grade takes long to work out, and outlives any change to its save's name or time. Returns
/// how many games were given one.
fn pass_on_grades(stale: &[KeptGame], games: &mut [KeptGame]) -> usize {
    let graded =
        stale.iter().map(|game| &*game.summary).filter(|it| it.grading != Grading::Awaited);
    let mut by_setup: HashMap<u64, Vec<&GameSummary>> = HashMap::new();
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

/// There is none if the file is missing or is not ours. A damaged line is passed over.
fn read(folder: &Path) -> Option<Vec<KeptGame>> {
    let file = open_regular(&path(folder)).ok()?;
    file.metadata().ok().filter(|metadata| metadata.len() <= MAX_FILE_BYTES)?;
    let (mut lines, mut line) = (BufReader::with_capacity(1 << 16, file), String::new());
    lines.read_line(&mut line).ok().filter(|_| line == heading())?;
    let mut games = Vec::new();
    loop {
        line.clear();
        if lines.read_line(&mut line).ok()? == 0 {
            return Some(games);
        }
        games.extend(KeptGame::from_line(&line, folder));
    }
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
    replace(&path(folder), &format!("{}{lines}", heading()))
}

/// A file with any other first line is started afresh, so a new method has every game graded again.
fn heading() -> String {
    format!("battleship summaries 1, coach {}\n", crate::coach::METHOD)
}

fn path(folder: &Path) -> PathBuf {
    folder.with_extension("summaries")
}
