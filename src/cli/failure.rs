//! How an error becomes one line and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ContextKind;
use thiserror::Error;

use crate::game::text;

/// An error that other arguments would avoid.
#[derive(Debug, Error)]
#[error("{0}")]
pub(super) struct BadArguments(String);

impl BadArguments {
    const STATUS: u8 = 2;

    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<clap::Error> for BadArguments {
    /// Keeps the cause and any tip, without the usage and the pointer to `--help`.
    fn from(mut error: clap::Error) -> Self {
        error.remove(ContextKind::Usage);
        let message = error.to_string();
        let paragraphs = message.trim_start_matches("error: ").split("\n\n");
        let kept = paragraphs.filter(|paragraph| !paragraph.starts_with("For more information"));
        Self(kept.map(str::trim).collect::<Vec<_>>().join("; "))
    }
}

pub(super) fn report(error: &anyhow::Error) -> ExitCode {
    // The reader, such as `head`, has all that it wants.
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    warn(&mut io::stderr(), format!("{error:#}"));
    status(error).into()
}

pub(super) fn status(error: &anyhow::Error) -> u8 {
    if error.is::<BadArguments>() { BadArguments::STATUS } else { 1 }
}

pub(super) fn line(cause: impl Display) -> String {
    format!("battleship: {}", text::clean(&cause.to_string()))
}

/// One line on standard error. If that is closed, there is nobody left to tell.
pub(super) fn warn(errors: &mut impl Write, cause: impl Display) {
    let _ = writeln!(errors, "{}", line(cause));
}
