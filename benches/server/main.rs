//! `battleship serve` on loopback. The players run in this process, on the same cores. It reads the
//! server's figures from `/proc`, so it needs Linux.
//!
//! ```sh
//! cargo bench --features ssh --bench server -- load [PLAYERS] [GAMES]
//! cargo bench --features ssh --bench server -- soak [MINUTES]
//! ```

#[cfg(unix)]
#[path = "../../tests/it/ssh/client.rs"]
mod client;
#[cfg(unix)]
mod load;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod soak;

use anyhow::{Result, bail};

#[cfg(not(unix))]
fn main() -> Result<()> {
    bail!("this benchmark needs Linux")
}

#[cfg(unix)]
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let number = |at: usize, usual| arguments.get(at).map_or(Ok(usual), |number| number.parse());
    match arguments.first().map(String::as_str) {
        None | Some("load") => load::run(number(1, 1000)?, number(2, 2)?).await,
        Some("soak") => soak::run(number(1, 12)?).await,
        Some(other) => bail!("{other} is neither load nor soak"),
    }
}
