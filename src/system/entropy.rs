//! Randomness from the operating system, for what must not be guessed or repeated.

use std::io;

use anyhow::Context;
use rand::TryRng;
use rand::rngs::SysRng;

/// A seed has no more bits than an `f64` holds exactly, so that any JSON reader gets it right.
const SEED_BITS: u32 = f64::MANTISSA_DIGITS;

pub(crate) fn bytes<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    SysRng.try_fill_bytes(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// A seed for when the user gives none.
pub(crate) fn fresh_seed() -> anyhow::Result<u64> {
    let bytes = bytes().context("the system has no random numbers to give")?;
    Ok(u64::from_le_bytes(bytes) >> (u64::BITS - SEED_BITS))
}
