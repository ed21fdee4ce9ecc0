//! The one random generator, chosen because its stream never changes between versions.

use rand::{Rng, SeedableRng};

pub(crate) type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// One of a seed's many independent streams, so that what one use draws never shifts another.
pub(crate) fn stream(seed: u64, stream: u64) -> SeededRng {
    SeededRng::seed_from_u64(SeededRng::seed_from_u64(seed).next_u64() ^ stream)
}
