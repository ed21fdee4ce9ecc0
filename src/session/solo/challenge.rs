//! A classic fleet as a short code, to send to a friend.
//!
//! A code must mean the same fleet for ever, so nothing here may change.
//!
//! 1. Each ship has 120 to 180 places. The five choices make one number, below 23⁸.
//! 2. That number is scrambled, so that similar fleets do not get similar codes.
//! 3. The code is the result's eight digits in base 23, followed by four check digits.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::game::{Fleet, Orientation, Rules, Span, Square, text};

/// The characters of a code. No two look alike, and without vowels they spell no words. The check
/// digits work only if the alphabet's length is prime.
const ALPHABET: &str = "23456789CDFHJKMNPRTVWXY";
const BASE: u64 = ALPHABET.len() as u64;
const FLEET_DIGITS: u32 = 8;
const CHECK_DIGITS: u32 = 4;
const LENGTH: usize = (FLEET_DIGITS + CHECK_DIGITS) as usize;
/// How many different numbers the fleet's digits can hold.
const NUMBERS: u64 = BASE.pow(FLEET_DIGITS);
/// Multiplying by either of these undoes the other, since their product is 1 modulo [`NUMBERS`].
const SCRAMBLE: u64 = 48_398_852_219;
const UNSCRAMBLE: u64 = 77_019_780_270;
/// The width and the height of the classic board.
pub(super) const SIDE: u8 = 10;

/// A legal classic fleet, held as its number from step 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Challenge(u64);

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ChallengeError {
    #[error("a challenge's code has {LENGTH} letters and digits, not {0}")]
    Length(usize),
    #[error("no challenge's code has \"{0}\" in it; check it against your friend's")]
    Character(char),
    #[error("that code has a wrong or swapped character; check it against your friend's")]
    Mistyped,
}

impl Challenge {
    /// The challenge for a fleet. Only a fleet under the classic rules has one.
    pub(crate) fn of(fleet: &Fleet) -> Option<Self> {
        let add_ship = |number: u64, span: &Span| {
            let place = places(span.length()).iter().position(|place| place == span)?;
            Some(number * places(span.length()).len() as u64 + place as u64)
        };
        if *fleet.rules() != Rules::classic() {
            return None;
        }
        fleet.spans().iter().rev().try_fold(0, add_ship).map(Self)
    }

    pub(crate) fn fleet(self) -> Fleet {
        numbered_fleet(self.0).expect("a challenge is checked when it is made")
    }

    /// What the friend runs, after the name of the program or the server.
    pub(crate) fn command(self) -> String {
        format!("challenge {self}")
    }

    /// Whether a pasted line is about a challenge at all.
    pub(crate) fn is_named_in(line: &str) -> bool {
        text::fold(line).split(|c: char| !c.is_alphanumeric()).any(|word| word == "challenge")
    }

    /// The code's digits, from steps 2 and 3.
    fn digits(self) -> Vec<u64> {
        let scrambled = multiply(self.0, SCRAMBLE);
        let fleet = (0..FLEET_DIGITS).map(|place| scrambled / BASE.pow(place) % BASE);
        // Each check digit weighs the places differently, so that two typing mistakes cannot cancel
        // out in all of them.
        let check = |power: u32| {
            let weighed = (1_u64..).zip(fleet.clone()).map(|(at, digit)| at.pow(power) * digit);
            weighed.sum::<u64>() % BASE
        };
        fleet.clone().chain((0..CHECK_DIGITS).map(check)).collect()
    }
}

/// Every place for a ship on the empty board: those across, row by row, and then those down.
pub(super) fn places(length: u8) -> Vec<Span> {
    let starts = (0..SIDE).flat_map(|line| (0..=SIDE - length).map(move |along| (line, along)));
    let across = starts.clone().map(|(row, at)| (Square::new(at, row), Orientation::Across));
    let down = starts.map(|(column, at)| (Square::new(column, at), Orientation::Down));
    across.chain(down).filter_map(|(first, way)| Span::new(first?, way, length)).collect()
}

/// Undoes step 1. There is no fleet if the number is too large, or its ships overlap.
fn numbered_fleet(mut number: u64) -> Option<Fleet> {
    let (rules, mut spans) = (Rules::classic(), Vec::new());
    for ship in rules.ships() {
        let places = places(ship.length());
        spans.push(places[(number % places.len() as u64) as usize]);
        number /= places.len() as u64;
    }
    Fleet::new(&rules, spans).ok().filter(|_| number == 0)
}

