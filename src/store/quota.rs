//! A server's limits on a player's saves, and `games.results`, which keeps what the deleted ones
//! counted for. It is no cache: nothing else holds those results.
//!
//! After a heading, a line is a save's name, a tab, and its [`GameSummary`]. Lines are only added.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::files::{open_regular, replace};
use super::found::Found;
use super::summaries::KeptGame;
use crate::coach::stats::{GameResult, GameSummary, Grading, Rival};

const HEADING: &str = "battleship results 1";
/// Room for over 100,000 games. After that no new game is saved, since no result may be dropped.
const FULL_AT_BYTES: u64 = 64 << 20;

/// How many saves are kept.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "ssh"), allow(dead_code, reason = "only a server sets one"))]
pub(crate) struct Quota {
    /// Of finished games.
    pub(crate) replays: usize,
    pub(crate) unfinished: usize,
}

/// Adds the games whose saves are gone.
pub(super) fn add_results(folder: &Path, found: &mut Found<Vec<KeptGame>>) {
    let text = match read(folder) {
        Ok(text) if text.is_empty() => return,
        Ok(text) => text,
        Err(cause) => return found.skipped.push(format!("{cause:#}")),
    };
    // After a crash, a save may be there beside its line, or beside a line that was cut short.
    let mut known: HashSet<PathBuf> = found.value.iter().map(|game| game.file.clone()).collect();
    let mut damaged = Vec::new();
    for (number, line) in (1..).zip(text.lines()).skip(1) {
        let (name, summary) = line.split_once('\t').unwrap_or((line, ""));
        let (file, summary) = (folder.join(name), GameSummary::parse(summary));
        let Some(mut summary) = summary else {
            damaged.push((number, file));
            continue;
        };
        if summary.grading == Grading::Awaited {
            summary.grading = Grading::NoAim;
        }
        if known.insert(file.clone()) {
            found.value.push(KeptGame::without_save(file, summary));
        }
    }
    let lost = damaged.into_iter().filter(|(_, file)| !known.contains(file));
    found
        .skipped
        .extend(lost.map(|(number, _)| format!("games.results: line {number} is damaged")));
}

pub(super) fn check_room(folder: &Path) -> Result<()> {
    let bytes = fs::metadata(path(folder)).map_or(0, |file| file.len());
    ensure!(bytes < FULL_AT_BYTES, "this key has as many results as the server keeps");
    Ok(())
}

impl Quota {
    /// Whether the folder holds so few files that neither limit can have been passed.
    pub(super) fn is_far_off(self, folder: &Path) -> bool {
        fs::read_dir(folder).is_ok_and(|files| files.count() <= self.replays.min(self.unfinished))
    }

    /// Which of the saves must go. They come the last played first. Only a new game displaces an
    /// unfinished one, and only one, so that a lowered limit empties nobody's folder.
    pub(super) fn excess(self, saves: &[KeptGame], has_new_game: bool) -> Vec<&KeptGame> {
        let (finished, unfinished): (Vec<_>, Vec<_>) =
            saves.iter().partition(|save| save.summary.is_finished());
        let displaced = unfinished.into_iter().skip(self.unfinished).last();
        finished.into_iter().skip(self.replays).chain(displaced.filter(|_| has_new_game)).collect()
    }
}

/// Returns once the disk has the results of these games, so that their saves can be deleted.
pub(super) fn keep_results<'a>(
    folder: &Path,
    games: impl Iterator<Item = &'a KeptGame>,
) -> Result<()> {
    let mut lines = String::new();
    for game in games.filter(|game| counts(&game.summary)) {
        let name = game.name().context("a save has a name that cannot be written down")?;
        lines += &format!("{name}\t{}\n", game.summary);
    }
    if lines.is_empty() {
        return Ok(());
    }
    let earlier = read(folder)?;
    if earlier.is_empty() {
        return Ok(replace(&path(folder), &format!("{HEADING}\n{lines}"))?);
    }
    if !earlier.ends_with('\n') {
        lines.insert(0, '\n');
    }
    let mut file = OpenOptions::new().append(true).open(path(folder))?;
    file.write_all(lines.as_bytes())?;
    Ok(file.sync_data()?)
}

/// An abandoned game counts for nothing, unless it used up the one try at a fleet.
fn counts(game: &GameSummary) -> bool {
    !matches!(game.result, GameResult::Playing { .. })
        || matches!(game.rival, Rival::Solo(attempt) if !attempt.is_practice)
}

/// It is empty if there is no file yet.
fn read(folder: &Path) -> Result<String> {
    let read_whole = || {
        let file = match open_regular(&path(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(String::new()),
            file => file?,
        };
        let mut bytes = Vec::new();
        file.take(2 * FULL_AT_BYTES).read_to_end(&mut bytes)?;
        // A line that was cut short may end in half a character.
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let has_heading = text.lines().next().is_none_or(|first| first == HEADING);
        ensure!(has_heading, "it does not start with \"{HEADING}\"");
        Ok(text)
    };
    read_whole().context("games.results")
}

fn path(folder: &Path) -> PathBuf {
    folder.with_extension("results")
}
