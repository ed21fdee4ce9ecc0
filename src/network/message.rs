//! The lines of a network game, and the commitment that promises a fleet without showing it.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};
use strum::VariantArray;

use super::Seat;
use crate::game::{Report, Rules, Span, Square, notation, text};

/// One line of the link, as `docs/reference/link.md` lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// The sender's name.
    Name(String),
    /// The first line of the host's rules, without its keyword.
    Game(String),
    /// One ship of the host's rules, without the keyword.
    Ship(String),
    /// The games that each player had won before this one, by the host's count.
    Score { host: u32, guest: u32 },
    /// Everything after this is about the game with this number.
    Start { number: u32, readiness: Readiness },
    /// The sender has placed a fleet, and this is its hash.
    Commit(Commitment),
    /// A shot. Shots are numbered from 1 across both sides, so one that is sent twice counts once.
    Fire { number: usize, square: Square },
    /// The answer to the shot with this number.
    Report { number: usize, report: Report },
    /// The sender has looked at the odds.
    Assisted,
    /// The sender gives up.
    Resign,
    /// The sender's fleet and the salt of its hash, once the game is over. The spans are not yet a
    /// [`Fleet`](crate::game::Fleet), since a cheat may send illegal ones.
    Reveal { salt: Salt, spans: Vec<Span> },
    /// The sender has checked the receiver's fleet, and saved the result.
    Verified,
    /// The sender claimed the game as abandoned while the receiver was away. Only a server can keep
    /// this line until the receiver is back.
    Claim,
    /// The sender wants another game.
    Rematch,
    /// A line of chat.
    Say(ChatLine),
    /// How many lines of chat the sender has received since it opened the link.
    Heard(usize),
}

/// How far one side has come in a game. It is `Fighting` from the first shot on, even after the
/// end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Readiness {
    Placing,
    Placed,
    Fighting,
}

impl Message {
    pub(crate) fn parse(line: &str, rules: &Rules) -> Option<Self> {
        let line = text::clean(line);
        let (keyword, rest) = text::first_word(&line);
        let (first, second) = text::first_word(rest);
        Some(match keyword {
            "name" => Self::Name(rest.into()),
            "game" => Self::Game(rest.into()),
            "ship" => Self::Ship(rest.into()),
            "score" => Self::Score { host: first.parse().ok()?, guest: second.parse().ok()? },
            "start" => Self::Start {
                number: first.parse().ok()?,
                readiness: notation::choice(Readiness::VARIANTS, second)?,
            },
            "commit" => Self::Commit(rest.parse().ok()?),
            "fire" => Self::Fire { number: first.parse().ok()?, square: second.parse().ok()? },
            "report" => Self::Report {
                number: first.parse().ok()?,
                report: Report::parse(second, rules).ok()?,
            },
            "assisted" => Self::Assisted,
            "resign" => Self::Resign,
            "reveal" => {
                Self::Reveal { salt: first.parse().ok()?, spans: notation::spans(second).ok()? }
            }
            "verified" => Self::Verified,
            "claim" => Self::Claim,
            "rematch" => Self::Rematch,
            "heard" => Self::Heard(rest.parse().ok()?),
            "say" => Self::Say(ChatLine::new(rest)),
            _ => return None,
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "name {name}"),
            Self::Game(game) => write!(f, "game {game}"),
            Self::Ship(ship) => write!(f, "ship {ship}"),
            Self::Score { host, guest } => write!(f, "score {host} {guest}"),
            Self::Start { number, readiness } => write!(f, "start {number} {readiness}"),
            Self::Commit(commitment) => write!(f, "commit {commitment}"),
            Self::Fire { number, square } => write!(f, "fire {number} {square}"),
            Self::Report { number, report } => write!(f, "report {number} {report}"),
            Self::Assisted => f.write_str("assisted"),
            Self::Resign => f.write_str("resign"),
            Self::Reveal { salt, spans } => write!(f, "reveal {salt} {}", span_list(spans)),
            Self::Verified => f.write_str("verified"),
            Self::Claim => f.write_str("claim"),
            Self::Rematch => f.write_str("rematch"),
            Self::Heard(lines) => write!(f, "heard {lines}"),
            Self::Say(line) => write!(f, "say {line}"),
        }
    }
}

fn span_list(spans: &[Span]) -> String {
    spans.iter().map(Span::to_string).collect::<Vec<_>>().join(" ")
}

/// A line of chat that is safe to show, and short enough for a line of the link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChatLine(String);

impl ChatLine {
    pub(crate) const MAX_CHARS: usize = 100;
    /// One character on the screen may take many bytes, and a line of the link has only 1,024.
    const MAX_BYTES: usize = 1000;

    /// Cleans the text, and cuts it to the limits.
    pub(crate) fn new(typed: &str) -> Self {
        let mut line = text::clean_to(typed, Self::MAX_CHARS);
        while line.len() > Self::MAX_BYTES {
            line = text::clean_to(&line, text::length(&line) - 1);
        }
        Self(line)
    }

    /// Refuses a line that [`Self::new`] would cut short.
    pub(crate) fn whole(typed: &str) -> Result<Self, String> {
        let line = Self::new(typed);
        let limit = Self::MAX_CHARS;
        let refusal =
            format!("that was not sent, as a line of chat has at most {limit} characters");
        if line.0 == text::clean(typed) { Ok(line) } else { Err(refusal) }
    }

    pub(crate) fn is_blank(&self) -> bool {
        text::is_blank(&self.0)
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Secret random bytes that are hashed with a fleet. Without them, the other side could find the
/// fleet by hashing each of the few billion possible ones.
pub(crate) type Salt = Hex<16>;

/// The SHA-256 of a salt and a fleet. It binds a player to the fleet without showing it.
pub(crate) type Commitment = Hex<32>;

/// Bytes that are written in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hex<const N: usize>(pub(crate) [u8; N]);

impl Commitment {
    /// The seat goes in too, or one side could echo the other's promise as its own.
    pub(crate) fn to(spans: &[Span], seat: Seat, salt: Salt) -> Self {
        Self(Sha256::digest(format!("{seat} {salt} {}", span_list(spans))).into())
    }
}

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl<const N: usize> FromStr for Hex<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u32>> = text.chars().map(|c| c.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 2 * N);
        let digits = digits.ok_or_else(|| format!("expected {} hexadecimal digits", 2 * N))?;
        Ok(Self(std::array::from_fn(|at| (digits[2 * at] * 16 + digits[2 * at + 1]) as u8)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::notation;

    #[test]
    fn a_line_is_only_text_and_fits_the_link() {
        let line = ChatLine::new(" nice\u{1b}[2J\u{9b}\u{7}\nresign\u{202e} ");
        assert_eq!(line.to_string(), "nice[2J resign");
        assert_eq!(ChatLine::new(&"x".repeat(500)).to_string(), "x".repeat(100));
        let family = "\u{1F468}\u{200D}\u{1F469}\u{200D}\u{1F467}\u{200D}\u{1F466}";
        assert_eq!(ChatLine::new(&family.repeat(100)).to_string(), family.repeat(40));
    }

    #[test]
    fn a_commitment_is_what_sha256sum_gives_for_the_documented_text() {
        let salt = "000102030405060708090a0b0c0d0e0f".parse().unwrap();
        let spans = notation::spans("a1-c1 b3-a3").unwrap();
        let expected = "f499c01145d8a10d0b142f8d3a2f2b64d9dbfc8a049b48ae8d7d73a235202bb1";
        assert_eq!(Commitment::to(&spans, Seat::Host, salt).to_string(), expected);
    }
}
