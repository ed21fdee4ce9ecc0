//! The greeting and the orders, which are displayed as they go on the wire.

use std::fmt;

use super::ProtocolError;
use crate::game::{Fleet, Report, Rules, notation, text};

/// The referee's first line, with the protocol's version.
pub(crate) const GREETING: &str = "battleship 1";

const MAX_NAME_CHARS: usize = 20;
const UNNAMED: &str = "Bot";

/// Whether a line is a greeting, of any version: later ones only add lines, which bots ignore.
pub(crate) fn is_greeting(line: &str) -> bool {
    text::first_word(&text::fold(line)).0 == text::first_word(GREETING).0
}

/// A bot's answer to the greeting.
pub(crate) fn ready(name: &str) -> String {
    format!("ready {name}")
}

/// The name in a bot's answer to the greeting, fit to show.
pub(crate) fn name_in(line: &str) -> Result<String, ProtocolError> {
    match text::first_word(&text::clean(line)) {
        (word, _) if text::fold(word) != "ready" => Err(ProtocolError::NotReady),
        (_, "") => Ok(UNNAMED.into()),
        (_, name) => Ok(text::clean_to(name, MAX_NAME_CHARS)),
    }
}

/// What a referee says to a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// A new game begins. This is the one order of several lines.
    Game(Rules),
    /// Asks for the bot's fleet.
    Place,
    /// Asks for a shot. A volley is several of these, and then their results.
    Fire,
    /// What the bot's shot did.
    Result(Report),
    /// What the opponent's shot did.
    Incoming(Report),
    /// The end, with the opponent's fleet if the referee knows it.
    Over { won: bool, fleet: Option<Fleet> },
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(rules) => {
                f.write_str(&notation::rule_lines(rules).collect::<Vec<_>>().join("\n"))
            }
            Self::Place => f.write_str("place"),
            Self::Fire => f.write_str("fire"),
            Self::Result(report) => write!(f, "result {report}"),
            Self::Incoming(report) => write!(f, "incoming {report}"),
            Self::Over { won, fleet } => {
                f.write_str(if *won { "over won" } else { "over lost" })?;
                fleet.iter().try_for_each(|fleet| write!(f, " {fleet}"))
            }
        }
    }
}
