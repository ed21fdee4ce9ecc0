//! Which version of the link a game needs.

use std::fmt;

use crate::game::{Hits, Rules, Sinking, Turn};

/// A game is spoken in the oldest version that can carry its rules, so that older releases can
/// play whatever they know, and are told to upgrade for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkVersion {
    One,
    /// Adds named hits, secret sinkings and volleys.
    Two,
}

impl LinkVersion {
    pub(crate) const ALL: [Self; 2] = [Self::One, Self::Two];

    pub(crate) fn needed_for(rules: &Rules) -> Self {
        let is_old = rules.hits() == Hits::Plain
            && rules.sinking() != Sinking::None
            && rules.turn() != Turn::Volley;
        if is_old { Self::One } else { Self::Two }
    }
}

impl fmt::Display for LinkVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::One => "1",
            Self::Two => "2",
        })
    }
}
