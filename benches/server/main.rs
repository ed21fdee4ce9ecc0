//! `battleship serve` on loopback. The players run in this process, on the same cores. It reads the
//! server's figures from `/proc`, so it needs Linux.
//!
//! ```sh
//! cargo bench --features ssh --bench server -- load [PLAYERS] [SHOTS]
//! cargo bench --features ssh --bench server -- soak [MINUTES]
//! ```

#[path = "../../tests/it/ssh/client.rs"]
mod client;
mod load;
mod player;
mod process;
mod soak;

use anyhow::{Result, bail};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let number = |at: usize, usual| arguments.get(at).map_or(Ok(usual), |number| number.parse());
    match arguments.first().map(String::as_str) {
        None | Some("load") => load::run(number(1, 1000)?, number(2, 16)?).await,
        Some("soak") => soak::run(number(1, 12)?).await,
        Some(other) => bail!("{other} is neither load nor soak"),
    }
}
