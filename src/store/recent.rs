//! `games.recent`: the names of the games played last, the latest first.
//!
//! The times of the files would give the wrong order once the clock has been set back.

use std::io;
use std::path::{Path, PathBuf};

use super::{open_regular, replace};
use crate::system::text_input;

/// Earlier games go by the times of their files.
const MAX_GAMES: usize = 20;
const MAX_FILE_BYTES: usize = 16 * 1024;

/// A list that is missing or damaged names no games.
pub(super) fn read(games: &Path) -> Vec<PathBuf> {
    let Ok(file) = open_regular(&path(games)) else { return Vec::new() };
    let names = text_input::read_text(file, MAX_FILE_BYTES).unwrap_or_default();
    names.lines().take(MAX_GAMES).map(|name| games.join(name)).collect()
}

/// Moves a game to the top of the list.
pub(super) fn note_played(games: &Path, game: &Path) -> io::Result<()> {
    // A link here was not made by us, and its target is not ours to replace.
    if path(games).is_symlink() {
        return Ok(());
    }
    let mut files = read(games);
    if files.first().is_some_and(|latest| latest == game) {
        return Ok(());
    }
    files.retain(|file| file != game && file.exists());
    files.insert(0, game.to_owned());
    let names = files.iter().take(MAX_GAMES).filter_map(|file| file.file_name());
    let lines: String = names.map(|name| format!("{}\n", name.display())).collect();
    replace(&path(games), &lines)
}

fn path(games: &Path) -> PathBuf {
    games.with_extension("recent")
}
