//! What a bot says, which is displayed as it goes on the wire.

use std::fmt;

use super::{Briefing, ProtocolError};
use crate::game::{Fleet, Square};

/// What a bot says to `place` and `fire`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Fleet(Fleet),
    Shot(Square),
}

impl Answer {
    /// Reads a fleet that is legal under the rules.
    pub(crate) fn fleet(line: &str, briefing: &mut Briefing) -> Result<Self, ProtocolError> {
        Ok(Self::Fleet(Fleet::parse(line, briefing.chart()?.rules())?))
    }

    /// Reads and notes a shot that is legal.
    pub(crate) fn shot(line: &str, briefing: &mut Briefing) -> Result<Self, ProtocolError> {
        let square = line.parse()?;
        briefing.note_shot(square)?;
        Ok(Self::Shot(square))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fleet(fleet) => fleet.fmt(f),
            Self::Shot(square) => square.fmt(f),
        }
    }
}
