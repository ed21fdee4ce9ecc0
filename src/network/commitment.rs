//! Promising a fleet without showing it.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::Seat;
use crate::game::Span;

/// Secret bytes without which the few billion possible fleets could simply be tried.
pub(crate) type Salt = Hex<16>;

/// The SHA-256 of a salt and a fleet.
pub(crate) type Commitment = Hex<32>;

/// Bytes that are written in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hex<const N: usize>(pub(crate) [u8; N]);

impl Commitment {
    /// The seat goes in too, or one side could echo the other's promise as its own.
    pub(crate) fn to(spans: &[Span], seat: Seat, salt: Salt) -> Self {
        let fleet: Vec<String> = spans.iter().map(Span::to_string).collect();
        Self(Sha256::digest(format!("{seat} {salt} {}", fleet.join(" "))).into())
    }
}

impl<const N: usize> From<[u8; N]> for Hex<N> {
    fn from(bytes: [u8; N]) -> Self {
        Self(bytes)
    }
}

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl<const N: usize> FromStr for Hex<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u32>> = text.chars().map(|c| c.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 2 * N);
        let digits = digits.ok_or_else(|| format!("expected {} hexadecimal digits", 2 * N))?;
        Ok(Self(std::array::from_fn(|at| (digits[2 * at] * 16 + digits[2 * at + 1]) as u8)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::notation;

    #[test]
    fn a_commitment_is_what_sha256sum_gives_for_the_documented_text() {
        let salt = "000102030405060708090a0b0c0d0e0f".parse().unwrap();
        let spans = notation::spans("a1-c1 b3-a3").unwrap();
        let expected = "f499c01145d8a10d0b142f8d3a2f2b64d9dbfc8a049b48ae8d7d73a235202bb1";
        assert_eq!(Commitment::to(&spans, Seat::Host, salt).to_string(), expected);
    }
}
