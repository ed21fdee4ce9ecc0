//! A game that is played somewhere else, on paper or with a boxed set. The player marks what the
//! friend answers, and the session keeps that as it keeps any game.
//!
//! `answers` reads a typed line and decides what comes of it, with the help of `readings`.
//! `import` reads a whole log or grid, in any of the forms in `written`.

mod answers;
mod import;

mod readings;
pub(crate) mod written;

pub(crate) use answers::{PaperInput, PaperQuestion, PaperReply, respond};
pub(crate) use import::{Import, import};

#[cfg(test)]
mod tests;
