//! How a bot is named on the command line and in files.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use strum::VariantArray;

use crate::bot::Level;
use crate::game::{notation, text};

const PREFIX: &str = "cmd:";
/// The longest command that is accepted.
const MAX_BYTES: usize = 1000;

/// Which bot to play: `hunter`, or `cmd:python3 bot.py`.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum BotSpec {
    #[strum(transparent)]
    Level(Level),
    /// A command line, quoted as for a POSIX shell on every platform. It is safe to show.
    #[strum(to_string = "cmd:{0}")]
    Program(String),
}

impl BotSpec {
    /// Whether the text starts with `cmd:`, and so is meant to name a program.
    pub(crate) fn is_command(input: &str) -> bool {
        text::strip_keyword(input, PREFIX).is_some()
    }

    /// Reads a bot from the command line. On Windows a backslash is part of a path, not an escape.
    pub(crate) fn from_argument(input: &str, is_windows: bool) -> Result<Self> {
        if is_windows { escape_backslashes(input).parse() } else { input.parse() }
    }
}

/// Whether splitting this command into words drops any of its backslashes.
pub(super) fn loses_backslashes(command: &str) -> bool {
    shlex::split(command) != shlex::split(&escape_backslashes(command))
}

/// Doubles each backslash that a shell would take as an escape, so that it stands for itself.
fn escape_backslashes(command: &str) -> String {
    let mut escaped = String::new();
    let mut open_quote = None;
    for c in command.chars() {
        match (c, open_quote) {
            ('\'' | '"', None) => open_quote = Some(c),
            (_, Some(quote)) if c == quote => open_quote = None,
            // Between single quotes a backslash already stands for itself.
            ('\\', None | Some('"')) => escaped.push('\\'),
            _ => {}
        }
        escaped.push(c);
    }
    escaped
}

/// Reads the form that is displayed and saved, which means the same on every platform.
impl FromStr for BotSpec {
    type Err = Error;

    fn from_str(input: &str) -> Result<Self> {
        let Some(command) = text::strip_keyword(input, PREFIX).map(str::trim) else {
            let levels = notation::one_of(Level::VARIANTS);
            let level = notation::choice(Level::VARIANTS, input).map(Self::Level);
            return level.with_context(|| format!("a bot is {levels}, or {PREFIX}COMMAND"));
        };
        ensure!(command.len() <= MAX_BYTES, "a command has at most {MAX_BYTES} bytes");
        ensure!(!command.contains(text::is_invisible), "a command cannot hold control characters");
        match shlex::split(command) {
            Some(words) if words.is_empty() => bail!("no command follows {PREFIX}"),
            Some(_) => Ok(Self::Program(command.into())),
            None if command.ends_with('\\') => {
                bail!("the command ends in a backslash, which was taken as an escape")
            }
            None => bail!("the command has a quote that is never closed"),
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
            assert_eq!(spec.to_string().parse::<BotSpec>().unwrap(), spec);
        }
    }

    #[test]
    fn elsewhere_and_in_saves_a_backslash_is_an_escape() {
        let line = r"cmd:my\ bot .\\data";
        assert_eq!(words(&line.parse().unwrap()), ["my bot", r".\data"]);
        assert_eq!(BotSpec::from_argument(line, false).unwrap(), line.parse().unwrap());
        let cause = r"cmd:bot data\".parse::<BotSpec>().unwrap_err().to_string();
        assert_eq!(cause, "the command ends in a backslash, which was taken as an escape");
    }
}
