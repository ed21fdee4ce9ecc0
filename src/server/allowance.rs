//! A limit on a rate, which lets a burst through.

use std::time::{Duration, Instant};

pub(super) struct Allowance {
    per_second: u32,
    burst: u32,
    /// When all that has been spent would have been earned.
    earned_by: Instant,
}

impl Allowance {
    pub(super) fn new(per_second: u32, burst: u32) -> Self {
        Self { per_second, burst, earned_by: Instant::now() }
    }

    /// Returns how long to wait before spending any more.
    pub(super) fn spend(&mut self, amount: u32, now: Instant) -> Duration {
        self.earned_by = self.earned_by.max(now) + self.time_for(amount);
        (self.earned_by - now).saturating_sub(self.time_for(self.burst))
    }

    fn time_for(&self, amount: u32) -> Duration {
        Duration::from_secs(amount.into()) / self.per_second
    }
}
