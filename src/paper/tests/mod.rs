mod imports;
mod steps;

use super::written::OutcomeWord;
use super::written::OutcomeWord::{Hit, Miss, Sunk};
use super::*;
use crate::game::{Hits, Sinking};
use crate::testing::{chart, square};

/// The position after some lines, which are parted by slashes.
fn position(rules: &Rules, lines: &str) -> Position {
    import(&lines.replace('/', "\n"), rules)
        .unwrap_or_else(|cause| panic!("{lines}: {cause:#}"))
        .into()
}

fn refusal(rules: &Rules, lines: &str) -> String {
    format!("{:#}", import(&lines.replace('/', "\n"), rules).expect_err(lines))
}

fn reports(position: &Position) -> Vec<String> {
    position.chart().reports().iter().map(Report::to_string).collect()
}
