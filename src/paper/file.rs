//! The form in which a position is kept. It is read as strictly as a save.
//!
//! ```text
//! battleship position 1
//! game 4x4 touching=yes turn=single sinking=cells
//! ship 3 Cruiser
//! ship 2 Submarine
//! report A1 hit
//! report B1 sunk A1-B1 Submarine
//! end
//! ```

use std::fmt;
use std::str::FromStr;

use super::Position;
use super::import::{ImportError, from_log};
use super::written::LogLine;
use crate::game::notation::{self, RulesDraft};
use crate::game::{Report, Rules, text};

const FIRST_WORDS: &str = "battleship position ";
const VERSION: u32 = 1;

/// A line that is not empty, cleaned.
struct KeptLine {
    number: usize,
    text: String,
}

impl KeptLine {
    /// What follows the keyword, which must be its first word.
    fn after(&self, keyword: &str) -> Result<&str, ImportError> {
        match text::first_word(&self.text) {
            (word, rest) if word.eq_ignore_ascii_case(keyword) => Ok(rest),
            _ => Err(self.error(format!("expected a line that starts \"{keyword}\""))),
        }
    }

    fn error(&self, cause: impl fmt::Display) -> ImportError {
        ImportError::at(self.number, cause)
    }
}

pub(super) fn is_kept_position(text: &str) -> bool {
    version(text.trim_start().lines().next().unwrap_or_default()).is_some()
}

fn version(first_line: &str) -> Option<u32> {
    text::fold(first_line).strip_prefix(FIRST_WORDS)?.parse().ok()
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FIRST_WORDS}{VERSION}")?;
        for line in notation::rule_lines(self.chart.rules()) {
            writeln!(f, "{line}")?;
        }
        for report in self.chart.reports() {
            writeln!(f, "report {report}")?;
        }
        writeln!(f, "end")
    }
}

impl FromStr for Position {
    type Err = ImportError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let lines: Vec<KeptLine> = (1..)
            .zip(input.lines().map(text::clean))
            .map(|(number, text)| KeptLine { number, text })
            .filter(|line| !line.text.is_empty())
            .collect();
        check_version(lines.first().map_or("", |line| &line.text))?;
        // Without a last line, a file cut short would pass for an earlier position.
        let [_, game, body @ .., end] = &lines[..] else {
            return Err(ImportError::at(input.lines().count(), "the file is cut short"));
        };
        if !end.text.eq_ignore_ascii_case("end") {
            return Err(end.error("the last line is not \"end\"; the file may be cut short"));
        }
        let ship_count = body.iter().take_while(|line| line.after("ship").is_ok()).count();
        let (ships, reports) = body.split_at(ship_count);
        let rules = read_rules(game, ships)?;
        let mut log = Vec::new();
        for line in reports {
            let report = Report::parse(line.after("report")?, &rules).map(Into::into);
            log.push(LogLine { number: line.number, report });
        }
        from_log(log, &rules)
    }
}

fn check_version(first_line: &str) -> Result<(), ImportError> {
    let cause = match version(first_line) {
        Some(VERSION) => return Ok(()),
        Some(version) if version > VERSION => {
            format!("kept by a newer battleship (format {version}); upgrade to open it")
        }
        _ => format!("not a position: it does not start with \"{FIRST_WORDS}{VERSION}\""),
    };
    Err(ImportError::at(1, cause))
}

fn read_rules(game: &KeptLine, ships: &[KeptLine]) -> Result<Rules, ImportError> {
    let mut reader =
        RulesDraft::from_game_line(game.after("game")?).map_err(|cause| game.error(cause))?;
    for line in ships {
        reader.add_ship(line.after("ship")?).map_err(|cause| line.error(cause))?;
    }
    reader.finish().map_err(|cause| game.error(cause))
}
