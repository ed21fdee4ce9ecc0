mod imports;
mod steps;

use super::written::OutcomeWord;
use super::written::OutcomeWord::{Hit, Miss, Sunk};
use super::*;
use crate::game::{Hits, Sinking};
use crate::testing::{chart, square};

/// The position after some lines, which are parted by slashes.
fn position(rules: &Rules, lines: &str) -> Position {
    Position::import(&lines.replace('/', "\n"), rules).unwrap()
}

fn refusal(rules: &Rules, lines: &str) -> String {
    Position::import(&lines.replace('/', "\n"), rules).unwrap_err().to_string()
}

fn reports(position: &Position) -> Vec<String> {
    position.chart().reports().iter().cloned().map(|report| report.to_string()).collect()
}
