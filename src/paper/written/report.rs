//! Reports as people write them: `e5 m`, `3. E5 hit!`, `Miss at C2`, `A5 sank the carrier`.
//!
//! These may leave out the ship or its squares, so they are read in two steps. A [`WrittenReport`]
//! holds what was said, and a chart then gives the full reports that it could mean.

use std::fmt;

use crate::game::notation::{self, NotationError, ends_or_every_square, is_number, one_of};
use crate::game::{
    Chart, Hits, Outcome, OutcomeKind, Report, Rules, Ship, Sinking, Span, Square, text,
};

/// More words than any report has, even one that lists each square of the longest ship.
const MAX_WORDS: usize = 100;
/// The fewest letters that may stand for a word of a name, as `sub` does.
const SHORTEST_ABBREVIATION: usize = 3;
/// Words that add nothing to a report, such as most of `You fire at A1: hit on the Cruiser`.
const FILLERS: [&str; 10] = ["and", "the", "my", "your", "you", "fire", "at", "on", "is", "marked"];

/// The outcome that a word in lower case names, such as `m` or `sank`.
pub(super) fn outcome_named(word: &str) -> Option<OutcomeKind> {
    match word {
        "m" | "miss" | "missed" | "water" => Some(OutcomeKind::Miss),
        "h" | "hit" => Some(OutcomeKind::Hit),
        "s" | "sunk" | "sank" | "sink" | "sinks" | "destroyed" => Some(OutcomeKind::Sunk),
        _ => None,
    }
}

/// A report as it was written, which may lack the ship's name or squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenReport {
    pub(crate) square: Square,
    pub(crate) outcome: OutcomeKind,
    /// The ships that the name in the report could mean. There are none if it gave no name.
    pub(crate) ships: Vec<Ship>,
    /// Where a sunk ship lay, if the report said so.
    pub(super) span: Option<Span>,
}

impl WrittenReport {
    /// A report with no ship or squares, as one key gives it.
    pub(crate) fn new(square: Square, outcome: OutcomeKind) -> Self {
        Self { square, outcome, ships: Vec::new(), span: None }
    }

    /// Reads whatever [`Report::parse`] reads, and the looser forms too.
    pub(crate) fn parse(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let line = line.trim_start();
        let line = line.strip_prefix('#').filter(|numbered| is_number(numbered)).unwrap_or(line);
        // A ship's name may hold a `#`, so a `#` begins a comment only if the whole line cannot be
        // read as a report.
        let uncommented = line.split_once('#').map_or(line, |(report, _comment)| report);
        match Report::parse(line, rules).or_else(|_| Report::parse(uncommented, rules)) {
            Ok(report) => Ok(Self::from(&report)),
            Err(_) if uncommented.is_empty() => Err(NotationError::NotAReport(text::excerpt(line))),
            Err(_) => Self::parse_loosely(uncommented, rules),
        }
    }

    /// Finds the square among the words, then the outcome, and then any span and name.
    fn parse_loosely(line: &str, rules: &Rules) -> Result<Self, NotationError> {
        let malformed = || NotationError::NotAReport(text::excerpt(line));
        let words = words(line);
        let mut said = without_shot_number(&words).to_vec();
        let at = said.windows(2).position(is_square).ok_or_else(malformed)?;
        // The square comes first, or after an outcome as in `hit at A1`. But `sunk A1-B1` gives
        // only a span, and neither of its squares is known to be the shot.
        let is_only_a_span = said.iter().filter(|word| is_number(word)).count() == 2;
        let is_out_of_place = at > 0 && (is_only_a_span || outcome_named(&said[0]).is_none());
        // The 1 of `1. e miss` is the shot's number, and must not be taken for its row.
        let lacks_row = is_number(&said[0])
            && said.len() == words.len()
            && line.starts_with(&format!("{}.", said[0]));
        if is_out_of_place || lacks_row || said.len() > MAX_WORDS {
            return Err(malformed());
        }
        let square = Vec::from_iter(said.drain(at..at + 2)).concat().parse();
        let square = square.map_err(|cause| notation::other_alphabet(line).unwrap_or(cause))?;
        let (outcome, details) = split_outcome(&said).ok_or_else(malformed)?;
        let (span, name) = match outcome {
            OutcomeKind::Miss if !details.is_empty() => return Err(malformed()),
            OutcomeKind::Sunk => split_span(details, rules)?,
            _ => (None, details),
        };
        let ships = if name.is_empty() { Vec::new() } else { ships_named(name, rules)? };
        Ok(Self { square, outcome, ships, span })
    }

    /// Every full report that this one could mean, whether or not the chart allows it.
    pub(crate) fn meanings(&self, chart: &Chart) -> Vec<Report> {
        let (square, rules) = (self.square, chart.rules());
        let is_named = !self.ships.is_empty();
        let ships = distinct(if is_named { &self.ships } else { chart.afloat() }).into_iter();
        match self.outcome {
            OutcomeKind::Miss => vec![Report::new(square, Outcome::Miss)],
            OutcomeKind::Hit if is_named || rules.hits() == Hits::Named => {
                ships.map(|ship| Report::hit_on(square, ship)).collect()
            }
            OutcomeKind::Hit => vec![Report::new(square, Outcome::Hit)],
            OutcomeKind::Sunk => ships.flat_map(|ship| self.sinkings(&ship, rules)).collect(),
        }
    }

