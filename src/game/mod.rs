//! The rules of the game, with no I/O, clock or randomness.
//!
//! Two types keep the secrets. A [`Fleet`] says where ships lie and exists only validated. A
//! [`Chart`] holds what is publicly known about one sea and is built from [`Report`]s alone, so
//! whatever is given a chart cannot peek. A [`Game`] ties two of each together.
//!
//! ```
//! use battleship::game::{Fleet, Game, Outcome, Rules, Side};
//!
//! let rules = Rules::mini();
//! let mut game = Game::new(&rules);
//! game.place(Side::First, Fleet::parse("A1-C1 A3-B3", &rules)?)?;
//! game.place(Side::Second, Fleet::parse("D1-D3 A4-B4", &rules)?)?;
//!
//! let report = game.fire(Side::First, "d2".parse()?)?;
//! assert_eq!(report.outcome, Outcome::Hit);
//! assert_eq!(game.turn(), Some(Side::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod fleet;
#[allow(clippy::module_inception, reason = "each type is in the file of its name")]
mod game;
mod letters;
pub(crate) mod notation;
mod report;
mod rules;
mod ship;
mod side;
mod size;
mod span;
mod square;
mod square_set;
pub(crate) mod text;

pub(crate) use chart::Wreck;
pub use chart::{Chart, ImpossibleReport};
pub(crate) use fleet::Draft;
pub use fleet::{Fleet, PlacementError};
pub(crate) use game::Volley;
pub use game::{Game, Refusal};
pub(crate) use letters::Letters;
pub use notation::NotationError;
pub use report::{Outcome, Report, Shot};
pub(crate) use rules::Preset;
pub use rules::{Hits, Rules, RulesError, Sinking, Turn};
pub use ship::{Ship, ShipError};
pub use side::Side;
pub(crate) use side::{Ending, PerSide};
pub(crate) use size::Symmetry;
pub use size::{Size, SizeError};
pub use span::{Orientation, Span};
pub(crate) use square::Direction;
pub use square::Square;
pub(crate) use square_set::SquareSet;

#[cfg(test)]
mod tests;
