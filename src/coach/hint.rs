//! Help with the next shot.

use crate::game::{Chart, Square};
use crate::odds::{Odds, OddsError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HintRequest {
    pub(crate) chart: Chart,
    /// The shots of a volley that are chosen already.
    pub(crate) chosen: Vec<Square>,
}

/// The Admiral's shot, beside the odds.
#[derive(Clone, Debug)]
pub(crate) struct Counsel {
    pub(crate) odds: Odds,
    pub(crate) advice: Option<Square>,
}

impl HintRequest {
    /// This may take seconds on a large board.
    pub(crate) fn answer(&self) -> Result<Counsel, OddsError> {
        Ok(Counsel {
            odds: Odds::of(&self.chart)?,
            advice: super::advice(&self.chart, &self.chosen),
        })
    }
}
