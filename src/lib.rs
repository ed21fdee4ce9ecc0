//! Battleship for the terminal.
//!
//! # Where things are
//!
//! Each folder of `src` uses only those below it.
//!
//! | Folder | Holds |
//! |---|---|
//! | `cli` | The commands and their flags |
//! | `server` | Playing over SSH |
//! | `tui`, `plain`, `arena` | The full screen, plain mode, and bots against bots |
//! | `ui` | Drawing the app |
//! | `app` | The screens' state, updated by keys |
//! | `services` | Doing the saving, thinking and sending that a game asks for, on the player's machine or a server |
//! | `store` | Saves and settings |
//! | `coach` | Hints, the review and statistics |
//! | `paper` | A game on paper, and logs and grids as people write them |
//! | `session` | A game with players in it, with no I/O |
//! | `network`, `outside_bot` | The link to a friend on another machine, and bots that are programs of their own |
//! | `system` | What the operating system gives: text from outside, random bytes and the thread pools |
//! | [`bot`], [`odds`], [`layout`] | The opponents, the chances and suggested fleets |
//! | [`game`] | The rules |
//!
//! The last four are the library. [`run`] is the whole program, and [`Headless`] is its full screen
//! without a terminal. `docs/reference/architecture.md` follows a key press through them.
//!
//! # A game between two bots
//!
//! ```
//! use battleship::bot::{Bot, Level};
//! use battleship::game::{Game, Rules, Side};
//!
//! let rules = Rules::classic();
//! let (captain, rookie) = (Bot::new(Level::Captain, 1), Bot::new(Level::Rookie, 2));
//! let mut game = Game::new(&rules);
//! game.place(Side::First, captain.place(&rules)?)?;
//! game.place(Side::Second, rookie.place(&rules)?)?;
//!
//! while let Some(side) = game.turn() {
//!     let bot = if side == Side::First { &captain } else { &rookie };
//!     // A chart holds only what both sides have heard, so a bot cannot peek.
//!     let square = bot.aim(game.chart(side.other())).ok_or("no square is left")?;
//!     println!("{side:?}: {}", game.fire(side, square)?);
//! }
//! assert_eq!(game.winner(), Some(Side::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod arena;
pub mod bot;
mod cli;
mod coach;
pub mod game;
pub mod layout;
mod network;
pub mod odds;
mod outside_bot;
mod paper;
mod plain;
mod rng;
#[cfg(feature = "ssh")]
mod server;
mod services;
mod session;
mod store;
mod system;
#[cfg(test)]
mod testing;
mod tui;
mod ui;

#[doc(hidden)]
pub use bot::admiral::fitting as admiral_fitting;
pub use cli::run;
#[doc(hidden)]
pub use coach::review::figures as coach_figures;
pub use tui::Headless;
