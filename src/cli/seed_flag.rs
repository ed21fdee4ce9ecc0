//! The flag that makes a run repeatable.

use crate::system::entropy;

#[derive(Debug, clap::Args)]
pub(super) struct SeedFlag {
    /// Make the same random choices as another run with this number
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedFlag {
    pub(super) fn given(&self) -> Option<u64> {
        self.seed
    }

    pub(super) fn or_fresh(&self) -> anyhow::Result<u64> {
        self.seed.map_or_else(entropy::fresh_seed, Ok)
    }
}