    /// The full reports in which this ship sinks. If the rules call for the ship's squares and the
    /// writer left them out, there is a report for each span through the shot.
    fn sinkings(&self, ship: &Ship, rules: &Rules) -> Vec<Report> {
        let sinking = |span| Report::new(self.square, Outcome::Sunk { ship: ship.clone(), span });
        if self.span.is_some() || rules.sinking() != Sinking::Cells {
            return vec![sinking(self.span)];
        }
        let spans = rules.size().spans(ship.length()).filter(|span| span.contains(self.square));
        spans.map(Some).map(sinking).collect()
    }
}

impl From<&Report> for WrittenReport {
    fn from(report: &Report) -> Self {
        let (ships, span) = (Vec::from_iter(report.ship().cloned()), report.outcome.span());
        Self { square: report.square, outcome: report.outcome.kind(), ships, span }
    }
}

impl fmt::Display for WrittenReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.square, self.outcome)?;
        self.span.iter().try_for_each(|span| write!(f, " {span}"))?;
        if self.ships.is_empty() { Ok(()) } else { write!(f, " {}", one_of(&self.ships)) }
    }
}

/// The words of a line, in lower case and without fillers or a possessive `'s`. A word is a run of
/// letters or a run of digits, so `E5` is two words. A question mark is a word too, so that a doubt
/// is never read as a fact.
pub(super) fn words(line: &str) -> Vec<String> {
    let line = (text::fold(line) + " ").replace('’', "'").replace("'s ", " ");
    let chars: Vec<char> = line.chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit(), *c == '?');
    let runs = chars.chunk_by(|one, next| kind(one) == kind(next));
    let words = runs.filter(|run| kind(&run[0]) != (false, false, false)).map(String::from_iter);
    words.filter(|word| !FILLERS.contains(&word.as_str())).collect()
}

/// Whether the words are a letter and a number, in either order. The square may be off the board.
pub(super) fn is_square(words: &[String]) -> bool {
    let is_letter = |word: &str| word.chars().count() == 1 && word.starts_with(char::is_alphabetic);
    matches!(words, [one, other]
        if (is_letter(one) && is_number(other)) || (is_number(one) && is_letter(other)))
}

/// The words without a leading `3` or `turn 3`. The 3 of `3 a hit` is a row, and stays.
pub(super) fn without_shot_number(words: &[String]) -> &[String] {
    let is_count_word = |word: &str| matches!(word, "shot" | "turn" | "move" | "round" | "no");
    match words {
        [word, count, rest @ ..] if is_count_word(word) && is_number(count) => rest,
        [count, rest @ ..] if is_number(count) => {
            let starts_a_square = words.get(..2).is_some_and(is_square);
            if starts_a_square && !rest.windows(2).take(2).any(is_square) { words } else { rest }
        }
        _ => words,
    }
}

/// Splits off the outcome, which is the first word or the last, from the other words.
fn split_outcome(words: &[String]) -> Option<(OutcomeKind, &[String])> {
    let (first, after) = words.split_first()?;
    let Some(outcome) = outcome_named(first) else {
        let (last, before) = words.split_last()?;
        return Some((outcome_named(last).filter(|_| last.len() > 1)?, before));
    };
    // A hit that is followed by a sinking, as in `hit and sunk`, is a sinking.
    let sinking = (outcome == OutcomeKind::Hit).then(|| split_outcome(after)).flatten();
    sinking.filter(|&(next, _)| next == OutcomeKind::Sunk).or(Some((outcome, after)))
}

/// Splits the details of a sinking into the ship's span and its name. Either may come first, and
/// either may be missing.
fn split_span<'a>(
    details: &'a [String],
    rules: &Rules,
) -> Result<(Option<Span>, &'a [String]), NotationError> {
    if details.is_empty() || ships_named(details, rules).is_ok() {
        return Ok((None, details));
    }
    let is_square = |pair: &&[String]| pair.join(" ").parse::<Square>().is_ok();
    let leading = 2 * details.chunks_exact(2).take_while(is_square).count();
    let trailing = 2 * details.rchunks_exact(2).take_while(is_square).count();
    let (squares, name) = match (leading, trailing) {
        (0, 0) => return Ok((None, details)),
        (0, _) => (&details[details.len() - trailing..], &details[..details.len() - trailing]),
        _ => details.split_at(leading),
    };
    Ok((Some(ends_or_every_square(&squares.join(" "))?), name))
}

/// The ship of exactly this name, or else the ships with all these words in their names. A word may
/// be cut short.
fn ships_named(name: &[String], rules: &Rules) -> Result<Vec<Ship>, NotationError> {
    let fleet = distinct(rules.ships());
    let stands_for = |written: &String, word: &String| {
        written == word || (written.len() >= SHORTEST_ABBREVIATION && word.starts_with(written))
    };
    let is_exact = |ship: &&Ship| words(ship.name()).concat() == name.concat();
    let is_partial = |ship: &&Ship| {
        let words = words(ship.name());
        name.iter().all(|written| words.iter().any(|word| stands_for(written, word)))
    };
    let exact: Vec<Ship> = fleet.iter().filter(is_exact).cloned().collect();
    let partial: Vec<Ship> = fleet.iter().filter(is_partial).cloned().collect();
    [exact, partial].into_iter().find(|ships| !ships.is_empty()).ok_or_else(|| {
        NotationError::NotInFleet { name: text::excerpt(&name.join(" ")), fleet: one_of(&fleet) }
    })
}

/// One ship of each kind, since ships with the same name and length are interchangeable.
fn distinct(ships: &[Ship]) -> Vec<Ship> {
    let is_first = |&(index, ship): &(usize, &Ship)| !ships[..index].contains(ship);
    ships.iter().enumerate().filter(is_first).map(|(_, ship)| ship.clone()).collect()
}
