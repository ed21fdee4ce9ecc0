//! `assist.txt`, in which a game on paper was kept before it had a save like any other. It is read
//! as strictly as one.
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

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::written::LogLine;
use crate::game::notation::RulesDraft;
use crate::game::{Report, Rules, text};

const FIRST_LINE: &str = "battleship position 1";

/// A line that is not empty, cleaned.
struct KeptLine {
    number: usize,
    text: String,
}

impl KeptLine {
    /// What follows the keyword, which must be its first word.
    fn after(&self, keyword: &str) -> Result<&str> {
        match text::first_word(&self.text) {
            (word, rest) if word.eq_ignore_ascii_case(keyword) => Ok(rest),
            _ => Err(anyhow!("{}: expected a line that starts \"{keyword}\"", self.place())),
        }
    }

    fn place(&self) -> String {
        format!("line {}", self.number)
    }
}

pub(crate) fn is_one(input: &str) -> bool {
    text::fold(input.trim_start().lines().next().unwrap_or_default()) == FIRST_LINE
}

pub(super) fn read(input: &str) -> Result<(Rules, Vec<LogLine>)> {
    let lines: Vec<KeptLine> = (1..)
        .zip(input.lines().map(text::clean))
        .map(|(number, text)| KeptLine { number, text })
        .filter(|line| !line.text.is_empty())
        .collect();
    // Without a last line, a file cut short would pass for an earlier position.
    let [_, game, body @ .., end] = &lines[..] else { bail!("the file is cut short") };
    ensure!(
        end.text.eq_ignore_ascii_case("end"),
        "{}: the last line is not \"end\"; the file may be cut short",
        end.place()
    );
    let ship_count = body.iter().take_while(|line| line.after("ship").is_ok()).count();
    let (ships, reports) = body.split_at(ship_count);
    let rules = read_rules(game, ships)?;
    let mut log = Vec::new();
    for line in reports {
        let report = Report::parse(line.after("report")?, &rules);
        log.push(LogLine {
            number: line.number,
            report: report.map(Into::into).map_err(Into::into),
        });
    }
    Ok((rules, log))
}

fn read_rules(game: &KeptLine, ships: &[KeptLine]) -> Result<Rules> {
    let mut reader =
        RulesDraft::from_game_line(game.after("game")?).with_context(|| game.place())?;
    for line in ships {
        reader.add_ship(line.after("ship")?).with_context(|| line.place())?;
    }
    reader.finish().with_context(|| game.place())
}
