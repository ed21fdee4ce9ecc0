//! What a coach would say of one shot or one fleet. `docs/review.md` explains the methods.
//!
//! The [`advice`] is the Admiral's. A shot that is clearly worse gets a [`Lesson`]. A `prospect`
//! estimates the shots still needed, from which `luck` tells how much of a result was [`Aim`].

mod aim;
mod concealment;
mod decision;
mod following_up;
mod hint;
mod lesson;
pub(crate) mod luck;
mod prospect;
pub(crate) mod review;
mod search;
mod searching;
pub(crate) mod stats;

pub(crate) use aim::{Aim, SCALE, fits_scale, place_on_scale};
pub(crate) use concealment::Concealment;
pub(crate) use decision::Decision;
pub(crate) use hint::{Counsel, HintRequest};
pub(crate) use lesson::{Lesson, Mistake};

use crate::bot::{Bot, Level};
use crate::game::{Chart, Square};

/// What the Admiral would play against a stranger, given the rest of a volley that is `chosen`.
pub(crate) fn advice(chart: &Chart, chosen: &[Square]) -> Option<Square> {
    Bot::new(Level::Admiral, 0).aim_in_volley(chart, chosen)
}

#[cfg(test)]
mod tests;
