//! `assist.txt`, in which earlier releases kept the game on paper. It is read as strictly as a
//! save.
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

use anyhow::{Context, Result, bail, ensure};

use super::written::log::LogLine;
use crate::game::notation::RulesDraft;
use crate::game::{Report, Rules, text};

const FIRST_LINE: &str = "battleship position 1";

pub(crate) fn has_heading(input: &str) -> bool {
    text::fold(input.trim_start().lines().next().unwrap_or_default()) == FIRST_LINE
}

pub(super) fn read(input: &str) -> Result<(Rules, Vec<LogLine>)> {
    let lines = (1..).zip(input.lines().map(text::clean)).filter(|(_, line)| !line.is_empty());
    let lines: Vec<(usize, String)> = lines.collect();
    // Without a last line, a file cut short would pass for an earlier position.
    let [_, game, body @ .., (last, end)] = &lines[..] else { bail!("the file is cut short") };
    ensure!(
        end.eq_ignore_ascii_case("end"),
        "line {last}: the last line is not \"end\"; the file may be cut short"
    );
    let ship_count = body.iter().take_while(|line| field(line, "ship", |_| Ok(())).is_ok()).count();
    let (ships, reports) = body.split_at(ship_count);
    let mut draft = field(game, "game", |game| Ok(RulesDraft::from_game_line(game)?))?;
    ships.iter().try_for_each(|line| field(line, "ship", |ship| Ok(draft.add_ship(ship)?)))?;
    let rules = draft.finish().with_context(|| format!("line {}", game.0))?;
    let log = reports.iter().map(|line| {
        let report = field(line, "report", |report| Ok(Report::parse(report, &rules)?))?;
        Ok(LogLine { number: line.0, report: report.into() })
    });
    Ok((rules.clone(), log.collect::<Result<_>>()?))
}

/// Reads what follows the keyword, which must be the first word of the numbered line.
fn field<T>(
    (number, line): &(usize, String),
    keyword: &str,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let (word, rest) = text::first_word(line);
    ensure!(
        word.eq_ignore_ascii_case(keyword),
        "line {number}: expected a line that starts \"{keyword}\""
    );
    read(rest).with_context(|| format!("line {number}"))
}
