//! The position that `battleship assist` keeps between runs, in a file beside the folder of games.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::game::Rules;
use crate::io::{shown, text_input};
use crate::paper::{self, PaperInput, PaperReply, Position};
use crate::store;

const FILE_NAME: &str = "assist.txt";
/// The longest possible position takes about 40,000.
const MAX_FILE_BYTES: usize = 1 << 20;
/// How many unreadable files may be set aside before the player has to clear some.
const MAX_SET_ASIDE: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct PaperFile {
    /// There is none on a system that gives the user no home.
    path: Option<PathBuf>,
}

/// Reads a log, a grid or a kept position that the player named. The error names the file.
pub(crate) fn import(file: &Path, rules: &Rules) -> Result<Position> {
    let text = File::open(file).map_err(Into::into).and_then(read_text);
    let import = paper::import(&text.with_context(|| shown(file))?, rules);
    Ok(import.with_context(|| shown(file))?.into())
}

impl PaperFile {
    pub(super) fn beside(games: Option<&Path>) -> Self {
        Self { path: games.map(|games| games.with_file_name(FILE_NAME)) }
    }

    /// The kept position if its game is unfinished, or else an empty one under these rules. A file
    /// that cannot be read gives a note.
    pub(crate) fn open(&self, rules: &Rules) -> (Position, Option<String>) {
        let (kept, note) = match self.load() {
            Ok(kept) => (kept, None),
            Err(error) => (None, Some(format!("{error:#}"))),
        };
        let is_under_way = |kept: &Position| {
            !kept.chart().afloat().is_empty() && !kept.chart().reports().is_empty()
        };
        (kept.filter(is_under_way).unwrap_or_else(|| Position::new(rules)), note)
    }

    /// Takes one step and keeps its result. Anything wrong with keeping it is only a note.
    pub(crate) fn step(
        &self,
        position: &Position,
        input: &PaperInput,
    ) -> (PaperReply, Option<String>) {
        let reply = paper::respond(position, input);
        let note = match &reply {
            PaperReply::Advice { position: after, .. } if **after != *position => {
                self.save(after).unwrap_or_else(|error| Some(format!("{error:#}")))
            }
            _ => None,
        };
        (reply, note)
    }

    /// The position last kept, if any. The error names the file and what is wrong with it.
    fn load(&self) -> Result<Option<Position>> {
        let Some(path) = &self.path else { return Ok(None) };
        read_kept(path).with_context(|| shown(path))
    }

    /// Keeps the position. A file there that cannot be read is first moved aside, and then this
    /// returns a note for the player that says where to.
    pub(crate) fn save(&self, position: &Position) -> Result<Option<String>> {
        let path = self.path.as_deref().context("there is no home folder; set BATTLESHIP_HOME")?;
        let cannot_save = || format!("cannot keep the position in {}", shown(path));
        let mut note = None;
        if let Err(cause) = read_kept(path)
            && path.symlink_metadata().is_ok()
        {
            let aside = set_aside(path).with_context(cannot_save)?;
            note = Some(format!("moved {FILE_NAME} ({cause}) to {}", shown(&aside)));
        }
        store::replace(path, &position.to_string()).with_context(cannot_save)?;
        Ok(note)
    }
}

fn read_kept(path: &Path) -> Result<Option<Position>> {
    match store::open_regular(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => {
            let text = read_text(opened?)?;
            anyhow::ensure!(paper::old_file::is_one(&text), "line 1: not a position");
            Ok(Some(paper::import(&text, &Rules::classic())?.into()))
        }
    }
}

fn read_text(file: File) -> Result<String> {
    Ok(text_input::read_text(file, MAX_FILE_BYTES)?)
}

fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names =
        (1..=MAX_SET_ASIDE).map(|n| path.with_file_name(format!("assist-damaged-{n}.txt")));
    let free = names.find(|name| name.symlink_metadata().is_err());
    let free = free.context("it is damaged, and too many damaged files lie beside it")?;
    fs::rename(path, &free)?;
    Ok(free)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position() -> Position {
        paper::import("A1 hit", &Rules::mini()).unwrap().into()
    }

    #[test]
    fn a_position_is_kept_beside_the_games() {
        let folder = tempfile::tempdir().unwrap();
        let file = PaperFile::beside(Some(&folder.path().join("games")));
        assert_eq!(file.load().unwrap(), None);
        assert_eq!(file.save(&Position::new(&Rules::classic())).unwrap(), None);
        assert_eq!(file.save(&position()).unwrap(), None);
        assert_eq!(file.load().unwrap(), Some(position()));
        let named = import(&folder.path().join("assist.txt"), &Rules::classic());
        assert_eq!(named.unwrap(), position());
    }

    #[test]
    fn a_damaged_file_is_named_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let file = PaperFile::beside(Some(&folder.path().join("games")));
        for (aside, damaged) in [("assist-damaged-1.txt", "notes"), ("assist-damaged-2.txt", "")] {
            fs::write(folder.path().join("assist.txt"), damaged).unwrap();
            let cause = format!("{:#}", file.load().unwrap_err());
            assert!(cause.contains("assist.txt: line 1: not a position"), "{cause}");
            assert!(file.save(&position()).unwrap().unwrap().ends_with(aside));
            assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), damaged);
            assert_eq!(file.load().unwrap(), Some(position()));
        }
    }
}
