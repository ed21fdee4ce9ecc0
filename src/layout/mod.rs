//! Suggested fleets.
//!
//! ```
//! use battleship::game::Rules;
//! use battleship::layout::{Mode, suggest};
//! use rand::SeedableRng;
//!
//! let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(7);
//! let fleet = suggest(&Rules::classic(), Mode::Sparse, &mut rng)?;
//! assert_eq!(fleet.spans().len(), 5);
//! # Ok::<(), battleship::layout::LayoutError>(())
//! ```

mod packing;

use std::iter;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use strum::VariantArray;
use thiserror::Error;

use crate::game::{Fleet, Rules, Ship, Size, Span, Symmetry};
use crate::rng;

/// Whole fleets drawn before the board counts as crowded. The russian fleet takes about 4,000.
const DRAWS: usize = 200_000;
/// Moves tried for each ship of a packed fleet.
const STIRS: usize = 3_000;

/// How a suggested fleet lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Every legal fleet is equally likely.
    Random,
    /// Every ship shares an edge with another.
    Tight,
    /// Two or more empty squares lie between any two ships, diagonals included.
    Sparse,
}

/// Why no fleet was suggested.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LayoutError {
    #[error("a tight fleet needs ships that touch, which these rules forbid")]
    TightWithoutTouching,
    #[error("a tight fleet needs at least two ships")]
    TightAlone,
    #[error("the fleet does not fit on a {size} board{}", spacing(*gap))]
    NoRoom { size: Size, gap: u8 },
    #[error("found no way to fit the fleet on a {size} board{}", spacing(*gap))]
    GaveUp { size: Size, gap: u8 },
    #[error("found no way to fit the fleet along the rim of a {0} board")]
    RimTooShort(Size),
}

fn spacing(gap: u8) -> &'static str {
    match gap {
        0 => "",
        1 => " without touching",
        _ => " with two squares between ships",
    }
}

/// What a mode and the rules ask of a fleet together.
#[derive(Clone, Copy)]
struct Promise {
    /// Empty squares between any two ships.
    gap: u8,
    tight: bool,
}

impl Promise {
    fn new(rules: &Rules, mode: Mode) -> Result<Self, LayoutError> {
        match mode {
            Mode::Random => Ok(Self { gap: rules.gap(), tight: false }),
            Mode::Sparse => Ok(Self { gap: 2, tight: false }),
            Mode::Tight if !rules.touching() => Err(LayoutError::TightWithoutTouching),
            Mode::Tight if rules.ships().len() == 1 => Err(LayoutError::TightAlone),
            Mode::Tight => Ok(Self { gap: 0, tight: true }),
        }
    }

    fn has_room(self, span: Span, others: &[Span]) -> bool {
        others.iter().all(|other| other.distance(span) > self.gap)
    }

    fn is_tight_enough(self, spans: &[Span]) -> bool {
        !self.tight || spans.iter().all(|span| spans.iter().any(|other| other.shares_edge(*span)))
    }
}

/// A fleet that keeps the mode's promise, after a bounded amount of work.
///
/// Every such fleet is equally likely, unless the board is so crowded that drawing blind finds
/// none. Then one is searched for and stirred, which is varied but not exactly uniform.
pub fn suggest(rules: &Rules, mode: Mode, rng: &mut impl Rng) -> Result<Fleet, LayoutError> {
    let promise = Promise::new(rules, mode)?;
    let places: Vec<Vec<Span>> =
        rules.ships().iter().map(|ship| rules.size().spans(ship.length()).collect()).collect();
    let spans = match draw(&places, promise, rng) {
        Some(spans) => spans,
        None => {
            let symmetry = Symmetry::new(rules.size(), rng.next_u64());
            let packed = packing::pack(rules, promise)?;
            stir(
                packed.into_iter().map(|span| symmetry.span(span)).collect(),
                &places,
                promise,
                rng,
            )
        }
    };
    Ok(Fleet::new(rules, spans).expect("the promise is at least as strict as the rules"))
}

/// Whether the ships of these rules fit on their board at all.
pub(crate) fn check(rules: &Rules) -> Result<(), LayoutError> {
    suggest(rules, Mode::Random, &mut rng::stream(0, 0)).map(drop)
}

/// A legal fleet whose chance is in proportion to the product of its ships' weights, unless the
/// board is too crowded to draw one blind.
pub(crate) fn draw_weighted(
    rules: &Rules,
    weight: impl Fn(Span) -> u8,
    rng: &mut impl Rng,
) -> Option<Vec<Span>> {
    let tickets = |span| iter::repeat_n(span, weight(span).into());
    let places = |ship: &Ship| rules.size().spans(ship.length()).flat_map(tickets).collect();
    let places: Vec<Vec<Span>> = rules.ships().iter().map(places).collect();
    draw(&places, Promise::new(rules, Mode::Random).ok()?, rng)
}

/// Draws all the ships again on any clash. Redrawing only the ship that clashed would be biased.
fn draw(places: &[Vec<Span>], promise: Promise, rng: &mut impl Rng) -> Option<Vec<Span>> {
    let mut spans = Vec::with_capacity(places.len());
    'fleet: for _ in 0..DRAWS {
        spans.clear();
        for places in places {
            let span = *places.choose(rng)?;
            if !promise.has_room(span, &spans) {
                continue 'fleet;
            }
            spans.push(span);
        }
        if promise.is_tight_enough(&spans) {
            return Some(spans);
        }
    }
    None
}

/// Moves one ship at a time to a random place, wherever that keeps the promise.
fn stir(
    mut spans: Vec<Span>,
    places: &[Vec<Span>],
    promise: Promise,
    rng: &mut impl Rng,
) -> Vec<Span> {
    for _ in 0..STIRS * spans.len() {
        let ship = rng.random_range(0..spans.len());
        let Some(&span) = places[ship].choose(rng) else { continue };
        if promise.has_room(span, &spans[..ship]) && promise.has_room(span, &spans[ship + 1..]) {
            let before = std::mem::replace(&mut spans[ship], span);
            if !promise.is_tight_enough(&spans) {
                spans[ship] = before;
            }
        }
    }
    spans
}

#[cfg(test)]
mod tests;
