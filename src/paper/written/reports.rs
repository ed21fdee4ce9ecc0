//! Reports as people write them: `e5 m`, `3. E5 hit!`, `miss C2`, `A5 sank the carrier`.
//!
//! These may leave out the ship or its squares, so they are read in two steps. A [`WrittenReport`]
//! holds what was said, and a chart then gives the full reports that it could mean.

use std::fmt;

use super::words::{
    OutcomeWord, distinct, is_number, is_square, ships_named, split_outcome, split_span,
    starts_with_outcome, without_shot_number, words,
};
use crate::game::notation::{self, NotationError, one_of};
use crate::game::{Chart, Hits, Outcome, Report, Rules, Ship, Sinking, Span, Square, text};

/// More than any report has, even one that lists each square of the longest ship.
const MAX_WORDS: usize = 100;

/// As much of a report as was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenReport {
    pub(crate) square: Square,
    pub(crate) outcome: OutcomeWord,
    /// The ships that its name could mean. There are none if it gave no name.
    pub(crate) ships: Vec<Ship>,
    pub(super) span: Option<Span>,
}

impl WrittenReport {
    /// A report with no ship or squares, as one key gives it.
    pub(crate) fn new(square: Square, outcome: OutcomeWord) -> Self {
        Self { square, outcome, ships: Vec::new(), span: None }
    }

    /// Reads whatever [`Report::parse`] reads, and the looser forms too.
    pub(crate) fn parse(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let line = line.trim_start();
        let line = line.strip_prefix('#').filter(|numbered| is_number(numbered)).unwrap_or(line);
        // A ship's name may hold a `#`, so one begins a comment only if the line is no report.
        let uncommented = line.split_once('#').map_or(line, |(report, _comment)| report);
        match Report::parse(line, rules).or_else(|_| Report::parse(uncommented, rules)) {
            Ok(report) => Ok(report.into()),
            Err(_) if uncommented.is_empty() => Err(NotationError::NotAReport(text::excerpt(line))),
            Err(_) => Self::parse_loosely(uncommented, rules),
        }
    }

    fn parse_loosely(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let malformed = || NotationError::NotAReport(text::excerpt(line));
        let words = words(line);
        let mut in_order = without_shot_number(&words).to_vec();
        if starts_with_outcome(&in_order) {
            // The second square of `sunk A1-B1` is no span, and neither is known to be the shot.
            if in_order.get(3..5).is_some_and(is_square)
                && !in_order.get(5..7).is_some_and(is_square)
            {
                return Err(malformed());
            }
            in_order[..3].rotate_left(1);
        }
        let [one, other, rest @ ..] = &in_order[..] else { return Err(malformed()) };
        // The 1 of `1. e miss` counts the shot. It is no row.
        let starts_with_count = text::fold(line).starts_with(&format!("{one}.")) && is_number(one);
        let lacks_row = starts_with_count && words.len() == rest.len() + 2;
        if lacks_row || words.len() > MAX_WORDS {
            return Err(malformed());
        }
        let square = format!("{one} {other}").parse().map_err(|cause| match cause {
            NotationError::OffBoard(_) => cause,
            NotationError::NotLatin(_) if is_number(one) || is_number(other) => {
                notation::other_alphabet(line).unwrap_or(cause)
            }
            _ => malformed(),
        })?;
        let (outcome, details) = split_outcome(rest).ok_or_else(malformed)?;
        let report = Self::new(square, outcome);
        match outcome {
            _ if details.is_empty() => Ok(report),
            OutcomeWord::Miss => Err(malformed()),
            OutcomeWord::Hit => Ok(Self { ships: ships_named(details, rules)?, ..report }),
            OutcomeWord::Sunk => {
                let (span, name) = split_span(details, rules)?;
                let ships = if name.is_empty() { Vec::new() } else { ships_named(name, rules)? };
                Ok(Self { ships, span, ..report })
            }
        }
    }

    /// Every full report that it could mean, whether or not the chart allows it.
    pub(crate) fn meanings(&self, chart: &Chart) -> Vec<Report> {
        let (square, rules) = (self.square, chart.rules());
        let report = |outcome| Report::new(square, outcome);
        let is_named = !self.ships.is_empty();
        let ships = distinct(if is_named { &self.ships } else { chart.afloat() });
        match self.outcome {
            OutcomeWord::Miss => vec![report(Outcome::Miss)],
            OutcomeWord::Hit if !is_named && rules.hits() == Hits::Plain => {
                vec![report(Outcome::Hit)]
            }
            OutcomeWord::Hit => {
                ships.into_iter().map(|ship| Report::hit_on(square, ship)).collect()
            }
            OutcomeWord::Sunk => {
                let mut meanings = Vec::new();
                for ship in ships {
                    for span in self.spans(&ship, rules) {
                        meanings.push(report(Outcome::Sunk { ship: ship.clone(), span }));
                    }
                }
                meanings
            }
        }
    }

    /// What a full report could give as this ship's squares.
    fn spans(&self, ship: &Ship, rules: &Rules) -> Vec<Option<Span>> {
        if self.span.is_some() || rules.sinking() != Sinking::Cells {
            return vec![self.span];
        }
        let places = rules.size().spans(ship.length());
        places.filter(|span| span.contains(self.square)).map(Some).collect()
    }
}

impl From<Report> for WrittenReport {
    fn from(report: Report) -> Self {
        let outcome = OutcomeWord::of(&report);
        let span = if let Outcome::Sunk { span, .. } = report.outcome { span } else { None };
        let ships = report.ship().cloned().into_iter().collect();
        Self { square: report.square, outcome, ships, span }
    }
}

impl fmt::Display for WrittenReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.square, self.outcome)?;
        if let Some(span) = self.span {
            write!(f, " {span}")?;
        }
        if self.ships.is_empty() { Ok(()) } else { write!(f, " {}", one_of(&self.ships)) }
    }
}
