//! Who a game was against. Opponents are told apart by what they are, and only then by name.

use std::fmt;

use crate::bot::Level;
use crate::game::Side;
use crate::outside_bot::BotSpec;
use crate::session::record::{Opponent, Record};
use crate::session::solo::{Attempt, Source};

/// The levels sort first, weakest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rival {
    Level(Level),
    /// A `cmd:` bot, by the name that it gave.
    Program(String),
    Friend(String),
    /// The second player at one keyboard.
    HotSeat(String),
    Solo(Attempt),
    /// A fleet that a lone bot fired at in the arena.
    Target,
    /// A friend at the table, whose own shots are not known.
    Paper,
}

impl Rival {
    pub(super) fn of(record: &Record) -> Self {
        let name = || record.opponent_name().to_string();
        match &record.opponent {
            Opponent::Computer(computer) => match computer.bot {
                BotSpec::Level(level) => Self::Level(level),
                BotSpec::Program(_) => Self::Program(name()),
            },
            Opponent::Remote(_) | Opponent::Challenged => Self::Friend(name()),
            Opponent::HotSeat => Self::HotSeat(record.names[Side::Second].to_string()),
            Opponent::Solo(attempt) => Self::Solo(*attempt),
            Opponent::Target => Self::Target,
            Opponent::Paper(_) => Self::Paper,
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Level(level) => level.title(),
            Self::Program(name) | Self::Friend(name) | Self::HotSeat(name) => name,
            Self::Solo(attempt) => attempt.source.title(),
            Self::Target => "Target",
            Self::Paper => "Friend",
        }
    }

    /// Its fixed word, in files.
    fn kind(&self) -> &'static str {
        match self {
            Self::Level(_) => "level",
            Self::Program(_) => "bot",
            Self::Friend(_) => "friend",
            Self::HotSeat(_) => "hotseat",
            Self::Solo(_) => "solo",
            Self::Target => "target",
            Self::Paper => "paper",
        }
    }

    /// The name, and what it is if that could be mistaken: `Admiral (friend)`.
    pub(crate) fn label(&self) -> String {
        let is_namesake = level_titled(self.name()).is_some();
        match self {
            Self::Program(name) | Self::Friend(name) if is_namesake => {
                format!("{name} ({})", self.kind())
            }
            _ => self.name().into(),
        }
    }

    /// Whether the game was the player's own. Anyone may have sat in a hot seat.
    pub(crate) fn faced_the_player(&self) -> bool {
        !matches!(self, Self::HotSeat(_) | Self::Target)
    }

    /// Reads it as it is displayed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(' ')?;
        Some(match kind {
            "level" => Self::Level(level_titled(rest)?),
            "bot" => Self::Program(rest.into()),
            "friend" => Self::Friend(rest.into()),
            "hotseat" => Self::HotSeat(rest.into()),
            "solo" => Self::Solo(parse_attempt(rest)?),
            "target" => Self::Target,
            "paper" => Self::Paper,
            _ => return None,
        })
    }
}

fn level_titled(name: &str) -> Option<Level> {
    Level::all().iter().copied().find(|level| level.title().eq_ignore_ascii_case(name))
}

fn parse_attempt(text: &str) -> Option<Attempt> {
    let mut words = text.split(' ');
    let source = match (words.next()?, words.next()?) {
        ("daily", date) => Source::Daily(date.parse().ok()?),
        (_, code) => Source::Challenge(code.parse().ok()?),
    };
    let is_practice = words.next()? == "practice";
    let par = words.next().map(str::parse::<u8>).transpose().ok()?.map(usize::from);
    Some(Attempt { source, is_practice, par })
}

/// `friend Ann`, or `solo daily 2026-03-01 first 44` with its par.
impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Solo(Attempt { source, is_practice, par }) = self else {
            return write!(f, "{} {}", self.kind(), self.name());
        };
        write!(f, "{} {source} {}", self.kind(), if *is_practice { "practice" } else { "first" })?;
        par.map_or(Ok(()), |par| write!(f, " {par}"))
    }
}
