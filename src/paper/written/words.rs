//! The words of a written report, and what each part of them says.

use crate::game::notation::{NotationError, ends_or_every_square, one_of};
use crate::game::{Outcome, Report, Rules, Ship, Span, Square, text};

/// The fewest letters that may stand for a word of a name, as `sub` does.
const SHORTEST_ABBREVIATION: usize = 3;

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

/// The runs of letters and of digits, in lower case. A question mark stays, so that a doubt is
/// never read as a fact.
pub(super) fn words(line: &str) -> Vec<String> {
    let chars: Vec<char> = text::fold(line).chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit(), *c == '?');
    let runs = chars.chunk_by(|one, next| kind(one) == kind(next));
    runs.filter(|run| run[0].is_alphabetic() || run[0].is_ascii_digit() || run[0] == '?')
        .map(|run| run.iter().collect())
        .collect()
}

pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether they are a letter and a number, in either order. It may be off any board.
pub(super) fn is_square(words: &[String]) -> bool {
    let is_letter = |word: &str| word.chars().count() == 1 && word.starts_with(char::is_alphabetic);
    matches!(words, [one, other]
        if (is_letter(one) && is_number(other)) || (is_number(one) && is_letter(other)))
}

/// A first number counts the shot if the square after it has a number of its own.
pub(super) fn without_shot_number(words: &[String]) -> &[String] {
    let is_count_word = |word: &str| matches!(word, "shot" | "turn" | "move" | "round" | "no");
    match words {
        [word, count, rest @ ..] if is_count_word(word) && is_number(count) => rest,
        [count, rest @ ..] if is_number(count) && starts_with_outcome(rest) => rest,
        [count, one, other, ..] if is_number(count) && (is_number(one) || is_number(other)) => {
            &words[1..]
        }
        _ => words,
    }
}

/// As in `hit A1`. The `h` of `h 5 m` is a column.
pub(super) fn starts_with_outcome(words: &[String]) -> bool {
    let [outcome, letter, number, ..] = words else { return false };
    OutcomeWord::parse(outcome).is_some()
        && is_square(&words[1..3])
        && (outcome.len() > 1 || (!is_number(letter) && is_number(number)))
}

/// The outcome, which comes first or last, and the words that go with it.
pub(super) fn split_outcome(words: &[String]) -> Option<(OutcomeWord, &[String])> {
    let words = without_fillers(words);
    let (first, after) = words.split_first()?;
    let Some(outcome) = OutcomeWord::parse(first) else {
        let (last, before) = words.split_last()?;
        return Some((OutcomeWord::parse(last).filter(|_| last.len() > 1)?, before));
    };
    let after = without_fillers(after);
    match after.split_first() {
        // As in `hit and sunk`.
        Some((next, rest))
            if outcome == OutcomeWord::Hit
                && OutcomeWord::parse(next) == Some(OutcomeWord::Sunk) =>
        {
            Some((OutcomeWord::Sunk, without_fillers(rest)))
        }
        _ => Some((outcome, after)),
    }
}

fn without_fillers(words: &[String]) -> &[String] {
    let is_filler = |word: &&String| matches!(&word[..], "and" | "the" | "my" | "your" | "you");
    &words[words.iter().take_while(is_filler).count()..]
}

/// The ship's squares, before or after its name, and that name.
pub(super) fn split_span<'a>(
    details: &'a [String],
    rules: &Rules,
) -> Result<(Option<Span>, &'a [String]), NotationError> {
    if ships_named(details, rules).is_ok() {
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
pub(super) fn ships_named(name: &[String], rules: &Rules) -> Result<Vec<Ship>, NotationError> {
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
pub(super) fn distinct(ships: &[Ship]) -> Vec<Ship> {
    let mut kinds = Vec::new();
    for ship in ships {
        if !kinds.contains(ship) {
            kinds.push(ship.clone());
        }
    }
    kinds
}
