//! How a bot is named on the command line and in files.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::bot::Level;
use crate::game::{notation, text};

const PREFIX: &str = "cmd:";
const MAX_COMMAND_BYTES: usize = 1000;

/// Which bot to play: `hunter`, or `cmd:python3 bot.py`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BotSpec {
    Level(Level),
    /// A command line, safe to show.
    Program(String),
}

/// Why some text does not name a bot.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum SpecError {
    #[error("a bot is {}, or {PREFIX}COMMAND", notation::one_of(&Level::ALL))]
    Unknown,
    #[error("no command follows {PREFIX}")]
    NoCommand,
    #[error("a command has at most {MAX_COMMAND_BYTES} bytes")]
    TooLong,
    #[error("a command cannot hold control characters")]
    ControlCharacter,
    #[error("the command has a quote that is never closed")]
    OpenQuote,
}

impl BotSpec {
    /// Whether this text starts as a program's name does.
    pub(crate) fn is_command(input: &str) -> bool {
        text::strip_keyword(input, PREFIX).is_some()
    }
}

impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let Some(command) = text::strip_keyword(input, PREFIX).map(str::trim) else {
            return notation::choice(&Level::ALL, input).map(Self::Level).ok_or(SpecError::Unknown);
        };
        if command.len() > MAX_COMMAND_BYTES {
            Err(SpecError::TooLong)
        } else if command.contains(text::is_invisible) {
            Err(SpecError::ControlCharacter)
        } else if shlex::split(command).ok_or(SpecError::OpenQuote)?.is_empty() {
            Err(SpecError::NoCommand)
        } else {
            Ok(Self::Program(command.into()))
        }
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Program(command) => f.pad(&format!("{PREFIX}{command}")),
        }
    }
}
