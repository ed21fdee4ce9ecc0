//! The game that a front end is asked to open, and the options for this sitting.

use std::path::PathBuf;

use super::preferences::{Preference, Preferences};
use super::record::{PaperOdds, Record, Saved};
use crate::game::{Chart, Game, PerSide};
use crate::layout::Mode;

/// A game to play, new or resumed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) record: Record,
    /// The save that the game comes from, unless it is new.
    pub(crate) file: Option<PathBuf>,
    /// If set, the player's fleet is laid out this way and placement is skipped.
    pub(crate) layout: Option<Mode>,
    /// Moves a resumed network game to another port.
    pub(crate) port: Option<u16>,
    /// Whether a server shows the host's invitation to all its visitors.
    pub(crate) is_open: bool,
    /// Whether a game on paper only keeps the score from now on.
    pub(crate) hides_odds: bool,
}

impl Plan {
    /// A game on paper with no answers yet, under the preferred rules and name.
    pub(crate) fn on_paper(odds: PaperOdds, Preferences { rules, name, .. }: &Preferences) -> Self {
        Record::on_paper(Game::on_paper(&Chart::new(rules), 0), odds, name.clone()).into()
    }

    /// The names in a new hot seat, which the next one starts from.
    pub(crate) fn players_to_remember(&self) -> Option<Preference> {
        let chosen = |side| Some(self.record.names[side].clone()).filter(|name| !name.is_usual());
        let is_new = self.file.is_none() && self.record.is_hot_seat();
        is_new.then(|| Preference::Players(PerSide::from_fn(chosen)))
    }
}

impl From<Record> for Plan {
    fn from(record: Record) -> Self {
        Self { record, file: None, layout: None, port: None, is_open: false, hides_odds: false }
    }
}

impl From<Saved> for Plan {
    fn from(Saved { file, record, .. }: Saved) -> Self {
        Self { file: Some(file), ..record.into() }
    }
}
