//! A game that is played somewhere else, on paper or with a boxed set. The player marks what the
//! friend answers, and the session saves those answers as it saves any other game.
//!
//! - `written` reads reports, logs and grids in the loose forms that people write.
//! - `readings` finds what such a report can mean on a chart, or why it cannot be true.
//! - `answers` decides what comes of one line that the player types during a game.
//! - `import` turns a whole log or grid into a position.

mod answers;
mod import;
mod readings;
pub(crate) mod written;

pub(crate) use answers::{PaperInput, PaperQuestion, PaperReply, respond};
pub(crate) use import::{Import, import};

#[cfg(test)]
mod tests;
