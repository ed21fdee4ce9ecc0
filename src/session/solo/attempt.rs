//! One try at a fleet, and where that fleet came from.

use std::fmt;

use jiff::civil::Date;

use super::{Challenge, daily};
use crate::game::Fleet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt {
    pub(crate) source: Source,
    /// Only the first try counts, and not at an earlier day's fleet or at one's own.
    pub(crate) is_practice: bool,
    /// The shots that the Admiral needs, once they have been worked out.
    pub(crate) par: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    Daily(Date),
    Challenge(Challenge),
}

impl Source {
    pub(crate) fn fleet(self) -> Fleet {
        match self {
            Self::Daily(date) => daily::fleet(date),
            Self::Challenge(challenge) => challenge.fleet(),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Daily(_) => "Daily",
            Self::Challenge(_) => "Challenge",
        }
    }
}

/// As in a save: `daily 2026-03-01`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Daily(date) => write!(f, "daily {date}"),
            Self::Challenge(challenge) => write!(f, "challenge {challenge}"),
        }
    }
}
