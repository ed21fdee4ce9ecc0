//! The join code.

use std::fmt;
use std::str::FromStr;

use crate::game::text;

/// Nine digits that admit a guest. Digits can be read out in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code(u64);

impl Code {
    pub(crate) fn new(random: u64) -> Self {
        Self(random % 1_000_000_000)
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let digits = text::fold(input).replace([' ', '-'], "");
        let is_code = digits.len() == 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let code = digits.parse().ok().filter(|_| is_code).map(Self);
        code.ok_or_else(|| "a join code is nine digits, like 482-913-057".into())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let group = |unit: u64| self.0 / unit % 1000;
        write!(f, "{:03}-{:03}-{:03}", group(1_000_000), group(1000), group(1))
    }
}
