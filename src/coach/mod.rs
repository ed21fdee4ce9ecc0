//! What a coach would say of a shot, a game or a fleet. `docs/reference/coach.md` has the methods.
//!
//! The [`advice`] is the likeliest square. An `estimate` of the shots still needed gives each shot
//! a `price`: what it cost beside the advice, and what its luck saved. Those add up to an [`Aim`].
//! A [`Decision`] that is clearly worse than the advice has a [`Lesson`]. A `review` does all this
//! for a whole game, its `story` puts that into words, and a `drill` asks again where it went wrong.

mod advice;
mod aim;
mod decision;
pub(crate) mod drill;
mod estimate;
mod grid;
mod lesson;
mod mistake;
mod price;
pub(crate) mod review;
mod search;
pub(crate) mod stats;
pub(crate) mod story;

pub(crate) use advice::{Advice, HintRequest, advice};
pub(crate) use aim::{Aim, PEOPLE, fits_scale};
pub(crate) use decision::Decision;
pub(crate) use lesson::Lesson;
pub(crate) use mistake::Mistake;

/// The version of the coach's numbers. Whatever keeps them is keyed by it, so raising it has every
/// game judged afresh. A test fails if they change and this does not.
pub(crate) const METHOD: u8 = 4;

#[cfg(test)]
mod tests;
