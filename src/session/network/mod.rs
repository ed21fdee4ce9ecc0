//! Playing a friend on another machine.
//!
//! `protocol` is what the two machines say, and `peer` is one side's part in a game, with no I/O.
//! `tcp` carries the lines, and `wording` tells the player what is going on.

pub(crate) mod peer;
pub(crate) mod protocol;
pub(crate) mod tcp;
pub(crate) mod wording;