fn multiply(one: u64, other: u64) -> u64 {
    (u128::from(one) * u128::from(other) % u128::from(NUMBERS)) as u64
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |&digit: &u64| char::from(ALPHABET.as_bytes()[digit as usize]);
        let digits = self.digits();
        let groups: Vec<String> =
            digits.chunks(4).map(|group| group.iter().map(letter).collect()).collect();
        f.write_str(&groups.join("-"))
    }
}

/// Reads a code, alone or in the line that a friend sent.
impl FromStr for Challenge {
    type Err = ChallengeError;

    fn from_str(pasted: &str) -> Result<Self, Self::Err> {
        // The code may be spaced out, and a friend's own words may follow it.
        let mut code = String::new();
        for word in text::pasted_after("challenge", pasted).split(' ') {
            if code.chars().count() < LENGTH {
                code += &word.trim_end_matches(['.', ',', '!']).replace('-', "").to_uppercase();
            }
        }
        let digit = |c| ALPHABET.find(c).map(|at| at as u64).ok_or(ChallengeError::Character(c));
        if code.chars().count() != LENGTH {
            return Err(ChallengeError::Length(code.chars().count()));
        }
        let digits = code.chars().map(digit).collect::<Result<Vec<_>, _>>()?;
        let fleet_digits = digits.iter().take(FLEET_DIGITS as usize);
        let scrambled = fleet_digits.rfold(0, |number, digit| number * BASE + digit);
        let challenge = Self(multiply(scrambled, UNSCRAMBLE));
        let is_sound = challenge.digits() == digits && numbered_fleet(challenge.0).is_some();
        is_sound.then_some(challenge).ok_or(ChallengeError::Mistyped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::{self, Mode};
    use crate::rng;
    use crate::testing::{MINI_ROWS, ROWS};

    const PINNED: [(&str, &str); 3] = [
        ("4WHP-YKRK-YXN3", ROWS),
        ("TVK7-NTP2-JV7R", "J6-J10 I7-I10 H8-H10 G8-G10 F9-F10"),
        ("P8H5-VRKV-J9YT", "B3-B7 D7-D10 I8-I10 F8-H8 C1-C2"),
    ];

    #[test]
    fn a_code_never_changes_its_fleet() {
        for (code, spans) in PINNED {
            let fleet = Fleet::parse(spans, &Rules::classic()).unwrap();
            assert_eq!(Challenge::of(&fleet).unwrap().to_string(), code);
            assert_eq!(code.parse::<Challenge>().unwrap().fleet(), fleet);
        }
    }

    #[test]
    fn every_classic_fleet_comes_back_from_its_code_and_no_other_has_one() {
        let rng = &mut rng::stream(24, 0);
        for _ in 0..500 {
            let fleet = layout::suggest(&Rules::classic(), Mode::Random, rng).unwrap();
            let code = Challenge::of(&fleet).unwrap().to_string();
            assert_eq!(code.parse::<Challenge>().unwrap().fleet(), fleet);
        }
        assert_eq!(Challenge::of(&Fleet::parse(MINI_ROWS, &Rules::mini()).unwrap()), None);
    }

    /// A swap is two wrong characters.
    #[test]
    fn one_or_two_wrong_characters_are_always_refused() {
        let code = PINNED[2].0.replace('-', "").into_bytes();
        let slips: Vec<(usize, u8)> =
            (0..LENGTH).flat_map(|at| ALPHABET.bytes().map(move |wrong| (at, wrong))).collect();
        for (index, &(at, wrong)) in slips.iter().enumerate() {
            for &(other_at, other_wrong) in &slips[index..] {
                let mut typed = code.clone();
                (typed[at], typed[other_at]) = (wrong, other_wrong);
                let read = str::from_utf8(&typed).unwrap().parse::<Challenge>();
                assert_eq!(read.is_ok(), typed == code);
            }
        }
    }

    #[test]
    fn a_code_is_read_as_people_paste_it() {
        let code = PINNED[0].0;
        for pasted in [
            code.to_lowercase(),
            code.replace('-', ""),
            code.replace('-', " \u{2013} "),
            format!("`battleship challenge {code}`."),
            format!("battleship challenge {code}, good luck :)"),
            format!("│ $ Battleship Challenge {code} │"),
        ] {
            assert_eq!(pasted.parse::<Challenge>().unwrap().to_string(), code, "{pasted}");
        }
        assert_eq!(code[1..].parse::<Challenge>(), Err(ChallengeError::Length(11)));
        let with_a_vowel = format!("o{}", &code[1..]);
        assert_eq!(with_a_vowel.parse::<Challenge>(), Err(ChallengeError::Character('O')));
    }
}
