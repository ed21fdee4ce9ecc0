//! The ways to lose without being sunk.

use std::process::ExitStatus;
use std::time::Duration;

use thiserror::Error;

use super::stderr::MAX_STDERR_BYTES;
use crate::outside_bot::ProtocolError;
use crate::system::text_input::BadLine;

/// Why a bot loses by default, worded to follow its name. Text from the bot is cleaned and cut.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Forfeit {
    #[error("could not be started: {0}")]
    NotStarted(String),
    #[error("stopped without answering {request} ({status}){}", after_colon(last_stderr_line))]
    Stopped { request: &'static str, status: ExitStatus, last_stderr_line: String },
    #[error("closed its output without answering {request}")]
    ClosedOutput { request: &'static str },
    #[error("did not answer {request} within {limit:?}")]
    TimedOut { request: &'static str, limit: Duration },
    #[error("stopped reading its input")]
    NotReading,
    #[error("wrote more than {MAX_STDERR_BYTES} bytes to standard error in one game")]
    TooMuchStderr,
    #[error("answered {request} unreadably: {fault}")]
    Unreadable { request: &'static str, fault: BadLine },
    #[error("answered \"{line}\" to {request}: {fault}")]
    Illegal { request: &'static str, line: String, fault: ProtocolError },
    #[error("could not obey: {0}")]
    InvalidOrder(#[from] ProtocolError),
    #[error("{0} (backslashes in the command were taken as escapes; single quotes keep them)")]
    LostBackslashes(Box<Forfeit>),
}

fn after_colon(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(": {words}") }
}
