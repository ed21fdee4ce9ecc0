//! What a coach would say of a shot, a game or a fleet. `docs/reference/coach.md` has the methods.
//!
//! The coach measures everything in shots, and judges a shot only by what its shooter knew.
//!
//! - The [`advice()`] is the likeliest square.
//! - For any chart there is an `estimate` of the shots that a good player still needs.
//! - Comparing such estimates gives each shot a `price`: how many shots it cost compared with the
//!   advice, and how many its luck saved.
//! - The shots of a game, with their luck taken out, are the player's `aim`.
//! - A [`Decision`] that is clearly worse than the advice has a [`Lesson`], which says why.
//!
//! A `review` does all this for a whole game, and its `story` puts the result into words. A `drill`
//! asks again where a game went wrong, and `stats` follows a player over many games.

mod advice;
mod aim;
mod decision;
pub(crate) mod drill;
mod estimate;
mod lesson;
mod price;
pub(crate) mod review;
pub(crate) mod stats;
pub(crate) mod story;

pub(crate) use advice::{Advice, HintRequest, advice};
pub(crate) use aim::{PEOPLE, fits_scale};
pub(crate) use decision::Decision;
pub(crate) use lesson::{Lesson, Mistake};

/// The version of the coach's numbers. The cache of grades is marked with it, so raising it has
/// every game judged afresh. A test fails if the numbers change and this does not.
pub(crate) const METHOD: u8 = 4;

/// The mean of no values is zero.
pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

#[cfg(test)]
mod tests;
