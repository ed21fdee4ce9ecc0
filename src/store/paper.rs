//! Finding the game on paper to carry on.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Store;
use super::files::open_regular;
use super::found::Found;
use super::slot::Slot;
use crate::coach::stats::Rival;
use crate::game::{Game, Rules};
use crate::paper::{self, Import, old_file};
use crate::session::Plan;
use crate::session::record::{Name, PaperOdds, Record};
use crate::system::{shown, text_input};

/// Where such a game was kept before it had a save, and what becomes of that file once it has one.
const OLD_FILE: [&str; 2] = ["assist.txt", "assist.txt.old"];
/// The longest possible game takes about 40,000.
const MAX_FILE_BYTES: usize = 1 << 20;

/// Reads a log or a grid that the player named. The error names the file.
pub(crate) fn import(file: &Path, rules: &Rules) -> Result<Import> {
    let read = || paper::import(&text_input::read_text(File::open(file)?, MAX_FILE_BYTES)?, rules);
    read().with_context(|| shown(file))
}

impl Store {
    /// The game on paper that was played last, unless it is over.
    pub(crate) fn paper_game(&self, name: Option<Name>) -> Found<Option<Plan>> {
        let fault = match self.save_old_file(name) {
            Ok(Some(unsaved)) => return Found { value: Some(unsaved.into()), ..Found::default() },
            outcome => outcome.err().map(|cause| format!("{}: {cause:#}", OLD_FILE[0])),
        };
        let mut found = self.last_played_first().map(|games| {
            let last = games.into_iter().find(|game| game.summary.rival == Rival::Paper)?;
            last.open().ok().filter(|saved| !saved.record.is_finished()).map(Plan::from)
        });
        found.skipped.splice(..0, fault);
        found
    }

    /// Gives the game in the old file a save. If that fails, the game is returned instead.
    fn save_old_file(&self, name: Option<Name>) -> Result<Option<Record>> {
        let Some(games) = &self.folder else { return Ok(None) };
        let [file, set_aside] = OLD_FILE.map(|name| games.with_file_name(name));
        let text = match open_regular(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => text_input::read_text(opened?, MAX_FILE_BYTES)?,
        };
        ensure!(old_file::is_one(&text), "it does not hold a position");
        let chart = paper::import(&text, &Rules::classic())?.chart;
        let record = Record::on_paper(Game::on_paper(&chart, 0), PaperOdds::Shown, name);
        if !chart.reports().is_empty() && Slot::new(self.clone()).save(record.clone()).is_err() {
            return Ok(Some(record).filter(|record| !record.is_finished()));
        }
        fs::rename(file, set_aside)?;
        Ok(None)
    }
}
