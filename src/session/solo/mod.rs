//! Sinking a fleet that does not fire back, against par: the daily's, or a friend's challenge.

mod attempt;
mod challenge;
pub(crate) mod daily;
pub(super) mod play;
pub(crate) mod wording;

pub(crate) use attempt::{Attempt, Source};
pub(crate) use challenge::Challenge;
