//! A list of fleets, one a line: `A1-C1 A3-B3`, or `2. A1-C1; A3-B3` under a header.

use anyhow::{Context, Result};

use super::sheet::Sheet;
use super::words::{is_number, is_square, words};
use crate::game::{Fleet, Rules};

/// Every fleet in the text. The error names the first line that is not one.
pub(crate) fn fleets(input: &str, rules: &Rules) -> Result<Vec<Fleet>> {
    let mut fleets = Vec::new();
    for line in Sheet::new(input).lines() {
        let line = line?;
        let joined = line.joined();
        let ships = without_number(&joined).split('#').next().unwrap_or_default();
        let is_heading = fleets.is_empty() && !words(ships).windows(2).any(is_square);
        if ships.contains(char::is_alphanumeric) && !is_heading {
            // The number stays if it is the row of a square like `1 a`.
            let fleet = Fleet::parse(ships, rules).or_else(|cause| {
                Fleet::parse(joined.split('#').next().unwrap_or_default(), rules).or(Err(cause))
            });
            fleets.push(fleet.with_context(|| format!("line {}", line.number))?);
        }
    }
    Ok(fleets)
}

/// The line without a leading `1`, `1.`, `1)` or `#1`.
fn without_number(line: &str) -> &str {
    let numbered = line.strip_prefix('#').unwrap_or(line);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    match rest.strip_prefix(['.', ')', ':', ' ']) {
        Some(rest) if is_number(numbered) => rest,
        _ => line,
    }
}
