//! How a bot is named on the command line and in files.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;
use thiserror::Error;

use crate::bot::Level;
use crate::game::{notation, text};

const PREFIX: &str = "cmd:";
const MAX_COMMAND_BYTES: usize = 1000;

/// Which bot to play: `hunter`, or `cmd:python3 bot.py`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BotSpec {
    Level(Level),
    /// A command line as a POSIX shell reads it, on every platform. It is safe to show.
    Program(String),
}

/// Why some text does not name a bot.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum SpecError {
    #[error("a bot is {}, or {PREFIX}COMMAND", notation::one_of(Level::VARIANTS))]
    Unknown,
    #[error("no command follows {PREFIX}")]
    NoCommand,
    #[error("a command has at most {MAX_COMMAND_BYTES} bytes")]
    TooLong,
    #[error("a command cannot hold control characters")]
    ControlCharacter,
    #[error("the command has a quote that is never closed")]
    OpenQuote,
    #[error("the command ends in a backslash, which was taken as an escape")]
    LastBackslash,
}

impl BotSpec {
    /// Whether this text starts as a program's name does.
    pub(crate) fn is_command(input: &str) -> bool {
        text::strip_keyword(input, PREFIX).is_some()
    }

    /// Reads a bot from the command line. On Windows, backslashes are parts of paths.
    pub(crate) fn from_argument(input: &str, is_windows: bool) -> Result<Self, SpecError> {
        if is_windows { escape_backslashes(input).parse() } else { input.parse() }
    }

    /// Whether splitting this command into words drops any of its backslashes.
    pub(crate) fn loses_backslashes(command: &str) -> bool {
        shlex::split(command) != shlex::split(&escape_backslashes(command))
    }
}

/// The same command, with every backslash standing for itself.
fn escape_backslashes(command: &str) -> String {
    let mut escaped = String::new();
    let mut open_quote = None;
    for c in command.chars() {
        match (c, open_quote) {
            ('\'' | '"', None) => open_quote = Some(c),
            (_, Some(quote)) if c == quote => open_quote = None,
            // Between single quotes a backslash is already plain.
            ('\\', None | Some('"')) => escaped.push('\\'),
            _ => {}
        }
        escaped.push(c);
    }
    escaped
}

/// Reads the form that is displayed and saved, which means the same on every platform.
impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let Some(command) = text::strip_keyword(input, PREFIX).map(str::trim) else {
            return notation::choice(Level::VARIANTS, input)
                .map(Self::Level)
                .ok_or(SpecError::Unknown);
        };
        if command.len() > MAX_COMMAND_BYTES {
            return Err(SpecError::TooLong);
        }
        if command.contains(text::is_invisible) {
            return Err(SpecError::ControlCharacter);
        }
        match shlex::split(command) {
            None if command.ends_with('\\') => Err(SpecError::LastBackslash),
            None => Err(SpecError::OpenQuote),
            Some(words) if words.is_empty() => Err(SpecError::NoCommand),
            Some(_) => Ok(Self::Program(command.into())),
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

#[cfg(test)]
mod tests {
    use super::*;

    fn words(spec: &BotSpec) -> Vec<String> {
        let BotSpec::Program(command) = spec else { panic!("{spec} is not a program") };
        shlex::split(command).unwrap()
    }

    #[test]
    fn on_windows_a_command_keeps_its_backslashes_even_through_a_save() {
        let cases: [(&str, &[&str]); 4] = [
            (r"cmd:.\bots\my.exe", &[r".\bots\my.exe"]),
            (r#"cmd:"C:\Ann's bots\my.exe" "data\""#, &[r"C:\Ann's bots\my.exe", r"data\"]),
            (r"cmd:'\\nas\my bot.exe' \\nas\data\", &[r"\\nas\my bot.exe", r"\\nas\data\"]),
            ("cmd:py bot.py", &["py", "bot.py"]),
        ];
        for (argument, expected) in cases {
            let spec = BotSpec::from_argument(argument, true).unwrap();
            assert_eq!(words(&spec), expected);
            assert_eq!(spec.to_string().parse(), Ok(spec));
        }
    }

    #[test]
    fn elsewhere_and_in_saves_a_backslash_is_an_escape() {
        let line = r"cmd:my\ bot .\\data";
        assert_eq!(words(&line.parse().unwrap()), ["my bot", r".\data"]);
        assert_eq!(BotSpec::from_argument(line, false), line.parse());
        assert_eq!(r"cmd:bot data\".parse::<BotSpec>(), Err(SpecError::LastBackslash));
    }
}
