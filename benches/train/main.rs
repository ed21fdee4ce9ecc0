//! Fits the Admiral's weights and the coach's estimate, and prints them as they stand in the source.
//!
//! ```sh
//! cargo bench --bench train -- admiral [SEED]    # for src/bot/admiral/weights.rs
//! cargo bench --bench train -- coach [SEED]      # for src/coach/estimate.rs, after the Admiral
//! ```
//!
//! The result depends on the seed, and not on the number of threads.

mod admiral;
mod coach;
mod games;
mod least_squares;

use anyhow::{Context, Result, bail};

/// The seed of the constants in the source.
const SEED: u64 = 1;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let seed = arguments.get(1).map_or(Ok(SEED), |seed| seed.parse());
    let seed = seed.context("a seed is a whole number")?;
    match arguments.first().map(String::as_str) {
        Some("admiral") => admiral::fit(seed),
        Some("coach") => coach::fit(seed),
        Some(other) => bail!("{other} is neither admiral nor coach"),
        // A bare `cargo bench` runs this too.
        None => {}
    }
    Ok(())
}
