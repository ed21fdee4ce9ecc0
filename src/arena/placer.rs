//! Where the fleets under fire come from.

use std::fmt;

use crate::dice;
use crate::game::{Fleet, Rules};
use crate::layout::{self, LayoutError, Mode};

/// A way of laying out fleets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placer {
    Mode(Mode),
}

impl Placer {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Mode::ALL.into_iter().map(Self::Mode)
    }

    pub(super) fn fleet(self, rules: &Rules, seed: u64) -> Result<Fleet, LayoutError> {
        let dice = &mut dice::stream(seed, 0);
        match self {
            Self::Mode(mode) => layout::suggest(rules, mode, dice),
        }
    }
}

impl fmt::Display for Placer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mode(mode) => mode.fmt(f),
        }
    }
}
