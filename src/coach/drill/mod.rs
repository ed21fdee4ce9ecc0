//! Practice. A [`Card`] is a position in which a shot went wrong, the [`Deck`] keeps the player's
//! own until they are solved, and a [`Round`] asks five of them.

mod card;
mod deck;
mod round;

pub(crate) use card::{Card, Origin};
pub(crate) use deck::{Deck, DrillRequest};
pub(crate) use round::{Drill, DrillState, Round};

#[cfg(test)]
mod tests;
