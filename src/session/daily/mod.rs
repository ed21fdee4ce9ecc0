//! One hidden fleet for everyone on each date, to be sunk against par.

mod fleet;
pub(super) mod play;
pub(crate) mod wording;

pub(crate) use fleet::{Daily, fleet, parse_date};
