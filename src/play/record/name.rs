use std::fmt;

use crate::game::text;

/// A player's name: short, not empty, and safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) const MAX_CHARS: usize = 20;
    /// What players are called who give no name.
    pub(crate) const FIRST: &str = "Player 1";
    pub(crate) const SECOND: &str = "Player 2";
    pub(crate) const HOST: &str = "Host";
    pub(crate) const GUEST: &str = "Guest";

    /// Whatever of the text can be shown, cut to the limit.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let name = text::clean_to(text, Self::MAX_CHARS);
        (!name.is_empty()).then_some(Self(name))
    }

    pub(super) fn or(name: Option<Self>, fallback: &str) -> Self {
        name.unwrap_or_else(|| Self(fallback.into()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
