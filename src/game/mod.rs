//! The rules of the game, with no I/O, clock or randomness.
//!
//! What is secret and what is public are two types. A [`Fleet`] says where one side's ships lie,
//! and can only be built legal. A [`Chart`] holds what both sides know about one sea. It is built
//! from [`Report`]s alone, so code that is given only a chart cannot peek at the ships. A [`Game`]
//! has a fleet and a chart for each [`Side`], and is played under some [`Rules`].
//!
//! A board has a [`Size`] and is made of [`Square`]s. A [`Ship`] lies on a [`Span`] of them.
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
pub(crate) use game::{Ending, Volley};
pub use game::{Game, Refusal};
pub(crate) use letters::Letters;
pub use notation::NotationError;
pub(crate) use report::OutcomeKind;
pub use report::{Outcome, Report, Shot};
pub(crate) use rules::Preset;
pub use rules::{Hits, Rules, RulesError, Sinking, Turn};
pub use ship::{Ship, ShipError};
pub(crate) use side::PerSide;
pub use side::Side;
pub(crate) use size::Symmetry;
pub use size::{Size, SizeError};
pub use span::{Orientation, Span};
pub(crate) use square::Direction;
pub use square::Square;
pub(crate) use square_set::SquareSet;

#[cfg(test)]
mod tests;
