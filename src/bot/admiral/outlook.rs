//! Where the ships afloat are likely to be, over all of the Admiral's theories.

use std::collections::BTreeMap;

use super::Theory;
use super::estimate::{ESTIMATING, Estimate};
use super::prior::Prior;
use super::spacing::Puzzles;
use crate::game::{Chart, Sinking, Size, Span};
use crate::odds::Berth;

/// What the Admiral believes in the middle of a game. Chances are in reading order.
pub(super) struct Outlook {
    size: Size,
    /// For each untried square, the chance that a ship already hit lies there.
    pub(super) struck: Vec<f64>,
    /// The part of that in which it is the ship's last square, and the sinking would be announced.
    pub(super) sinks: Vec<f64>,
    /// For each length afloat, the chances that a ship of that length lies there and has not been hit.
    pub(super) unfound: BTreeMap<u8, Vec<f64>>,
    /// The chance of each theory, in the order of [`Theory::ALL`].
    shares: [f64; Theory::ALL.len()],
}

impl Outlook {
    /// There is none if the chart is too tangled to estimate, or if no theory explains it.
    pub(super) fn of(puzzles: &Puzzles<'_>, prior: &Prior) -> Option<Self> {
        let chart = puzzles.chart();
        let size = chart.rules().size();
        let nowhere = vec![0.0; size.area()];
        let unfound = chart.afloat().iter().map(|ship| (ship.length(), nowhere.clone())).collect();
        let mut outlook = Self {
            size,
            struck: nowhere.clone(),
            sinks: nowhere,
            unfound,
            shares: Default::default(),
        };

        // Each theory counts by how well it explains the reports, which is Bayes' rule.
        let mut budget = ESTIMATING;
        for model in &prior.models {
            let estimate = Estimate::new(puzzles, model, &mut budget).ok()?;
            if estimate.mass() > 0.0 {
                outlook.shares[model.theory.index()] = model.scale * estimate.mass();
                for (ship, mass) in estimate.ships() {
                    let believed = |berth: &Berth| (berth.span, model.scale * mass(berth));
                    for berth in &ship.struck {
                        outlook.add_struck(chart, berth.hits, believed(berth));
                    }
                    outlook.add_unfound(ship.length, ship.loose.iter().map(believed));
                }
            }
        }
        for guess in prior.guesses.iter().filter(|guess| guess.agrees_with(chart)) {
            outlook.shares[guess.theory.index()] += guess.belief;
            for &span in guess.spans.iter().filter(|&&span| !chart.hits().covers(span)) {
                let hits = span.squares().filter(|&square| chart.hits().contains(square));
                match hits.count() {
                    0 => outlook.add_unfound(span.length(), [(span, guess.belief)]),
                    hits => outlook.add_struck(chart, hits, (span, guess.belief)),
                }
            }
        }

        chart.hits().iter().for_each(|hit| outlook.struck[size.index(hit)] = 0.0);
        outlook.normalised()
    }

    /// Turns beliefs into chances, unless there is no belief left.
    fn normalised(mut self) -> Option<Self> {
        let Self { struck, sinks, unfound, shares, .. } = &mut self;
        let evidence: f64 = shares.iter().sum();
        for chance in unfound.values_mut().flatten().chain(struck).chain(sinks).chain(shares) {
            *chance /= evidence;
        }
        (evidence > 0.0).then_some(self)
    }

    pub(super) fn share(&self, theory: Theory) -> f64 {
        self.shares[theory.index()]
    }

    /// The chance of any ship afloat on the square with this index.
    pub(super) fn chance(&self, index: usize) -> f64 {
        self.struck[index] + self.chance_unfound(index)
    }

    /// The same for the ships not yet hit.
    pub(super) fn chance_unfound(&self, index: usize) -> f64 {
        self.unfound.values().map(|chances| chances[index]).sum()
    }

    fn add_unfound(&mut self, length: u8, places: impl IntoIterator<Item = (Span, f64)>) {
        if let Some(chances) = self.unfound.get_mut(&length) {
            places.into_iter().for_each(|place| add_along(self.size, place, chances));
        }
    }

    fn add_struck(&mut self, chart: &Chart, hits: usize, place @ (span, _): (Span, f64)) {
        add_along(self.size, place, &mut self.struck);
        if hits + 1 == usize::from(span.length()) && chart.rules().sinking() != Sinking::None {
            add_along(self.size, place, &mut self.sinks);
        }
    }
}

fn add_along(size: Size, (span, belief): (Span, f64), chances: &mut [f64]) {
    span.squares().for_each(|square| chances[size.index(square)] += belief);
}
