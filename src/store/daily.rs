//! Finding the try at a date's fleet that is to be opened.

use jiff::civil::Date;

use super::{MENU_REACH, Store, read};
use crate::session::Plan;
use crate::session::record::{Name, Record, Saved};

impl Store {
    /// Opens the try that counts if it is today's or unfinished. Otherwise it opens an unfinished
    /// practice at an earlier date, or a new try.
    pub(crate) fn daily(&self, date: Date, today: Date, name: Option<Name>) -> Plan {
        let files = self.last_played_first().value;
        let saves = files.iter().take(MENU_REACH).filter_map(|file| read(file, &mut Vec::new()));
        let mut tries: Vec<Saved> = saves
            .filter(|saved| saved.record.daily().is_some_and(|daily| daily.date == date))
            .collect();
        let counts = |saved: &Saved| saved.record.daily().is_some_and(|daily| !daily.is_practice);
        tries.sort_by_key(|saved| !counts(saved));
        let wanted = tries.into_iter().find(|saved| match counts(saved) {
            true => date == today || !saved.record.is_finished(),
            false => date != today && !saved.record.is_finished(),
        });
        wanted.map_or_else(|| Record::daily_try(date, date != today, name).into(), Plan::from)
    }
}
