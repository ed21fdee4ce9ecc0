//! `games.grades`: the aim and lessons of each game reviewed for the statistics. It only saves
//! time, so it may be deleted, and a line that cannot be read is worked out again.
//!
//! ```text
//! 5f0c1b7e9a3d2c48 47.3 dropped=2 cramped=1
//! ```

use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::files::check_regular;
use super::{Found, Store, open_regular, parse, replace};
use crate::coach::review::Review;
use crate::coach::stats::{AimHistory, Grade, Stats};
use crate::coach::{METHOD, Mistake};
use crate::io::text_input;
use crate::session::record::Record;

/// Room for over 100,000 games.
const MAX_FILE_BYTES: usize = 16 << 20;
/// Nothing in a classic game is counted in more shots than this.
const MOST_SHOTS: u8 = 200;
/// How many games are graded while the player waits.
const GRADED_AT_ONCE: usize = 8;

impl Store {
    /// The statistics, with the aim of the games that have been graded.
    pub(crate) fn stats_with_aim(&self) -> Found<Stats> {
        let grades = self.grades_file().map(|file| read_grades(&file)).unwrap_or_default();
        self.stats_with(|stats, saved| {
            if AimHistory::counts(&saved.record) {
                stats.aim_history.add(saved.file, grades.get(&key(&saved.record)).cloned());
            }
        })
    }

    /// The same, after grading a few of the newest games that were not.
    pub(crate) fn stats_with_latest_aim(&self) -> Found<Stats> {
        let mut found = self.stats_with_aim();
        let history = &mut found.value.aim_history;
        for _ in 0..GRADED_AT_ONCE {
            let Some(game) = history.next_ungraded() else { break };
            history.fill(self.grade(&game.file));
        }
        found
    }

    /// Reviews the player's shots in a saved game, and keeps the result.
    pub(crate) fn grade(&self, save: &Path) -> Option<Grade> {
        let record = parse(save).ok()?;
        self.keep_grade(&record, &Review::of_shots(&record.game, record.side()))
    }

    /// The grade of a game that counts. If it cannot be kept, it is worked out again next time.
    pub(super) fn keep_grade(&self, record: &Record, review: &Review) -> Option<Grade> {
        let grade = Grade::of(review, record.side()).filter(|_| AimHistory::counts(record))?;
        let _ = append(&self.grades_file()?, &line(key(record), &grade));
        Some(grade)
    }

    fn grades_file(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.with_extension("grades"))
    }
}

/// A grade depends on the player's shots and on the coach's method alone.
fn key(record: &Record) -> u64 {
    key_of_shots(record) ^ u64::from(METHOD)
}

/// A hash of the player's shots and their answers. `games.drills` keeps it, so it must not change.
pub(super) fn key_of_shots(record: &Record) -> u64 {
    let mut hash = Sha256::new();
    for report in record.game.chart(record.side().other()).reports() {
        hash.update(format!("{report}\n"));
    }
    hash.finalize().iter().take(8).fold(0, |key, &byte| key << 8 | u64::from(byte))
}

fn read_grades(file: &Path) -> HashMap<u64, Grade> {
    let Ok(opened) = open_regular(file) else { return HashMap::new() };
    let text = text_input::read_text(opened, MAX_FILE_BYTES).unwrap_or_else(|_| {
        // Lines added to a file that cannot be read would never be found.
        let _ = replace(file, "");
        String::new()
    });
    text.split_inclusive('\n').filter_map(parse_line).collect()
}

fn line(key: u64, grade: &Grade) -> String {
    let lessons = grade.lessons.iter().map(|(kind, times)| format!(" {}={times}", kind.word()));
    format!("{key:016x} {}{}\n", grade.aim, lessons.collect::<String>())
}

/// A line without its end was cut short.
fn parse_line(line: &str) -> Option<(u64, Grade)> {
    let mut words = line.strip_suffix('\n')?.split_whitespace();
    let key = u64::from_str_radix(words.next()?, 16).ok()?;
    let aim = words.next()?.parse().ok().filter(|aim| (0.0..MOST_SHOTS.into()).contains(aim))?;
    let lesson = |word: &str| {
        let (word, times) = word.split_once('=')?;
        let mistake = Mistake::from_word(word)?;
        Some((mistake, times.parse().ok().filter(|&times| times < usize::from(MOST_SHOTS))?))
    };
    Some((key, Grade { aim, lessons: words.map(lesson).collect::<Option<_>>()? }))
}

fn append(file: &Path, line: &str) -> io::Result<()> {
    if let Ok(metadata) = fs::metadata(file) {
        check_regular(&metadata)?;
    }
    OpenOptions::new().create(true).append(true).open(file)?.write_all(line.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_back_and_a_damaged_one_is_passed_over() {
        let frozen = "5f0c1b7e9a3d2c48 47.3 dropped=2 cramped=1\n";
        let (key, grade) = parse_line(frozen).unwrap();
        assert_eq!((grade.aim, grade.lessons[&Mistake::DroppedHit]), (47.3, 2));
        assert_eq!(line(key, &grade), frozen);
        for damaged in ["5f0c 4", "5f0c NaN\n", "5f0c 47 lazy=1\n", "5f0c 47 cramped=999\n", "\n"] {
            assert_eq!(parse_line(damaged), None, "{damaged}");
        }
    }
}
