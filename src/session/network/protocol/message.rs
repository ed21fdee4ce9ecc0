//! The lines of a network game.

use std::fmt;

use super::{ChatLine, Commitment, Salt};
use crate::game::{Report, Rules, Span, Square, notation, text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Name(String),
    /// The first line of the host's rules, less its keyword.
    Game(String),
    /// A further line of the host's rules, less its keyword.
    Ship(String),
    /// Everything after this is about the game with this number.
    Start {
        number: u32,
        progress: Progress,
    },
    Commit(Commitment),
    /// Shots are numbered from 1 across both sides, so one sent twice counts once.
    Fire {
        number: usize,
        square: Square,
    },
    Report {
        number: usize,
        report: Report,
    },
    /// The sender has looked at the odds.
    Assisted,
    Resign,
    /// The spans are unchecked: they may be a cheat's.
    Reveal {
        salt: Salt,
        spans: Vec<Span>,
    },
    Rematch,
    /// The host's answer to a guest who can chat.
    Chat,
    Say(ChatLine),
}

/// How far one side has come in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Placing,
    Placed,
    Fighting,
}

impl Progress {
    const ALL: [Self; 3] = [Self::Placing, Self::Placed, Self::Fighting];
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Placing => "placing",
            Self::Placed => "placed",
            Self::Fighting => "fighting",
        })
    }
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
            "start" => Self::Start {
                number: first.parse().ok()?,
                progress: notation::choice(&Progress::ALL, second)?,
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
            "rematch" => Self::Rematch,
            "chat" => Self::Chat,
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
            Self::Start { number, progress } => write!(f, "start {number} {progress}"),
            Self::Commit(commitment) => write!(f, "commit {commitment}"),
            Self::Fire { number, square } => write!(f, "fire {number} {square}"),
            Self::Report { number, report } => write!(f, "report {number} {report}"),
            Self::Assisted => f.write_str("assisted"),
            Self::Resign => f.write_str("resign"),
            Self::Reveal { salt, spans } => {
                write!(f, "reveal {salt}")?;
                spans.iter().try_for_each(|span| write!(f, " {span}"))
            }
            Self::Rematch => f.write_str("rematch"),
            Self::Chat => f.write_str("chat"),
            Self::Say(line) => write!(f, "say {line}"),
        }
    }
}
