//! Budgets, which bound the work that the odds of one chart may take.

/// A limit on work. It counts steps rather than time, so that it runs out at the same point on
/// every machine. A step is about one pass of an inner loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    steps: usize,
}

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exhausted;

impl Budget {
    pub(crate) const fn new(steps: usize) -> Self {
        Self { steps }
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.steps = self.steps.checked_sub(steps).ok_or(Exhausted)?;
        Ok(())
    }

    /// Runs `work` with at most `steps` of this budget. The steps that it does not use are kept.
    pub(super) fn lend<T>(&mut self, steps: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = Self::new(steps.min(self.steps));
        self.steps -= loan.steps;
        let result = work(&mut loan);
        self.steps += loan.steps;
        result
    }

    pub(super) const fn steps(self) -> usize {
        self.steps
    }

    pub(super) fn affords(self, steps: f64) -> bool {
        steps <= self.steps as f64
    }
}

/// How much work the odds of one chart may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// About a hundredth of a second, for a review that needs the odds of hundreds of charts.
    Quick,
    /// Up to a few seconds.
    Full,
}
