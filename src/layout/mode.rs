//! What can be asked of a suggested fleet, and why it may be refused.

use strum::VariantArray;
use thiserror::Error;

use crate::game::{Rules, Size, Span};

/// How a suggested fleet lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Every legal fleet is equally likely.
    Random,
    /// Every ship shares an edge with another.
    Tight,
    /// Two or more empty squares lie between any two ships, diagonals included.
    Sparse,
}

/// Why no fleet was suggested.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LayoutError {
    #[error("a tight fleet needs ships that touch, which these rules forbid")]
    TightWithoutTouching,
    #[error("a tight fleet needs at least two ships")]
    TightAlone,
    #[error("the fleet does not fit on a {size} board{}", spacing(*gap))]
    NoRoom { size: Size, gap: u8 },
    #[error("found no way to fit the fleet on a {size} board{}", spacing(*gap))]
    GaveUp { size: Size, gap: u8 },
    #[error("found no way to fit the fleet along the rim of a {0} board")]
    RimTooShort(Size),
}

fn spacing(gap: u8) -> &'static str {
    match gap {
        0 => "",
        1 => " without touching",
        _ => " with two squares between ships",
    }
}

/// What a mode and the rules ask of a fleet together.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    /// Empty squares between any two ships.
    pub(super) gap: u8,
    tight: bool,
}

impl Promise {
    pub(super) fn new(rules: &Rules, mode: Mode) -> Result<Self, LayoutError> {
        match mode {
            Mode::Random => Ok(Self { gap: rules.gap(), tight: false }),
            Mode::Sparse => Ok(Self { gap: 2, tight: false }),
            Mode::Tight if !rules.touching() => Err(LayoutError::TightWithoutTouching),
            Mode::Tight if rules.ships().len() == 1 => Err(LayoutError::TightAlone),
            Mode::Tight => Ok(Self { gap: 0, tight: true }),
        }
    }

    pub(super) fn has_room(self, span: Span, others: &[Span]) -> bool {
        others.iter().all(|other| other.distance(span) > self.gap)
    }

    pub(super) fn is_tight_enough(self, spans: &[Span]) -> bool {
        !self.tight || spans.iter().all(|span| spans.iter().any(|other| other.shares_edge(*span)))
    }
}
