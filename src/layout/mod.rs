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

mod mode;
mod packing;

use std::iter;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use mode::Promise;
pub use mode::{LayoutError, Mode};

use crate::game::{Fleet, Rules, Ship, Span, Symmetry};
use crate::rng;

/// Whole fleets drawn before the board counts as crowded. The russian fleet takes about 4,000.
const DRAWS: usize = 200_000;
/// Moves tried for each ship of a packed fleet.
const STIRS: usize = 3_000;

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
