//! Reports as people write them: `e5 m`, `3. E5 hit!`, `Miss at C2`, `A5 sank the carrier`.
//!
//! These may leave out the ship or its squares, so they are read in two steps. A [`WrittenReport`]
//! holds what was said, and a chart then gives the full reports that it could mean.

use std::fmt;

use crate::game::notation::{self, NotationError, ends_or_every_square, one_of};
use crate::game::{Chart, Hits, Outcome, Report, Rules, Ship, Sinking, Span, Square, text};

/// More than any report has, even one that lists each square of the longest ship.
const MAX_WORDS: usize = 100;
/// The fewest letters that may stand for a word of a name, as `sub` does.
const SHORTEST_ABBREVIATION: usize = 3;
/// Words that add nothing to a report, such as most of `You fire at A1: hit on the Cruiser`.
const FILLERS: [&str; 10] = ["and", "the", "my", "your", "you", "fire", "at", "on", "is", "marked"];

/// What a shot did, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum OutcomeWord {
    Miss,
    Hit,
    Sunk,
}

impl OutcomeWord {
    pub(crate) const ALL: [Self; 3] = [Self::Miss, Self::Hit, Self::Sunk];

    pub(crate) fn of(report: &Report) -> Self {
        match report.outcome {
            Outcome::Miss => Self::Miss,
            Outcome::Hit => Self::Hit,
            Outcome::Sunk { .. } => Self::Sunk,
        }
    }

    pub(crate) fn parse(word: &str) -> Option<Self> {
        match word {
            "m" | "miss" | "missed" | "water" => Some(Self::Miss),
            "h" | "hit" => Some(Self::Hit),
            "s" | "sunk" | "sank" | "sink" | "sinks" | "destroyed" => Some(Self::Sunk),
            _ => None,
        }
    }
}

/// A report as it was written, which may lack the ship's name or squares.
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
        let mut said = without_shot_number(&words).to_vec();
        let at = said.windows(2).position(is_square).ok_or_else(malformed)?;
        // Neither square of `sunk A1-B1` is known to be the shot.
        let is_only_a_span = said.iter().filter(|word| is_number(word)).count() == 2;
        let is_out_of_place = at > 0 && (is_only_a_span || OutcomeWord::parse(&said[0]).is_none());
        // The 1 of `1. e miss` counts the shot, and is not a row.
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
            OutcomeWord::Miss if !details.is_empty() => return Err(malformed()),
            OutcomeWord::Sunk => split_span(details, rules)?,
            _ => (None, details),
        };
        let ships = if name.is_empty() { Vec::new() } else { ships_named(name, rules)? };
        Ok(Self { square, outcome, ships, span })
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
                let sinkings = ships.iter().flat_map(|ship| {
                    let spans = self.spans(ship, rules).into_iter();
                    spans.map(|span| Outcome::Sunk { ship: ship.clone(), span })
                });
                sinkings.map(report).collect()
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

/// The runs of letters and of digits, in lower case and without fillers or a possessive `'s`. A
/// question mark stays, so that a doubt is never read as a fact.
pub(super) fn words(line: &str) -> Vec<String> {
    let chars: Vec<char> =
        (text::fold(line) + " ").replace('’', "'").replace("'s ", " ").chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit(), *c == '?');
    let runs = chars.chunk_by(|one, next| kind(one) == kind(next));
    let words = runs.filter(|run| kind(&run[0]) != (false, false, false)).map(String::from_iter);
    words.filter(|word| !FILLERS.contains(&word.as_str())).collect()
}

pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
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

/// The outcome, which comes first or last, and the words that go with it.
fn split_outcome(words: &[String]) -> Option<(OutcomeWord, &[String])> {
    let (first, after) = words.split_first()?;
    let Some(outcome) = OutcomeWord::parse(first) else {
        let (last, before) = words.split_last()?;
        return Some((OutcomeWord::parse(last).filter(|_| last.len() > 1)?, before));
    };
    // As in `hit and sunk`.
    let sinking = (outcome == OutcomeWord::Hit).then(|| split_outcome(after)).flatten();
    sinking.filter(|&(next, _)| next == OutcomeWord::Sunk).or(Some((outcome, after)))
}

/// The squares of a sunk ship, which may stand before or after its name, and that name.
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

/// The ship of exactly this name, or else those with these words in their names.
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
    let mut ships: Vec<Ship> = fleet.iter().filter(is_exact).cloned().collect();
    if ships.is_empty() {
        ships = fleet.iter().filter(is_partial).cloned().collect();
    }
    if ships.is_empty() {
        let name = text::excerpt(&name.join(" "));
        return Err(NotationError::NotInFleet { name, fleet: one_of(&fleet) });
    }
    Ok(ships)
}

/// One of each kind, since twins are interchangeable.
fn distinct(ships: &[Ship]) -> Vec<Ship> {
    let is_first = |&(index, ship): &(usize, &Ship)| !ships[..index].contains(ship);
    ships.iter().enumerate().filter(is_first).map(|(_, ship)| ship.clone()).collect()
}
